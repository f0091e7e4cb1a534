//! What the models of counts share: the test depends on the sample's total alone.

use std::cell::OnceCell;
use std::marker::PhantomData;

use super::{Density, Family, Fit, Fitted, Hypotheses, Model, Sampler, Tested, Walk, family};
use crate::math::counts::Count;
use crate::math::lanes::Row;
use crate::math::lattice::{Lattice, deviance, deviances};
use crate::math::law::Law;
use crate::math::special::{exp_excess, ln_ratio};
use crate::math::summand::Summand;
use crate::params::Values;
use crate::random::{CountSampler, Streams};

/// A family of counts whose mean is the tested parameter.
pub trait Counting: 'static {
    const ASSUMPTION: &'static str;
    /// Formulas for the total, and for the statistic.
    const FORMULAS: [&'static str; 2];

    fn new(theta: f64) -> Self;

    /// The law of the total of `n` observations.
    fn total(n: f64, theta: f64) -> Count;

    /// The observation that a random word stands for.
    fn observation(&self, word: u32) -> u32;

    /// The scale on which information distance is plain distance, and its inverse.
    fn stabilised(theta: f64) -> f64;
    fn unstabilised(value: f64) -> f64;

    /// The information distance, in a form that keeps its digits for close values.
    fn distance(from: f64, to: f64) -> f64;
}

pub struct Totals<C> {
    n: u32,
    truth: f64,
    null: f64,
    /// Tables are built on first use, since many models are asked only for their law.
    one: OnceCell<C>,
    all: OnceCell<CountSampler>,
}

impl<C: Counting> Totals<C> {
    pub fn new(tested: &Tested, values: &Values) -> Self {
        let (truth, null) = (tested.truth(values), tested.null(values));
        Self { n: values.count("n"), truth, null, one: OnceCell::new(), all: OnceCell::new() }
    }

    fn one(&self) -> &C {
        self.one.get_or_init(|| C::new(self.truth))
    }

    fn totals(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        match sampler {
            Sampler::Observations => {
                let one = self.one();
                streams
                    .fold_words(self.n, 0, |total, word| total + one.observation(word))
                    .map(|total| f64::from(total as i32))
            }
            Sampler::Sufficient => self
                .all
                .get_or_init(|| CountSampler::new(C::total(self.n.into(), self.truth)))
                .sample(streams),
        }
    }

    fn fit_total(&self, n: f64, total: f64) -> Fitted {
        let estimate = total / n;
        // A sample of all zeros has no spread of its own, yet its likelihood falls over about 1/N.
        let standard_error = C::total(n, estimate).variance().sqrt().max(1.0) / n;
        let drop = move |theta| {
            let law = C::total(n, theta);
            if law.variance() > 0.0 {
                deviance(law, total) / 2.0
            } else if law.mean() == total {
                0.0
            } else {
                f64::INFINITY
            }
        };
        let fit = Fit::new([self.null, estimate], standard_error, drop, |theta| {
            Density::count(C::total(1.0, theta))
        });
        let information = [self.null, estimate].map(|theta| n / C::total(1.0, theta).variance());
        let fit = fit.regular((estimate - self.null) * information[0], information);
        Ok(fit.explained(C::FORMULAS[0], total, 0.0, C::FORMULAS[1]))
    }
}

impl<C: Counting> Model for Totals<C> {
    fn assumption(&self) -> String {
        C::ASSUMPTION.into()
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        let [null, truth] = [self.null, self.truth].map(|theta| C::total(self.n.into(), theta));
        Some(Box::new(Lattice { null, truth }))
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(f64::from(self.n) * C::distance(self.null, self.truth).powi(2))
    }

    fn at_distance(&self, distance: f64) -> f64 {
        C::unstabilised((C::stabilised(self.null) + distance).max(0.0))
    }

    fn statistics(&self, sampler: Sampler, streams: &mut Streams) -> Row<f64> {
        deviances(C::total(self.n.into(), self.null), &self.totals(sampler, streams))
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay_words(self.n).map(|word| self.one().observation(word).into()).collect()
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        self.fit_total(observations.len() as f64, observations.iter().sum())
    }

    fn fit_sufficient(&self, streams: &mut Streams) -> Fitted {
        self.fit_total(self.n.into(), self.totals(Sampler::Sufficient, streams).0[0])
    }
}

/// A term is the count itself.
pub struct Counts<C>(PhantomData<C>);

impl<C: Counting> Counts<C> {
    pub fn family() -> Box<dyn Family> {
        Box::new(Self(PhantomData))
    }

    /// The log ratio of two members' chances of tails, for a coin.
    fn tails_ratio(from: f64, to: f64) -> Option<f64> {
        let fall = (from - to) / (1.0 - from);
        let ratio = if fall.abs() < 0.5 { fall.ln_1p() } else { (-to).ln_1p() - (-from).ln_1p() };
        matches!(C::total(1.0, from), Count::Binomial { .. }).then_some(ratio)
    }

    /// What each unit of a count adds to the log ratio.
    fn slope(from: f64, to: f64) -> f64 {
        ln_ratio(to, from) - Self::tails_ratio(from, to).unwrap_or(0.0)
    }
}

impl<C: Counting> Family for Counts<C> {
    fn assumption(&self) -> String {
        C::ASSUMPTION.into()
    }

    fn density(&self, theta: f64) -> Density {
        Density::count(C::total(1.0, theta))
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        let tails =
            Self::tails_ratio(from, to).map_or(0.0, |ratio| (1.0 - from) * exp_excess(ratio));
        from * exp_excess(ln_ratio(to, from)) + tails
    }

    fn information(&self, theta: f64) -> f64 {
        1.0 / C::total(1.0, theta).variance()
    }

    fn distance(&self, from: f64, to: f64) -> f64 {
        C::distance(from, to)
    }

    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64 {
        let rest = Self::tails_ratio(null, alternative).map(|ratio| (1.0 - x) * ratio);
        x * ln_ratio(alternative, null) + rest.unwrap_or(null - alternative)
    }

    fn walk(&self, theta: Hypotheses) -> Walk {
        let (slope, one) = (Self::slope(theta.null, theta.alternative), C::new(theta.truth));
        Walk {
            theta,
            drift: family::drift(self, theta, |base| slope * (theta.truth - base)),
            slope,
            laws: theta.map(|theta| Summand::Count(C::total(1.0, theta))),
            approximated: None,
            terms: Box::new(move |streams| streams.count_pair(|word| one.observation(word))),
        }
    }
}
