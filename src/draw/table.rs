//! A small table of numbers, set in a panel's place.

use plotters::style::Color;

use super::layout::Frame;
use super::shape::{Rect, Shape, Text, text_width};
use super::view::Surface;
use crate::figure::Role;

/// In units of the type size.
pub const ROW_PITCH: f64 = 1.55;

/// The first row is the heading. The first column is set left, and the rest right.
pub fn table(
    rows: &[(Role, [String; 3])],
    frame: &Frame,
    surface: &Surface,
    shapes: &mut Vec<Shape>,
) {
    let palette = surface.theme.palette();
    let room =
        Rect { top: frame.plot.top, right: frame.cell.right - 0.2 * surface.em, ..frame.cell };
    // In units of the type size, with an allowance for bold.
    let widths = [0, 1, 2].map(|column| {
        1.04 * rows.iter().map(|row| text_width(&row.1[column], 1.0)).fold(0.0, f64::max)
    });
    let needed: f64 = widths.iter().sum();
    let pitch = (room.height() / rows.len() as f64).min(ROW_PITCH * surface.em);
    let size = surface.em.min(room.width() / (needed + 1.0)).min(pitch / 1.1);
    let gap = (room.width() - needed * size) / 2.0;
    let anchors = [room.left, room.right - widths[2] * size - gap, room.right];

    for (index, (role, cells)) in rows.iter().enumerate() {
        let middle = room.top + (index as f64 + 0.5) * pitch;
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let text = Text::new(cell, (anchors[column], middle), size, palette.stroke(*role));
            let is_number = index > 0 && column > 0;
            shapes.push(Shape::Text(Text { bold: is_number, ..text.align(f64::from(column > 0)) }));
        }
    }
    let rule = Rect::sized(room.left, room.top + pitch, room.width(), 1.0);
    shapes.push(Shape::Box { rect: surface.snapped(rule), color: palette.muted.mix(0.5) });
}
