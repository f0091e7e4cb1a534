//! The barriers and the horizon of a sequential test, and what becomes of a walk between them.

use super::barriers::Barriers;
use crate::math::lanes::Walkers;
use crate::math::wald::{self, NORMAL_OVERSHOOT};
use crate::models::Walk;
use crate::random::Trials;
use crate::scenes::pair::BARRIER_SLACK;
use crate::walks::{ContinuationRegion, Position};

#[derive(Clone, Copy)]
pub struct StoppingRule {
    pub barriers: Barriers,
    pub horizon: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Accept,
    Reject,
}

impl StoppingRule {
    /// The decision and the overshoot, unless the walk was still running at the horizon.
    #[inline(always)]
    pub fn decide(&self, log_ratio: f64) -> Option<(Decision, f64)> {
        let Barriers { low, high } = self.barriers;
        // A walk that starts past a barrier has not overshot it.
        let (low, high) = (if low < 0.0 { low } else { 0.0 }, if high > 0.0 { high } else { 0.0 });
        if log_ratio >= high * BARRIER_SLACK {
            Some((Decision::Reject, (log_ratio - high).abs()))
        } else {
            (log_ratio <= low * BARRIER_SLACK).then(|| (Decision::Accept, (low - log_ratio).abs()))
        }
    }

    /// Wald's formulas, with each barrier this many standard deviations of a step further out.
    pub fn exit(&self, walk: &Walk, overshoot: f64) -> wald::Exit {
        let (step, Barriers { low, high }) = (walk.step(), self.barriers);
        let further =
            if self.barriers.hold_the_start() { overshoot * step.variance.sqrt() } else { 0.0 };
        wald::exit(further - low, further + high, step)
    }

    /// Siegmund's correction. It is made for small steps, and a large one cannot take less than 1.
    pub fn siegmund(&self, walk: &Walk) -> wald::Exit {
        let exit = self.exit(walk, NORMAL_OVERSHOOT);
        wald::Exit { steps: exit.steps.max(self.barriers.hold_the_start().into()), ..exit }
    }

    /// About the mean number of steps, if there were no horizon.
    pub fn typical_steps(&self, walk: &Walk) -> f64 {
        self.exit(walk, NORMAL_OVERSHOOT).steps
    }

    /// As [`ContinuationRegion::run`], also for walks that never move or never start.
    pub async fn run(
        &self,
        walk: &Walk,
        trials: &Trials<'_>,
        watch: impl FnMut(&Walkers, u64),
        mut finish: impl FnMut(&[Position]),
    ) {
        if walk.is_still() || !self.barriers.hold_the_start() {
            let steps = if self.barriers.hold_the_start() { self.horizon } else { 0.0 };
            return trials
                .range
                .clone()
                .for_each(|_| finish(&[Position { steps, log_ratio: 0.0 }]));
        }
        self.continuation_region(walk).run(&walk.terms, trials, watch, finish).await;
    }

    pub fn continuation_region(&self, walk: &Walk) -> ContinuationRegion {
        ContinuationRegion {
            intercept: walk.log_ratio(1.0, 0.0),
            slope: walk.slope,
            low: self.barriers.low * BARRIER_SLACK,
            high: self.barriers.high * BARRIER_SLACK,
            horizon: self.horizon,
        }
    }
}
