//! Coin tosses, testing the chance of heads.

use std::f64::consts::PI;

use super::totals::{Counting, Totals};
use super::{ModelEntry, Repair, Script, Tested};
use crate::data::Support;
use crate::math::counts::Count;
use crate::settings::{Domain, Meaning, Track, shared};

const PERCENTS: Track = Track::Even { low: 0.01, high: 0.99, step: 0.01 };

pub static ENTRY: ModelEntry = ModelEntry {
    name: "bernoulli",
    label: "Coin tosses",
    tested: Tested {
        keys: Tested::keys(["p", "p0", "p1"]),
        meaning: Meaning::Tested,
        noun: "chance",
        symbol: "p",
        numbers: Domain::Probability.within(1e-9, 0.999_999_999),
        defaults: [0.5, 0.75],
        track: PERCENTS,
        null_track: PERCENTS,
    },
    support: Support::Toss,
    sample_sizes: (1.0, shared::MOST_N),
    params: Vec::new,
    test_params: Vec::new,
    repairs: &[Repair::Exact],
    model: |values| Box::new(Totals::new(COIN, &ENTRY.tested, values)),
    script: |_| Script {
        observations: ["k = np.sum(rng.random(n) < p)", "k = sum(runif(n) < p)"],
        sufficient: ["k = rng.binomial(n, p)", "k = rbinom(1, n, p)"],
        statistic: [
            "seen, expected = np.array([k, n - k]), n * np.array([p0, 1 - p0])\nreturn 2 * np.sum(seen * log(np.maximum(seen, 1) / expected))",
            "seen = c(k, n - k)\n2 * sum(seen * log(pmax(seen, 1) / (n * c(p0, 1 - p0))))",
        ],
    },
    family: Some(|_| Box::new(COIN)),
    tail_test: None,
};

const COIN: Counting = Counting {
    assumption: "Coin tosses with chance p of heads, which counts as 1.",
    formulas: ["heads~seen", "2 Σ ~seen log ( seen / expected )"],
    total: |n, p| Count::Binomial { n, p },
    stabilised: |p| 2.0 * p.sqrt().atan2((1.0 - p).sqrt()),
    unstabilised: |value| (value.min(PI) / 2.0).sin().powi(2),
    distance: |from, to| {
        let [[heads0, tails0], [heads1, tails1]] = [from, to].map(|p| [p, 1.0 - p].map(f64::sqrt));
        let sine = (to - from).abs() / (heads0 * tails1 + heads1 * tails0);
        2.0 * sine.atan2(heads0 * heads1 + tails0 * tails1)
    },
};
