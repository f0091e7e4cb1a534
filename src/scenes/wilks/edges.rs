//! Where the statistic is cut into bins. One set of counts serves every view exactly.
//!
//! Edges depend on the laws and never on the trials, so more trials only add to the counts.

use crate::figure::{Span, round_up};
use crate::math::law::{ChiSquared, Law};
use crate::tally::Bins;

const BARS: f64 = 40.0;
const P_VALUE_BARS: f64 = 20.0;
/// Enough that the QQ plot's dots fall within a pixel or two of the trials.
const FINE_BINS: usize = 800;
/// How many times further than the χ² one axis may reach before it is broken in two.
const LONGEST_STRETCH: f64 = 6.0;

pub struct Edges {
    /// From 0 past the χ² and the threshold, with an edge on the threshold.
    pub near: Vec<f64>,
    /// Around the trials, when they land too far away to share an axis with the χ².
    pub far: Option<Vec<f64>>,
    /// p-values from 0 to 1, each with the statistic that gives it.
    pub p_values: Vec<(f64, f64)>,
    /// Holds all but one trial in 10⁹ at each end.
    fine: Span,
}

impl Edges {
    pub fn new(limit: ChiSquared, law: &dyn Law, threshold: f64, alpha: f64) -> Self {
        let theory_end = steady_end(limit.upper_point(0.002).max(1.25 * threshold));
        let trials_end = law.upper_point(0.005);
        let (near, far) = if trials_end <= LONGEST_STRETCH * theory_end {
            (cut_at(threshold, theory_end.max(steady_end(trials_end)), BARS), None)
        } else {
            let span = Span::new(law.lower_point(2e-4), law.upper_point(1e-3)).rounded_out(8.0);
            let span = Span::new(span.low.max(theory_end), span.high);
            (cut_at(threshold, theory_end, BARS / 4.0), Some(span.divide(BARS as usize).collect()))
        };

        let levels = if alpha >= 0.5 / P_VALUE_BARS {
            cut_at(alpha, 1.0, P_VALUE_BARS)
        } else {
            Span::up_to(1.0).divide(P_VALUE_BARS as usize).collect()
        };
        let statistic = |p: f64| match p {
            0.0 => f64::INFINITY,
            1.0 => 0.0,
            _ => limit.upper_point(p),
        };
        let p_values = levels.into_iter().map(|p| (p, statistic(p))).collect();
        Self { near, far, p_values, fine: Span::new(law.lower_point(1e-9), law.upper_point(1e-9)) }
    }

    /// The edges of the histogram, with one wide bin across any break in its axis.
    pub fn histogram(&self) -> Vec<f64> {
        let mut edges = [&self.near[..], self.far.as_deref().unwrap_or_default()].concat();
        edges.dedup();
        edges
    }

    pub fn axis_end(&self) -> f64 {
        let last_piece = self.far.as_ref().unwrap_or(&self.near);
        last_piece[last_piece.len() - 1]
    }

    pub fn bins(&self) -> Bins {
        let mut edges = self.histogram();
        edges.extend(self.p_values.iter().map(|edge| edge.1).filter(|w| w.is_finite()));
        edges.extend(Span::up_to(1.0).divide(FINE_BINS).map(|root| self.fine.at(root * root)));
        Bins::new(edges, self.fine.low)
    }
}

/// A round end with wide steps between its values, so that the axis seldom moves.
fn steady_end(at_least: f64) -> f64 {
    [10.0, 15.0, 20.0, 30.0, 40.0, 60.0]
        .into_iter()
        .find(|&end| end >= at_least)
        .unwrap_or_else(|| round_up(at_least))
}

/// About `bars` bins from 0 to `end`, as equal as an edge on `cut` allows.
fn cut_at(cut: f64, end: f64, bars: f64) -> Vec<f64> {
    let divide = |span: Span| span.divide((bars * span.width() / end).round().max(1.0) as usize);
    divide(Span::up_to(cut)).chain(divide(Span::new(cut, end)).skip(1)).collect()
}
