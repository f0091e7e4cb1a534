//! Statistical models. Adding one takes a module and a line in [`MODELS`].

mod bernoulli;
mod boundary;
pub mod cauchy;
mod exponential;
mod normal_mean;
mod normal_mean_unknown_sigma;
mod normal_variance;
mod poisson;
mod uniform;
pub mod weibull;

mod family;
mod fit;
mod rule;
mod sampler;
mod script;
mod tested;
mod totals;
mod walk;

pub use family::Family;
pub use fit::{Density, Fit, Fitted, Slopes};
pub use normal_mean::MEAN;
pub use normal_mean_unknown_sigma::ENTRY as BOTH_FREE;
pub use normal_variance::SPREAD;
pub use rule::{Repair, Rule};
pub use sampler::Sampler;
pub use script::{Language, Script};
pub use tested::{Hypotheses, Tested};
pub use walk::{FixedTest, Increment, Laws, Walk};

use crate::data::Support;
use crate::figure::Span;
use crate::math::lanes::{LANES, Row};
use crate::math::law::{ChiSquared, Law};
use crate::math::noncentral::NoncentralChiSquared;
use crate::math::special::Tails;
use crate::pause::{Budget, SLICE_NANOSECONDS, Task};
use crate::random::{Streams, Trials};
use crate::settings::{Param, Values, key};

/// In the order of the menu.
pub static MODELS: &[&ModelEntry] = &[
    &normal_variance::ENTRY,
    &normal_mean::ENTRY,
    &normal_mean_unknown_sigma::ENTRY,
    &exponential::ENTRY,
    &poisson::ENTRY,
    &bernoulli::ENTRY,
    &cauchy::ENTRY,
    &weibull::ENTRY,
    &boundary::ENTRY,
    &uniform::ENTRY,
];

/// The model that these settings name.
fn chosen(values: &Values) -> &'static ModelEntry {
    MODELS.iter().find(|entry| entry.name == values.choice(key::MODEL)).expect("a listed model")
}

pub type Build<T> = fn(&Values) -> Box<T>;

pub struct ModelEntry {
    pub name: &'static str,
    pub label: &'static str,
    pub tested: Tested,
    pub support: Support,
    /// The least and the most N.
    pub sample_sizes: (f64, f64),
    /// Its settings apart from the tested parameter.
    pub params: fn() -> Vec<Param>,
    /// Further settings, which only the simulation of its [`Model`] reads.
    pub test_params: fn() -> Vec<Param>,
    /// The thresholds that it has besides that of χ².
    pub repairs: &'static [Repair],
    pub model: Build<dyn Model>,
    pub script: fn(&Values) -> Script,
    /// Opens the scenes about two simple hypotheses to it.
    pub family: Option<Build<dyn Family>>,
    /// Opens the threshold scene to it.
    pub tail_test: Option<TailTestEntry>,
}

pub struct TailTestEntry {
    /// H₁'s value, and any other setting that only this test has.
    pub params: fn() -> Vec<Param>,
    pub build: Build<dyn TailTest>,
}

impl ModelEntry {
    pub fn all_params(&self) -> Vec<Param> {
        [(self.test_params)(), (self.params)()].concat()
    }
}

/// A generalized likelihood ratio test at one sample size, truth and null value.
pub trait Model {
    /// A sentence on what is taken as known.
    fn assumption(&self) -> String;

    /// What H₁ says of the parameter, after its symbol.
    fn alternative(&self) -> String {
        "is free".into()
    }

