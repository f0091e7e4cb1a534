//! A normal mean that may only rise above μ₀, so that H₀ lies on the edge of H₁.
//!
//! 2 log Λ = max(0, Z)² for the score Z. Under H₀ half the trials give exactly 0, at any N.

use super::normal_mean::{Line, MEAN, known_spread};
use super::{Fit, Fitted, Model, ModelEntry, Repair, Sampler, Script};
use crate::data::Support;
use crate::format;
use crate::math::lanes::Row;
use crate::math::law::Law;
use crate::math::special::{Tails, ln_normal_tail, normal_cdf, normal_density};
use crate::random::Streams;
use crate::settings::shared;

pub static ENTRY: ModelEntry = ModelEntry {
    name: "boundary",
    label: "Mean on a boundary",
    tested: MEAN,
    support: Support::Real,
    sample_sizes: (1.0, shared::MOST_N),
    params: known_spread,
    test_params: Vec::new,
    repairs: &[Repair::Exact],
    model: |values| Box::new(Test(Line::new(values))),
    script: |_| Script {
        observations: ["m = rng.normal(mu, sigma, n).mean()", "m = mean(rnorm(n, mu, sigma))"],
        sufficient: ["m = rng.normal(mu, sigma / sqrt(n))", "m = rnorm(1, mu, sigma / sqrt(n))"],
        statistic: [
            "return n * max(0, m - mu0) ** 2 / sigma**2",
            "n * max(0, m - mu0)^2 / sigma^2",
        ],
    },
    family: None,
    tail_test: None,
};

struct Test(Line);

impl Test {
    fn fit_offset(&self, n: f64, offset: f64) -> Fitted {
        let (mu0, free) = (self.0.mu0, self.0.fit(n, offset));
        let allowed = self.0.fit(n, offset.max(0.0));
        let at_estimate = if offset < 0.0 { free.statistic / 2.0 } else { 0.0 };
        let drop =
            Box::new(move |mu| if mu < mu0 { f64::NAN } else { (free.drop)(mu) - at_estimate });
        Ok(Fit { drop, free_estimate: mu0 + offset, slopes: None, ..allowed }.explained(
            "d = mean − μ₀",
            offset,
            0.0,
            "N max ( 0 , d ) ² / σ ²",
        ))
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        format!("Normal data with known spread {}.", format::given(self.0.sigma))
    }

    fn alternative(&self) -> String {
        format!("≥ {}", format::given(self.0.mu0))
    }

    fn broken_condition(&self) -> Option<&'static str> {
        Some("Wilks needs H₀ to lie inside H₁, and here it lies on the edge.")
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        Some(Box::new(PositivePart { shift: self.0.shift() }))
    }

    /// A truth under μ₀ is outside H₁, and the theory says nothing of it.
    fn noncentrality(&self) -> Option<f64> {
        (self.0.shift() >= 0.0).then(|| self.0.shift().powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.0.at_distance(distance.max(0.0))
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        // max(0, z)² with no branch, which half the trials would mispredict.
        self.0.scores(self.0.shift(), sampler, streams).map(|z| (z + z.abs()) * (z + z.abs()) / 4.0)
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        self.0.observe(streams)
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        self.fit_offset(observations.len() as f64, self.0.offset_of(observations))
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        let score = self.0.scores(self.0.shift(), Sampler::Sufficient, streams).0[0];
        self.fit_offset(self.0.n.into(), self.0.offset_at(score))
    }
}

/// The law of max(0, Z + shift)².
struct PositivePart {
    shift: f64,
}

impl Law for PositivePart {
    fn ln_p_value(&self, w: f64) -> f64 {
        if w <= 0.0 { 0.0 } else { ln_normal_tail(w.sqrt() - self.shift) }
    }

    fn tails(&self, w: f64) -> Tails {
        let z = w.sqrt() - self.shift;
        if w <= 0.0 {
            Tails::ALL_ABOVE
        } else {
            Tails { below: normal_cdf(z), above: normal_cdf(-z) }
        }
    }

    fn density(&self, w: f64) -> f64 {
        normal_density(w.sqrt() - self.shift) / (2.0 * w.sqrt())
    }
}
