//! Walks that run until they reach a barrier or the horizon.
//!
//! They end at very different times, so a lane takes up the next trial as soon as it is free.

use crate::math::lanes::{self, LANES, Walkers};
use crate::random::{Streams, Terms, Trials};

/// Roughly how long two steps of every lane take.
const ROUND_NANOSECONDS: f64 = 6.0 * LANES as f64;

#[derive(Clone, Copy)]
pub struct ContinuationRegion {
    /// A step is this line in its term.
    pub intercept: f64,
    pub slope: f64,
    pub low: f64,
    pub high: f64,
    pub horizon: f64,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub steps: f64,
    pub log_ratio: f64,
}

impl ContinuationRegion {
    /// Hands the ends of the trials to `finish`, in no particular order. After each two steps
    /// `watch` sees the lanes, and which are busy. The first trials start in them in order.
    pub async fn run(
        &self,
        terms: &Terms,
        trials: &Trials<'_>,
        mut watch: impl FnMut(&Walkers, u64),
        mut finish: impl FnMut(&[Position]),
    ) {
        let mut batches = trials.batches();
        let Some(first) = batches.next() else { return };
        let (mut streams, mut walkers) = (Streams::new(first), Walkers::default());
        let (mut waiting, mut queue) = (Streams::default(), 0..0);
        let mut busy = u64::MAX >> (LANES - first.len);
        let constants = [self.intercept, self.slope, self.low, self.high, self.horizon];
        let mut ends = Vec::with_capacity(8 * LANES);
        while busy != 0 {
            let running = walkers.advance(terms(&mut streams), constants);
            watch(&walkers, busy);
            for lane in lanes::each(busy & !running) {
                ends.push(self.position(&walkers, lane));
                if queue.is_empty()
                    && let Some(batch) = batches.next()
                {
                    waiting.start(batch);
                    queue = 0..batch.len;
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
            trials.budget.spend(ROUND_NANOSECONDS).await;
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
