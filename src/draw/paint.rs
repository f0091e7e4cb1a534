//! Shapes onto any plotters backend.

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::DrawingErrorKind;

use super::shape::{self, Shape};
use crate::figure::Point;

/// Plotters has whole coordinates only, so we draw this many to a pixel and scale back down.
pub const SUBPIXELS: f64 = 16.0;

pub const FONT: &str = "Likelihood Lab Inter, Inter, Helvetica Neue, Arial, sans-serif";

type Painted<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

fn fine(length: f64) -> i32 {
    (length * SUBPIXELS).round() as i32
}

fn point((x, y): Point) -> (i32, i32) {
    (fine(x), fine(y))
}

fn all(points: &[Point]) -> Vec<(i32, i32)> {
    points.iter().copied().map(point).collect()
}

/// `font_scale` undoes any factor that the backend applies to type sizes.
pub fn paint<B: DrawingBackend>(mut backend: B, shapes: &[Shape], font_scale: f64) -> Painted<B> {
    for shape in shapes {
        match shape {
            Shape::Box { rect, color } => {
                let [from, to] = [(rect.left, rect.top), (rect.right, rect.bottom)].map(point);
                backend.draw_rect(from, to, &color.filled(), true)
            }
            Shape::Path { points, color, width, dash } => {
                let style = color.stroke_width(fine(*width).max(1) as u32);
                match *dash {
                    // Only its style counts: `draw` takes the points.
                    Some((on, off)) => DashedPathElement::new(
                        std::iter::empty::<(i32, i32)>(),
                        fine(on),
                        fine(off),
                        style,
                    )
                    .draw(all(points).into_iter(), &mut backend, (0, 0)),
                    None => backend.draw_path(all(points), &style),
                }
            }
            Shape::Polygon { points, color } => backend.fill_polygon(all(points), &color.filled()),
            Shape::Disc { centre, radius, color } => {
                backend.draw_circle(point(*centre), fine(*radius) as u32, &color.filled(), true)
            }
            Shape::Text(text) => {
                backend.draw_text(&text.text, &style(text, font_scale), point(text.at))
            }
        }?;
    }
    backend.present()
}

fn style(text: &shape::Text, font_scale: f64) -> TextStyle<'static> {
    let weight = if text.bold { FontStyle::Bold } else { FontStyle::Normal };
    let font = FontDesc::new(FontFamily::Name(FONT), text.size * SUBPIXELS * font_scale, weight);
    let across = match text.align {
        0.0 => HPos::Left,
        1.0 => HPos::Right,
        _ => HPos::Center,
    };
    font.color(&text.color).pos(Pos::new(across, VPos::Center))
}
