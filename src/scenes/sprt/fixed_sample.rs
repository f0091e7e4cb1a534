//! The test of fixed size that makes the same errors as the sequential one.
//!
//! Those errors are smaller than Wald's, and may be far too rare to count. So each is found under
//! the other hypothesis, where that exit is common: P₀(reject) = E₁[1/λ; reject], and likewise.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::stopping::{Decision, StoppingRule};
use crate::cache::Cache;
use crate::math::solve::first_passing;
use crate::math::summand::Level;
use crate::models::Walk;
use crate::random::Trials;
use crate::scenes::pair::Pair;
use crate::settings::shared::MOST_N;
use crate::tally::{Grid, merge_by_field};
use crate::walks::Position;

/// So many of the first trials are also run under H₀ and under H₁.
pub const PILOTS: u32 = 1024;
/// With fewer, the errors are too uncertain to quote.
const FEWEST_PILOTS: u32 = 64;
/// So many sizes are tried one by one.
const MOST_TEETH: u32 = 1000;

/// What those pilot walks came to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pilots {
    /// Under H₀ and under H₁, the sum of exp(−overshoot) over the walks that decided rightly.
    weights: [f64; 2],
    unfinished: f64,
}
merge_by_field!(Pilots { weights, unfinished });

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FixedSize {
    /// The observations that it needs.
    pub n: f64,
    /// The sequential test’s own error rate under H₀, as simulated.
    pub false_alarms: f64,
    /// The same under H₁.
    pub misses: f64,
}

pub struct FixedSample {
    /// Under H₀ and under H₁.
    walks: [Walk; 2],
    pub typical_steps: f64,
}

impl FixedSample {
    /// None if the test would seldom end by the horizon, or never begins.
    pub fn new(pair: &Pair, rule: &StoppingRule, cache: &Cache) -> Option<Self> {
        let theta = pair.walk.theta;
        let walks = [theta.null, theta.alternative]
            .map(|truth| pair.family.walk(theta.with_truth(truth), cache));
        let typical_steps = rule.typical_steps(&walks[0]).max(rule.typical_steps(&walks[1]));
        (0.0 < typical_steps && typical_steps < rule.horizon)
            .then_some(Self { walks, typical_steps })
    }

    pub async fn simulate(&self, rule: &StoppingRule, trials: &Trials<'_>, sums: &mut Pilots) {
        let (pilots, grid) = (trials.split_at(PILOTS).0, Grid::new(1.0));
        for (index, right) in [Decision::Accept, Decision::Reject].into_iter().enumerate() {
            let mut count = |end: &Position| match rule.decide(end.log_ratio) {
                Some((decision, past)) if decision == right => {
                    sums.weights[index] += grid.round((-past).exp())
                }
                Some(_) => {}
                None => sums.unfinished += 1.0,
            };
            rule.run(
                &self.walks[index],
                &pilots,
                |_, _| {},
                |ends| ends.iter().for_each(&mut count),
            )
            .await;
        }
    }

    pub fn fixed_size(&self, rule: &StoppingRule, trials: u32, sums: &Pilots) -> Option<FixedSize> {
        let pilots = f64::from(trials.min(PILOTS));
        if trials < FEWEST_PILOTS || sums.unfinished > 0.04 * pilots {
            return None;
        }
        // Weights under the grid's unit are lost, so the errors may be smaller still.
        let ln_mean = |sum: f64| (sum / pilots).max(1e-7).ln();
        let ln_misses = rule.barriers.low + ln_mean(sums.weights[0]);
        let level = Level::from_ln(ln_mean(sums.weights[1]) - rule.barriers.high);
        let (test, guess) =
            (|n| self.walks[0].fixed_test(n, level), (2.0 * self.typical_steps).ceil());
        let suffices = |n| test(n).ln_miss <= ln_misses;
        // On a lattice the misses are a sawtooth in n, so go up from where none can suffice.
        let least =
            first_passing((0.0, MOST_N), guess, |n| test(n).ln_randomised_miss <= ln_misses);
        let soon = (0..MOST_TEETH).map(|more| least + f64::from(more)).find(|&n| suffices(n));
        let n = soon.unwrap_or_else(|| first_passing((least, MOST_N), least, suffices));
        (n < MOST_N).then(|| FixedSize { n, false_alarms: level.ln.exp(), misses: ln_misses.exp() })
    }
}
