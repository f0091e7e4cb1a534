//! A law with no closed form, as weighted values.

use super::special::exp_excess;

pub struct Quadrature {
    pub mean: f64,
    values: Vec<(f64, f64)>,
}

impl Quadrature {
    /// From values, each with its share of the probability.
    pub fn new(values: Vec<(f64, f64)>) -> Self {
        Self { mean: values.iter().map(|(value, weight)| value * weight).sum(), values }
    }

    fn expect(&self, of_deviation: impl Fn(f64) -> f64) -> f64 {
        self.values.iter().map(|(value, weight)| weight * of_deviation(value - self.mean)).sum()
    }

    pub fn variance(&self) -> f64 {
        self.expect(|deviation| deviation * deviation)
    }

    /// ln E exp(t(Y − E Y)).
    pub fn cumulant(&self, t: f64) -> f64 {
        self.expect(|deviation| exp_excess(t * deviation)).ln_1p()
    }
}
