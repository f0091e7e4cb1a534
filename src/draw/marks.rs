//! From marks in data coordinates to shapes in pixels.

use plotters::style::{Color, RGBAColor};

use super::clip::{clipped_outline, thinned, visible_pieces};
use super::frame::Frame;
use super::shape::{Rect, Shape};
use super::surface::Surface;
use super::table::table;
use crate::figure::{Bar, Handle, Mark, Point, Role, Stroke};

/// The visible pieces of a line, in pixels.
pub fn pieces(points: &[Point], frame: &Frame) -> Vec<Vec<Point>> {
    visible_pieces(points.iter().map(|&point| frame.to_pixels(point)), frame.plot.grown(0.01))
}

pub fn mark(mark: &Mark, frame: &Frame, surface: &Surface, shapes: &mut Vec<Shape>) {
    let (em, palette) = (surface.em, surface.theme.palette());
    let inside = |point| frame.plot.nearest(frame.to_pixels(point));
    match mark {
        Mark::Bars { role, bars, .. } => {
            let rects = bars.iter().filter_map(|bar| bar_rect(bar, frame, surface));
            shapes.extend(rects.map(|rect| Shape::Box { rect, color: palette.fill(*role).into() }));
        }
        Mark::Line { role, stroke, points, .. } => {
            let (color, width, dash) = pen(*role, *stroke, surface);
            shapes.extend(pieces(points, frame).into_iter().map(|points| Shape::Path {
                points,
                color,
                width,
                dash,
            }));
        }
        Mark::Area { role, opacity, points } => {
            let feet = [points.last(), points.first()]
                .into_iter()
                .flatten()
                .map(|point| (point.0, frame.y.low));
            let outline = points.iter().copied().chain(feet).map(inside).collect();
            shapes.push(Shape::Polygon {
                points: outline,
                color: palette.stroke(*role).mix(*opacity),
            });
        }
        Mark::Region { role, opacity, outline } => shapes.push(Shape::Polygon {
            points: clipped_outline(
                outline.iter().map(|&point| frame.to_pixels(point)),
                frame.plot,
            ),
            color: palette.stroke(*role).mix(*opacity),
        }),
        Mark::Table(rows) => table(rows, frame, surface, shapes),
        Mark::Dots { role, radius, points } => {
            let visible = points
                .iter()
                .map(|&point| frame.to_pixels(point))
                .filter(|&at| frame.plot.grown(0.5).contains(at));
            let (centres, radius) = (thinned(visible, 0.1 * em), radius * em);
            for &centre in &centres {
                // A rim tells a few overlapping dots apart, but would bleach a crowd.
                if centres.len() <= 40 {
                    shapes.push(Shape::Disc {
                        centre,
                        radius: radius + 0.06 * em,
                        color: palette.paper.into(),
                    });
                }
                let color = if *role == Role::Ink {
                    palette.ink
                } else if centres.len() <= 40 {
                    palette.stroke(*role)
                } else {
                    palette.fill(*role)
                };
                shapes.push(Shape::Disc { centre, radius, color: color.into() });
            }
        }
        Mark::Stems { role, aside, points, .. } => {
            let color = palette.stroke(*role);
            for &(x, y) in points {
                let centre = inside((x + aside, y));
                shapes.push(Shape::line(vec![inside((x + aside, 0.0)), centre], color, 0.122 * em));
                shapes.push(Shape::Disc { centre, radius: 0.2 * em, color: color.into() });
            }
        }
        Mark::Pointer { role, at } => {
            let (x, y) = inside(*at);
            let points = vec![
                (x, y - 0.2 * em),
                (x - 0.42 * em, y - 0.95 * em),
                (x + 0.42 * em, y - 0.95 * em),
            ];
            shapes.push(Shape::Polygon { points, color: palette.stroke(*role).into() });
        }
    }
}

fn bar_rect(bar: &Bar, frame: &Frame, surface: &Surface) -> Option<Rect> {
    let corner = |point| frame.plot.nearest(frame.to_pixels(point));
    let ((left, top), (right, bottom)) = (corner((bar.low, bar.height)), corner((bar.high, 0.0)));
    if bar.count <= 0.0 || right <= left {
        return None;
    }
    // Even one trial leaves a visible trace.
    let (top, bottom) = if bar.height < 0.0 {
        (bottom, top.max(bottom + 1.0))
    } else {
        (top.min(bottom - 1.0), bottom)
    };
    let rect = surface.snapped(Rect { left, top, right, bottom });
    Some(Rect { right: rect.right - if right - left > 4.0 { 1.0 } else { 0.0 }, ..rect })
}

fn pen(role: Role, stroke: Stroke, surface: &Surface) -> (RGBAColor, f64, Option<(f64, f64)>) {
    let (em, color) = (surface.em, surface.theme.palette().stroke(role));
    match stroke {
        Stroke::Bold => (color.into(), 0.22 * em, None),
        Stroke::Plain => (color.into(), 0.15 * em, None),
        Stroke::Thin => (color.into(), 0.122 * em, None),
        Stroke::Ghost => (color.mix(0.4), 0.26 * em, None),
        Stroke::Dashed => (color.into(), 0.135 * em, Some((0.45 * em, 0.3 * em))),
        Stroke::Guide => (color.into(), 0.085 * em, Some((0.2 * em, 0.2 * em))),
        // Lines wider than one device pixel are ten times slower to rasterise.
        Stroke::Hair => {
            (color.mix((0.018 * em / surface.pixel).clamp(0.3, 0.55)), surface.pixel, None)
        }
    }
}

/// Draws a handle's knob, and returns its centre.
pub fn knob(handle: &Handle, frame: &Frame, surface: &Surface, shapes: &mut Vec<Shape>) -> Point {
    let (centre, palette) =
        (frame.plot.nearest(frame.to_pixels(handle.at)), surface.theme.palette());
    shapes.push(Shape::Disc {
        centre,
        radius: 0.6 * surface.em,
        color: palette.stroke(handle.role).into(),
    });
    shapes.push(Shape::Disc { centre, radius: 0.42 * surface.em, color: palette.paper.into() });
    centre
}
