//! Counting when and where the walks of a sequential test stop.

use serde::{Deserialize, Serialize};

use super::stopping::{Decision, StoppingRule};
use crate::figure::round_up;
use crate::models::Walk;
use crate::tally::{Grid, merge_by_field};
use crate::walks::Position;

const TIME_BINS: usize = 60;
pub const OVERSHOOT_BINS: usize = 12;

/// What the walks came to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stops {
    /// For each [`Decision`].
    decided: [Decided; 2],
    steps: f64,
    squared_steps: f64,
}
merge_by_field!(Stops { decided, steps, squared_steps });

/// Bins that depend on the settings alone, so that more trials only add to them.
pub struct Binning {
    /// The whole steps in a bin of stopping times.
    pub time_width: f64,
    /// The last step on show.
    pub last_step: f64,
    pub overshoot_width: f64,
    overshoots: Grid,
    squares: Grid,
}

/// The walks that ended in one decision.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decided {
    pub count: f64,
    /// The sum of how far past the barrier they landed.
    pub overshoot: f64,
    /// Bins of their stopping times.
    pub times: Vec<f64>,
    /// Those that stopped after the last step on show.
    pub later: f64,
    /// Bins of their overshoots, and one for all that lie beyond.
    pub overshoots: Vec<f64>,
}
merge_by_field!(Decided { count, overshoot, times, later, overshoots });

impl Binning {
    pub fn new(rule: &StoppingRule, walk: &Walk) -> Self {
        let (typical, variance) = (rule.typical_steps(walk), walk.step_variance());
        // A stopping time spreads like a first passage, but no more than an exponential time.
        let spread = ((typical * variance).sqrt() / walk.drift.abs()).min(typical);
        let reach =
            round_up((typical + 3.5 * spread).clamp(8.0, rule.horizon.max(8.0))).min(rule.horizon);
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

    pub fn empty(&self) -> Stops {
        let decided = || Decided {
            count: 0.0,
            overshoot: 0.0,
            times: vec![0.0; (self.last_step / self.time_width) as usize],
            later: 0.0,
            overshoots: vec![0.0; OVERSHOOT_BINS + 1],
        };
        Stops { decided: [decided(), decided()], steps: 0.0, squared_steps: 0.0 }
    }

    pub fn count(&self, rule: &StoppingRule, ends: &[Position], stops: &mut Stops) {
        let (mut steps, mut squares) = (0.0, 0.0);
        let [per_step, per_overshoot] = [self.time_width, self.overshoot_width].map(f64::recip);
        let bin = |place: f64| place as i32 as usize;
        for end in ends {
            steps += end.steps;
            squares += self.squares.round(end.steps * end.steps);
            let Some((decision, overshoot)) = rule.decide(end.log_ratio) else { continue };
            let side = &mut stops.decided[decision as usize];
            side.count += 1.0;
            side.overshoot += self.overshoots.round(overshoot);
            *side.times.get_mut(bin((end.steps - 0.5) * per_step)).unwrap_or(&mut side.later) +=
                1.0;
            side.overshoots[bin(overshoot * per_overshoot).min(OVERSHOOT_BINS)] += 1.0;
        }
        stops.steps += steps;
        stops.squared_steps += squares;
    }
}

impl Stops {
    pub fn decided(&self, decision: Decision) -> &Decided {
        &self.decided[decision as usize]
    }

    /// Of the `trials` that were counted.
    pub fn unfinished(&self, trials: u32) -> f64 {
        f64::from(trials) - self.decided[0].count - self.decided[1].count
    }

    /// The mean number of steps, and its standard error.
    pub fn mean_steps(&self, trials: u32) -> Option<(f64, f64)> {
        let [mean, square] = [self.steps, self.squared_steps].map(|sum| sum / f64::from(trials));
        let variance = (square - mean * mean).max(0.0) / f64::from(trials.max(2) - 1);
        (trials > 0).then(|| (mean, variance.sqrt()))
    }
}

impl Decided {
    pub fn mean_overshoot(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.overshoot / self.count)
    }
}
