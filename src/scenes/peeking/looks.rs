//! Studies that look at their data again and again, under two stopping rules at once.

use std::borrow::Cow;
use std::cell::OnceCell;

use crate::math::lanes::{LANES, Row};
use crate::math::special::Side;
use crate::math::summand::Level;
use crate::models::{Increment, Walk};
use crate::pause::Budget;
use crate::random::Streams;
use crate::scenes::pair::BARRIER_SLACK;
use crate::walks::{Boundary, Studies};

/// The boundaries of later looks are worked out afresh for each batch, so that memory stays small.
const CACHED_BOUNDARIES: u32 = 1 << 17;
/// Looks are taken in blocks. A batch can pause or end only between two.
const BLOCK: u32 = 32;
/// Roughly how long a boundary takes where its threshold must be solved for.
const BOUNDARY_NANOSECONDS: f64 = 1e4;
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
    pub increment: Increment,
    /// Of each tail that the p-value watches.
    pub level: Level,
    pub is_two_sided: bool,
    pub ln_bound: f64,
    /// The boundaries of each of the first blocks, once a batch has reached it.
    boundaries: Vec<OnceCell<Vec<Boundary>>>,
}

impl Looks {
    pub fn new(
        count: u32,
        increment: Increment,
        alpha: f64,
        is_two_sided: bool,
        bound: f64,
    ) -> Self {
        let level = Level::from_ln((if is_two_sided { alpha / 2.0 } else { alpha }).ln());
        let boundaries =
            vec![OnceCell::new(); count.min(CACHED_BOUNDARIES).div_ceil(BLOCK) as usize];
        Self { count, increment, level, is_two_sided, ln_bound: bound.ln(), boundaries }
    }

    /// The sample size at a look.
    pub fn n(&self, look: u32) -> f64 {
        f64::from(look) * f64::from(self.increment.steps)
    }

    /// A whole number, so that counts stay exact, and 0 at first, so that tiny totals do.
    fn origin(&self, walk: &Walk, look: u32) -> f64 {
        (self.n(look) * walk.laws.term.mean() / 256.0).trunc() * 256.0
    }

    pub fn total(&self, walk: &Walk, look: u32, studies: &Studies, lane: usize) -> f64 {
        self.origin(walk, look) + f64::from(studies.offsets.0[lane])
    }

    fn boundary(&self, walk: &Walk, look: u32) -> Boundary {
        let (n, origin, toward) = (self.n(look), self.origin(walk, look), walk.side());
        let ends = |end: &dyn Fn(Side) -> Option<f64>| {
            [Side::Below, Side::Above]
                .map(|side| (end(side).unwrap_or(side.sign() * f64::INFINITY) - origin) as f32)
        };
        let significant = |side| {
            (side == toward || self.is_two_sided)
                .then(|| walk.laws.null.critical(n, self.level, side))
                .filter(|&total| {
                    // Rounding alone would carry studies over a boundary so near their range’s end.
                    let end = walk.laws.null.end(n, side);
                    walk.laws.term.is_lattice() || (end - total).abs() >= RESOLUTION * end.abs()
                })
        };
        let mut reaching = walk.total_at(n, self.ln_bound * BARRIER_SLACK);
        if walk.laws.term.is_lattice() {
            reaching = toward.sign() * (toward.sign() * reaching).ceil();
        }
        Boundary {
            shift: origin - self.origin(walk, look - 1),
            open: [ends(&significant), ends(&|side| (side == toward).then_some(reaching))],
        }
    }

    /// The boundaries of the block that follows `done` looks.
    async fn block(&self, walk: &Walk, done: u32, budget: &Budget) -> Cow<'_, [Boundary]> {
        let cached = self.boundaries.get((done / BLOCK) as usize);
        if let Some(boundaries) = cached.and_then(OnceCell::get) {
            return boundaries.into();
        }
        let mut boundaries = Vec::with_capacity(BLOCK as usize);
        for look in done + 1..=(done + BLOCK).min(self.count) {
            boundaries.push(self.boundary(walk, look));
            budget.spend(BOUNDARY_NANOSECONDS).await;
        }
        match cached {
            Some(cached) => cached.get_or_init(|| boundaries).into(),
            None => boundaries.into(),
        }
    }

    /// Runs a batch to the end, showing it to `watch` after each look.
    pub async fn run(
        &self,
        walk: &Walk,
        streams: &mut Streams,
        budget: &Budget,
        mut watch: impl FnMut(u32, &Studies),
    ) -> Studies {
        let (mut studies, mut done) = (Studies::default(), 0);
        if walk.is_still() {
            budget.spend(LANES as f64).await;
            return Studies { passed: [Row::from_fn(|_| self.count); 2], ..studies };
        }
        while done < self.count && studies.any_running(done, streams.trials()) {
            let boundaries = self.block(walk, done, budget).await;
            if self.increment.steps == 1 {
                // Terms are drawn in pairs.
                for pair in boundaries.chunks(2) {
                    for (terms, boundary) in (walk.terms)(streams).iter().zip(pair) {
                        studies.advance(terms, boundary, done);
                        done += 1;
                        watch(done, &studies);
                    }
                }
                budget
                    .spend((boundaries.len() * LANES) as f64 * self.increment.nanoseconds(walk))
                    .await;
            } else {
                let mut totals = Row::default();
                for boundary in boundaries.iter() {
                    walk.draw_totals(&self.increment, streams, &mut totals, budget).await;
                    let terms = totals.map(|total| (total - boundary.shift) as f32);
                    studies.advance(&terms, &Boundary { shift: 0.0, ..*boundary }, done);
                    done += 1;
                    watch(done, &studies);
                }
            }
        }
        studies
    }
}
