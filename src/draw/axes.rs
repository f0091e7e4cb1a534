//! Headings, axes and their round ticks.

use plotters::style::Color;

use super::font::{shortened, text_width};
use super::frame::Frame;
use super::shape::{LINE_HEIGHT, Rect, Shape, Text};
use super::surface::Surface;
use crate::figure::{Axis, Panel, Slot, Span, Ticks, round_step};
use crate::format;

type Tick = (f64, String);

/// The closest round ticks for which `fits` their labels and the pixels between them.
fn ticks(
    kind: Ticks,
    span: Span,
    pixels: f64,
    least_gap: f64,
    fits: impl Fn(&str, f64) -> bool,
) -> Vec<Tick> {
    if kind == Ticks::None || !span.width().is_normal() {
        return vec![];
    }
    // A short logarithmic axis would hold a single power of ten.
    if kind == Ticks::Log && span.width() < 1.5 && 0.3 * pixels > least_gap * span.width() {
        let round = |index: i32| {
            span.low.floor() + f64::from(index / 3) + [1f64, 2.0, 5.0][index as usize % 3].log10()
        };
        let values = (0..9).map(round).filter(|&value| span.padded(1e-6).contains(value));
        return values
            .map(|value| (value, format::given(format::rounded(10f64.powf(value), 1))))
            .collect();
    }
    let finest = if kind == Ticks::Any { 0.0 } else { 1.0 };
    let mut step = round_step((span.width() * (least_gap / pixels).clamp(0.05, 0.4)).max(finest));
    loop {
        let first = (span.low / step - 1e-6).ceil();
        let values = (0..=20).map(|index| (first + f64::from(index)) * step);
        let values = values.take_while(|&value| value <= span.high + 1e-6 * step);
        let place = format::magnitude(step);
        let mut ticks: Vec<Tick> = values.map(|value| (value, label(kind, value, place))).collect();
        if kind != Ticks::Log && ticks.iter().any(|tick| tick.1.ends_with(format::RAISED)) {
            ticks.iter_mut().for_each(|tick| tick.1 = format::in_powers(tick.0, place));
        }
        if ticks.len() < 2 || ticks.iter().all(|tick| fits(&tick.1, pixels * step / span.width())) {
            return ticks;
        }
        step = round_step(1.5 * step);
    }
}

/// A place on an axis as text, to the digit worth 10^`place`.
pub fn label(kind: Ticks, value: f64, place: i32) -> String {
    match kind {
        Ticks::Log if value.abs() > 300.0 => format::power_of_ten(value.round()),
        Ticks::Log if value > 3.5 && value.fract() == 0.0 => format::power_of_ten(value),
        Ticks::Log if value < 0.0 => format::given(format::rounded(10f64.powf(value), 2)),
        Ticks::Log => format::given(format::rounded(10f64.powf(value), 2).round()),
        _ => format::to_place(value, place),
    }
}

/// Every `step`-th category on show, with its name cut to `room`.
fn category_ticks(axis: &Axis, shown: Span, step: f64, room: f64, em: f64) -> Vec<Tick> {
    let every = axis.categories.iter().enumerate().step_by((step as usize).max(1));
    every
        .map(|(index, name)| (index as f64, shortened(name, room, em)))
        .filter(|tick| shown.contains(tick.0))
        .collect()
}

pub fn y_ticks(panel: &Panel, frame: &Frame, em: f64) -> Vec<Tick> {
    if panel.y.ticks == Ticks::Categories {
        let step = (1.2 * em * frame.y.width() / frame.plot.height()).ceil();
        return category_ticks(&panel.y, frame.y, step, 0.35 * frame.cell.width(), em);
    }
    let is_cramped = panel.slot == Slot::Inset && frame.cell.width() < 16.0 * em;
    let kind = if is_cramped { Ticks::None } else { panel.y.ticks };
    ticks(
        kind,
        frame.y,
        frame.plot.height(),
        (frame.plot.height() / 6.5).max(2.2 * em),
        |_, gap| gap > 1.2 * em,
    )
}

