//! Normal data with a known mean, testing the standard deviation.
//!
//! With u = σ̂²/σ₀², 2 log Λ = N(u − 1 − ln u), and N·u is (σ/σ₀)² times a χ²(N) variable.

use std::f64::consts::SQRT_2;

use super::{
    Density, Family, Fit, Fitted, Hypotheses, Model, ModelEntry, Repair, Sampler, Script, TailTest,
    TailTestEntry, Tested, Walk, family, rough_reach,
};
use crate::cache::Cache;
use crate::data::Support;
use crate::figure::Span;
use crate::format;
use crate::math::gamma_deviance::{GammaDeviance, scale_deviances};
use crate::math::half_plane::Normal;
use crate::math::lanes::{Row, log_excess};
use crate::math::law::{ChiSquared, Law};
use crate::math::noncentral::{NoncentralChiSquared, Scaled};
use crate::math::special::{Tails, exp_excess, ln_ratio};
use crate::math::summand::Summand;
use crate::random::{ChiSquaredSampler, Draw, Streams};
use crate::settings::{Choice, Key, Meaning, Param, Place, Values, key, shared};

pub const SPREAD: Tested = Tested::scale(["sigma", "sigma0", "sigma1"], "spread", "σ", [1.0, 2.0]);
const NOISE: Key<Choice> = Key::new("noise");

pub static ENTRY: ModelEntry = ModelEntry {
    name: "normal-variance",
    label: "Normal variance",
    tested: SPREAD,
    support: Support::Real,
    sample_sizes: (1.0, shared::MOST_N),
    params: || {
        vec![
            Param::number(key::MU, "Known mean", "μ", shared::LOCATION, 5.0)
                .meaning(Meaning::Known)
                .track(shared::LOCATION_TRACK)
                .place(Place::More)
                .help("The mean of the data, known under both hypotheses."),
        ]
    },
    test_params: || {
        let choices = NOISES.map(|noise| (noise.name, noise.label));
        vec![
            Param::choice(NOISE, "Noise", &choices).help(
                "The shape of the data, scaled to variance σ². The test takes it for normal.",
            ),
        ]
    },
    repairs: &[Repair::Bartlett(1.0 / 3.0), Repair::Exact],
    model: |values| Box::new(Test::new(values)),
    script: |values| Script {
        observations: Test::new(values).noise.script,
        sufficient: [
            "u = (sigma / sigma0) ** 2 * rng.chisquare(n) / n",
            "u = (sigma / sigma0)^2 * rchisq(1, n) / n",
        ],
        statistic: ["return n * (u - 1 - log(u))", "n * (u - 1 - log(u))"],
    },
    family: Some(|values| Box::new(Spreads { mu: values.number(key::MU) })),
    tail_test: Some(TailTestEntry {
        params: || vec![ENTRY.tested.alternative_param(), shared::sample_size(ENTRY.sample_sizes)],
        build: |values| {
            let factor = (values.number(SPREAD.keys[2]) / SPREAD.null(values)).powi(2);
            Box::new(SumOfSquares {
                mu: values.number(key::MU),
                null: ChiSquared { df: values.number(key::N) },
                factor,
            })
        },
    }),
};

