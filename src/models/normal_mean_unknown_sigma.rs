//! A normal mean with the spread as a nuisance parameter: Student's t test.
//!
//! With d = x̄ − μ₀ and s² = Σ(x − x̄)²/N, 2 log Λ = N·ln(1 + d²/s²).

use super::fit::{ALL_EQUAL, ONLY_ONE};
use super::normal_mean::{Line, MEAN};
use super::{Density, Fit, Fitted, Model, ModelEntry, Repair, Sampler, Script};
use crate::data::Support;
use crate::math::lanes::{Row, ln_row};
use crate::math::law::Law;
use crate::math::student::StudentDeviance;
use crate::random::{ChiSquaredSampler, Streams};
use crate::settings::{key, shared};

pub static ENTRY: ModelEntry = ModelEntry {
    name: "normal-mean-unknown-sigma",
    label: "Normal mean, σ unknown",
    tested: MEAN,
    support: Support::Real,
    sample_sizes: (2.0, shared::MOST_N),
    params: Vec::new,
    test_params: || {
        vec![shared::nuisance_scale(
            key::SIGMA,
            "Unknown spread",
            "σ",
            "The standard deviation of the data. The test estimates it under both hypotheses.",
        )]
    },

    repairs: &[Repair::Bartlett(1.5), Repair::Exact],
    model: |values| Box::new(Test(Line::new(values))),
    script: |_| Script {
        observations: [
            "x = rng.normal(mu, sigma, n)\nm, v = x.mean(), x.var()",
            "x = rnorm(n, mu, sigma)\nm = mean(x)\nv = mean((x - m)^2)",
        ],
        sufficient: [
            "m = rng.normal(mu, sigma / sqrt(n))\nv = sigma**2 * rng.chisquare(n - 1) / n",
            "m = rnorm(1, mu, sigma / sqrt(n))\nv = sigma^2 * rchisq(1, n - 1) / n",
        ],
        statistic: ["return n * log1p((m - mu0) ** 2 / v)", "n * log1p((m - mu0)^2 / v)"],
    },
    family: None,
    tail_test: None,
};

struct Test(Line);

impl Test {
    /// For each trial, the score and Σ(x − x̄)²/σ².
    fn summaries(&self, sampler: Sampler, streams: &mut Streams) -> [Row<f64>; 2] {
        let (Line { n, .. }, shift) = (self.0, self.0.shift());
        if sampler == Sampler::Sufficient {
            return [
                self.0.scores(shift, sampler, streams),
                ChiSquaredSampler::new(n - 1).sample(streams),
            ];
        }
        let [scores, squares] = streams.normal_moments(n);
        [scores.map(|score| shift + score), squares]
    }

    fn fit_moments(&self, n: f64, offset: f64, spread: f64) -> Fitted {
        if spread == 0.0 {
            return Err(if n == 1.0 { ONLY_ONE } else { ALL_EQUAL });
        }
        let mu0 = self.0.mu0;
        let distance = move |mu: f64| offset - (mu - mu0);
        let drop = move |mu| n / 2.0 * (distance(mu) / spread).powi(2).ln_1p();
        let fit = Fit::new([mu0, mu0 + offset], spread / n.sqrt(), drop, |mu| {
            Density::normal(mu, spread.hypot(distance(mu)))
        });
        let information = [spread.hypot(offset), spread].map(|sigma| n / sigma.powi(2));
        let fit = fit.regular(offset * information[0], information);
        Ok(Fit { is_profile: true, ..fit }.explained(
            "d = ( mean − μ₀ ) / fitted~σ",
            offset / spread,
            0.0,
            "N log ( 1 + d ² )",
        ))
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        "Normal data whose spread is estimated under both hypotheses.".into()
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        Some(Box::new(StudentDeviance::new(self.0.n.into(), self.0.shift())))
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(self.0.shift().powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.0.at_distance(distance)
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let [scores, squares] = self.summaries(sampler, streams);
        let mut logs = scores.zip(&squares, |score, squares| 1.0 + score * score / squares);
        ln_row(&mut logs);
        logs.zip(
            &squares,
            |log, squares| if squares > 0.0 { f64::from(self.0.n) * log } else { f64::NAN },
        )
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        self.0.observe(streams)
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        let (n, first) = (observations.len() as f64, observations[0]);
        let mean = observations.iter().map(|x| x - first).sum::<f64>() / n;
        let squares: f64 = observations.iter().map(|x| (x - first - mean).powi(2)).sum();
        self.fit_moments(n, first - self.0.mu0 + mean, (squares / n).sqrt())
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        let ([score, squares], n) =
            (self.summaries(Sampler::Sufficient, streams).map(|row| row.0[0]), f64::from(self.0.n));
        self.fit_moments(n, self.0.offset_at(score), self.0.sigma * (squares / n).sqrt())
    }
}