fn x_ticks(panel: &Panel, frame: &Frame, em: f64) -> Vec<Tick> {
    if panel.x.ticks == Ticks::Categories {
        // Long names are cut down to a few letters before any is left out.
        let widest = panel.x.categories.iter().map(|name| text_width(name, em)).fold(0.0, f64::max);
        let (pitch, gap) = (frame.plot.width() / frame.x.width(), 0.4 * em);
        let step = ((widest.min(3.0 * em) + gap) / pitch).ceil();
        return category_ticks(&panel.x, frame.x, step, step * pitch - gap, em);
    }
    let least_gap = (frame.plot.width() / 8.0).max(2.4 * em);
    ticks(panel.x.ticks, frame.x, frame.plot.width(), least_gap, |label, gap| {
        gap > 1.2 * text_width(label, em) + 0.9 * em
    })
}

pub fn axes(panel: &Panel, frame: &Frame, surface: &Surface, shapes: &mut Vec<Shape>) {
    let (em, palette, plot) = (surface.em, surface.theme.palette(), frame.plot);
    let mut cell = frame.cell;
    if panel.slot == Slot::Inset {
        shapes.push(Shape::Box { rect: surface.snapped(cell), color: palette.rule.into() });
        shapes.push(Shape::Box {
            rect: surface.snapped(cell).grown(-1.0),
            color: palette.paper.into(),
        });
        cell = cell.grown(-0.5 * em);
    }
    let mut write = |text: Text| {
        shapes.extend(
            (!text.text.is_empty()).then(|| Shape::Text(text.within(cell.left, cell.right))),
        )
    };
    let plain = |text: &str, at| Text::new(text, at, em, palette.muted);

    let corner = (cell.left, cell.top + 0.65 * em);
    write(match &panel.caption {
        Some(caption) => Text::new(caption, corner, em, palette.ink).bold(),
        None => plain(&panel.y.name, corner),
    });
    let (across, up) = (x_ticks(panel, frame, em), y_ticks(panel, frame, em));
    for (y, label) in &up {
        write(
            plain(label, (plot.left - 0.7 * em, frame.to_pixels((frame.x.low, *y)).1)).align(1.0),
        );
    }
    let tick_x = |x: f64| frame.to_pixels((x, frame.y.low)).0;
    if frame.labels_x {
        let mut taken = f64::NEG_INFINITY;
        for (x, label) in &across {
            // A long label at an end is pushed inwards, perhaps onto its neighbour.
            let text = plain(label, (tick_x(*x), plot.bottom + 0.95 * em))
                .align(0.5)
                .within(cell.left, cell.right);
            if text.bounds().left >= taken {
                taken = text.bounds().right;
                write(text);
            }
        }
        name_row(panel, frame, surface).into_iter().for_each(write);
    }

    let mut rule = |rect: Rect, opacity| {
        shapes.push(Shape::Box { rect: surface.snapped(rect), color: palette.muted.mix(opacity) })
    };
    for (y, _) in &up {
        rule(Rect::sized(plot.left, frame.to_pixels((frame.x.low, *y)).1, plot.width(), 1.0), 0.11);
    }
    if !across.is_empty() {
        rule(Rect::sized(plot.left, plot.bottom, plot.width(), 1.0), 0.8);
    }
    for (x, _) in &across {
        rule(Rect::sized(tick_x(*x) - 0.5, plot.bottom + 1.0, 1.0, 0.25 * em), 0.8);
    }
}

/// The x axis's name, making way for any remark.
fn name_row(panel: &Panel, frame: &Frame, surface: &Surface) -> Vec<Text> {
    let (em, palette, Frame { plot, cell, .. }) = (surface.em, surface.theme.palette(), *frame);
    let row = |index: usize| plot.bottom + (2.15 + LINE_HEIGHT * index as f64) * em;
    let remark = Text::new(&panel.x.remark, (cell.right, row(0)), em, palette.muted).align(1.0);
    let remark = (!remark.text.is_empty())
        .then(|| remark.within(cell.right - 0.42 * cell.width(), cell.right));
    let right = remark.as_ref().map_or(cell.right, |remark| remark.bounds().left - 0.7 * em);
    let name = |(index, line)| {
        Text::new(line, (plot.centre().0, row(index)), em, palette.ink)
            .align(0.5)
            .within(cell.left, right)
    };
    panel.x.name.lines().enumerate().map(name).chain(remark).collect()
}
