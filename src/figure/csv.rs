//! The plotted numbers as CSV: a row for each point of a curve, each dot and each bar.

use csv::{Terminator, WriterBuilder};

use super::{Axis, Figure, Mark, Panel, Role, Stroke, Ticks};

const HEADINGS: [&str; 8] = ["chart", "x_name", "y_name", "series", "x", "x_end", "y", "count"];

impl Figure {
    pub fn csv(&self) -> String {
        let rows = self.panels.iter().flat_map(rows);
        let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(vec![]);
        for row in [HEADINGS.map(String::from)].into_iter().chain(rows) {
            writer.write_record(row).expect("rows of one length");
        }
        let bytes = writer.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("fields that were text")
    }
}

/// A spreadsheet would run text that starts like a formula.
fn text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", text.replace('\n', " "))
}

fn number(value: f64) -> String {
    match value.abs() {
        size if size.is_nan() => String::new(),
        0.0 | 1e-5..1e15 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// In the units that the axis is labelled in.
fn place(axis: &Axis, at: f64) -> String {
    if let Some(category) = axis.category_at(at) {
        return text(category);
    }
    number(if axis.ticks == Ticks::Log { crate::format::rounded(10f64.powf(at), 12) } else { at })
}

fn rows(panel: &Panel) -> Vec<[String; 8]> {
    let (mut rows, mut walks) = (vec![], 0);
    let chart =
        panel.key().cell.map_or(panel.id.into(), |cell| format!("{} {}", panel.id, cell + 1));
    let row = |series: &str, [x, x_end, y, count]: [f64; 4]| {
        let [x_name, y_name] = [&panel.x.name, &panel.y.name].map(|name| text(name));
        let [x, x_end] = [x, x_end].map(|at| place(&panel.x, at));
        [chart.clone(), x_name, y_name, text(series), x, x_end, place(&panel.y, y), number(count)]
    };
    for mark in &panel.marks {
        let (series, points) = match mark {
            Mark::Bars { role, bars, .. } => {
                let series = if *role == Role::Reject { "bars, rejecting" } else { "bars" };
                rows.extend(
                    bars.iter().map(|bar| row(series, [bar.low, bar.high, bar.height, bar.count])),
                );
                continue;
            }
            Mark::Line { name: Some(name), points, .. } | Mark::Stems { name, points, .. } => {
                (name.clone(), points)
            }
            Mark::Line { stroke: Stroke::Hair | Stroke::Thin, points, .. } if points.len() > 2 => {
                walks += 1;
                (format!("line {walks}"), points)
            }
            Mark::Dots { points, .. } => ("dots".into(), points),
            _ => continue,
        };
        let drawn = points.iter().filter(|point| !point.1.is_nan());
        rows.extend(drawn.map(|&(x, y)| row(&series, [x, f64::NAN, y, f64::NAN])));
    }
    rows
}
