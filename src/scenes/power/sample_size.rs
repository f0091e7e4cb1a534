//! The least N whose power reaches the goal: by the exact law, by simulation, or by the limit.

use std::cell::OnceCell;
use std::rc::Rc;

use super::GOAL;
use super::study::Study;
use super::test::{Source, Test, without};
use crate::math::sawtooth::{Rejection, Sawtooth};
use crate::math::solve::{first_passing, first_passing_with_pauses};
use crate::math::summand::Level;
use crate::pause::{self, Budget};
use crate::random::Trials;
use crate::settings::shared::MOST_N;
use crate::settings::{Values, key};

/// Larger samples are slow to simulate, and close to the limit.
const MOST_SIMULATED_N: f64 = 1000.0;
/// Every size up to this may be simulated. Past it they grow by its reciprocal, which is the noise.
const EVERY_SIZE_TO: f64 = 50.0;
/// The trials at each size take about this many nanoseconds, within these limits on their number.
const EFFORT: f64 = 6e7;
const TRIALS: (f64, f64) = (4096.0, 65_536.0);
/// The answer is a fact about the test, so it does not move with the `seed` setting.
const SEED: u32 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Needed {
    /// None if no N up to [`MOST_N`] will do.
    pub least: Option<f64>,
    /// On a lattice, the N from which the power stays up.
    pub steady: Option<f64>,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Exact,
    /// The exact power crosses the goal there, but may also do so earlier.
    Crossing,
    Simulation,
    Limit,
}

pub struct Search {
    test: Test,
    values: Values,
    /// Where the best law at hand crosses the goal. It is quick to find, and sets the axis.
    pub crossing: Option<f64>,
    /// Shared with the search before, if that asked the same.
    answer: Rc<OnceCell<Needed>>,
}

impl Search {
    pub fn new(test: &Test, values: &Values) -> Self {
        let question = without(
            values,
            &[key::N.name, key::VIEW.name, key::TRIALS.name, key::SEED.name, key::SAMPLER.name],
        );
        let answer = test.cache.get(question, OnceCell::new);
        let search = Self { test: test.clone(), values: values.clone(), crossing: None, answer };
        Self { crossing: search.bisect(), ..search }
    }

    /// Whether the answer takes a simulation, which is too slow for a frame.
    pub fn is_slow(&self) -> bool {
        (self.test.entry.model)(&self.values).exact_law().is_none()
            && self.crossing.is_some_and(|n| n <= MOST_SIMULATED_N)
    }

    pub fn answer(&self) -> Needed {
        pause::finish(self.answer_with_pauses(&Budget::default()))
    }

    pub async fn answer_with_pauses(&self, budget: &Budget) -> Needed {
        if let Some(&known) = self.answer.get() {
            return known;
        }
        let found = match self.crossing.filter(|_| self.is_slow()) {
            Some(guess) => Self::simulated(self.simulate_from(guess, budget).await),
            None => self.compute(),
        };
        *self.answer.get_or_init(|| found)
    }

    /// The answer, unless it is slow and has not yet been found.
    pub fn quick_answer(&self) -> Option<Needed> {
        if self.is_slow() { self.answer.get().copied() } else { Some(self.answer()) }
    }

    /// Takes the N that the same slow search found on another thread.
    pub fn accept(&self, least: f64) {
        self.answer.get_or_init(|| Self::simulated(least));
    }

    fn simulated(least: f64) -> Needed {
        Needed { least: Some(least), steady: None, basis: Basis::Simulation }
    }

    fn reaches(&self, n: f64) -> bool {
        self.test.rates(&self.values.with(key::N, n)).best() >= self.values.number(GOAL)
    }

    fn bisect(&self) -> Option<f64> {
        let least = self.test.entry.sample_sizes.0;
        let (mut short, mut enough) = (least - 1.0, least);
        while !self.reaches(enough) {
            if enough >= MOST_N {
                return None;
            }
            (short, enough) = (enough, (4.0 * enough).min(MOST_N));
        }
        Some(first_passing((short, enough), f64::NAN, |n| self.reaches(n)))
    }

    /// From a law, with no simulation.
    fn compute(&self) -> Needed {
        let by = |basis| Needed { least: self.crossing, steady: None, basis };
        let Some(law) = (self.test.entry.model)(&self.values.with(key::N, 1.0)).exact_law() else {
            return by(Basis::Limit);
        };
        let Some(lattice) = law.as_lattice() else { return by(Basis::Exact) };
        let rejection = match self.test.source {
            Source::Fixed(threshold) => Rejection::Threshold(threshold),
            _ => Rejection::PValue(self.values.number(key::ALPHA)),
        };
        let (laws, reaches) = ([lattice.null, lattice.truth], |n| self.reaches(n));
        let sawtooth = Sawtooth::new(laws, rejection, self.values.number(GOAL), MOST_N, &reaches);
        sawtooth.first().map_or(by(Basis::Crossing), |least| Needed {
            least,
            steady: least.and_then(|_| sawtooth.steady().ok()?),
            basis: Basis::Exact,
        })
    }

    async fn simulated_power(&self, n: f64, budget: &Budget) -> f64 {
        let mut values = self.values.with(key::N, n);
        values.choose(key::SAMPLER, "auto");
        let study = Study::new(&self.test, &values).expect("a size that can be simulated");
        let trials = (EFFORT / study.nanoseconds()).clamp(TRIALS.0, TRIALS.1) as u32;
        let mut tally = study.empty_tally();
        study.simulate(&Trials { seed: SEED, range: 0..trials, budget }, &mut tally).await;
        study.rejections(&tally, trials) / f64::from(trials)
    }

    async fn simulate_from(&self, guess: f64, budget: &Budget) -> f64 {
        let (least, goal) = (self.test.entry.sample_sizes.0, self.values.number(GOAL));
        let next = |&n: &f64| Some(n + (n / EVERY_SIZE_TO).round().max(1.0));
        let sizes: Vec<_> = std::iter::successors(Some(least), next)
            .take_while(|&n| n <= 10.0 * MOST_SIMULATED_N)
            .collect();
        // A normal test's power tells how far off a large guess is, which saves steps.
        let better = if guess > EVERY_SIZE_TO {
            let z = |chance: f64| Level::from_ln(chance.ln()).z;
            let critical = z(self.values.number(key::ALPHA) / 2.0);
            let shift = |power: f64| critical - z(power.clamp(1e-3, 0.9999));
            guess
                * (shift(goal) / shift(self.simulated_power(guess, budget).await))
                    .powi(2)
                    .clamp(0.25, 4.0)
        } else {
            guess
        };
        let probe = sizes.partition_point(|&n| n < better) as f64;
        let passes =
            async |index: f64| self.simulated_power(sizes[index as usize], budget).await >= goal;
        sizes[first_passing_with_pauses((-1.0, (sizes.len() - 1) as f64), probe, passes).await
            as usize]
    }
}