#[derive(Clone, Copy)]
struct Noise {
    name: &'static str,
    label: &'static str,
    draw: Draw,
    kurtosis: f64,
    script: [&'static str; 2],
}

const NOISES: [Noise; 4] = [
    Noise {
        name: "normal",
        label: "Normal",
        draw: Draw::Normal,
        kurtosis: 3.0,
        script: [
            "x = mu + sigma * rng.normal(size=n)\nu = np.mean((x - mu) ** 2) / sigma0**2",
            "x = mu + sigma * rnorm(n)\nu = mean((x - mu)^2) / sigma0^2",
        ],
    },
    Noise {
        name: "laplace",
        label: "Laplace",
        draw: Draw::Laplace,
        kurtosis: 6.0,
        script: [
            "x = mu + sigma * rng.laplace(size=n) / sqrt(2)\nu = np.mean((x - mu) ** 2) / sigma0**2",
            "x = mu + sigma * (rexp(n) - rexp(n)) / sqrt(2)\nu = mean((x - mu)^2) / sigma0^2",
        ],
    },
    Noise {
        name: "t5",
        label: "Student t₅",
        draw: Draw::Student5,
        kurtosis: 9.0,
        script: [
            "x = mu + sigma * rng.standard_t(5, n) * sqrt(3 / 5)\nu = np.mean((x - mu) ** 2) / sigma0**2",
            "x = mu + sigma * rt(n, 5) * sqrt(3 / 5)\nu = mean((x - mu)^2) / sigma0^2",
        ],
    },
    Noise {
        name: "uniform",
        label: "Uniform",
        draw: Draw::Uniform,
        kurtosis: 1.8,
        script: [
            "x = mu + sigma * rng.uniform(-1, 1, n) * sqrt(3)\nu = np.mean((x - mu) ** 2) / sigma0**2",
            "x = mu + sigma * runif(n, -1, 1) * sqrt(3)\nu = mean((x - mu)^2) / sigma0^2",
        ],
    },
];

fn assumption(noise: Noise, mu: f64) -> String {
    format!("{} data with known mean {}.", noise.label, format::given(mu))
}

/// Σz² over `n` standardised draws, for each trial.
fn squares(draw: Draw, n: u32, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
    match sampler {
        Sampler::Observations => streams.sum_of_squares(draw, n),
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
    noise: Noise,
}

impl Test {
    fn new(values: &Values) -> Self {
        let (sigma, sigma0) = (ENTRY.tested.truth(values), ENTRY.tested.null(values));
        let noise = NOISES
            .into_iter()
            .find(|noise| noise.name == values.choice(NOISE))
            .expect("a listed noise");
        Self { n: values.count(key::N), mu: values.number(key::MU), sigma, sigma0, noise }
    }

    fn is_normal(&self) -> bool {
        self.noise.draw == Draw::Normal
    }

    /// The variance of z², over what it is for normal data.
    fn inflation(&self) -> f64 {
        (self.noise.kurtosis - 1.0) / 2.0
    }

    fn variance_ratio(&self) -> f64 {
        (self.sigma / self.sigma0).powi(2)
    }

    fn fit_ratio(&self, n: f64, u: f64) -> Fitted {
        if u == 0.0 {
            return Err("No fit: every observation\nequals the mean.");
        }
        let estimate = self.sigma0 * u.sqrt();
        let drop = move |sigma| n * divergence(estimate, sigma);
        let fit = Fit::new([self.sigma0, estimate], estimate / (2.0 * n).sqrt(), drop, |sigma| {
            Density::normal(self.mu, sigma)
        });
        let information =
            [self.sigma0, estimate].map(|sigma| n * Spreads { mu: self.mu }.information(sigma));
        let fit = fit.regular(n * (u - 1.0) / self.sigma0, information);
        Ok(fit.explained("u = Σ ( x − μ ) ² / ( N σ₀ ² )", u, 1.0, "N ( u − 1 − log u )"))
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        assumption(self.noise, self.mu)
    }

    fn broken_condition(&self) -> Option<&'static str> {
        (!self.is_normal())
            .then_some("Wilks needs the right model, and this test takes the data for normal.")
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        let law =
            GammaDeviance { n: self.n.into(), ln_scale: 2.0 * ln_ratio(self.sigma, self.sigma0) };
        self.is_normal().then(|| Box::new(law) as _)
    }

    fn true_limit(&self) -> Option<Box<dyn Law>> {
        let factor = self.inflation();
        let law = NoncentralChiSquared { df: 1.0, shift: self.noncentrality()? / factor };
        (!self.is_normal()).then(|| Box::new(Scaled { law, factor }) as _)
    }

    fn reach(&self, probability: f64) -> (f64, f64) {
        if let Some(law) = self.exact_law() {
            return law.reach(probability);
        }
        let (n, ratio) = (f64::from(self.n), self.variance_ratio());
        let sd = (2.0 * n * self.inflation()).sqrt() * (ratio - 1.0).abs();
        // A small sample can have a tiny u, and so a large statistic, whatever its kurtosis.
        let inflation = self.inflation().max(1.0) + 1.0 / n;
        rough_reach(n * log_excess(ratio), sd, inflation, probability)
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(2.0 * f64::from(self.n) * ln_ratio(self.sigma, self.sigma0).powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.sigma0 * (distance.min(2.0) / SQRT_2).exp()
    }

    fn has_sufficient_statistic(&self) -> bool {
        self.is_normal()
    }

    /// The mean cancels, so draws stay standardised and μ costs no precision.
    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        scale_deviances(
            &squares(self.noise.draw, self.n, sampler, streams),
            self.n.into(),
            self.variance_ratio(),
        )
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay(self.noise.draw, self.n, |z| self.mu + self.sigma * z)
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        let n = observations.len() as f64;
        let squares: f64 = observations.iter().map(|x| ((x - self.mu) / self.sigma0).powi(2)).sum();
        self.fit_ratio(n, squares / n)
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        let (n, sum) = (f64::from(self.n), ChiSquaredSampler::new(self.n).sample(streams).0[0]);
        self.fit_ratio(n, self.variance_ratio() * sum / n)
    }
}

/// Rejects when S = Σ((x − μ)/σ₀)² is large, which is the test against a larger σ.
struct SumOfSquares {
    mu: f64,
    null: ChiSquared,
    /// Under H₁, S is this many times a χ²(N).
    factor: f64,
}

impl TailTest for SumOfSquares {
    fn assumption(&self) -> String {
        assumption(NOISES[0], self.mu)
    }

