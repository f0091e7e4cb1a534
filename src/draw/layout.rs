//! Where each panel goes.

use super::axes::y_ticks;
use super::shape::{LINE_HEIGHT, Rect, text_width};
use super::table::ROW_PITCH;
use crate::figure::{Mark, Panel, Point, Slot, Span, Ticks};

/// A panel's place, and the part of its axes that is on show.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub id: &'static str,
    /// The panel with its heading and axes.
    pub cell: Rect,
    pub plot: Rect,
    pub x: Span,
    pub y: Span,
    /// False when the panel underneath carries the x axis for both.
    pub labels_x: bool,
}

impl Frame {
    pub fn to_pixels(self, (x, y): Point) -> Point {
        let Rect { left, bottom, .. } = self.plot;
        // Far-off points stay finite, so that a line to one can still be clipped.
        let tame = |fraction: f64| fraction.clamp(-1e6, 1e6);
        (
            left + tame(self.x.fraction(x)) * self.plot.width(),
            bottom - tame(self.y.fraction(y)) * self.plot.height(),
        )
    }

    /// The point of the plot that is nearest to this pixel.
    pub fn to_data(self, pixel: Point) -> Point {
        let (Rect { left, top, right, bottom }, (x, y)) = (self.plot, self.plot.nearest(pixel));
        (
            self.x.at(Span::new(left, right).fraction(x)),
            self.y.at(Span::new(bottom, top).fraction(y)),
        )
    }
}

/// A frame for each panel, showing the given spans.
pub fn frames(panels: &[Panel], spans: &[(Span, Span)], area: Rect, em: f64) -> Vec<Frame> {
    let has = |slot| panels.iter().any(|panel| panel.slot == slot);
    let asides = panels.iter().filter(|panel| panel.slot == Slot::Aside).count();
    let is_wide = area.width() > 1.1 * area.height();
    let (stage, mut side) = match asides {
        0 => (area, area),
        _ if is_wide => area.split_across(0.715, 1.5 * em),
        _ => area.split_down(1.0 - (11.0 * em / area.height()).min(0.4), 0.5 * em),
    };
    let (before, main) = if has(Slot::Before) {
        stage.split_across(if is_wide { 0.29 } else { 0.36 }, 0.6 * em)
    } else {
        (stage, stage)
    };
    let unders = panels.iter().filter(|panel| panel.slot == Slot::Under).count();
    let mut stack = stacked(main, unders, em).into_iter();

    // In a column, a table takes only the height that it needs.
    let table_height = |panel: &Panel| match panel.marks.first() {
        Some(Mark::Table(rows)) if is_wide => Some((1.9 + ROW_PITCH * rows.len() as f64) * em),
        _ => None,
    };
    let mut waiting: Vec<_> =
        panels.iter().filter(|panel| panel.slot == Slot::Aside).map(table_height).collect();
    let mut next_aside = || {
        let (fixed, even) = (waiting.iter().flatten().sum::<f64>(), 1.0 / waiting.len() as f64);
        let charts = waiting.iter().filter(|height| height.is_none()).count().max(1) as f64;
        let share = match waiting.remove(0) {
            Some(height) => (height / side.height()).min(even),
            None => ((1.0 - fixed / side.height()) / charts).max(even),
        };
        let gap = if waiting.is_empty() { 0.0 } else { 0.7 * em };
        let cell;
        (cell, side) =
            if is_wide { side.split_down(share, gap) } else { side.split_across(share, gap) };
        cell
    };

    let mut frames: Vec<Frame> = vec![];
    for (panel, &(x, y)) in panels.iter().zip(spans) {
        let cell = match panel.slot {
            Slot::Main | Slot::Under => stack.next().expect("one main panel"),
            Slot::Before => before,

            Slot::Aside => next_aside(),
            Slot::Inset => inset_of(frames[0].plot, em),
        };
        let labels_x = !panel.is_stacked() || stack.len() == 0;
        let mut frame = Frame { id: panel.id, cell, plot: cell, x, y, labels_x };
        frame.plot = plot_within(panel, &frame, em);
        frames.push(frame);
    }
    let mut stack: Vec<_> =
        frames.iter_mut().zip(panels).filter(|(_, panel)| panel.is_stacked()).collect();
    let left = stack.iter().map(|(frame, _)| frame.plot.left).fold(area.left, f64::max);
    stack.iter_mut().for_each(|(frame, _)| frame.plot.left = left.min(frame.plot.right - 1.0));
    frames
}

/// The cells of the main panel and of those under it. The last also holds the x axis.
fn stacked(area: Rect, unders: usize, em: f64) -> Vec<Rect> {
    let (main, height) = (1.9, area.height() - 2.05 * em);
    let foot = |index: usize| match index {
        _ if index == unders => area.bottom,
        _ => area.top + height * (main + index as f64) / (main + unders as f64),
    };
    let head = |index: usize| index.checked_sub(1).map_or(area.top, foot);
    (0..=unders).map(|index| Rect { top: head(index), bottom: foot(index), ..area }).collect()
}

fn inset_of(plot: Rect, em: f64) -> Rect {
    let width = (0.55 * plot.width()).max(10.5 * em).min(plot.width());
    Rect::sized(plot.right - width, plot.top - 1.2 * em, width, 0.6 * plot.height() + 1.2 * em)
}

fn plot_within(panel: &Panel, frame: &Frame, em: f64) -> Rect {
    let cell = if panel.slot == Slot::Inset { frame.cell.grown(-0.5 * em) } else { frame.cell };
    let tick_row = if frame.labels_x { 1.55 } else { 0.75 };
    let name_rows = if frame.labels_x { panel.x.name.lines().count() as f64 } else { 0.0 };
    let top = cell.top
        + em * match (panel.y.ticks, panel.slot) {
            (Ticks::None, _) => 1.5,
            (_, Slot::Under) => 1.7,
            _ => 2.0,
        };
    let bottom = (cell.bottom - (tick_row + LINE_HEIGHT * name_rows) * em).max(top + 1.0);
    let mut plot = Rect { left: cell.left + 0.4 * em, top, right: cell.right - 0.7 * em, bottom };
    let widest = y_ticks(panel, &Frame { plot, ..*frame }, em)
        .iter()
        .map(|tick| text_width(&tick.1, em))
        .fold(0.0, f64::max);
    if widest > 0.0 {
        // A floor on the gutter keeps the plot still while its labels change.
        let floor = if cell.width() > 25.0 * em { 2.4 } else { 1.5 };
        plot.left = cell.left + widest.max(floor * em) + 0.75 * em;
    }
    Rect { right: plot.right.max(plot.left + 1.0), ..plot }
}
