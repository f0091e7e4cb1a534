//! What the models of counts share: the test depends on the sample's total alone.

use std::cell::OnceCell;

use super::{Density, Family, Fit, Fitted, Hypotheses, Model, Sampler, Tested, Walk, family};
use crate::cache::Cache;
use crate::math::counts::Count;
use crate::math::lanes::Row;
use crate::math::lattice::{deviance, deviances};
use crate::math::law::{Lattice, Law};
use crate::math::special::{exp_excess, ln_ratio};
use crate::math::summand::Summand;
use crate::random::{CountSampler, Counter, Streams};
use crate::settings::{Values, key};

/// A family of counts whose mean is the tested parameter.
#[derive(Clone, Copy)]
pub struct Counting {
    pub assumption: &'static str,
    /// Formulas for the total, and for the statistic.
    pub formulas: [&'static str; 2],
    /// The law of the total of so many observations, at this parameter.
    pub total: fn(f64, f64) -> Count,
    /// The scale on which information distance is plain distance, and its inverse.
    pub stabilised: fn(f64) -> f64,
    pub unstabilised: fn(f64) -> f64,
    /// The information distance, in a form that keeps its digits for close values.
    pub distance: fn(f64, f64) -> f64,
}

pub struct Totals {
    family: Counting,
    n: u32,
    truth: f64,
    null: f64,
    /// Tables are built on first use, since many models are asked only for their law.
    one: OnceCell<Counter>,
    all: OnceCell<CountSampler>,
}

impl Totals {
    pub fn new(family: Counting, tested: &Tested, values: &Values) -> Self {
        let (truth, null) = (tested.truth(values), tested.null(values));
        Self {
            family,
            n: values.count(key::N),
            truth,
            null,
            one: OnceCell::new(),
            all: OnceCell::new(),
        }
    }

    fn one(&self) -> &Counter {
        self.one.get_or_init(|| Counter::new(self.family.total(1.0, self.truth)))
    }

    fn totals(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        match sampler {
            Sampler::Observations => self.one().totals(self.n, streams),
            Sampler::Sufficient => self
                .all
                .get_or_init(|| CountSampler::new(self.family.total(self.n.into(), self.truth)))
                .sample(streams),
        }
    }

    fn fit_total(&self, n: f64, total: f64) -> Fitted {
        let estimate = total / n;
        // A sample of all zeros has no spread of its own, yet its likelihood falls over about 1/N.
        let standard_error = self.family.total(n, estimate).variance().sqrt().max(1.0) / n;
        let family = self.family;
        let drop = move |theta| {
            let law = family.total(n, theta);
            if law.variance() > 0.0 {
                deviance(law, total) / 2.0
            } else if law.mean() == total {
                0.0
            } else {
                f64::INFINITY
            }
        };
        let fit = Fit::new([self.null, estimate], standard_error, drop, |theta| {
            Density::count(self.family.total(1.0, theta))
        });
        let information =
            [self.null, estimate].map(|theta| n / self.family.total(1.0, theta).variance());
        let fit = fit.regular((estimate - self.null) * information[0], information);
        Ok(fit.explained(self.family.formulas[0], total, 0.0, self.family.formulas[1]))
    }
}

impl Model for Totals {
    fn assumption(&self) -> String {
        self.family.assumption.into()
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        let [null, truth] =
            [self.null, self.truth].map(|theta| self.family.total(self.n.into(), theta));
        Some(Box::new(Lattice { null, truth }))
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(f64::from(self.n) * (self.family.distance)(self.null, self.truth).powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        (self.family.unstabilised)(((self.family.stabilised)(self.null) + distance).max(0.0))
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        deviances(self.family.total(self.n.into(), self.null), &self.totals(sampler, streams))
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay_words(self.n, |word| self.one().count(word).into())
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        self.fit_total(observations.len() as f64, observations.iter().sum())
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        self.fit_total(self.n.into(), self.totals(Sampler::Sufficient, streams).0[0])
    }
}

impl Counting {
    fn total(&self, n: f64, theta: f64) -> Count {
        (self.total)(n, theta)
    }

    /// The log ratio of two members' chances of tails, for a coin.
    fn tails_ratio(&self, from: f64, to: f64) -> Option<f64> {
        let fall = (from - to) / (1.0 - from);
        let ratio = if fall.abs() < 0.5 { fall.ln_1p() } else { (-to).ln_1p() - (-from).ln_1p() };
        matches!(self.total(1.0, from), Count::Binomial { .. }).then_some(ratio)
    }

    /// What each unit of a count adds to the log ratio.
    fn slope(&self, from: f64, to: f64) -> f64 {
        ln_ratio(to, from) - self.tails_ratio(from, to).unwrap_or(0.0)
    }
}

/// A term is the count itself.
impl Family for Counting {
    fn assumption(&self) -> String {
        self.assumption.into()
    }

    fn density(&self, theta: f64) -> Density {
        Density::count(self.total(1.0, theta))
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        let tails =
            self.tails_ratio(from, to).map_or(0.0, |ratio| (1.0 - from) * exp_excess(ratio));
        from * exp_excess(ln_ratio(to, from)) + tails
    }

    fn information(&self, theta: f64) -> f64 {
        1.0 / self.total(1.0, theta).variance()
    }

    fn distance(&self, from: f64, to: f64) -> f64 {
        (self.distance)(from, to)
    }

    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64 {
        let rest = self.tails_ratio(null, alternative).map(|ratio| (1.0 - x) * ratio);
        x * ln_ratio(alternative, null) + rest.unwrap_or(null - alternative)
    }

    fn walk(&self, theta: Hypotheses, _: &Cache) -> Walk {
        let (slope, one) =
            (self.slope(theta.null, theta.alternative), Counter::new(self.total(1.0, theta.truth)));
        Walk {
            theta,
            drift: family::drift(self, theta, |base| slope * (theta.truth - base)),
            slope,
            laws: theta.map(|theta| Summand::Count(self.total(1.0, theta))).into(),
            terms: Box::new(move |streams| one.pair(streams)),
        }
    }
}
