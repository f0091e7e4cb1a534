//! The law under H₀ of log λₙ for two Cauchy locations: the sum of n steps ln(f₁/f₀).
//!
//! One step has a closed form. A few are convolved, and more take a saddlepoint expansion.

mod convolution;
mod saddlepoint;
mod step;

use std::rc::Rc;

use self::convolution::{Convolution, MOST_STEPS};
use self::saddlepoint::Saddlepoint;
use self::step::Step;
use crate::cache::Cache;
use crate::math::solve::positive_root;
use crate::math::special::{Side, ln_sum};
use crate::math::summand::{Level, TotalLaw};

/// The saddlepoint expansion has five right digits from this many steps on. Within a few steps'
/// width of an end, where the kinks of the law still show, it needs more than are ever convolved.
const FEWEST_EXPANDED: f64 = 14.0;
const KINKED_WIDTHS: f64 = 5.0;
/// Rounding can put a sum on or past an end of its range. It counts as this share of it inside.
const LEAST_ROOM: f64 = 1e-16;

pub struct CauchySum {
    step: Step,
    convolution: Convolution,
    saddlepoint: Saddlepoint,
}

impl CauchySum {
    /// For locations `gap` scales apart.
    pub fn new(gap: f64) -> Self {
        let step = Step::new(gap);
        Self { step, convolution: Convolution::new(step), saddlepoint: Saddlepoint::new(step) }
    }

    /// The log of the chance that the sum lies within `room` of the end of its range on this side.
    fn ln_within(&self, n: f64, room: f64, side: Side) -> f64 {
        let width = 2.0 * n * self.step.bound;
        let [near, far] = [room, width - room].map(|room| room.clamp(LEAST_ROOM * width, width));
        let rooms = if side == Side::Above { [near, far] } else { [far, near] };
        let is_kinked = n <= MOST_STEPS as f64 && near.min(far) < KINKED_WIDTHS * width / n;
        if n >= FEWEST_EXPANDED && !is_kinked {
            return self.saddlepoint.ln_tail(n, rooms, side);
        }
        -ln_sum(0.0, -side.sign() * self.convolution.log_odds(n as usize, rooms))
    }
}

impl TotalLaw for CauchySum {
    fn ln_tail(&self, n: f64, total: f64, side: Side) -> f64 {
        self.ln_within(n, n * self.step.bound - side.sign() * total, side)
    }

    fn critical(&self, n: f64, level: Level, side: Side) -> f64 {
        let guess = self.saddlepoint.cornish_fisher(n, side.sign() * level.z);
        if n > 60.0 * (3.0 + level.z.powi(2)).powf(1.25) {
            return guess;
        }
        let end = n * self.step.bound;
        let guess = (end - side.sign() * guess).clamp(1e-3 * end, 1.9 * end);
        // The search widens its bracket fourfold, which this makes a small move from a good guess.
        let room = |x: f64| guess * ((x - 1.0 / x) / (10.0 * n)).exp();
        let root = positive_root(1.0, |x| {
            let excess = self.ln_within(n, room(x).min(2.0 * end), side) - level.ln;
            let is_at_end = excess > 0.0 && room(x) < LEAST_ROOM * end;
            if excess.abs() < 1e-8 || is_at_end { 0.0 } else { excess }
        });
        side.sign() * (end - room(root))
    }

    fn end(&self, n: f64, side: Side) -> f64 {
        side.sign() * n * self.step.bound
    }
}

/// The total of terms that are each `sign` times a step under H₀, plus `shift`.
///
/// By symmetry, a step under H₁ is one under H₀ with its sign changed.
pub struct CauchyTotal {
    sum: Rc<CauchySum>,
    sign: f64,
    shift: f64,
}

impl CauchyTotal {
    /// For terms with this mean.
    pub fn new(gap: f64, sign: f64, mean: f64, cache: &Cache) -> Self {
        // Its tables are slow to fill.
        let sum = cache.get(gap.abs(), || CauchySum::new(gap));
        Self { shift: mean - sign * sum.step.mean, sum, sign }
    }

    fn side_of_sum(&self, side: Side) -> Side {
        if self.sign > 0.0 { side } else { side.other() }
    }
}

impl TotalLaw for CauchyTotal {
    fn ln_tail(&self, n: f64, total: f64, side: Side) -> f64 {
        self.sum.ln_tail(n, self.sign * (total - n * self.shift), self.side_of_sum(side))
    }

    fn critical(&self, n: f64, level: Level, side: Side) -> f64 {
        n * self.shift + self.sign * self.sum.critical(n, level, self.side_of_sum(side))
    }

    fn end(&self, n: f64, side: Side) -> f64 {
        n * self.shift + self.sum.end(n, side)
    }
}
