//! Statistical models. Adding one takes a module and a line in [`MODELS`].

mod bernoulli;
mod boundary;
pub mod cauchy;
mod exponential;
pub mod gamma;
mod normal_mean;
mod normal_mean_unknown_sigma;
mod normal_variance;
mod poisson;
mod uniform;
pub mod weibull;

mod family;
mod general;
mod model;
mod rule;
mod sampler;
mod script;
mod tested;
mod totals;
mod walk;

pub use family::Family;
pub use general::General;
pub use model::{Description, Estimator, Extent, Model, Simulator, Theory};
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
use crate::inference::Density;
use crate::math::special::Tails;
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
    &gamma::ENTRY,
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
