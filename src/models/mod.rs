//! Statistical models. Adding one takes a file and a line in [`MODELS`].

mod fit;
pub mod normal_variance;
mod sampler;
mod tested;

pub use fit::{Density, Fit};
pub use sampler::Sampler;
pub use tested::{Hypotheses, Tested};

use crate::math::lanes::Row;
use crate::math::law::Law;
use crate::params::{Param, Values};
use crate::random::Streams;

pub static MODELS: &[&ModelEntry] = &[&normal_variance::ENTRY];

pub type Build<T> = fn(&Values) -> Box<T>;

pub struct ModelEntry {
    pub name: &'static str,
    pub label: &'static str,
    pub tested: Tested,
    /// Its settings apart from the tested parameter.
    pub params: fn() -> Vec<Param>,
    pub model: Build<dyn Model>,
    /// Opens the scenes about two simple hypotheses to it.
    pub family: Option<Build<dyn Family>>,
}

/// A generalized likelihood ratio test at one sample size, truth and null value.
pub trait Model {
    /// A sentence on what is taken as known.
    fn assumption(&self) -> String;

    /// K₁ − K₀.
    fn degrees_of_freedom(&self) -> u32 {
        1
    }

    /// The law of 2 log Λ under the truth.
    fn exact_law(&self) -> Box<dyn Law>;

    /// 2 log Λ for each trial of a batch.
    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64>;

    /// The observations behind the first trial of a batch.
    fn observe(&self, streams: &mut Streams) -> Vec<f64>;

    fn fit(&self, observations: &[f64]) -> Fit;

    /// The fit of a batch's first trial, drawn without observations.
    fn fit_sufficient(&self, streams: &mut Streams) -> Fit;
}

/// Two members of a one-parameter family, compared one observation at a time.
///
/// Each observation adds a step Y = ln(f₁/f₀) to the log likelihood ratio.
pub trait Family {
    fn assumption(&self) -> String;

    fn density(&self, theta: f64) -> Density;

    /// K(f : g) for the members at these two values.
    fn divergence(&self, from: f64, to: f64) -> f64;

    /// E Y under the truth.
    fn drift(&self) -> f64;

    /// Var Y under the truth.
    fn step_variance(&self) -> f64;

    /// For each walk of a batch, the sum of its next `steps` values of Y − E Y.
    fn wander(&self, steps: u32, sampler: Sampler, streams: &mut Streams) -> Row<f64>;

    /// The log p-value of a walk that has wandered this far in `n` steps.
    fn ln_p_value(&self, n: f64, wandered: f64) -> f64;
}
