//! Gamma waiting times, testing the shape, with the rate as a nuisance parameter.

use rand::RngExt;

use super::{General, ModelEntry, Script, weibull};
use crate::data::Support;
use crate::inference::{Distribution, Domain, Generator, Parameter};
use crate::settings::{Key, shared};

const RATE: Key<f64> = Key::new("rate");

pub static ENTRY: ModelEntry = ModelEntry {
    name: "gamma",
    label: "Gamma shape",
    tested: weibull::SHAPE,
    support: Support::Positive,
    sample_sizes: (2.0, shared::MOST_OBSERVATIONS),
    params: Vec::new,
    test_params: || {
        let help = "The rate of the data. The test estimates it under both hypotheses.";
        vec![shared::nuisance_scale(RATE, "Unknown rate", "θ", help)]
    },
    repairs: &[],
    model: |values| {
        let assumption = "Gamma waiting times whose rate is estimated under both hypotheses.";
        Box::new(General::new(Gamma, assumption, &ENTRY.tested, values))
    },
    script: |_| Script {
        observations: ["x = rng.gamma(shape, 1 / rate, n)", "x = rgamma(n, shape, rate)"],
        sufficient: ["", ""],
        statistic: [
            "from math import lgamma\n\ns = log(x.mean()) - log(x).mean()\nprofile = lambda k: k * (log(k) - 1 - s) - lgamma(k)\nlow, high = 0.5 / s, 1 / s  # The peak lies between these.\nfor _ in range(30):\n    a, b = (2 * low + high) / 3, (low + 2 * high) / 3\n    low, high = (a, high) if profile(a) < profile(b) else (low, b)\nreturn 2 * n * (profile(low) - profile(shape0))",
            "s = log(mean(x)) - mean(log(x))\nprofile = function(k) k * (log(k) - 1 - s) - lgamma(k)\n2 * n * (optimize(profile, c(0.5, 1) / s, maximum = TRUE)$objective - profile(shape0))",
        ],
    },
    family: None,
    tail_test: None,
};

#[derive(Clone, Copy)]
pub struct Gamma;

impl Distribution for Gamma {
    type Terms = [f64; 2];

    const IS_NATURAL_EXPONENTIAL_FAMILY: bool = true;

    fn parameters(&self) -> &[Parameter] {
        static BOTH: [Parameter; 2] = [
            Parameter::new(weibull::SHAPE.keys[0].name, Domain::Positive),
            Parameter::new(RATE.name, Domain::Positive),
        ];
        &BOTH
    }

    fn terms(&self, x: f64) -> [f64; 2] {
        [x, x.ln()]
    }

    fn log_density(&self, theta: &[f64], [x, ln_x]: [f64; 2]) -> f64 {
        let (shape, rate) = (theta[0], theta[1]);
        shape * (rate.ln() + ln_x) - ln_x - rate * x - libm::lgamma(shape)
    }

    fn sampler(&self, theta: &[f64]) -> impl Fn(&mut Generator) -> f64 {
        let law = rand_distr::Gamma::new(theta[0], 1.0 / theta[1]).expect("positive parameters");
        move |generator| generator.sample(law)
    }
}
