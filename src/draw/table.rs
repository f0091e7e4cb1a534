//! A table of numbers, set in a panel's place.

use plotters::style::Color;

use super::frame::Frame;
use super::shape::{Rect, Shape, Text};
use super::surface::Surface;
use crate::figure::Role;

/// In units of the type size.
pub const ROW_PITCH: f64 = 1.55;

/// The first row is the heading. The first column is set left, and the rest right.
pub fn table(
    rows: &[(Role, Vec<String>)],
    frame: &Frame,
    surface: &Surface,
    shapes: &mut Vec<Shape>,
) {
    let palette = surface.theme.palette();
    let room =
        Rect { top: frame.plot.top, right: frame.cell.right - 0.2 * surface.em, ..frame.cell };
    let text = |index: usize, column: usize, cell: &str, size| {
        let text = Text::new(cell, (0.0, 0.0), size, palette.stroke(rows[index].0));
        Text { bold: index > 0 && column > 0, ..text.align(f64::from(column > 0)) }
    };
    // In units of the type size.
    let mut widths = vec![0.0f64; rows.iter().map(|row| row.1.len()).max().unwrap_or(0)];
    for (index, (_, cells)) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            widths[column] = widths[column].max(text(index, column, cell, 1.0).bounds().width());
        }
    }
    let (needed, gaps) = (widths.iter().sum::<f64>(), widths.len().max(2) as f64 - 1.0);
    let pitch = (room.height() / rows.len() as f64).min(ROW_PITCH * surface.em);
    let size = surface.em.min(room.width() / (needed + 0.5 * gaps)).min(pitch / 1.1);
    let gap = (room.width() - needed * size) / gaps;
    let anchor = |column: usize| match column {
        0 => room.left,
        _ => room.right - widths[column + 1..].iter().map(|width| width * size + gap).sum::<f64>(),
    };

    for (index, (_, cells)) in rows.iter().enumerate() {
        let middle = room.top + (index as f64 + 0.5) * pitch;
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let at = (anchor(column), middle);
            shapes.push(Shape::Text(Text { at, ..text(index, column, cell, size) }));
        }
    }
    let rule = Rect::sized(room.left, room.top + pitch, room.width(), 1.0);
    shapes.push(Shape::Box { rect: surface.snapped(rule), color: palette.muted.mix(0.5) });
}
