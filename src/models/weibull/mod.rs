//! Weibull lifetimes, testing the shape, with the scale as a nuisance parameter.

pub mod profile;

use std::rc::Rc;

use self::profile::{INFORMATION, Profile, drops};
use super::fit::{ALL_EQUAL, ONLY_ONE};
use super::{Density, Fit, Fitted, Model, ModelEntry, Sampler, Script, Tested, rough_reach};
use crate::data::Support;
use crate::figure::Span;
use crate::math::lanes::Row;
use crate::math::law::Law;
use crate::math::special::{gamma_tails, ln_ratio, ln_sum};
use crate::random::{Draw, Streams};
use crate::settings::{Domain, Key, Meaning, Track, key, shared};

const SHAPES: [Key<f64>; 3] = Tested::keys(["shape", "shape0", "shape1"]);

pub static ENTRY: ModelEntry = ModelEntry {
    name: "weibull",
    label: "Weibull shape",
    tested: Tested {
        keys: SHAPES,
        meaning: Meaning::OfModel,
        noun: "shape",
        symbol: "k",
        numbers: Domain::Positive.within(0.05, 100.0),
        defaults: [1.0, 2.0],
        track: Track::Times { of: SHAPES[1], factor: 3.0 },
        null_track: Track::Decades(0.5, 10.0),
    },
    support: Support::Positive,
    sample_sizes: (2.0, shared::MOST_OBSERVATIONS),
    params: Vec::new,
    test_params: || {
        vec![shared::nuisance_scale(
            key::SCALE,
            "Unknown scale",
            "λ",
            "The scale of the data. The test estimates it under both hypotheses.",
        )]
    },

    repairs: &[],
    model: |values| {
        let (shape, shape0) = (ENTRY.tested.truth(values), ENTRY.tested.null(values));
        Box::new(Test { n: values.count(key::N), shape, shape0, scale: values.number(key::SCALE) })
    },
    script: |_| Script {
        observations: [
            "y = log(scale * rng.weibull(shape, n))",
            "y = log(rweibull(n, shape, scale))",
        ],
        sufficient: ["", ""],
        statistic: [
            "y -= y.max()\nk = 1 / y.std()\nfor _ in range(20):\n    k = sqrt(k / (np.average(y, weights=exp(k * y)) - y.mean()))\nfitted, null = (log(s) + s * y.mean() - log(exp(s * y).sum()) for s in (k, shape0))\nreturn 2 * n * (fitted - null)",
            "y = y - max(y)\nprofile = function(k) log(k) + k * mean(y) - log(sum(exp(k * y)))\n2 * n * (optimize(profile, c(0.1, 10) / sd(y), maximum = TRUE)$objective - profile(shape0))",
        ],
    },
    family: None,
    tail_test: None,
};

const EULER: f64 = 0.577_215_664_901_532_9;

struct Test {
    n: u32,
    shape: f64,
    shape0: f64,
    scale: f64,
}

fn density(shape: f64, scale: f64) -> Density {
    // A shape under 1 has a pole at 0, which the span stops short of.
    let high = scale * 4.5f64.powf(1.0 / shape.max(0.5));
    let low = if shape < 1.0 { 0.03 * high } else { scale * 1e-3f64.powf(1.0 / shape) };
    Density::new(Span::new(low, high), move |x| {
        let log = shape * (x / scale).ln();
        if x > 0.0 { shape / x * (log - log.exp()).exp() } else { f64::NAN }
    })
}

impl Model for Test {
    fn assumption(&self) -> String {
        "Weibull lifetimes whose scale is estimated under both hypotheses.".into()
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        None
    }

    fn reach(&self, probability: f64) -> (f64, f64) {
        let (n, r) = (f64::from(self.n), self.shape0 / self.shape);
        // H₀'s fit rests on the mean of r-th powers of exponentials. For a large r their largest
        // rules it, so the moment is cut off there.
        let largest = n.ln() + EULER;
        let moment = libm::lgamma(1.0 + r)
            + gamma_tails(1.0 + r, ln_ratio(largest, 1.0 + r)).below.max(1e-300).ln();
        let top = r * largest.ln() - n.ln();
        let log_moment = if r <= 1.0 {
            libm::lgamma(1.0 + r)
        } else if r > 100.0 {
            top
        } else {
            ln_sum(moment, top)
        };
        let divergence = (log_moment - r.ln() + EULER * (r - 1.0)).max(0.0);
        let relative_variance =
            (libm::lgamma(1.0 + 2.0 * r) - 2.0 * libm::lgamma(1.0 + r)).exp_m1();
        let of_moment =
            (relative_variance / n).sqrt().min(1.3 * r / largest) * (1.0 - 1.0 / r).max(0.0);
        let sd = 2.0 * n * of_moment.max((2.0 * divergence / n).sqrt());
        rough_reach(2.0 * n * divergence, sd, 1.0 + 2.5 / n, probability)
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(f64::from(self.n) * INFORMATION * ln_ratio(self.shape, self.shape0).powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.shape0 * (distance.min(2.0) / INFORMATION.sqrt()).exp()
    }

    fn has_sufficient_statistic(&self) -> bool {
        false
    }

    fn nanoseconds(&self, values: f64) -> f64 {
        100.0 + 9.0 * values
    }

    /// The logs are drawn at shape 1, where H₀'s shape becomes k₀/k.
    fn statistics(&self, _: Sampler, streams: &mut Streams) -> Row<f64> {
        let drops =
            drops(&mut streams.rows(Draw::LogExponential, self.n), self.shape0 / self.shape);
        drops.map(|drop| if drop < 0.0 { 0.0 } else { 2.0 * f64::from(self.n) * drop })
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay(Draw::LogExponential, self.n, |log| self.scale * (log / self.shape).exp())
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        let (profile, n) = (Rc::new(Profile::new(observations)), observations.len() as f64);
        let (estimate, height) =
            profile.peak().ok_or(if n == 1.0 { ONLY_ONE } else { ALL_EQUAL })?;
        let kept = Rc::clone(&profile);
        let drop = move |k| n * (height - kept.at(k));
        let best_density = |k| density(k, profile.best_scale(k));
        let fit = Fit::new(
            [self.shape0, estimate],
            estimate / (n * INFORMATION).sqrt(),
            drop,
            best_density,
        );
        let information = [self.shape0, estimate].map(|k| n * INFORMATION / (k * k));
        let fit = fit.regular(n * profile.slope(self.shape0), information);
        Ok(Fit { is_profile: true, ..fit }.explained(
            "peak~at~ k",
            estimate,
            self.shape0,
            "2 × height~above~k₀",
        ))
    }
}
