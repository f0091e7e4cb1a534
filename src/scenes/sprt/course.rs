//! Walks that run until they reach a barrier or the horizon.
//!
//! They end at very different times, so a lane takes up the next trial as soon as it is free.

use std::ops::Range;

use super::barriers::Barriers;
use crate::math::lanes::{self, LANES, Row};
use crate::math::wald::{self, NORMAL_OVERSHOOT};
use crate::models::Walk;
use crate::random::{Batch, Streams};
use crate::scenes::pair::BARRIER_SLACK;

#[derive(Clone, Copy)]
pub struct Course {
    pub barriers: Barriers,
    pub horizon: f64,
}

/// Where a walk ended.
#[derive(Clone, Copy)]
pub struct End {
    pub steps: f64,
    pub log_ratio: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Accept,
    Reject,
}

#[derive(Default)]
pub struct Lanes {
    pub log_ratios: Row<f64>,
    pub steps: Row<f64>,
    /// Negative where the walk has ended.
    running: Row<f32>,
}

impl Course {
    /// The decision and the overshoot, unless the walk was still running at the horizon.
    pub fn decide(&self, log_ratio: f64) -> Option<(Decision, f64)> {
        let Barriers { low, high } = self.barriers;
        if log_ratio >= high * BARRIER_SLACK {
            Some((Decision::Reject, (log_ratio - high).max(0.0)))
        } else {
            (log_ratio <= low * BARRIER_SLACK)
                .then(|| (Decision::Accept, (low - log_ratio).max(0.0)))
        }
    }

    /// Wald's formulas, with each barrier this many standard deviations of a step further out.
    pub fn exit(&self, walk: &Walk, overshoot: f64) -> wald::Exit {
        let (step, Barriers { low, high }) = (walk.step(), self.barriers);
        let further =
            if self.barriers.hold_the_start() { overshoot * step.variance.sqrt() } else { 0.0 };
        wald::exit(further - low, further + high, step)
    }

    /// About the mean number of steps, if there were no horizon.
    pub fn typical_steps(&self, walk: &Walk) -> f64 {
        self.exit(walk, NORMAL_OVERSHOOT).steps
    }

    /// Hands the end of each trial to `finish`, in no particular order. `watch` sees every step,
    /// and the first trials keep their order among the lanes.
    #[inline(always)]
    pub fn run(
        &self,
        walk: &Walk,
        (seed, trials): (u32, Range<u32>),
        mut watch: impl FnMut(&Lanes),
        mut finish: impl FnMut(End),
    ) {
        if walk.is_still() || !self.barriers.hold_the_start() {
            let steps = if self.barriers.hold_the_start() { self.horizon } else { 0.0 };
            return trials.for_each(|_| finish(End { steps, log_ratio: 0.0 }));
        }
        let mut batches = Batch::covering(seed, trials);
        let Some(first) = batches.next() else { return };
        let (mut streams, mut lanes) = (Streams::new(first), Lanes::default());
        let (mut waiting, mut queue) = (Streams::default(), 0..0);
        let mut busy = u64::MAX >> (LANES - first.len);
        let line = [walk.log_ratio(1.0, 0.0), walk.slope];
        while busy != 0 {
            for terms in (walk.terms)(&mut streams) {
                lanes.advance(terms, line, self);
                watch(&lanes);
            }
            for lane in lanes::each(busy & lanes::negative(&lanes.running)) {
                let [steps, log_ratio] =
                    [&mut lanes.steps, &mut lanes.log_ratios].map(|row| row.0[lane]);
                finish(End { steps, log_ratio });
                if queue.is_empty()
                    && let Some(batch) = batches.next()
                {
                    (waiting, queue) = (Streams::new(batch), 0..batch.len);
                }
                match queue.next() {
                    Some(next) => {
                        streams.adopt(lane, &waiting, next);
                        (lanes.steps.0[lane], lanes.log_ratios.0[lane]) = (0.0, 0.0);
                    }
                    None => busy &= !(1 << lane),
                }
            }
        }
    }
}

impl Lanes {
    /// A walk that has ended stays where it is.
    #[inline(never)]
    fn advance(&mut self, terms: &Row<f32>, [intercept, slope]: [f64; 2], course: &Course) {
        let [low, high] =
            [course.barriers.low, course.barriers.high].map(|end| end * BARRIER_SLACK);
        for lane in 0..LANES {
            let (log_ratio, steps) = (self.log_ratios.0[lane], self.steps.0[lane]);
            let is_running = (low < log_ratio) & (log_ratio < high) & (steps < course.horizon);
            let step = intercept + slope * f64::from(terms.0[lane]);
            self.log_ratios.0[lane] = log_ratio + if is_running { step } else { 0.0 };
            self.steps.0[lane] = steps + if is_running { 1.0 } else { 0.0 };
            self.running.0[lane] = if is_running { 1.0 } else { -1.0 };
        }
    }
}