    /// A sentence on the condition of Wilks' theorem that fails, if one does.
    fn broken_condition(&self) -> Option<&'static str> {
        None
    }

    /// K₁ − K₀.
    fn degrees_of_freedom(&self) -> u32 {
        1
    }

    /// The law of 2 log Λ under the truth, where it is known.
    fn exact_law(&self) -> Option<Box<dyn Law>>;

    /// Its law for large N near H₀, where that is known and is not what Wilks' theorem says.
    fn true_limit(&self) -> Option<Box<dyn Law>> {
        None
    }

    /// Where 2 log Λ falls, but for about this probability at each end. It sets axes only.
    fn reach(&self, probability: f64) -> (f64, f64) {
        self.exact_law()
            .expect("a model with no exact law says how far it reaches")
            .reach(probability)
    }

    /// N times the squared information distance from H₀ to the truth, where there is one.
    fn noncentrality(&self) -> Option<f64>;

    /// The parameter at about this signed information distance from H₀. It sets axes only.
    fn at_distance(&self, distance: f64) -> f64;

    fn has_sufficient_statistic(&self) -> bool {
        true
    }

    /// The values in one observation.
    fn dimension(&self) -> u32 {
        1
    }

    /// Roughly how long it takes to draw and fit `values` values.
    fn nanoseconds(&self, values: f64) -> f64 {
        2.0 * values
    }

    /// 2 log Λ for each trial of a batch, or NaN where the fit fails.
    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64>;

    /// The same with pauses, for a model whose batch can take many milliseconds.
    fn statistics_with_pauses<'a>(
        &'a self,
        sampler: Sampler,
        streams: &'a mut Streams,
        _budget: &'a Budget,
    ) -> Task<'a, Row<f64>> {
        Box::pin(async move { self.statistics(sampler, streams) })
    }

    /// The observations behind the first trial of a batch.
    fn observe(&self, streams: &mut Streams) -> Vec<f64>;

    fn fit(&self, observations: &[f64]) -> Fitted;

    /// The fit of a batch's first trial, drawn without observations.
    fn fit_sufficient(&self, _streams: &mut Streams) -> Fitted {
        Err("This model has no sufficient statistic.")
    }
}

impl dyn Model {
    /// Hands `count` the statistics of each batch of samples of size `n`, and the lanes in use.
    pub async fn simulate(
        &self,
        sampler: Sampler,
        n: f64,
        trials: &Trials<'_>,
        mut count: impl FnMut(&mut Row<f64>, usize),
    ) {
        let (streams, budget) = (&mut Streams::default(), trials.budget);
        let nanoseconds = self.trial_nanoseconds(sampler, n) * LANES as f64;
        for batch in trials.batches() {
            streams.start(batch);
            if nanoseconds > SLICE_NANOSECONDS {
                count(&mut self.statistics_with_pauses(sampler, streams, budget).await, batch.len);
            } else {
                count(&mut self.statistics(sampler, streams), batch.len);
            }
            budget.spend(nanoseconds).await;
        }
    }

    /// Roughly how long a trial of `n` observations takes.
    pub fn trial_nanoseconds(&self, sampler: Sampler, n: f64) -> f64 {
        let of_observations = self.nanoseconds(n * f64::from(self.dimension()));
        20.0 + if sampler == Sampler::Observations { of_observations } else { 0.0 }
    }

    /// The law that Wilks' theorem gives under H₀.
    pub fn limit(&self) -> ChiSquared {
        ChiSquared { df: self.degrees_of_freedom().into() }
    }

    /// The same theory's law off H₀.
    pub fn approximate_law(&self) -> Option<NoncentralChiSquared> {
        self.noncentrality().map(|shift| NoncentralChiSquared { df: self.limit().df, shift })
    }
}

/// [`Model::reach`] for a statistic that is about a normal one plus `inflation` times a χ²(1).
fn rough_reach(mean: f64, sd: f64, inflation: f64, probability: f64) -> (f64, f64) {
    let square = ChiSquared { df: 1.0 }.upper_point(probability);
    ((mean - square.sqrt() * sd).max(0.0), mean + square.sqrt() * sd + inflation * square)
}

/// A test that rejects when a statistic with a known density is extreme, against a simple H₁.
pub trait TailTest {
    /// A sentence on the data.
    fn assumption(&self) -> String;

    /// The name of the statistic on its axis, and the formula of what is compared with the cutoff.
    fn names(&self) -> (&'static str, &'static str);

    /// The statistic's densities under H₀ and H₁.
    fn densities(&self) -> [Density; 2];

    fn cutoff(&self, alpha: f64) -> f64;

    /// The cutoff that puts an end of the accepted range at `x`.
    fn cutoff_at(&self, x: f64) -> f64;

    /// The values of the statistic that keep H₀. The low end may be −∞.
    fn accepted(&self, cutoff: f64) -> Span;

    /// The chances of keeping and of rejecting H₀, under H₀ and under H₁.
    fn outcomes(&self, cutoff: f64) -> [Tails; 2];

    /// 2 log Λ at a value of the statistic.
    fn log_ratio(&self, x: f64) -> f64;
}
