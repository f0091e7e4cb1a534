//! Studies that look at their data again and again, under two stopping rules at once.

use std::cell::OnceCell;

use crate::math::lanes::Row;
use crate::math::special::Side;
use crate::math::summand::Level;
use crate::models::{Leg, Walk};
use crate::random::{Batch, Streams};
use crate::scenes::pair::BARRIER_SLACK;
use crate::walks::{Gate, Studies};

/// The gates of later looks are worked out afresh for each batch, so that memory stays small.
const CACHED_GATES: u32 = 1 << 17;
/// About the share by which single precision rounds a total.
const RESOLUTION: f64 = f32::EPSILON as f64 / 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    PValue,
    Ratio,
}

pub const RULES: [Rule; 2] = [Rule::PValue, Rule::Ratio];

pub struct Looks {
    pub count: u32,
    /// From one look to the next.
    pub leg: Leg,
    /// Of each tail that the p-value watches.
    pub level: Level,
    pub is_two_sided: bool,
    pub ln_bound: f64,
    gates: OnceCell<Vec<Gate>>,
}

impl Looks {
    pub fn new(count: u32, leg: Leg, alpha: f64, is_two_sided: bool, bound: f64) -> Self {
        let level = Level::from_ln((if is_two_sided { alpha / 2.0 } else { alpha }).ln());
        Self { count, leg, level, is_two_sided, ln_bound: bound.ln(), gates: OnceCell::new() }
    }

    /// The sample size at a look.
    pub fn n(&self, look: u32) -> f64 {
        f64::from(look) * f64::from(self.leg.steps)
    }

    /// A whole number, so that counts stay exact, and 0 at first, so that tiny totals do.
    fn origin(&self, walk: &Walk, look: u32) -> f64 {
        (self.n(look) * walk.laws.term.mean() / 256.0).trunc() * 256.0
    }

    pub fn total(&self, walk: &Walk, look: u32, studies: &Studies, lane: usize) -> f64 {
        self.origin(walk, look) + f64::from(studies.offsets.0[lane])
    }

    fn gate(&self, walk: &Walk, look: u32) -> Gate {
        let (n, origin, toward) = (self.n(look), self.origin(walk, look), walk.side());
        let ends = |end: &dyn Fn(Side) -> Option<f64>| {
            [Side::Below, Side::Above]
                .map(|side| (end(side).unwrap_or(side.sign() * f64::INFINITY) - origin) as f32)
        };
        let significant = |side| {
            (side == toward || self.is_two_sided)
                .then(|| walk.laws.null.critical(n, self.level, side))
                .filter(|&total| {
                    // Rounding alone would carry studies across a gate this near to the end of their range.
                    let end = walk.laws.null.end(n, side);
                    walk.laws.term.is_lattice() || (end - total).abs() >= RESOLUTION * end.abs()
                })
        };
        let mut reaching = walk.total_at(n, self.ln_bound * BARRIER_SLACK);
        if walk.laws.term.is_lattice() {
            reaching = toward.sign() * (toward.sign() * reaching).ceil();
        }
        Gate {
            shift: origin - self.origin(walk, look - 1),
            open: [ends(&significant), ends(&|side| (side == toward).then_some(reaching))],
        }
    }

    /// Runs a batch to the end, showing it to `watch` after each look.
    #[inline(always)]
    pub fn run(
        &self,
        walk: &Walk,
        batch: Batch,
        streams: &mut Streams,
        mut watch: impl FnMut(u32, &Studies),
    ) -> Studies {
        let (streams, mut studies) = (streams.start(batch), Studies::default());
        if walk.is_still() {
            return Studies { passed: [Row::from_fn(|_| self.count); 2], ..studies };
        }
        let cached = self.gates.get_or_init(|| {
            (1..=self.count.min(CACHED_GATES)).map(|look| self.gate(walk, look)).collect()
        });
        let gate = |done: u32| {
            cached.get(done as usize).copied().unwrap_or_else(|| self.gate(walk, done + 1))
        };
        let mut done = 0;
        while done < self.count && (done % 32 != 0 || studies.any_running(done, batch.len)) {
            if self.leg.steps == 1 {
                for terms in (walk.terms)(streams).iter().take((self.count - done) as usize) {
                    studies.advance(terms, &gate(done), done);
                    done += 1;
                    watch(done, &studies);
                }
            } else {
                let (gate, totals) = (gate(done), walk.totals(&self.leg, streams));
                let terms = totals.map(|total| (total - gate.shift) as f32);
                studies.advance(&terms, &Gate { shift: 0.0, ..gate }, done);
                done += 1;
                watch(done, &studies);
            }
        }
        studies
    }
}
