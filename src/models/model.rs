//! A generalized likelihood ratio test at one sample size, truth and null value, as five jobs.

use super::Sampler;
use crate::inference::Fitted;
use crate::math::lanes::{LANES, Row};
use crate::math::law::{ChiSquared, Law};
use crate::math::noncentral::NoncentralChiSquared;
use crate::pause::{Budget, SLICE_NANOSECONDS, Task};
use crate::random::{Streams, Trials};

/// Whatever does all five.
pub trait Model: Description + Theory + Extent + Simulator + Estimator {}

impl<T: Description + Theory + Extent + Simulator + Estimator> Model for T {}

/// What is said about the test.
pub trait Description {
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
}

/// What is known of the law of 2 log Λ without simulating it.
pub trait Theory {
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

    /// N times the squared information distance from H₀ to the truth, where there is one.
    fn noncentrality(&self) -> Option<f64>;
}

/// How far axes must go. No test depends on it.
pub trait Extent: Theory {
    /// Where 2 log Λ falls, but for about this probability at each end.
    fn reach(&self, probability: f64) -> (f64, f64) {
        self.exact_law()
            .expect("a model with no exact law says how far it reaches")
            .reach(probability)
    }

    /// The parameter at about this signed information distance from H₀.
    fn at_distance(&self, distance: f64) -> f64;
}

/// Draws trials.
pub trait Simulator {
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

    /// Moves the nuisance parameters of the truth to a fit's [`Fit::null_nuisance`].
    ///
    /// [`Fit::null_nuisance`]: crate::inference::Fit::null_nuisance
    fn set_nuisance(&mut self, values: &[f64]) {
        assert!(values.is_empty(), "a model that reports nuisance values can draw at them");
    }
}

/// Fits one sample, simulated or real.
pub trait Estimator {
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

/// [`Extent::reach`] for a statistic that is about a normal one plus `inflation` times a χ²(1).
pub(super) fn rough_reach(mean: f64, sd: f64, inflation: f64, probability: f64) -> (f64, f64) {
    let square = ChiSquared { df: 1.0 }.upper_point(probability);
    ((mean - square.sqrt() * sd).max(0.0), mean + square.sqrt() * sd + inflation * square)
}
