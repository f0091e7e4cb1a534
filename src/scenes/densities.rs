//! A small panel that overlays densities of one observation, and a sample from them.

use serde::{Deserialize, Serialize};

use crate::figure::{Axis, Bar, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks};
use crate::format;
use crate::inference::Density;
use crate::math::order;

/// More observations than this are too crowded to count, and get bars.
const MOST_DOTS: usize = 30;
/// A law of counts with more values in view is drawn as a curve.
const MOST_STEMS: usize = 12;

pub struct Curve<'a> {
    pub name: &'a str,
    pub role: Role,
    pub stroke: Stroke,
    pub density: &'a Density,
}

/// What the panel shows of some densities and a sample, however large the sample is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DensityChart {
    x: Span,
    top: f64,
    is_discrete: bool,
    graphs: Vec<Vec<Point>>,
    bars: Vec<Bar>,
    /// The observations in view, if they are few, and the number that are not.
    dots: Vec<f64>,
    off: f64,
}

pub fn panel(id: &'static str, curves: &[Curve], observations: &[f64]) -> Panel {
    let densities: Vec<_> = curves.iter().map(|curve| curve.density).collect();
    let styles: Vec<_> =
        curves.iter().map(|curve| (curve.name, curve.role, curve.stroke)).collect();
    DensityChart::new(&densities, false, &[], observations).panel(id, &styles)
}

impl DensityChart {
    /// For data that may be nothing like the densities: their bulk stays in view regardless.
    pub fn around(densities: &[&Density], observations: &[f64]) -> Self {
        let mut some: Vec<_> =
            observations.iter().copied().step_by(observations.len().div_ceil(500) | 1).collect();
        some.sort_by(f64::total_cmp);
        let outer = some.len() / 20;
        Self::new(densities, true, &[some[outer], some[some.len() - 1 - outer]], observations)
    }

    fn new(densities: &[&Density], is_real: bool, also: &[f64], observations: &[f64]) -> Self {
        let is_discrete = densities[0].is_discrete;
        let ends = densities.iter().flat_map(|density| [density.span.low, density.span.high]);
        let laws = Span::covering(ends.chain(also.iter().copied()));
        // A law may be narrower than the spacing of numbers as large as its centre.
        let least = 1e-9 * laws.low.abs();
        let laws = Span::new(laws.low, laws.high.max(laws.low + least));
        // One wild observation would squash the densities into a spike.
        let is_near = |x: &f64| (-0.6..=1.6).contains(&laws.fraction(*x));
        let near: Vec<_> = observations.iter().copied().filter(is_near).collect();
        let data = Span::covering([laws.low, laws.high].into_iter().chain(near.iter().copied()));
        let x = if is_discrete {
            Span::new(data.low - 0.6, data.high + 0.6)
        } else {
            data.rounded_out(20.0)
        };

        let graphs: Vec<_> = densities.iter().map(|density| graph(density, x)).collect();
        // Bars put even a few real counts on the scale of their law.
        let is_crowd = observations.len() > MOST_DOTS || (is_real && is_discrete);
        let bars = if is_crowd {
            bars(&near, observations.len(), if is_discrete { 1.0 } else { rounding(&near) })
        } else {
            vec![]
        };
        let within = densities.iter().zip(&graphs).flat_map(|(density, graph)| {
            graph.iter().filter(|point| density.span.contains(point.0))
        });
        let heights =
            within.map(|point| 1.25 * point.1).chain(bars.iter().map(|bar| 1.05 * bar.height));
        let has_dots = !is_crowd || (observations.len() <= 10 * MOST_DOTS && !is_discrete);
        Self {
            x,
            top: Span::covering(heights).high.max(1e-300),
            is_discrete,
            off: (observations.len() - near.len()) as f64,
            dots: if has_dots { near } else { vec![] },
            graphs,
            bars,
        }
    }

    /// With each density's name and look.
    pub fn panel(self, id: &'static str, styles: &[(&str, Role, Stroke)]) -> Panel {
        let Self { x, top, is_discrete, graphs, bars, dots, off } = self;
        let x = Axis::new("observation x", x).ticks(if is_discrete {
            Ticks::Whole
        } else {
            Ticks::Any
        });
        let y = Axis::new("density", Span::up_to(top)).ticks(Ticks::None);
        let mut panel = Panel::new(id, Slot::Aside, x, y);
        if off > 0.0 {
            panel.x.remark = format!("{} off", format::count(off));
        }

        let is_crowd = dots.len() + off as usize > MOST_DOTS;
        let bars =
            bars.into_iter().map(|bar| if is_discrete { bar.of_whole_numbers() } else { bar });
        panel.bars("observations", Role::Data, bars.collect());
        for (index, (&(name, role, stroke), points)) in styles.iter().zip(graphs).enumerate() {
            if is_discrete && points.len() <= MOST_STEMS {
                let aside = 0.3 * (index as f64 / (styles.len() - 1) as f64 - 0.5);
                let taller = |mode: Point, &top: &Point| if top.1 > mode.1 { top } else { mode };
                let mode = points.iter().fold((0.0, 0.0), taller);
                panel.marks.push(Mark::Stems { role, name: name.into(), aside, points });
                panel.label(name, role, (mode.0 + aside, mode.1));
            } else {
                add_law(&mut panel, is_discrete, (name, role, stroke), points);
                panel.label_line(name, (if index == 0 { 0.25 } else { 0.8 }, 0.55));
            }
        }
        if is_crowd {
            panel.dots(Role::Ink, 0.16, dots.iter().map(|&x| (x, 0.0)).collect());
        } else {
            panel.dots(Role::Ink, 0.27, stacked(&dots, &panel));
        }
        panel
    }
}

/// A law of counts has no values between its points.
pub fn add_law(
    panel: &mut Panel,
    is_discrete: bool,
    (name, role, stroke): (&str, Role, Stroke),
    points: Vec<Point>,
) {
    let add = if is_discrete { Panel::series } else { Panel::curve };
    add(panel, name, role, stroke, points);
}

/// Sampled over its own span as well, since it may be a mere spike on the panel's.
pub fn graph(density: &Density, over: Span) -> Vec<Point> {
    let xs = over.divide(80).chain(density.span.divide(100)).chain([density.span.high.next_up()]);
    let mut xs: Vec<_> = xs
        .map(|x| if density.is_discrete { x.round() } else { x })
        .filter(|&x| over.contains(x))
        .collect();
    order::make_distinct(&mut xs);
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

/// The power of ten to which values seem to be rounded, or 0 if that is too fine to show.
fn rounding(values: &[f64]) -> f64 {
    let coarsest = format::magnitude(Span::covering(values.iter().copied()).width().max(0.0));
    let is_whole = |multiple: f64| (multiple - multiple.round()).abs() < 1e-6;
    let mut units = (0..3).map(|finer| 10f64.powi(coarsest - finer));
    units
        .find(|unit| values.iter().take(500).all(|value| is_whole((value - values[0]) / unit)))
        .unwrap_or(0.0)
}

/// A histogram of `shown`, as part of a sample of `total`. Its bins hold whole steps of `unit`.
fn bars(shown: &[f64], total: usize, unit: f64) -> Vec<Bar> {
    let span = Span::covering(shown.iter().copied());
    let width = span.width() / (3.0 * (total as f64).cbrt()).min(30.0).round();
    let (start, width) = if unit > 0.0 {
        (span.low - unit / 2.0, unit * (width / unit).ceil().max(1.0))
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
