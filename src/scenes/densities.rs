//! A small panel that overlays densities of one observation, and a sample from them.

use crate::figure::{Axis, Bar, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks};
use crate::format;
use crate::models::Density;

/// More observations than this are too crowded to count, and get bars.
const MOST_DOTS: usize = 30;

pub struct Curve<'a> {
    pub name: &'a str,
    pub role: Role,
    pub stroke: Stroke,
    pub density: &'a Density,
}

pub fn panel(id: &'static str, curves: &[Curve], observations: &[f64]) -> Panel {
    let is_discrete = curves[0].density.is_discrete;
    let laws = Span::covering(
        curves.iter().flat_map(|curve| [curve.density.span.low, curve.density.span.high]),
    );
    // One wild observation would squash the densities into a spike.
    let is_near = |x: &f64| (-0.6..=1.6).contains(&laws.fraction(*x));
    let near: Vec<_> = observations.iter().copied().filter(is_near).collect();
    let data = Span::covering([laws.low, laws.high].into_iter().chain(near.iter().copied()));
    let x = if is_discrete {
        Span::new(data.low - 0.6, data.high + 0.6)
    } else {
        data.rounded_out(20.0)
    };

    let graphs: Vec<_> = curves.iter().map(|curve| graph(curve.density, x)).collect();
    let bars = if observations.len() > MOST_DOTS {
        bars(&near, observations.len(), is_discrete)
    } else {
        vec![]
    };
    let within = curves.iter().zip(&graphs).flat_map(|(curve, graph)| {
        graph.iter().filter(|point| curve.density.span.contains(point.0))
    });
    let top = Span::covering(
        within.map(|point| 1.25 * point.1).chain(bars.iter().map(|bar| 1.05 * bar.height)),
    )
    .high;
    let x =
        Axis::new("observation x", x).ticks(if is_discrete { Ticks::Whole } else { Ticks::Any });
    let mut panel =
        Panel::new(id, Slot::Aside, x, Axis::new("density", Span::up_to(top)).ticks(Ticks::None));
    if near.len() < observations.len() {
        panel.x.remark = format!("{} off", format::count((observations.len() - near.len()) as f64));
    }

    panel.marks.push(Mark::Bars { role: Role::Data, bars });
    for (index, (curve, points)) in curves.iter().zip(graphs).enumerate() {
        let has_dots = is_discrete && points.len() <= 25;
        if has_dots {
            panel.marks.push(Mark::Dots { role: curve.role, radius: 0.2, points: points.clone() });
        }
        panel.curve(
            curve.name,
            curve.role,
            if has_dots { Stroke::Guide } else { curve.stroke },
            points,
        );
        panel.label_line(curve.name, (if index == 0 { 0.25 } else { 0.8 }, 0.55));
    }
    if observations.len() <= MOST_DOTS {
        panel.marks.push(Mark::Dots {
            role: Role::Ink,
            radius: 0.27,
            points: stacked(&near, &panel),
        });
    } else if observations.len() <= 10 * MOST_DOTS && !is_discrete {
        panel.marks.push(Mark::Dots {
            role: Role::Ink,
            radius: 0.16,
            points: near.iter().map(|&x| (x, 0.0)).collect(),
        });
    }
    panel
}

/// Sampled over its own span as well, since it may be a mere spike on the panel's.
pub fn graph(density: &Density, over: Span) -> Vec<Point> {
    let xs = over.divide(80).chain(density.span.divide(100)).chain([density.span.high.next_up()]);
    let mut xs: Vec<_> = xs
        .map(|x| if density.is_discrete { x.round() } else { x })
        .filter(|&x| over.contains(x))
        .collect();
    xs.sort_by(f64::total_cmp);
    xs.dedup();
    xs.into_iter().map(|x| (x, (density.at)(x))).collect()
}

/// Each dot goes in the lowest row where it hides no other, so that a class can count them.
fn stacked(observations: &[f64], panel: &Panel) -> Vec<Point> {
    let mut placed: Vec<(f64, u32)> = vec![];
    for &x in observations {
        let is_taken = |row| {
            placed
                .iter()
                .any(|other| other.1 == row && (other.0 - x).abs() < 0.03 * panel.x.span.width())
        };
        placed.push((x, (0..).find(|&row| !is_taken(row)).unwrap_or(0)));
    }
    let rows = placed.iter().map(|dot| dot.1 + 1).max().unwrap_or(1);
    let rise = (0.9 / f64::from(rows)).min(0.055);
    placed.into_iter().map(|(x, row)| (x, panel.y.span.at(rise * f64::from(row)))).collect()
}

/// A histogram of `shown`, as part of a sample of `total`. Counts get bins of whole numbers.
fn bars(shown: &[f64], total: usize, is_discrete: bool) -> Vec<Bar> {
    let span = Span::covering(shown.iter().copied());
    let width = span.width() / (3.0 * (total as f64).cbrt()).min(30.0).round();
    let (start, width) = if is_discrete {
        (span.low - 0.5, width.ceil().max(1.0))
    } else {
        (span.low, width * (1.0 + 1e-9))
    };
    if !width.is_normal() {
        return vec![];
    }
    let bin = |x: f64| ((x - start) / width) as usize;
    let mut counts = vec![0.0; bin(span.high) + 1];
    shown.iter().for_each(|&x| counts[bin(x)] += 1.0);
    let edge = |index: usize| start + index as f64 * width;
    counts
        .into_iter()
        .enumerate()
        .map(|(index, count)| Bar::density(edge(index), edge(index + 1), count, total as f64))
        .collect()
}
