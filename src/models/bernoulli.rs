//! Coin tosses, testing the chance of heads.

use std::f64::consts::PI;

use super::totals::{Counting, Counts, Totals};
use super::{ModelEntry, Repair, Script, Tested};
use crate::math::counts::Count;
use crate::observations::Support;
use crate::params::{Kind, Track, shared};

const PERCENTS: Track = Track::Even { low: 0.01, high: 0.99, step: 0.01 };

pub static ENTRY: ModelEntry = ModelEntry {
    name: "bernoulli",
    label: "Coin tosses",
    tested: Tested {
        names: ["p", "p0", "p1"],
        noun: "chance",
        symbol: "p",
        kind: Kind::Real { min: 1e-9, max: 0.999_999_999 },
        defaults: [0.5, 0.75],
        track: PERCENTS,
        null_track: PERCENTS,
    },
    support: Support::Toss,
    sample_sizes: (1.0, shared::MOST_N),
    params: Vec::new,
    test_params: Vec::new,
    repairs: &[Repair::Exact],
    model: |values| Box::new(Totals::<Coin>::new(&ENTRY.tested, values)),
    script: |_| Script {
        observations: ["k = np.sum(rng.random(n) < p)", "k = sum(runif(n) < p)"],
        sufficient: ["k = rng.binomial(n, p)", "k = rbinom(1, n, p)"],
        statistic: [
            "seen, expected = np.array([k, n - k]), n * np.array([p0, 1 - p0])\nreturn 2 * np.sum(seen * log(np.maximum(seen, 1) / expected))",
            "seen = c(k, n - k)\n2 * sum(seen * log(pmax(seen, 1) / (n * c(p0, 1 - p0))))",
        ],
    },
    family: Some(|_| Counts::<Coin>::family()),
    tail_test: None,
};

struct Coin {
    /// This many of the 2³² words are heads.
    heads: u32,
}

impl Counting for Coin {
    const ASSUMPTION: &str = "Coin tosses with chance p of heads, which counts as 1.";
    const FORMULAS: [&str; 2] = ["heads~seen", "2 Σ ~seen log ( seen / expected )"];

    fn new(p: f64) -> Self {
        Self { heads: (p * 2f64.powi(32)).round() as u32 }
    }

    fn total(n: f64, p: f64) -> Count {
        Count::Binomial { n, p }
    }

    #[inline(always)]
    fn observation(&self, word: u32) -> u32 {
        u32::from(word < self.heads)
    }

    fn stabilised(p: f64) -> f64 {
        2.0 * p.sqrt().atan2((1.0 - p).sqrt())
    }

    fn unstabilised(value: f64) -> f64 {
        (value.min(PI) / 2.0).sin().powi(2)
    }

    fn distance(from: f64, to: f64) -> f64 {
        let [[heads0, tails0], [heads1, tails1]] = [from, to].map(|p| [p, 1.0 - p].map(f64::sqrt));
        let sine = (to - from).abs() / (heads0 * tails1 + heads1 * tails0);
        2.0 * sine.atan2(heads0 * heads1 + tails0 * tails1)
    }
}
