//! One test at one truth and sample size, and the sample size that a power needs.

use crate::math::law::Law;
use crate::models::{Model, ModelEntry, Rule, Sampler};
use crate::params::shared::MOST_N;
use crate::params::{Problem, Values};

/// A lattice's power is a sawtooth in N. So many shortfalls in a row end the search for an earlier tooth.
const LONGEST_TOOTH: u32 = 40;

pub struct Study {
    pub model: Box<dyn Model>,
    pub sampler: Sampler,
    pub threshold: f64,
    n: f64,
}

/// The chance of rejecting, by each law that the model has.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub exact: Option<f64>,
    /// For large N, where Wilks' theory is wrong.
    pub true_limit: Option<f64>,
    pub approximation: Option<f64>,
}

impl Rates {
    pub fn of(model: &(dyn Model + 'static), threshold: f64) -> Self {
        let rate = |law: &dyn Law| law.tails(threshold).above;
        Self {
            exact: model.exact_law().as_deref().map(rate),
            true_limit: model.true_limit().as_deref().map(rate),
            approximation: model.approximate_law().map(|law| rate(&law)),
        }
    }

    /// At any sample size, even one too large to simulate.
    pub fn at(entry: &ModelEntry, values: &Values) -> Self {
        let rule = Rule::new(entry, values).expect("a rule that suits one N suits all");
        Self::of((entry.model)(values).as_ref(), rule.threshold)
    }

    pub fn best(&self) -> f64 {
        self.exact
            .or(self.true_limit)
            .or(self.approximation)
            .expect("a model has an exact law or an information")
    }
}

impl Study {
    pub fn new(entry: &ModelEntry, values: &Values) -> Result<Self, Problem> {
        Self::with_threshold(entry, values, Rule::new(entry, values)?.threshold)
    }

    /// A threshold does not depend on the truth, and an exact one is slow to find again.
    pub fn with_threshold(
        entry: &ModelEntry,
        values: &Values,
        threshold: f64,
    ) -> Result<Self, Problem> {
        let model = (entry.model)(values);
        let sampler = Sampler::for_model(model.as_ref(), values)?;
        Ok(Self { sampler, threshold, n: values.number("n"), model })
    }

    pub fn rates(&self) -> Rates {
        Rates::of(self.model.as_ref(), self.threshold)
    }

    pub fn cost(&self) -> f64 {
        self.sampler.cost(self.model.as_ref(), self.n)
    }

    pub fn is_lattice(&self) -> bool {
        self.model.exact_law().is_some_and(|law| law.is_lattice())
    }
}

/// The least N whose power reaches the goal, by the best law that the model has.
pub fn sample_size_for(entry: &ModelEntry, values: &Values) -> Option<f64> {
    let reaches = |n: f64| Rates::at(entry, &values.with("n", n)).best() >= values.number("goal");
    let least = entry.sample_sizes.0;
    let (mut short, mut enough) = (least - 1.0, least);
    while !reaches(enough) {
        if enough >= MOST_N {
            return None;
        }
        (short, enough) = (enough, (4.0 * enough).min(MOST_N));
    }
    while enough - short > 1.0 {
        let middle = ((short + enough) / 2.0).floor();
        *(if reaches(middle) { &mut enough } else { &mut short }) = middle;
    }
    if (entry.model)(values).exact_law().is_some_and(|law| law.is_lattice()) {
        while short >= least && enough - short <= LONGEST_TOOTH.into() {
            enough = if reaches(short) { short } else { enough };
            short -= 1.0;
        }
    }
    Some(enough)
}
