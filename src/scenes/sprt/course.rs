//! Walks that run until they reach a barrier or the horizon.
//!
//! They end at very different times, so a lane takes up the next trial as soon as it is free.

use std::ops::Range;

use super::barriers::Barriers;
use crate::math::lanes::{self, LANES, Walkers};
use crate::math::wald::{self, NORMAL_OVERSHOOT};
use crate::models::Walk;
use crate::random::{Batch, Streams};
use crate::scenes::pair::BARRIER_SLACK;

#[derive(Clone, Copy)]
pub struct Course {
    pub barriers: Barriers,
    pub horizon: f64,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub steps: f64,
    pub log_ratio: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Accept,
    Reject,
}

impl Course {
    /// The decision and the overshoot, unless the walk was still running at the horizon.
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

    /// About the mean number of steps, if there were no horizon.
    pub fn typical_steps(&self, walk: &Walk) -> f64 {
        self.exit(walk, NORMAL_OVERSHOOT).steps
    }

    /// Hands the ends of the trials to `finish`, in no particular order. After each two steps
    /// `watch` sees the lanes, and which are busy. The first trials start in them in order.
    pub fn run(
        &self,
        walk: &Walk,
        (seed, trials): (u32, Range<u32>),
        watch: &mut dyn FnMut(&Walkers, u64),
        finish: &mut dyn FnMut(&[Position]),
    ) {
        if walk.is_still() || !self.barriers.hold_the_start() {
            let steps = if self.barriers.hold_the_start() { self.horizon } else { 0.0 };
            return trials.for_each(|_| finish(&[Position { steps, log_ratio: 0.0 }]));
        }
        let mut batches = Batch::covering(seed, trials);
        let Some(first) = batches.next() else { return };
        let (mut streams, mut walkers) = (Streams::new(first), Walkers::default());
        let (mut waiting, mut queue) = (Streams::default(), 0..0);
        let mut busy = u64::MAX >> (LANES - first.len);
        let [low, high] = [self.barriers.low, self.barriers.high].map(|end| end * BARRIER_SLACK);
        let constants = [walk.log_ratio(1.0, 0.0), walk.slope, low, high, self.horizon];
        let mut ends = Vec::with_capacity(8 * LANES);
        while busy != 0 {
            let running = walkers.advance((walk.terms)(&mut streams), constants);
            watch(&walkers, busy);
            for lane in lanes::each(busy & !running) {
                ends.push(self.position(&walkers, lane));
                if queue.is_empty()
                    && let Some(batch) = batches.next()
                {
                    (waiting, queue) = (Streams::new(batch), 0..batch.len);
                }
                match queue.next() {
                    Some(next) => {
                        streams.adopt(lane, &waiting, next);
                        (walkers.steps.0[lane], walkers.heights.0[lane]) = (0.0, 0.0);
                    }
                    None => busy &= !(1 << lane),
                }
            }
            if ends.len() > 7 * LANES || busy == 0 {
                finish(&ends);
                ends.clear();
            }
        }
    }

    /// Steps come in twos, so the last may have passed the horizon.
    #[inline(always)]
    pub fn position(&self, walkers: &Walkers, lane: usize) -> Position {
        match walkers.steps.0[lane] {
            steps if steps <= self.horizon => {
                Position { steps, log_ratio: walkers.heights.0[lane] }
            }
            _ => Position { steps: self.horizon, log_ratio: walkers.halfway.0[lane] },
        }
    }
}
