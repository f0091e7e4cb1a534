//! The text that hovering shows: the value of each named mark under the pointer.

use std::f64::consts::LN_10;

use super::frame::Frame;
use crate::figure::{Bar, Holds, Mark, Panel, Point, Ticks};
use crate::format;

/// The pointer reads a mark from this many pixels past its end.
pub const REACH: f64 = 6.0;

/// A heading that says where, and a line for each mark that has a value there.
pub fn read(panel: &Panel, frame: &Frame, pixel: Point) -> Vec<String> {
    let finest =
        if matches!(panel.x.ticks, Ticks::Whole | Ticks::Categories) { 0 } else { i32::MIN };
    let (pointer, place) =
        (frame.to_data(pixel).0, format::magnitude(frame.x.width() / 200.0).max(finest));
    let own_x = nearest_value(panel, pointer, REACH * frame.x.width() / frame.plot.width());
    let x = own_x.unwrap_or_else(|| format::to_multiple(pointer, place));

    let reading = |mark: &Mark| match mark {
        Mark::Line { name: Some(name), .. } | Mark::Stems { name, .. } => {
            let (y, is_log) = (mark.height_at(x)?, panel.y.ticks == Ticks::Log);
            let y = if is_log { format::from_ln(y * LN_10) } else { format::significant(y, 3) };
            Some(format!("{name}: {y}"))
        }
        Mark::Bars { name, bars, .. } => {
            let bar = bars.iter().find(|bar| match bar.holds {
                Holds::Between(..) => (bar.low..bar.high).contains(&pointer),
                Holds::Whole(first, last) => (first..=last).contains(&x),
                Holds::Only(value) => value == x,
            })?;
            Some(format!("{name}: {}", bar_text(bar, place)))
        }
        _ => None,
    };
    let readings: Vec<_> = panel.marks.iter().filter_map(reading).collect();
    if readings.is_empty() {
        return readings;
    }
    let heading = match panel.x.ticks {
        Ticks::Categories => panel.x.category_at(pointer).unwrap_or_default().into(),
        // Only counts of observations run along a logarithmic axis.
        Ticks::Log => format::count(10f64.powf(x)),
        Ticks::Whole => format::to_place(x, 0),
        _ => format::to_place(x, place - i32::from(own_x.is_some())),
    };
    [vec![format!("at {heading}")], readings].concat()
}

/// The x nearest to the pointer at which a discrete mark has a value, if one is within reach.
fn nearest_value(panel: &Panel, pointer: f64, reach: f64) -> Option<f64> {
    let of_bar = |mark: &Mark| match mark.bar_at(pointer)?.holds {
        Holds::Only(value) => Some(value),
        _ => None,
    };
    let is_under = |points: &&[Point]| match (points.first(), points.last()) {
        (Some(first), Some(last)) => (first.0 - reach..=last.0 + reach).contains(&pointer),
        _ => false,
    };
    let points = panel.marks.iter().map(Mark::discrete_points).filter(is_under).flatten();
    let distance = |x: &f64| (x - pointer).abs();
    let nearest = || points.map(|point| point.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    panel.marks.iter().find_map(of_bar).or_else(nearest)
}

fn bar_text(bar: &Bar, place: i32) -> String {
    if bar.count.is_nan() {
        return format::significant(bar.height, 3);
    }
    let count = format::count(bar.count);
    match bar.holds {
        Holds::Only(_) => count,
        Holds::Whole(first, last) => {
            format!("{count} from {} to {}", format::count(first), format::count(last))
        }
        Holds::Between(low, high) => {
            // A narrow bar needs more digits than the axis, or its edges would read the same.
            let place = place.min(format::magnitude(high - low) - 1);
            let [low, high] = [low, high].map(|edge| format::to_place(edge, place));
            format!("{count} between {low} and {high}")
        }
    }
}
