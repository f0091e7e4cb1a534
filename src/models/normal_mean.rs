//! Normal data with a known spread, testing the mean: Wald's test, in one dimension or many.
//!
//! 2 log Λ = N‖x̄ − μ₀‖²/σ² is χ² at every N, with a degree of freedom for each dimension.

use super::{
    Density, Family, Fit, Fitted, Hypotheses, Model, ModelEntry, Repair, Sampler, Script, TailTest,
    TailTestEntry, Tested, Walk, family,
};
use crate::cache::Cache;
use crate::data::Support;
use crate::figure::Span;
use crate::format;
use crate::math::half_plane::Normal;
use crate::math::lanes::Row;
use crate::math::law::{ChiSquared, Law};
use crate::math::noncentral::{NoncentralChiSquared, folded_normal_tails};
use crate::math::special::Tails;
use crate::math::summand::Summand;
use crate::random::{ChiSquaredSampler, Draw, Streams};
use crate::settings::{Domain, Key, Param, Track, Value, Values, key, shared};

pub const MEAN: Tested = Tested::location(["mu", "mu0", "mu1"], "mean", "μ", key::SIGMA);
const DIMENSION: Key<f64> = Key::new("dim");

pub static ENTRY: ModelEntry = ModelEntry {
    name: "normal-mean",
    label: "Normal mean",
    tested: MEAN,
    support: Support::Real,
    sample_sizes: (1.0, shared::MOST_N),
    params: known_spread,
    test_params: || {
        vec![
            Param::number(DIMENSION, "Dimensions", "D", Domain::Count.within(1.0, 1e3), 1.0)
                .track(Track::Decades(1.0, 100.0))
                .help(
                    "The values in one observation. With more than one, μ is the signal's length.",
                ),
        ]
    },
    repairs: &[Repair::Exact],
    model: |values| Box::new(Test { line: Line::new(values), dim: values.count(DIMENSION) }),
    script: |_| Script {
        observations: [
            "d = rng.normal(0, sigma, (n, dim)).mean(axis=0)",
            "d = colMeans(matrix(rnorm(n * dim, 0, sigma), n))",
        ],
        sufficient: [
            "d = rng.normal(0, sigma / sqrt(n), dim)",
            "d = rnorm(dim, 0, sigma / sqrt(n))",
        ],
        statistic: [
            "d[0] += mu - mu0\nreturn n * np.sum(d**2) / sigma**2",
            "d[1] = d[1] + mu - mu0\nn * sum(d^2) / sigma^2",
        ],
    },
    family: Some(|values| Box::new(Means { sigma: values.number(key::SIGMA) })),
    tail_test: Some(TailTestEntry {
        // One observation needs a large effect to show it.
        params: || vec![MEAN.alternative_param().starts_at(Value::Number(3.0))],
        build: |values| {
            let [mu0, mu1, sigma] =
                [MEAN.keys[1], MEAN.keys[2], key::SIGMA].map(|key| values.number(key));
            Box::new(Wald { mu0, mu1, sigma })
        },
    }),
};

pub fn known_spread() -> Vec<Param> {
    vec![shared::known_scale(
        key::SIGMA,
        "Known spread",
        "σ",
        "The standard deviation of the data, known under both hypotheses.",
    )]
}

/// Normal data along one line, which the other models of a normal mean build on.
#[derive(Clone, Copy)]
pub struct Line {
    pub n: u32,
    pub mu: f64,
    pub mu0: f64,
    pub sigma: f64,
}

impl Line {
    pub fn new(values: &Values) -> Self {
        Self {
            n: values.count(key::N),
            mu: MEAN.truth(values),
            mu0: MEAN.null(values),
            sigma: values.number(key::SIGMA),
        }
    }

    /// The mean of the score √N(x̄ − μ₀)/σ.
    pub fn shift(&self) -> f64 {
        (self.mu - self.mu0) / self.standard_error()
    }

    fn standard_error(&self) -> f64 {
        self.sigma / f64::from(self.n).sqrt()
    }

    /// The score of each trial, when its mean is `shift`.
    pub fn scores(&self, shift: f64, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        match sampler {
            Sampler::Observations => {
                let scale = 1.0 / f64::from(self.n).sqrt();
                streams.sum(Draw::Normal, self.n).map(|sum| shift + scale * sum)
            }
            Sampler::Sufficient => streams.normals(shift, 1.0),
        }
    }

    /// x̄ − μ₀ for a score.
    pub fn offset_at(&self, score: f64) -> f64 {
        score * self.standard_error()
    }

    pub fn offset_of(&self, observations: &[f64]) -> f64 {
        observations.iter().map(|x| x - self.mu0).sum::<f64>() / observations.len() as f64
    }

    pub fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay(Draw::Normal, self.n, |z| self.mu + self.sigma * z)
    }

    pub fn at_distance(&self, distance: f64) -> f64 {
        self.mu0 + self.sigma * distance
    }

    /// The fit of `n` observations whose mean is `offset` from μ₀.
    pub fn fit(&self, n: f64, offset: f64) -> Fit {
        let (mu0, error) = (self.mu0, self.sigma / n.sqrt());
        let drop = move |mu: f64| ((offset - (mu - mu0)) / error).powi(2) / 2.0;
        Fit::new([mu0, mu0 + offset], error, drop, |mu| Density::normal(mu, self.sigma))
            .regular(offset / error.powi(2), [error.powi(-2); 2])
    }
}

struct Test {
    line: Line,
    dim: u32,
}

