//! Shapes onto any plotters backend.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::shape::{self, Shape};
use crate::figure::Point;

/// Plotters has whole coordinates only, so we draw this many to a pixel and scale back down.
pub const SUBPIXELS: f64 = 16.0;

pub const FONT: &str = "Likelihood Lab Inter, Inter, Helvetica Neue, Arial, sans-serif";

type Painted<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

fn fine(length: f64) -> i32 {
    (length * SUBPIXELS).round() as i32
}

fn point((x, y): Point) -> (i32, i32) {
    (fine(x), fine(y))
}

/// `font_scale` undoes any factor that the backend applies to type sizes.
pub fn paint<B: DrawingBackend>(backend: B, shapes: &[Shape], font_scale: f64) -> Painted<B> {
    let area = backend.into_drawing_area();
    let all = |points: &[Point]| points.iter().copied().map(point).collect::<Vec<_>>();
    for shape in shapes {
        match shape {
            Shape::Box { rect, color } => {
                let corners = [(rect.left, rect.top), (rect.right, rect.bottom)].map(point);
                area.draw(&Rectangle::new(corners, color.filled()))
            }
            Shape::Path { points, color, width, dash } => {
                let style = color.stroke_width(fine(*width).max(1) as u32);
                match *dash {
                    Some((on, off)) => {
                        area.draw(&DashedPathElement::new(all(points), fine(on), fine(off), style))
                    }
                    None => area.draw(&PathElement::new(all(points), style)),
                }
            }
            Shape::Polygon { points, color } => {
                area.draw(&Polygon::new(all(points), color.filled()))
            }
            Shape::Disc { centre, radius, color } => {
                area.draw(&Circle::new(point(*centre), fine(*radius), color.filled()))
            }
            Shape::Text(text) => write(&area, text, font_scale),
        }?;
    }
    area.present()
}

fn write<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    text: &shape::Text,
    font_scale: f64,
) -> Painted<B> {
    let weight = if text.bold { FontStyle::Bold } else { FontStyle::Normal };
    let font = FontDesc::new(FontFamily::Name(FONT), text.size * SUBPIXELS * font_scale, weight);
    let across = match text.align {
        0.0 => HPos::Left,
        1.0 => HPos::Right,
        _ => HPos::Center,
    };
    area.draw_text(
        &text.text,
        &font.color(&text.color).pos(Pos::new(across, VPos::Center)),
        point(text.at),
    )
}