    fn names(&self) -> (&'static str, &'static str) {
        ("sum of squares S = Σ(x − μ)²/σ₀²", "S")
    }

    fn densities(&self) -> [Density; 2] {
        // The second bound keeps clear of the pole that χ²(1) has at 0.
        let (low, high) = self.null.reach(1e-3);
        [1.0, self.factor].map(|factor| {
            let law = Scaled { law: self.null, factor };
            Density::new(Span::new(factor * low.max(0.1), factor * high), move |s| {
                if s > 0.0 { law.density(s) } else { f64::NAN }
            })
        })
    }

    fn cutoff(&self, alpha: f64) -> f64 {
        self.null.upper_point(alpha)
    }

    fn cutoff_at(&self, s: f64) -> f64 {
        s
    }

    fn accepted(&self, cutoff: f64) -> Span {
        Span::new(f64::NEG_INFINITY, cutoff)
    }

    fn outcomes(&self, cutoff: f64) -> [Tails; 2] {
        [1.0, self.factor].map(|factor| self.null.tails(cutoff / factor))
    }

    fn log_ratio(&self, s: f64) -> f64 {
        self.null.df * log_excess((s / self.null.df).max(1.0))
    }
}

/// A term is ((x − μ)/σ)², with the true σ.
struct Spreads {
    mu: f64,
}

impl Family for Spreads {
    fn assumption(&self) -> String {
        assumption(NOISES[0], self.mu)
    }

    fn density(&self, sigma: f64) -> Density {
        Density::normal(self.mu, sigma)
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        divergence(from, to)
    }

    fn information(&self, sigma: f64) -> f64 {
        Normal { mu: self.mu, sigma }.information()[1]
    }

    fn distance(&self, from: f64, to: f64) -> f64 {
        SQRT_2 * ln_ratio(to, from).abs()
    }

    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64 {
        let [null, alternative] = [null, alternative].map(|sigma| Normal { mu: self.mu, sigma });
        null.log_ratio(alternative, x)
    }

    fn walk(&self, sigma: Hypotheses, _: &Cache) -> Walk {
        let Hypotheses { truth, null, alternative } = sigma;
        let weight =
            (alternative - null) * (alternative + null) / (2.0 * (null * alternative).powi(2));
        Walk {
            theta: sigma,
            drift: family::drift(self, sigma, |base| weight * (truth - base) * (truth + base)),
            slope: weight * truth.powi(2),
            laws: sigma
                .map(|sigma| Summand::ChiSquared { df: 1.0, scale: (sigma / truth).powi(2) })
                .into(),
            terms: Box::new(Streams::squared_pair),
        }
    }

    fn handle_position(&self, sigma: f64) -> f64 {
        self.mu + sigma
    }

    fn parameter_at(&self, x: f64) -> f64 {
        x - self.mu
    }
}
