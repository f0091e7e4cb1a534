//! Normal data with a known mean, testing the standard deviation.
//!
//! With u = σ̂²/σ₀², 2 log Λ = N(u − 1 − ln u), and N·u is (σ/σ₀)² times a χ²(N) variable.

use super::{Density, Family, Fit, Hypotheses, Model, ModelEntry, Sampler, Tested};
use crate::figure::Formula;
use crate::format;
use crate::math::gamma_deviance::GammaDeviance;
use crate::math::lanes::{Row, log_excess, log_excess_row};
use crate::math::law::Law;
use crate::math::special::{Side, exp_excess, ln_gamma_tail, ln_ratio};
use crate::params::{Param, Place, Track, Values, shared};
use crate::random::{ChiSquaredSampler, Streams};

pub static ENTRY: ModelEntry = ModelEntry {
    name: "normal-variance",
    label: "Normal variance",
    tested: Tested {
        names: ["sigma", "sigma0", "sigma1"],
        noun: "spread",
        symbol: "σ",
        kind: shared::SCALE,
        defaults: [1.0, 2.0],
        track: Track::Times { of: "sigma0", factor: 3.0 },
        null_track: Track::Decades(0.1, 10.0),
    },
    params: || {
        vec![
            Param::number("mu", "Known mean", "μ", shared::LOCATION, 5.0)
                .track(Track::Even { low: -10.0, high: 10.0, step: 0.5 })
                .place(Place::More)
                .help("The mean of the data, known under both hypotheses."),
        ]
    },
    model: |values| Box::new(Test::new(values)),
    family: Some(|values| {
        Box::new(Pair { mu: values.number("mu"), sigma: ENTRY.tested.hypotheses(values) })
    }),
};

fn assumption(mu: f64) -> String {
    format!("Normal data with known mean {}.", format::given(mu))
}

/// Σz² over `n` standard normals, for each trial.
fn squares(n: u32, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
    match sampler {
        Sampler::Observations => streams.sum_of_squares(n),
        Sampler::Sufficient => ChiSquaredSampler::new(n).sample(streams),
    }
}

fn divergence(from: f64, to: f64) -> f64 {
    exp_excess(2.0 * ln_ratio(from, to)) / 2.0
}

struct Test {
    n: u32,
    mu: f64,
    sigma: f64,
    sigma0: f64,
}

impl Test {
    fn new(values: &Values) -> Self {
        let (sigma, sigma0) = (ENTRY.tested.truth(values), ENTRY.tested.null(values));
        Self { n: values.count("n"), mu: values.number("mu"), sigma, sigma0 }
    }

    /// u for each trial. The mean cancels, so draws stay standardised and μ costs no precision.
    fn variance_ratios(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let scale = (self.sigma / self.sigma0).powi(2) / f64::from(self.n);
        squares(self.n, sampler, streams).map(|sum| scale * sum)
    }

    fn fit_ratio(&self, n: f64, u: f64) -> Fit {
        let (estimate, statistic) = (self.sigma0 * u.sqrt(), n * log_excess(u));
        // Enough digits of u for the second line to follow from the first.
        let ratio = format::to_place(
            u,
            format::magnitude(u.min((u - 1.0).abs())).max(format::magnitude(u) - 9) - 2,
        );
        Fit {
            estimate,
            standard_error: estimate / (2.0 * n).sqrt(),
            statistic,
            drop: Box::new(move |sigma| n * divergence(estimate, sigma)),
            null: Density::normal(self.mu, self.sigma0),
            fitted: Density::normal(self.mu, estimate),
            formulas: vec![
                Formula::new("u = Σ ( x − μ ) ² / ( N σ₀ ² )", &[]).equals(&ratio),
                Formula::new("2 log Λ = N ( u − 1 − log u )", &[])
                    .equals(&format::significant(statistic, 3)),
            ],
        }
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        assumption(self.mu)
    }

    fn exact_law(&self) -> Box<dyn Law> {
        Box::new(GammaDeviance {
            n: self.n.into(),
            ln_scale: 2.0 * ln_ratio(self.sigma, self.sigma0),
        })
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let mut row = self.variance_ratios(sampler, streams);
        log_excess_row(&mut row);
        row.map(|excess| f64::from(self.n) * excess)
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay_normals(self.n).map(|z| self.mu + self.sigma * z).collect()
    }

    fn fit(&self, observations: &[f64]) -> Fit {
        let n = observations.len() as f64;
        let squares: f64 = observations.iter().map(|x| ((x - self.mu) / self.sigma0).powi(2)).sum();
        self.fit_ratio(n, squares / n)
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fit {
        self.fit_ratio(self.n.into(), self.variance_ratios(Sampler::Sufficient, streams).0[0])
    }
}

/// Here Y = ln(σ₀/σ₁) + B(x − μ)².
struct Pair {
    mu: f64,
    sigma: Hypotheses,
}

impl Pair {
    /// B = (σ₀⁻² − σ₁⁻²)/2.
    fn slope(&self) -> f64 {
        let Hypotheses { null, alternative, .. } = self.sigma;
        (alternative - null) * (alternative + null) / (2.0 * (null * alternative).powi(2))
    }

    /// The weight of z² in a step.
    fn weight(&self) -> f64 {
        self.slope() * self.sigma.truth.powi(2)
    }
}

impl Family for Pair {
    fn assumption(&self) -> String {
        assumption(self.mu)
    }

    fn density(&self, sigma: f64) -> Density {
        Density::normal(self.mu, sigma)
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        divergence(from, to)
    }

    fn drift(&self) -> f64 {
        // Starting from the smaller divergence avoids cancellation, for near and far pairs alike.
        let Hypotheses { truth, null, alternative } = self.sigma;
        let (base, drift) = if null <= alternative {
            (null, -divergence(null, alternative))
        } else {
            (alternative, divergence(alternative, null))
        };
        drift + self.slope() * (truth - base) * (truth + base)
    }

    fn step_variance(&self) -> f64 {
        2.0 * self.weight().powi(2)
    }

    fn wander(&self, steps: u32, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let weight = self.weight();
        squares(steps, sampler, streams).map(|sum| weight * (sum - f64::from(steps)))
    }

    fn ln_p_value(&self, n: f64, wandered: f64) -> f64 {
        let weight = self.weight();
        if weight == 0.0 {
            return 0.0;
        }
        let excess = (wandered / (weight * n)).max(f64::EPSILON - 1.0);
        let ln_u = excess.ln_1p() + 2.0 * ln_ratio(self.sigma.truth, self.sigma.null);
        ln_gamma_tail(n / 2.0, ln_u, if weight > 0.0 { Side::Above } else { Side::Below })
    }
}
