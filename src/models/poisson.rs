//! Poisson counts, testing their mean.

use super::totals::{Counting, Counts, Totals};
use super::{ModelEntry, Repair, Script, Tested};
use crate::math::counts::Count;
use crate::observations::Support;
use crate::params::shared;
use crate::random::Table;

pub static ENTRY: ModelEntry = ModelEntry {
    name: "poisson",
    label: "Poisson counts",
    tested: Tested::scale(["rate", "rate0", "rate1"], "mean count", "θ", [1.0, 2.0]),
    support: Support::Count,
    sample_sizes: (1.0, shared::MOST_N),
    params: Vec::new,
    test_params: Vec::new,
    repairs: &[Repair::Exact],
    model: |values| Box::new(Totals::<Poisson>::new(&ENTRY.tested, values)),
    script: |_| Script {
        observations: ["k = rng.poisson(rate, n).sum()", "k = sum(rpois(n, rate))"],
        sufficient: ["k = rng.poisson(n * rate)", "k = rpois(1, n * rate)"],
        statistic: [
            "return 2 * (k * log(max(k, 1) / (n * rate0)) - k + n * rate0)",
            "2 * (k * log(max(k, 1) / (n * rate0)) - k + n * rate0)",
        ],
    },
    family: Some(|_| Counts::<Poisson>::family()),
    tail_test: None,
};

struct Poisson {
    table: Table,
    first: u32,
}

impl Counting for Poisson {
    const ASSUMPTION: &str = "Poisson counts with mean θ.";
    const FORMULAS: [&str; 2] = ["k = total~count", "2 ( k log ( k / N θ₀ ) − k + N θ₀ )"];

    fn new(mean: f64) -> Self {
        let table = Table::new(Count::Poisson { mean });
        Self { first: table.first as u32, table }
    }

    fn total(n: f64, mean: f64) -> Count {
        Count::Poisson { mean: n * mean }
    }

    #[inline(always)]
    fn observation(&self, word: u32) -> u32 {
        self.first + self.table.offset(word)
    }

    fn stabilised(mean: f64) -> f64 {
        2.0 * mean.sqrt()
    }

    fn unstabilised(value: f64) -> f64 {
        value * value / 4.0
    }

    fn distance(from: f64, to: f64) -> f64 {
        2.0 * (to - from).abs() / (from.sqrt() + to.sqrt())
    }
}