impl Test {
    fn fit_offset(&self, n: f64, offset: f64) -> Fitted {
        let summary =
            if self.dim == 1 { "d = mean − μ₀" } else { "d = mean’s~distance~from~H₀" };
        Ok(self.line.fit(n, offset).explained(summary, offset, 0.0, "N d ² / σ ²"))
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        let spread = format::given(self.line.sigma);
        match self.dim {
            1 => Means { sigma: self.line.sigma }.assumption(),
            dim => format!(
                "Normal signals of {} values with spread {spread}; μ is the length.",
                format::count(dim.into())
            ),
        }
    }

    fn degrees_of_freedom(&self) -> u32 {
        self.dim
    }

    fn dimension(&self) -> u32 {
        self.dim
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        Some(Box::new(NoncentralChiSquared {
            df: self.dim.into(),
            shift: self.line.shift().powi(2),
        }))
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(self.line.shift().powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.line.at_distance(distance)
    }

    /// The signal lies along the first axis, which by symmetry is as good as any.
    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let mut squares =
            self.line.scores(self.line.shift(), sampler, streams).map(|score| score * score);
        if sampler == Sampler::Sufficient && self.dim > 1 {
            return squares
                .zip(&ChiSquaredSampler::new(self.dim - 1).sample(streams), |first, rest| {
                    first + rest
                });
        }
        for _ in 1..self.dim {
            squares = squares
                .zip(&self.line.scores(0.0, sampler, streams), |sum, score| sum + score * score);
        }
        squares
    }

    /// In many dimensions, each observation's place on the line from H₀ to the sample's mean.
    /// Their one-dimensional fit is the whole fit.
    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        let first = self.line.observe(streams);
        if self.dim == 1 {
            return first;
        }
        let noise = Line { mu: self.line.mu0, ..self.line };
        let axes: Vec<_> =
            [first].into_iter().chain((1..self.dim).map(|_| noise.observe(streams))).collect();
        let mean: Vec<_> = axes.iter().map(|axis| self.line.offset_of(axis)).collect();
        let length = mean.iter().map(|part| part * part).sum::<f64>().sqrt();
        let along = |index: usize| {
            axes.iter()
                .zip(&mean)
                .map(|(axis, part)| (axis[index] - self.line.mu0) * part)
                .sum::<f64>()
        };
        (0..self.line.n as usize).map(|index| self.line.mu0 + along(index) / length).collect()
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        self.fit_offset(observations.len() as f64, self.line.offset_of(observations))
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        let score = match self.dim {
            1 => self.line.scores(self.line.shift(), Sampler::Sufficient, streams).0[0],
            _ => self.statistics(Sampler::Sufficient, streams).0[0].sqrt(),
        };
        self.fit_offset(self.line.n.into(), self.line.offset_at(score))
    }
}

/// Rejects when one observation is far from μ₀, on either side.
struct Wald {
    mu0: f64,
    mu1: f64,
    sigma: f64,
}

impl TailTest for Wald {
    fn assumption(&self) -> String {
        format!("Wald’s test of one normal value with spread {}.", format::given(self.sigma))
    }

    fn names(&self) -> (&'static str, &'static str) {
        ("observation x", if self.mu0 == 0.0 { "| x |" } else { "| x − μ₀ |" })
    }

    fn densities(&self) -> [Density; 2] {
        [self.mu0, self.mu1].map(|mu| Density::normal(mu, self.sigma))
    }

    fn cutoff(&self, alpha: f64) -> f64 {
        self.sigma * ChiSquared { df: 1.0 }.upper_point(alpha).sqrt()
    }

    fn cutoff_at(&self, x: f64) -> f64 {
        (x - self.mu0).abs()
    }

    fn accepted(&self, cutoff: f64) -> Span {
        Span::new(self.mu0 - cutoff, self.mu0 + cutoff)
    }

    fn outcomes(&self, cutoff: f64) -> [Tails; 2] {
        [self.mu0, self.mu1]
            .map(|mu| folded_normal_tails(self.cutoff_at(mu) / self.sigma, cutoff / self.sigma))
    }

    fn log_ratio(&self, x: f64) -> f64 {
        ((x - self.mu0) / self.sigma).powi(2)
    }
}

/// A term is (x − μ)/σ, with the true μ.
struct Means {
    sigma: f64,
}

impl Family for Means {
    fn assumption(&self) -> String {
        format!("Normal data with known spread {}.", format::given(self.sigma))
    }

    fn density(&self, mu: f64) -> Density {
        Density::normal(mu, self.sigma)
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        self.distance(from, to).powi(2) / 2.0
    }

    fn information(&self, mu: f64) -> f64 {
        Normal { mu, sigma: self.sigma }.information()[0]
    }

    fn distance(&self, from: f64, to: f64) -> f64 {
        (to - from).abs() / self.sigma
    }

    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64 {
        let [null, alternative] = [null, alternative].map(|mu| Normal { mu, sigma: self.sigma });
        null.log_ratio(alternative, x)
    }

    fn walk(&self, mu: Hypotheses, _: &Cache) -> Walk {
        let slope = (mu.alternative - mu.null) / self.sigma;
        let mean = |value: f64| (value - mu.truth) / self.sigma;
        Walk {
            theta: mu,
            drift: family::drift(self, mu, |base| -slope * mean(base)),
            slope,
            laws: mu.map(|value| Summand::Normal { mean: mean(value), sd: 1.0 }).into(),
            terms: Box::new(|streams| streams.pair(Draw::Normal)),
        }
    }
}
