//! Uniform data on (0, θ), testing the upper end.
//!
//! 2 log Λ = 2N·ln(θ₀/max x), which under H₀ is χ²(2) at every N. An observation past θ₀ is
//! impossible under H₀, and makes the statistic infinite.

use super::{Density, Fit, Fitted, Model, ModelEntry, Repair, Sampler, Script, Tested};
use crate::data::Support;
use crate::figure::{Formula, Span};
use crate::math::lanes::{Row, squared_radius};
use crate::math::law::Law;
use crate::math::special::{Tails, ln_ratio};
use crate::random::Streams;
use crate::settings::{key, shared};

pub static ENTRY: ModelEntry = ModelEntry {
    name: "uniform",
    label: "Uniform upper end",
    tested: Tested::scale(["theta", "theta0", "theta1"], "upper end", "θ", [1.0, 0.9]).within(1.25),
    support: Support::NonNegative,
    sample_sizes: (1.0, shared::MOST_N),
    params: Vec::new,
    test_params: Vec::new,
    repairs: &[Repair::Exact],
    model: |values| {
        Box::new(Test {
            n: values.count(key::N),
            theta: ENTRY.tested.truth(values),
            theta0: ENTRY.tested.null(values),
        })
    },
    script: |_| Script {
        observations: ["m = rng.uniform(0, theta, n).max()", "m = max(runif(n, 0, theta))"],
        sufficient: ["m = theta * exp(-rng.exponential() / n)", "m = theta * exp(-rexp(1) / n)"],
        statistic: [
            "return inf if m > theta0 else 2 * n * log(theta0 / m)",
            "if (m > theta0) Inf else 2 * n * log(theta0 / m)",
        ],
    },
    family: None,
    tail_test: None,
};

struct Test {
    n: u32,
    theta: f64,
    theta0: f64,
}

impl Test {
    /// 2N·ln(θ₀/θ).
    fn shift(&self) -> f64 {
        2.0 * f64::from(self.n) * ln_ratio(self.theta0, self.theta)
    }

    /// 2N·ln(θ/max x) for each trial, which is χ²(2).
    fn shortfalls(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let mut logs = Row::default();
        let weight = if sampler == Sampler::Sufficient {
            squared_radius(&streams.words()[0], &mut logs);
            1.0
        } else {
            squared_radius(&streams.largest_words(self.n), &mut logs);
            f64::from(self.n)
        };
        logs.map(|log| weight * f64::from(log))
    }

    /// The fit of a sample whose largest value is θ₀·exp(−`gap`).
    fn fit_gap(&self, n: f64, gap: f64) -> Fitted {
        let (theta0, largest) = (self.theta0, self.theta0 * (-gap).exp());
        if largest == 0.0 {
            return Err("No fit: every\nobservation is 0.");
        }
        let drop = move |theta| match n * (ln_ratio(theta, theta0) + gap) {
            _ if theta < largest || (theta == theta0 && gap < 0.0) => f64::INFINITY,
            drop => drop.max(0.0),
        };
        let density = |theta: f64| {
            Density::new(Span::up_to(theta), move |x| if x <= theta { 1.0 / theta } else { 0.0 })
        };
        let fit = Fit {
            landmarks: vec![largest.next_down()],
            ..Fit::new([theta0, largest], largest / n, drop, density)
        };
        let mut fit =
            fit.explained("m = largest~observation", largest, theta0, "2 N log ( θ₀ / m )");
        if gap < 0.0 {
            fit.formulas[1] = Formula::new("m > θ₀ , so~ 2 log Λ", &[]).equals("∞");
        }
        Ok(fit)
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        "Uniform data between 0 and θ.".into()
    }

    fn broken_condition(&self) -> Option<&'static str> {
        Some(
            "Wilks needs the range of the data to stay put, and here it moves with θ. Under H₀ the law is χ²(2).",
        )
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        Some(Box::new(Shifted { shift: self.shift() }))
    }

    /// There is no Fisher information.
    fn noncentrality(&self) -> Option<f64> {
        None
    }

    /// The power changes over 1/N, not 1/√N, hence the square.
    fn at_distance(&self, distance: f64) -> f64 {
        self.theta0 * (distance * distance.abs() / 4.0).min(1.2).exp()
    }

    fn nanoseconds(&self, values: f64) -> f64 {
        0.5 * values
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        let shift = self.shift();
        self.shortfalls(sampler, streams)
            .map(|w| if w + shift < 0.0 { f64::INFINITY } else { w + shift })
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay_words(self.n, |word| self.theta * (f64::from(word) + 0.5) * 0.5f64.powi(32))
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        self.fit_gap(
            observations.len() as f64,
            ln_ratio(self.theta0, observations.iter().copied().fold(0.0, f64::max)),
        )
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        let n = f64::from(self.n);
        self.fit_gap(
            n,
            (self.shortfalls(Sampler::Sufficient, streams).0[0] + self.shift()) / (2.0 * n),
        )
    }
}

/// The law of χ²(2) + shift, with whatever falls under 0 sent to infinity.
struct Shifted {
    shift: f64,
}

impl Law for Shifted {
    fn ln_p_value(&self, w: f64) -> f64 {
        if self.shift == 0.0 { -w / 2.0 } else { self.tails(w).above.ln() }
    }

    fn tails(&self, w: f64) -> Tails {
        let start = self.shift.max(0.0);
        let finite = (self.shift.min(0.0) / 2.0).exp();
        let infinite = -(self.shift.min(0.0) / 2.0).exp_m1();
        let past = (w - start).max(0.0) / 2.0;
        Tails { below: -finite * (-past).exp_m1(), above: infinite + finite * (-past).exp() }
    }

    fn density(&self, w: f64) -> f64 {
        if w < self.shift { 0.0 } else { ((self.shift - w) / 2.0).exp() / 2.0 }
    }

    fn reach(&self, probability: f64) -> (f64, f64) {
        let start = self.shift.max(0.0);
        (start, start - 2.0 * probability.ln())
    }
}
