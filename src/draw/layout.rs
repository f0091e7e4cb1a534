//! Where each panel goes.

use super::axes::y_ticks;
use super::font::text_width;
use super::frame::Frame;
use super::shape::{LINE_HEIGHT, Rect};
use super::table::ROW_PITCH;
use crate::figure::{Mark, Panel, Slot, Span, Ticks};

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
    let cells = panels.iter().filter_map(|panel| panel.key().cell).max().map_or(0, |last| last + 1);
    let (main, grid_area) =
        if cells > 0 && has(Slot::Main) { main.split_down(0.5, 0.5 * em) } else { (main, main) };
    let grid = grid(grid_area, cells, em);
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
            Slot::Grid(index) => grid[index],
            Slot::Aside => next_aside(),
            Slot::Inset => inset_of(frames[0].plot, em),
        };
        let labels_x = !panel.is_stacked() || stack.len() == 0;
        let mut frame = Frame { cell, plot: cell, x, y, labels_x };
        frame.plot = plot_within(panel, &frame, em);
        frames.push(frame);
    }
    align_plots(panels, &mut frames, Panel::is_stacked);
    align_plots(panels, &mut frames, |panel| panel.key().cell.is_some());
    frames
}

/// Gives the chosen panels the widest of their gutters, so that their plots are equally wide.
fn align_plots(panels: &[Panel], frames: &mut [Frame], is_chosen: impl Fn(&Panel) -> bool) {
    let chosen = frames.iter_mut().zip(panels).filter(|(_, panel)| is_chosen(panel));
    let chosen: Vec<_> = chosen.map(|(frame, _)| frame).collect();
    let gutter = chosen.iter().map(|frame| frame.plot.left - frame.cell.left).fold(0.0, f64::max);
    for frame in chosen {
        frame.plot.left = (frame.cell.left + gutter).min(frame.plot.right - 1.0);
    }
}

/// Equal cells, row by row, in as many columns as leaves the largest charts.
fn grid(area: Rect, cells: usize, em: f64) -> Vec<Rect> {
    const ASPECT: f64 = 1.3;
    let gap = 0.7 * em;
    let sides = |columns: usize| {
        let side = |whole: f64, parts: usize| (whole + gap) / parts as f64 - gap;
        (side(area.width(), columns), side(area.height(), cells.div_ceil(columns)))
    };
    let chart_width = |columns: &usize| sides(*columns).0.min(ASPECT * sides(*columns).1);
    let columns = (1..=cells).max_by(|a, b| chart_width(a).total_cmp(&chart_width(b))).unwrap_or(1);
    let (width, height) = sides(columns);
    let cell = |index: usize| {
        let [column, row] = [index % columns, index / columns].map(|place| place as f64);
        Rect::sized(
            area.left + column * (width + gap),
            area.top + row * (height + gap),
            width,
            height,
        )
    };
    (0..cells).map(cell).collect()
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
