//! The sample sizes at which a test of counts reaches a power. That power is a sawtooth in N.
//!
//! Between two sizes a count's law and the test's cutoffs each move one way, so the laws at the two
//! ends bound the power all through. Whole stretches are passed over by those bounds.

use std::cell::Cell;

use super::counts::Count;
use super::lattice::deviance;
use super::solve::first_passing;
use super::special::{Side, normal_cdf};
use super::summand::Level;

/// Past this variance the counts are about normal, and only sizes near a crossing need a search.
const REGULAR_VARIANCE: f64 = 100.0;
/// There, a cutoff strays from its smooth trend by less than this many counts.
const TOOTH: f64 = 2.0;
/// Past this variance, bounds take their tails from an expansion.
const EXPANDED_VARIANCE: f64 = 900.0;
/// Enough for any N up to 10⁹, unless the power wanted is hardly more than α.
const MOST_BOUNDS: u32 = 400_000;

/// Which counts a test rejects.
#[derive(Clone, Copy)]
pub enum Rejection {
    /// Those whose 2 log Λ is at least this.
    Threshold(f64),
    /// Those whose exact p-value is at most this.
    PValue(f64),
}

/// A search that ran out of steps.
#[derive(Clone, Copy, Debug)]
pub struct Unsettled;

pub struct Sawtooth<'a> {
    /// The laws of one observation.
    null: Count,
    truth: Count,
    rejection: Rejection,
    /// About where the cutoffs are, in standard deviations.
    z: f64,
    goal: f64,
    most: f64,
    reaches: &'a dyn Fn(f64) -> bool,
    bounds_taken: Cell<u32>,
}

impl<'a> Sawtooth<'a> {
    /// For sizes from 1 to `most`. `reaches` has the last word on each that no bound rules out.
    pub fn new(
        laws: [Count; 2],
        rejection: Rejection,
        goal: f64,
        most: f64,
        reaches: &'a dyn Fn(f64) -> bool,
    ) -> Self {
        // The bounds are tighter for the rarer face of a coin.
        let is_flipped = laws[0].chance() > 0.5;
        let [null, truth] = laws.map(|law| match law {
            Count::Binomial { n, p } if is_flipped => Count::Binomial { n, p: 1.0 - p },
            _ => law,
        });
        let z = match rejection {
            Rejection::Threshold(w) => w.sqrt(),
            Rejection::PValue(alpha) => Level::from_ln((alpha / 2.0).ln()).z,
        };
        Self { null, truth, rejection, z, goal, most, reaches, bounds_taken: Cell::new(0) }
    }

    /// The least N whose power reaches the goal.
    pub fn first(&self) -> Result<Option<f64>, Unsettled> {
        let regular = self.regular_from();
        match self.find([1.0, regular], true)? {
            None => self.find([self.crossing(regular, TOOTH), self.most], true),
            found => Ok(found),
        }
    }

    /// The least N from which the power never falls short again.
    pub fn steady(&self) -> Result<Option<f64>, Unsettled> {
        let last = self.crossing(self.regular_from(), -TOOTH).min(self.most);
        let short = self.find([1.0, last], false)?.unwrap_or(0.0);
        Ok((short < self.most).then_some(short + 1.0))
    }

    fn regular_from(&self) -> f64 {
        (REGULAR_VARIANCE / self.null.variance().min(self.truth.variance())).ceil().min(self.most)
    }

    /// A size past `start` at which the goal is crossed, if the test rejects `extra` more counts.
    fn crossing(&self, start: f64, extra: f64) -> f64 {
        first_passing((start, self.most + 1.0), start + 1.0, |n| {
            self.power_bound([n, n], 1.0, extra) >= self.goal
        })
    }

    /// Among these sizes, the first that reaches the goal, or else the last that does not.
    fn find(&self, [low, high]: [f64; 2], reaching: bool) -> Result<Option<f64>, Unsettled> {
        if self.bounds_taken.replace(self.bounds_taken.get() + 1) > MOST_BOUNDS {
            return Err(Unsettled);
        }
        let (ends, sign) = if reaching { ([low, high], 1.0) } else { ([high, low], -1.0) };
        if low > high || sign * (self.goal - self.power_bound(ends, sign, 0.0)) > 1e-11 {
            return Ok(None);
        } else if low == high {
            return Ok(((self.reaches)(low) == reaching).then_some(low));
        }
        let middle = ((low + high) / 2.0).floor();
        let halves = [[low, middle], [middle + 1.0, high]];
        match self.find(halves[usize::from(!reaching)], reaching)? {
            None => self.find(halves[usize::from(reaching)], reaching),
            found => Ok(found),
        }
    }

    /// The most power at any size from `a` up to `b`, with a `sign` of 1. With −1, and the larger
    /// size first, it is the least.
    fn power_bound(&self, [a, b]: [f64; 2], sign: f64, extra: f64) -> f64 {
        let part = |side: Side, own, other| {
            let cutoff = self.cutoff(side, [own, other], -sign) - side.sign() * extra;
            tail(self.truth.times(other), cutoff, side, sign)
        };
        part(Side::Above, a, b) + part(Side::Below, b, a)
    }

    /// The innermost count on this side that is rejected, if it is judged at the size `own` but the
    /// opposite tail is taken at `other`. P-values err to the side of `sign`.
    fn cutoff(&self, side: Side, [own, other]: [f64; 2], sign: f64) -> f64 {
        let null = self.null.times(own);
        let is_rejected = |k: f64| match self.rejection {
            Rejection::Threshold(w) => deviance(null, k) >= w,
            Rejection::PValue(alpha) => {
                // Values that differ only by rounding are ties.
                let w = deviance(null, k) * (1.0 - 1e-9);
                let twin = innermost(null, side.other(), w.sqrt(), |j| deviance(null, j) >= w);
                let opposite = tail(self.null.times(other), twin, side.other(), sign);
                tail(null, k, side, sign) + opposite <= alpha * (1.0 + 1e-12)
            }
        };
        innermost(null, side, self.z, is_rejected)
    }
}

/// The first count out from the mean that passes, about `z` standard deviations away, or one past
/// the end.
fn innermost(law: Count, side: Side, z: f64, passes: impl Fn(f64) -> bool) -> f64 {
    let centre = law.mean().floor();
    let ends = if side == Side::Above { (centre, law.most() + 1.0) } else { (centre + 1.0, -1.0) };
    let skew = z * z * (1.0 - 2.0 * law.chance()) / 6.0;
    let guess = law.mean() + skew + side.sign() * (z * law.variance().sqrt() + 0.5);
    first_passing(ends, guess.round().clamp(0.0, law.most()), passes)
}

/// The chance of `k` or a count further out. Any error in it has this sign.
fn tail(law: Count, k: f64, side: Side, sign: f64) -> f64 {
    let (edge, sd) = (if side == Side::Above { k } else { k + 1.0 }, law.variance().sqrt());
    let mut z = (edge - law.mean()) / sd;
    if law.variance() < EXPANDED_VARIANCE || z.abs() > 9.0 {
        return law.tails(edge).on(side);
    }
    let quantile = law.quantile_expansion();
    for _ in 0..8 {
        let short = edge - quantile(z);
        z += short / sd;
        if short.abs() < 1e-7 {
            break;
        }
    }
    normal_cdf(sign * law.expansion_doubt(z) / sd - side.sign() * z)
}
