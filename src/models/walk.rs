//! The log likelihood ratio of two simple hypotheses, as a random walk.
//!
//! Each observation adds a term T to a running total, and a step that is linear in T to log λ.

use std::cell::OnceCell;

use super::{Hypotheses, Sampler};
use crate::math::lanes::{LANES, Row};
use crate::math::quadrature::Quadrature;
use crate::math::solve::positive_root;
use crate::math::special::Side;
use crate::math::summand::{Level, Summand, TotalLaw};
use crate::math::wald::Step;
use crate::pause::Budget;
use crate::random::{RUN, Streams, Terms, TotalSampler};

/// A longer increment can be paused after each this many steps.
const STEPS_AT_ONCE: u32 = 32 * RUN;

pub struct Walk {
    pub theta: Hypotheses,
    /// The mean step under the truth.
    pub drift: f64,
    /// What a unit of T adds to log λ.
    pub slope: f64,
    pub laws: Laws,
    pub terms: Terms,
}

pub struct Laws {
    /// Of T under the truth. Where there is a `quadrature`, only its mean and variance are right.
    pub term: Summand,
    /// The same law, where it has no closed form.
    pub quadrature: Option<Quadrature>,
    /// Of the total under H₀.
    pub null: Box<dyn TotalLaw>,
    /// Of the total under H₁.
    pub alternative: Box<dyn TotalLaw>,
}

impl From<[Summand; 3]> for Laws {
    /// From the law of T under the truth, under H₀ and under H₁.
    fn from([term, null, alternative]: [Summand; 3]) -> Self {
        Self { term, quadrature: None, null: Box::new(null), alternative: Box::new(alternative) }
    }
}

/// The most powerful test at one sample size that needs no randomising.
#[derive(Clone, Copy, Debug)]
pub struct FixedTest {
    /// It rejects H₀ when log λ is at least this. Infinite if no data could reject.
    pub log_threshold: f64,
    pub size: f64,
    pub power: f64,
    pub ln_miss: f64,
    /// The same if it used up its level by chance, on the next value. This falls steadily with n.
    pub ln_randomised_miss: f64,
}

impl Walk {
    /// Whether the total of many terms can be drawn at once, from its own law.
    pub fn has_sufficient_statistic(&self) -> bool {
        self.laws.quadrature.is_none()
    }

    /// Whether the hypotheses are the same, so that log λ stays at 0.
    pub fn is_still(&self) -> bool {
        self.slope == 0.0
    }

    pub fn has_normal_steps(&self) -> bool {
        self.has_sufficient_statistic() && matches!(self.laws.term, Summand::Normal { .. })
    }

    pub fn step_variance(&self) -> f64 {
        self.slope.powi(2) * self.laws.term.variance()
    }

    /// The side on which a total favours H₁.
    pub fn side(&self) -> Side {
        if self.slope < 0.0 { Side::Below } else { Side::Above }
    }

    /// How far from the drift line a total of `n` terms puts log λ.
    pub fn deviation(&self, n: f64) -> impl Fn(f64) -> f64 + use<> {
        let (slope, expected) = (self.slope, n * self.laws.term.mean());
        move |total| slope * (total - expected)
    }

    pub fn log_ratio(&self, n: f64, total: f64) -> f64 {
        n * self.drift + self.deviation(n)(total)
    }

    /// The total of `n` terms that puts log λ here.
    pub fn total_at(&self, n: f64, log_ratio: f64) -> f64 {
        n * self.laws.term.mean() + (log_ratio - n * self.drift) / self.slope
    }

    /// The log of the chance under H₀ of a λ at least this large.
    pub fn ln_p_value(&self, n: f64, total: f64) -> f64 {
        if n == 0.0 || self.is_still() {
            0.0
        } else {
            self.laws.null.ln_tail(n, total, self.side())
        }
    }

    /// The log of twice the smaller tail, or of 1 if that is less.
    pub fn ln_two_sided_p_value(&self, n: f64, total: f64) -> f64 {
        let one_sided = self.ln_p_value(n, total);
        if n == 0.0 || self.is_still() {
            return one_sided;
        }
        let other = self.laws.null.ln_tail(n, total, self.side().other());
        (one_sided.min(other) + std::f64::consts::LN_2).min(0.0)
    }

