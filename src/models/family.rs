//! A one-parameter family, for the scenes that compare two of its members.

use super::{Hypotheses, Walk};
use crate::cache::Cache;
use crate::inference::Density;

pub trait Family {
    /// A sentence on what is taken as known.
    fn assumption(&self) -> String;

    fn density(&self, theta: f64) -> Density;

    /// K(f : g) for the members at these two values.
    fn divergence(&self, from: f64, to: f64) -> f64;

    /// The Fisher information in one observation.
    fn information(&self, theta: f64) -> f64;

    /// The Fisher–Rao distance.
    fn distance(&self, from: f64, to: f64) -> f64;

    /// ln(f₁/f₀) at one observation.
    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64;

    /// Whether the total of many of its walk's terms can be drawn at once.
    fn has_sufficient_statistic(&self) -> bool {
        true
    }

    fn walk(&self, theta: Hypotheses, cache: &Cache) -> Walk;

    /// The x of the handle by which a member's density is dragged.
    fn handle_position(&self, theta: f64) -> f64 {
        theta
    }

    /// The parameter that puts that handle at `x`.
    fn parameter_at(&self, x: f64) -> f64 {
        x
    }
}

/// K(f : f₀) − K(f : f₁), given the `gain` in it as the truth moves from a value to its own.
///
/// Starting from whichever hypothesis gives the smaller terms keeps the digits that subtracting
/// two divergences would lose.
pub(super) fn drift(family: &dyn Family, theta: Hypotheses, gain: impl Fn(f64) -> f64) -> f64 {
    let Hypotheses { null, alternative, .. } = theta;
    let from_null = [-family.divergence(null, alternative), gain(null)];
    let from_alternative = [family.divergence(alternative, null), gain(alternative)];
    let size = |terms: [f64; 2]| terms[0].abs() + terms[1].abs();
    let terms =
        if size(from_null) <= size(from_alternative) { from_null } else { from_alternative };
    let drift = terms[0] + terms[1];
    // A truth typed as the midpoint misses it only by rounding.
    if drift.abs() <= 1e-13 * size(terms) { 0.0 } else { drift }
}
