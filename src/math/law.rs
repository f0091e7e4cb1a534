//! The law of a test statistic, and the χ² law that Wilks' theorem promises.

use super::solve::positive_root;
use super::special::{Side, Tails, gamma_tails, ln_gamma_density, ln_gamma_tail, ln_ratio};

/// The distribution of a nonnegative statistic W.
pub trait Law {
    /// P(W < w) and P(W ≥ w).
    fn tails(&self, w: f64) -> Tails;

    /// The density at w > 0.
    fn density(&self, w: f64) -> f64;

    /// The w that is exceeded with this probability.
    fn upper_point(&self, probability: f64) -> f64 {
        // Logs make a tail nearly straight, which Brent's method finishes in a few steps.
        positive_root(1.0, &|w| (probability / self.tails(w).above.max(1e-300)).ln())
    }

    /// The w that W stays under with this probability.
    fn lower_point(&self, probability: f64) -> f64 {
        positive_root(1.0, &|w| (self.tails(w).below.max(1e-300) / probability).ln())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ChiSquared {
    pub df: f64,
}

impl ChiSquared {
    /// ln P(W ≥ w).
    pub fn ln_p_value(&self, w: f64) -> f64 {
        if w <= 0.0 { 0.0 } else { ln_gamma_tail(self.df / 2.0, ln_ratio(w, self.df), Side::Above) }
    }

    pub fn name(&self) -> String {
        format!("χ²({})", self.df)
    }
}

impl Law for ChiSquared {
    fn tails(&self, w: f64) -> Tails {
        if w <= 0.0 { Tails::ALL_ABOVE } else { gamma_tails(self.df / 2.0, ln_ratio(w, self.df)) }
    }

    fn density(&self, w: f64) -> f64 {
        ln_gamma_density(self.df / 2.0, ln_ratio(w, self.df)).exp() / w
    }
}