    /// The log λ at which the p-value meets the level, or infinity if it cannot.
    pub fn log_threshold(&self, n: f64, level: Level) -> f64 {
        self.critical(n, level).map_or(f64::INFINITY, |total| self.log_ratio(n, total))
    }

    pub fn fixed_test(&self, n: f64, level: Level) -> FixedTest {
        let Some(total) = self.critical(n, level) else {
            return FixedTest {
                log_threshold: f64::INFINITY,
                size: 0.0,
                power: 0.0,
                ln_miss: 0.0,
                ln_randomised_miss: 0.0,
            };
        };
        let (Laws { term, null, alternative, .. }, side) = (&self.laws, self.side());
        let kept = total - if term.is_lattice() { side.sign() } else { 0.0 };
        let (ln_size, ln_miss) =
            (null.ln_tail(n, total, side), alternative.ln_tail(n, kept, side.other()));
        let spared =
            -(ln_size - level.ln).exp_m1() * (level.ln + self.log_ratio(n, kept) - ln_miss).exp();
        FixedTest {
            log_threshold: self.log_ratio(n, total),
            size: ln_size.exp(),
            ln_randomised_miss: ln_miss
                + if term.is_lattice() { (-spared.clamp(0.0, 1.0)).ln_1p() } else { 0.0 },
            power: alternative.ln_tail(n, total, side).exp(),
            ln_miss,
        }
    }

    fn critical(&self, n: f64, level: Level) -> Option<f64> {
        let (null, side) = (&self.laws.null, self.side());
        let is_possible = |total: &f64| {
            !self.laws.term.is_lattice() || side.sign() * (null.end(n, side) - total) >= 0.0
        };
        let can_reject = n > 0.0 && !self.is_still();
        can_reject.then(|| null.critical(n, level, side)).filter(is_possible)
    }

    pub fn step(&self) -> Step {
        Step { mean: self.drift, variance: self.step_variance(), tilt: self.tilt() }
    }

    fn tilt(&self) -> f64 {
        let Hypotheses { truth, null, alternative } = self.theta;
        let sign = -self.drift.signum();
        if self.drift == 0.0 {
            return 0.0;
        } else if truth == null || truth == alternative {
            return sign;
        }
        let cumulant = |t: f64| match &self.laws.quadrature {
            Some(law) => law.cumulant(t),
            None => self.laws.term.cumulant(t),
        };
        // In units of T, the search does not depend on how close the hypotheses are.
        let (toward, pull) = (sign * self.slope.signum(), (self.drift / self.slope).abs());
        let excess = |t: f64| (cumulant(toward * t) / (t * pull)).min(1e9).ln();
        sign * positive_root(2.0 * pull / self.laws.term.variance(), excess) / self.slope.abs()
    }

    /// Draws the total of each walk's next terms.
    pub async fn draw_totals(
        &self,
        increment: &Increment,
        streams: &mut Streams,
        totals: &mut Row<f64>,
        budget: &Budget,
    ) {
        let Increment { steps, sampler, direct } = increment;
        let nanoseconds = increment.nanoseconds(self) * LANES as f64;
        if *sampler == Sampler::Sufficient {
            *totals =
                direct.get_or_init(|| TotalSampler::new(self.laws.term, *steps)).sample(streams);
            return budget.spend(nanoseconds).await;
        }
        *totals = Row::default();
        for drawn in (0..*steps).step_by(STEPS_AT_ONCE as usize) {
            let count = STEPS_AT_ONCE.min(steps - drawn);
            streams.add_terms(totals, &self.terms, count);
            budget.spend(nanoseconds * f64::from(count) / f64::from(*steps)).await;
        }
    }
}

/// A number of steps that one [`Walk`] takes at once.
pub struct Increment {
    pub steps: u32,
    sampler: Sampler,
    /// Its table is built on first use, since the page's thread may never draw.
    direct: OnceCell<TotalSampler>,
}

impl Increment {
    pub fn new(steps: u32, sampler: Sampler) -> Self {
        Self { steps, sampler, direct: OnceCell::new() }
    }

    /// Roughly how long it takes for one walk.
    pub fn nanoseconds(&self, walk: &Walk) -> f64 {
        let each = if walk.has_sufficient_statistic() { 2.0 } else { 4.0 };
        if self.sampler == Sampler::Observations { each * f64::from(self.steps) } else { 8.0 }
    }
}
