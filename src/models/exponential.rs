//! Exponential waiting times, testing the rate.
//!
//! With u = θ₀·x̄, 2 log Λ = 2N(u − 1 − ln u), and 2N·u is θ₀/θ times a χ²(2N) variable.

use super::{
    Density, Family, Fit, Fitted, Hypotheses, Model, ModelEntry, Repair, Sampler, Script, Tested,
    Walk, family,
};
use crate::cache::Cache;
use crate::data::Support;
use crate::figure::Span;
use crate::math::gamma_deviance::{GammaDeviance, scale_deviances};
use crate::math::lanes::Row;
use crate::math::law::Law;
use crate::math::special::{exp_excess, ln_ratio};
use crate::math::summand::Summand;
use crate::random::{ChiSquaredSampler, Draw, Streams};
use crate::settings::{key, shared};

pub static ENTRY: ModelEntry = ModelEntry {
    name: "exponential",
    label: "Exponential rate",
    tested: Tested::scale(["rate", "rate0", "rate1"], "rate", "θ", [1.0, 2.0]),
    support: Support::NonNegative,
    sample_sizes: (1.0, shared::MOST_N),
    params: Vec::new,
    test_params: Vec::new,
    repairs: &[Repair::Bartlett(1.0 / 6.0), Repair::Exact],
    model: |values| {
        Box::new(Test {
            n: values.count(key::N),
            rate: ENTRY.tested.truth(values),
            rate0: ENTRY.tested.null(values),
        })
    },
    script: |_| Script {
        observations: [
            "u = rate0 * rng.exponential(1 / rate, n).mean()",
            "u = rate0 * mean(rexp(n, rate))",
        ],
        sufficient: [
            "u = rate0 * rng.gamma(n, 1 / rate) / n",
            "u = rate0 * rgamma(1, n, rate) / n",
        ],
        statistic: ["return 2 * n * (u - 1 - log(u))", "2 * n * (u - 1 - log(u))"],
    },
    family: Some(|_| Box::new(Rates)),
    tail_test: None,
};

struct Test {
    n: u32,
    rate: f64,
    rate0: f64,
}

impl Test {
    /// 2θ·Σx for each trial.
    fn totals(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        match sampler {
            Sampler::Observations => streams.sum(Draw::ChiSquared2, self.n),
            Sampler::Sufficient => ChiSquaredSampler::new(2 * self.n).sample(streams),
        }
    }

    fn fit_mean(&self, n: f64, mean: f64) -> Fitted {
        if mean == 0.0 {
            return Err("No fit: every waiting\ntime is 0.");
        }
        let estimate = 1.0 / mean;
        let drop = move |rate| n * Rates.divergence(estimate, rate);
        let density = |rate| Rates.density(rate);
        let fit = Fit::new([self.rate0, estimate], estimate / n.sqrt(), drop, density);
        let information = [self.rate0, estimate].map(|rate| n * Rates.information(rate));
        let fit = fit.regular(n * (1.0 / self.rate0 - mean), information);
        Ok(fit.explained("u = θ₀ × mean", self.rate0 * mean, 1.0, "2 N ( u − 1 − log u )"))
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        Rates.assumption()
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        Some(Box::new(GammaDeviance {
            n: 2.0 * f64::from(self.n),
            ln_scale: ln_ratio(self.rate0, self.rate),
        }))
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(f64::from(self.n) * ln_ratio(self.rate, self.rate0).powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.rate0 * distance.min(1.6).exp()
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        scale_deviances(
            &self.totals(sampler, streams),
            2.0 * f64::from(self.n),
            self.rate0 / self.rate,
        )
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay(Draw::ChiSquared2, self.n, |draw| draw / (2.0 * self.rate))
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        let n = observations.len() as f64;
        self.fit_mean(n, observations.iter().sum::<f64>() / n)
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        let n = f64::from(self.n);
        self.fit_mean(n, self.totals(Sampler::Sufficient, streams).0[0] / (2.0 * self.rate * n))
    }
}

/// A term is 2θx, with the true θ.
struct Rates;

impl Family for Rates {
    fn assumption(&self) -> String {
        "Exponential waiting times with rate θ.".into()
    }

    fn density(&self, rate: f64) -> Density {
        let at = move |x: f64| if x < 0.0 { 0.0 } else { rate * (-rate * x).exp() };
        Density::new(Span::up_to(4.5 / rate), at)
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        exp_excess(ln_ratio(to, from))
    }

    fn information(&self, rate: f64) -> f64 {
        rate.powi(-2)
    }

    fn distance(&self, from: f64, to: f64) -> f64 {
        ln_ratio(to, from).abs()
    }

    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64 {
        ln_ratio(alternative, null) - (alternative - null) * x
    }

    fn walk(&self, rate: Hypotheses, _: &Cache) -> Walk {
        let (truth, rise) = (rate.truth, rate.alternative - rate.null);
        Walk {
            theta: rate,
            drift: family::drift(self, rate, |base| rise * (truth - base) / (truth * base)),
            slope: -rise / (2.0 * truth),
            laws: rate.map(|rate| Summand::ChiSquared { df: 2.0, scale: truth / rate }).into(),
            terms: Box::new(|streams| streams.pair(Draw::ChiSquared2)),
        }
    }

    fn handle_position(&self, rate: f64) -> f64 {
        1.0 / rate
    }

    fn parameter_at(&self, mean: f64) -> f64 {
        1.0 / mean.max(f64::MIN_POSITIVE)
    }
}
