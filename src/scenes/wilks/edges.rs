//! Where the statistic is cut into bins. One set of counts serves every view exactly.
//!
//! Edges depend on the laws and never on the trials, so more trials only add to the counts.

use crate::figure::{Span, round_up};
use crate::math::law::Law;
use crate::math::order;
use crate::models::Model;
use crate::tally::Bins;

const BARS: f64 = 40.0;
const P_VALUE_BARS: f64 = 20.0;
/// A lattice with more values than this in view is grouped into bars.
const MOST_STEMS: usize = 48;
/// Enough that the QQ plot's dots fall within a pixel or two of the trials.
const FINE_BINS: usize = 800;
/// How many times further than the χ² one axis may reach before it is broken in two.
const LONGEST_STRETCH: f64 = 6.0;
/// Only a statistic of exactly 0 lies under this edge.
pub const ABOVE_ZERO: f64 = f64::MIN_POSITIVE;

pub struct Edges {
    /// Past the χ² and the threshold, with an edge on the threshold.
    pub near: Stretch,
    /// Around the trials, when they land too far away to share an axis with the χ².
    pub far: Option<Stretch>,
    /// p-values from 0 to 1, each with the statistic that gives it.
    pub p_values: Vec<(f64, f64)>,
    /// Holds all but one trial in 10⁹ at each end.
    fine: Span,
}

/// One unbroken piece of the axis.
pub struct Stretch {
    /// The edges that a result reports.
    pub edges: Vec<f64>,
    pub drawn: Drawn,
}

pub enum Drawn {
    /// Bars between these edges. On a lattice they are moved so that each holds whole steps of it.
    Bars(Vec<f64>),
    /// A stem at each of these values.
    Stems(Vec<f64>),
}

impl Stretch {
    fn new(edges: Vec<f64>, law: Option<&dyn Law>, threshold: f64) -> Self {
        let (low, high) = (edges[0], edges[edges.len() - 1]);
        let drawn = match law.filter(|law| law.is_lattice()) {
            None => Drawn::Bars(edges.clone()),
            Some(law) => match law.values(low, high, MOST_STEMS) {
                Some(values) => Drawn::Stems(values),
                None => {
                    // Every other edge, counted from the threshold, so that a bar holds several steps.
                    let parity = edges.iter().position(|&edge| edge == threshold).unwrap_or(0) % 2;
                    let inner = edges[..edges.len() - 1]
                        .iter()
                        .skip(2 - parity)
                        .step_by(2)
                        .map(|&edge| law.bin_edge_near(edge));
                    let mut moved: Vec<_> = [low, high]
                        .into_iter()
                        .chain(inner.filter(|&edge| low < edge && edge < high))
                        .collect();
                    order::make_distinct(&mut moved);
                    Drawn::Bars(moved)
                }
            },
        };
        Self { edges, drawn }
    }

    pub fn span(&self) -> Span {
        Span::new(self.edges[0], self.edges[self.edges.len() - 1])
    }

    fn cuts(&self) -> Vec<f64> {
        match &self.drawn {
            Drawn::Bars(edges) => edges.clone(),
            Drawn::Stems(values) => {
                values.iter().flat_map(|&value| [value, just_above(value)]).collect()
            }
        }
    }
}

/// Past a value of a lattice, and any that differ from it only by rounding.
pub fn just_above(value: f64) -> f64 {
    (value * (1.0 + 1e-12)).max(ABOVE_ZERO)
}

impl Edges {
    pub fn new(model: &(dyn Model + 'static), law: Option<&dyn Law>, threshold: f64) -> Self {
        let limit = model.limit();
        // With many degrees of freedom, nothing happens anywhere near 0.
        let theory = Span::new(limit.lower_point(1e-4), limit.upper_point(0.002));
        let start = if theory.low > 0.4 * theory.high { theory.rounded_out(6.0).low } else { 0.0 };
        let end = |at_least: f64| start + steady_length(at_least - start);
        let theory_end = end(theory.high.max(threshold + 0.25 * (threshold - start)));
        let trials_end = model.reach(0.005).1;
        let (near, far) = if trials_end - start <= LONGEST_STRETCH * (theory_end - start) {
            (
                Stretch::new(
                    cut_at(threshold, Span::new(start, theory_end.max(end(trials_end))), BARS),
                    law,
                    threshold,
                ),
                None,
            )
        } else {
            let span = reach(model, 5e-4).rounded_out(8.0);
            let far =
                Span::new(span.low.max(theory_end), span.high).divide(BARS as usize).collect();
            (
                Stretch::new(
                    cut_at(threshold, Span::new(start, theory_end), BARS / 4.0),
                    None,
                    threshold,
                ),
                Some(Stretch::new(far, law, threshold)),
            )
        };

        let cut = limit.tails(threshold).above;
        let levels = if (0.5..P_VALUE_BARS - 0.5).contains(&(cut * P_VALUE_BARS)) {
            cut_at(cut, Span::up_to(1.0), P_VALUE_BARS)
        } else {
            Span::up_to(1.0).divide(P_VALUE_BARS as usize).collect()
        };
        let statistic = |p: f64| match p {
            0.0 => f64::INFINITY,
            1.0 => 0.0,
            _ if p == cut => threshold,
            _ => limit.upper_point(p),
        };
        let p_values = levels.into_iter().map(|p| (p, statistic(p))).collect();
        Self { near, far, p_values, fine: reach(model, 1e-9) }
    }

    fn stretches(&self) -> impl Iterator<Item = &Stretch> {
        [&self.near].into_iter().chain(&self.far)
    }

    /// The edges of the histogram from 0, with one wide bin across any break in its axis.
    pub fn histogram(&self) -> Vec<f64> {
        let mut edges: Vec<_> = [0.0]
            .into_iter()
            .chain(self.stretches().flat_map(|stretch| stretch.edges.clone()))
            .collect();
        edges.dedup();
        edges
    }

    pub fn axis_end(&self) -> f64 {
        self.far.as_ref().unwrap_or(&self.near).span().high
    }

    pub fn bins(&self) -> Bins {
        let mut edges = self.histogram();
        edges.extend(self.stretches().flat_map(Stretch::cuts).chain([ABOVE_ZERO]));
        edges.extend(self.p_values.iter().map(|edge| edge.1).filter(|w| w.is_finite()));
        edges.extend(Span::up_to(1.0).divide(FINE_BINS).map(|root| self.fine.at(root * root)));
        Bins::new(edges, self.fine.low)
    }
}

/// The model's reach, with some width even if every trial gives the same value.
fn reach(model: &dyn Model, probability: f64) -> Span {
    let (low, high) = model.reach(probability);
    let margin = (0.01 * (high - low)).max(1e-9 * high).max(0.5);
    Span::new((low - margin).max(0.0), high + margin)
}

/// A round length with wide steps between its values, so that the axis seldom moves.
fn steady_length(at_least: f64) -> f64 {
    [10.0, 15.0, 20.0, 30.0, 40.0, 60.0]
        .into_iter()
        .find(|&end| end >= at_least)
        .unwrap_or_else(|| round_up(at_least))
}

/// About `bars` bins over `whole`, as equal as an edge on `cut` allows.
fn cut_at(cut: f64, whole: Span, bars: f64) -> Vec<f64> {
    let divide =
        |span: Span| span.divide((bars * span.width() / whole.width()).round().max(1.0) as usize);
    divide(Span::new(whole.low, cut)).chain(divide(Span::new(cut, whole.high)).skip(1)).collect()
}
