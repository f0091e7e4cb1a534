//! The test of one parameter of any [`Distribution`], by the general optimiser.

mod pilot;

use std::cell::OnceCell;

use super::{Description, Estimator, Sampler, Simulator, Tested};
use crate::inference::{
    ALL_EQUAL, Constraint, Distribution, Domain, Fit, Fitted, Independent, Likelihood, NestedFit,
    ONLY_ONE, Observations,
};
use crate::math::lanes::Row;
use crate::pause::{self, Budget, Task};
use crate::random::Streams;
use crate::settings::{Key, Values, key};

const NO_PEAK: &str = "No fit: the likelihood’s peak\ncould not be found.";

/// About how often a nested fit works out the log-likelihood, and how long a density takes.
const EVALUATIONS: f64 = 100.0;
const DENSITY_NANOSECONDS: f64 = 25.0;

pub struct General<D> {
    likelihood: Independent<D>,
    assumption: &'static str,
    n: u32,
    truth: Vec<f64>,
    /// The index of the tested parameter, and its value under H₀.
    tested: usize,
    null: f64,
    /// Of 2 log Λ, from a pilot sample.
    mean_and_sd: OnceCell<(f64, f64)>,
}

impl<D: Distribution + Copy + 'static> General<D> {
    /// Each parameter's true value is the setting of its name.
    pub fn new(
        distribution: D,
        assumption: &'static str,
        tested: &Tested,
        values: &Values,
    ) -> Self {
        let parameters = distribution.parameters();
        let index = parameters.iter().position(|parameter| parameter.name == tested.keys[0].name);
        Self {
            likelihood: Independent(distribution),
            assumption,
            n: values.count(key::N),
            truth: parameters
                .iter()
                .map(|parameter| values.number(Key::new(&parameter.name)))
                .collect(),
            tested: index.expect("the tested parameter is one of the distribution's"),
            null: tested.null(values),
            mean_and_sd: OnceCell::new(),
        }
    }

    fn domain(&self) -> Domain {
        self.likelihood.parameters()[self.tested].domain
    }

    fn constraint(&self) -> Constraint {
        Constraint::fixing(self.tested, self.null)
    }

    fn nested_fit(&self, data: &Observations<D::Terms>) -> Option<NestedFit> {
        NestedFit::new(&self.likelihood, data, self.constraint(), &self.truth)
    }

    async fn fit_batch(&self, streams: &Streams, budget: &Budget) -> Row<f64> {
        let mut statistics = Row::default();
        for lane in 0..streams.trials() {
            let data = self.likelihood.draw(&self.truth, &self.n, &mut streams.side_stream(lane));
            statistics.0[lane] = self.nested_fit(&data).map_or(f64::NAN, |fit| fit.statistic());
            budget.spend(self.nanoseconds(self.n.into())).await;
        }
        statistics
    }
}

impl<D> Description for General<D> {
    fn assumption(&self) -> String {
        self.assumption.into()
    }
}

impl<D: Distribution + Copy + 'static> Simulator for General<D> {
    fn has_sufficient_statistic(&self) -> bool {
        false
    }

    fn nanoseconds(&self, values: f64) -> f64 {
        let densities = if D::IS_NATURAL_EXPONENTIAL_FAMILY { 1.0 } else { values };
        DENSITY_NANOSECONDS * (values + EVALUATIONS * (2.0 + densities))
    }

    fn statistics(&self, _: Sampler, streams: &mut Streams) -> Row<f64> {
        pause::finish(self.fit_batch(streams, &Budget::default()))
    }

    fn statistics_with_pauses<'a>(
        &'a self,
        _: Sampler,
        streams: &'a mut Streams,
        budget: &'a Budget,
    ) -> Task<'a, Row<f64>> {
        Box::pin(self.fit_batch(streams, budget))
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        self.likelihood.values(&self.truth, self.n, &mut streams.side_stream(0))
    }

    fn set_nuisance(&mut self, values: &[f64]) {
        for (index, &value) in self.constraint().free(self.truth.len()).into_iter().zip(values) {
            self.truth[index] = value;
        }
        self.mean_and_sd.take();
    }
}

impl<D: Distribution + Copy + 'static> Estimator for General<D> {
    fn fit(&self, observations: &[f64]) -> Fitted {
        let is_profile = self.truth.len() > 1;
        if is_profile && observations.iter().all(|&x| x == observations[0]) {
            return Err(if observations.len() == 1 { ONLY_ONE } else { ALL_EQUAL });
        }
        let (likelihood, tested, domain) = (self.likelihood, self.tested, self.domain());
        let data = likelihood.data(observations.iter().copied());
        let nested = self.nested_fit(&data).ok_or(NO_PEAK)?;
        let [at_null, at_estimate] = nested.curvatures(&likelihood, &data);
        let information = at_estimate.ok_or(NO_PEAK)?.information[0];

        let (peak, estimate) = (nested.full.clone(), nested.full.theta[tested]);
        let drop = move |theta| {
            if !domain.contains(theta) {
                return f64::INFINITY;
            }
            let best = likelihood.maximum(&data, &Constraint::fixing(tested, theta), &peak.theta);
            best.map_or(f64::NAN, |best| peak.log_likelihood - best.log_likelihood)
        };
        let density = |theta| {
            self.density(if theta == self.null { &nested.null.theta } else { &nested.full.theta })
        };
        let mut fit = Fit {
            statistic: nested.statistic(),
            is_profile,
            null_nuisance: nested.null_nuisance(),
            ..Fit::new([self.null, estimate], information.sqrt().recip(), drop, density)
        };
        if let Some(at_null) = at_null {
            fit = fit.regular(at_null.score[0], [at_null.information[0], information]);
        }
        Ok(fit.explained("estimate", estimate, self.null, "2 × height~above~H₀"))
    }
}
