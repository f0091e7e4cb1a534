//! Poisson counts, testing their mean.

use super::totals::{Counting, Totals};
use super::{ModelEntry, Repair, Script, Tested};
use crate::data::Support;
use crate::math::counts::Count;
use crate::settings::shared;

pub static ENTRY: ModelEntry = ModelEntry {
    name: "poisson",
    label: "Poisson counts",
    tested: Tested::scale(["rate", "rate0", "rate1"], "mean count", "θ", [1.0, 2.0]).of_model(),
    support: Support::Count,
    sample_sizes: (1.0, shared::MOST_N),
    params: Vec::new,
    test_params: Vec::new,
    repairs: &[Repair::Exact],
    model: |values| Box::new(Totals::new(POISSON, &ENTRY.tested, values)),
    script: |_| Script {
        observations: ["k = rng.poisson(rate, n).sum()", "k = sum(rpois(n, rate))"],
        sufficient: ["k = rng.poisson(n * rate)", "k = rpois(1, n * rate)"],
        statistic: [
            "return 2 * (k * log(max(k, 1) / (n * rate0)) - k + n * rate0)",
            "2 * (k * log(max(k, 1) / (n * rate0)) - k + n * rate0)",
        ],
    },
    family: Some(|_| Box::new(POISSON)),
    tail_test: None,
};

const POISSON: Counting = Counting {
    assumption: "Poisson counts with mean θ.",
    formulas: ["k = total~count", "2 ( k log ( k / N θ₀ ) − k + N θ₀ )"],
    total: |n, mean| Count::Poisson { mean: n * mean },
    stabilised: |mean| 2.0 * mean.sqrt(),
    unstabilised: |value| value * value / 4.0,
    distance: |from, to| 2.0 * (to - from).abs() / (from.sqrt() + to.sqrt()),
};
