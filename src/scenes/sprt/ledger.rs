//! What the tally of a sequential test holds, and how to read it.

use super::course::{Course, Decision};
use crate::figure::round_up;
use crate::models::Walk;
use crate::tally::{Grid, Tally};
use crate::walks::Position;

const TIME_BINS: usize = 60;
pub const OVERSHOOT_BINS: usize = 12;

/// Places among the sums of one decision. Each row of bins ends in one for all that lies beyond.
const OVERSHOOT: usize = 0;
const TIMES: usize = 1;
const OVERSHOOTS: usize = TIMES + TIME_BINS + 1;
const PER_DECISION: usize = OVERSHOOTS + OVERSHOOT_BINS + 1;
/// Places after both decisions.
const STEPS: usize = 2 * PER_DECISION;
const SQUARED_STEPS: usize = STEPS + 1;
pub const SUMS: usize = SQUARED_STEPS + 1;

/// Bins that depend on the settings alone, so that more trials only add to them.
pub struct Ledger {
    /// The whole steps in a bin of stopping times.
    pub time_width: f64,
    /// The last step on show.
    pub last_step: f64,
    pub overshoot_width: f64,
    overshoots: Grid,
    squares: Grid,
}

/// The walks that ended in one decision.
pub struct Decided<'a> {
    pub count: f64,
    pub overshoot: f64,
    pub times: &'a [f64],
    /// Stopped after the last step on show.
    pub later: f64,
    pub overshoots: &'a [f64],
}

impl Ledger {
    pub fn new(course: &Course, walk: &Walk) -> Self {
        let (typical, variance) = (course.typical_steps(walk), walk.step_variance());
        // A stopping time spreads like a first passage, but no more than an exponential time.
        let spread = ((typical * variance).sqrt() / walk.drift.abs()).min(typical);
        let reach = round_up((typical + 3.5 * spread).clamp(8.0, course.horizon.max(8.0)))
            .min(course.horizon);
        let time_width = (reach / TIME_BINS as f64).ceil();

        let jump = if walk.laws.term.is_lattice() { walk.slope.abs() } else { 0.0 };
        let longest = (3.0 * variance.sqrt()).max(jump) + walk.drift.abs();
        Self {
            time_width,
            last_step: (reach / time_width).ceil() * time_width,
            overshoot_width: round_up(longest.max(1e-30)) / OVERSHOOT_BINS as f64,
            overshoots: Grid::new(longest.max(1e-30)),
            squares: Grid::new(reach * reach),
        }
    }

    pub fn enter(&self, course: &Course, ends: &[Position], sums: &mut [f64]) {
        let sums: &mut [f64; SUMS] = sums.first_chunk_mut().expect("room for the ledger");
        let (mut steps, mut squares) = (0.0, 0.0);
        let [per_step, per_overshoot] = [self.time_width, self.overshoot_width].map(f64::recip);
        let bin = |place: f64, beyond: usize| (place as i32 as usize).min(beyond);
        for end in ends {
            steps += end.steps;
            squares += self.squares.round(end.steps * end.steps);
            let Some((decision, overshoot)) = course.decide(end.log_ratio) else { continue };
            let sums = &mut sums[decision as usize * PER_DECISION..][..PER_DECISION];
            let time = bin((end.steps - 0.5) * per_step, TIME_BINS);
            sums[OVERSHOOT] += self.overshoots.round(overshoot);
            sums[TIMES + if end.steps <= self.last_step { time } else { TIME_BINS }] += 1.0;
            sums[OVERSHOOTS + bin(overshoot * per_overshoot, OVERSHOOT_BINS)] += 1.0;
        }
        sums[STEPS] += steps;
        sums[SQUARED_STEPS] += squares;
    }

    pub fn decided<'a>(&self, tally: &'a Tally, decision: Decision) -> Decided<'a> {
        let sums = &tally.sums[decision as usize * PER_DECISION..][..PER_DECISION];
        Decided {
            count: sums[OVERSHOOTS..].iter().sum(),
            overshoot: sums[OVERSHOOT],
            times: &sums[TIMES..][..(self.last_step / self.time_width) as usize],
            later: sums[TIMES + TIME_BINS],
            overshoots: &sums[OVERSHOOTS..],
        }
    }

    pub fn unfinished(&self, tally: &Tally) -> f64 {
        let count = |decision| self.decided(tally, decision).count;
        f64::from(tally.trials) - count(Decision::Accept) - count(Decision::Reject)
    }

    /// The mean number of steps, and its standard error.
    pub fn mean_steps(&self, tally: &Tally) -> Option<(f64, f64)> {
        let (mean, square) =
            (tally.per_trial(tally.sums[STEPS])?, tally.per_trial(tally.sums[SQUARED_STEPS])?);
        Some((mean, ((square - mean * mean).max(0.0) / f64::from(tally.trials.max(2) - 1)).sqrt()))
    }
}

impl Decided<'_> {
    pub fn mean_overshoot(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.overshoot / self.count)
    }
}
