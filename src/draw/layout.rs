//! Where each panel goes.

use super::axes::y_ticks;
use super::shape::{LINE_HEIGHT, Rect, text_width};
use crate::figure::{Panel, Point, Slot, Span, Ticks};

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

    pub fn x_at(&self, pixel: f64) -> f64 {
        self.x.at(Span::new(self.plot.left, self.plot.right).fraction(pixel).clamp(0.0, 1.0))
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
    let (main, under) =
        if has(Slot::Under) { main.split_down(0.57, 0.2 * em) } else { (main, main) };

    let mut asides_left = asides as f64;
    let mut next_aside = || {
        let gap = if asides_left > 1.0 { 0.7 * em } else { 0.0 };
        let cell;
        (cell, side) = if is_wide {
            side.split_down(1.0 / asides_left, gap)
        } else {
            side.split_across(1.0 / asides_left, gap)
        };
        asides_left -= 1.0;
        cell
    };

    let mut frames: Vec<Frame> = vec![];
    for (panel, &(x, y)) in panels.iter().zip(spans) {
        let cell = match panel.slot {
            Slot::Main => main,
            Slot::Before => before,
            Slot::Under => under,
            Slot::Aside => next_aside(),
            Slot::Inset => inset_of(frames[0].plot, em),
        };
        let labels_x = !(panel.slot == Slot::Main && has(Slot::Under));
        let mut frame = Frame { id: panel.id, cell, plot: cell, x, y, labels_x };
        frame.plot = plot_within(panel, &frame, em);
        if panel.slot == Slot::Under {
            frame.plot.left = frames[0].plot.left;
        }
        frames.push(frame);
    }
    frames
}

fn inset_of(plot: Rect, em: f64) -> Rect {
    let width = (0.55 * plot.width()).max(10.5 * em).min(plot.width());
    Rect::sized(plot.right - width, plot.top - 1.2 * em, width, 0.6 * plot.height() + 1.2 * em)
}

fn plot_within(panel: &Panel, frame: &Frame, em: f64) -> Rect {
    let cell = if panel.slot == Slot::Inset { frame.cell.grown(-0.5 * em) } else { frame.cell };
    let tick_row = if frame.labels_x { 1.55 } else { 0.5 };
    let name_rows = if frame.labels_x { panel.x.name.lines().count() as f64 } else { 0.0 };
    let top = cell.top + if panel.y.ticks == Ticks::None { 1.5 } else { 2.0 } * em;
    let bottom = (cell.bottom - (tick_row + LINE_HEIGHT * name_rows) * em).max(top + 1.0);
    let mut plot = Rect { left: cell.left + 0.4 * em, top, right: cell.right - 0.7 * em, bottom };
    let widest = y_ticks(panel, &Frame { plot, ..*frame }, em)
        .iter()
        .map(|tick| text_width(&tick.1, em))
        .fold(0.0, f64::max);
    if widest > 0.0 {
        // A floor on the gutter keeps the plot still while its labels change.
        let floor = if cell.width() > 25.0 * em { 2.4 } else { 1.5 };
        plot.left = cell.left + widest.max(floor * em) + 0.55 * em;
    }
    Rect { right: plot.right.max(plot.left + 1.0), ..plot }
}
