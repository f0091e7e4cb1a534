//! The law of a test statistic, and the χ² law that Wilks' theorem promises.

use super::counts::Count;
use super::solve::positive_root;
use super::special::{Side, Tails, gamma_tails, ln_gamma_density, ln_gamma_tail, ln_ratio};

/// The law of the statistic of a count. `lattice` works it out.
pub struct Lattice {
    pub null: Count,
    pub truth: Count,
}

/// The distribution of a nonnegative statistic W.
pub trait Law {
    /// P(W < w) and P(W ≥ w).
    fn tails(&self, w: f64) -> Tails;

    /// ln P(W ≥ w). A law that can be H₀’s keeps this right where the chance itself underflows.
    fn ln_p_value(&self, w: f64) -> f64 {
        self.tails(w).above.ln()
    }

    /// The density at w > 0, of whatever part of the law has one.
    fn density(&self, w: f64) -> f64;

    /// The w that is exceeded with this probability.
    fn upper_point(&self, probability: f64) -> f64 {
        // Logs make a tail nearly straight, which Brent's method finishes in a few steps.
        // The first guess is about right for one degree of freedom.
        positive_root(-1.5 * probability.ln(), |w| {
            (probability / self.tails(w).above.max(1e-300)).ln()
        })
    }

    /// The lowest threshold whose false alarm rate is at most `alpha`.
    fn critical_value(&self, alpha: f64) -> f64 {
        // A threshold of 0 would also reject any atom there.
        self.upper_point(alpha).max(1e-12)
    }

    /// The lowest and highest w, leaving out this probability at each end and any infinite values.
    fn reach(&self, probability: f64) -> (f64, f64) {
        (self.lower_point(probability), self.upper_point(probability))
    }

    /// The laws of the count behind W, if there is one.
    fn as_lattice(&self) -> Option<&Lattice> {
        None
    }

    fn is_lattice(&self) -> bool {
        self.as_lattice().is_some()
    }

    /// The values that W can take from `low` to short of `high`, if there are at most `most`.
    fn values(&self, _low: f64, _high: f64, _most: usize) -> Option<Vec<f64>> {
        None
    }

    /// An edge near `w` that gives a histogram's bars their fair share of a lattice.
    fn bin_edge_near(&self, w: f64) -> f64 {
        w
    }

    /// The w that W stays under with this probability.
    fn lower_point(&self, probability: f64) -> f64 {
        positive_root(1.0, |w| (self.tails(w).below.max(1e-300) / probability).ln())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ChiSquared {
    pub df: f64,
}

impl ChiSquared {
    pub fn name(&self) -> String {
        format!("χ²({})", self.df)
    }
}

impl Law for ChiSquared {
    fn ln_p_value(&self, w: f64) -> f64 {
        match w {
            ..=0.0 => 0.0,
            f64::INFINITY => f64::NEG_INFINITY,
            _ => ln_gamma_tail(self.df / 2.0, ln_ratio(w, self.df), Side::Above),
        }
    }

    fn tails(&self, w: f64) -> Tails {
        if w <= 0.0 { Tails::ALL_ABOVE } else { gamma_tails(self.df / 2.0, ln_ratio(w, self.df)) }
    }

    fn density(&self, w: f64) -> f64 {
        ln_gamma_density(self.df / 2.0, ln_ratio(w, self.df)).exp() / w
    }
}
