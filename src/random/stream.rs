//! One stream of random numbers for each trial.
//!
//! A stream depends on the seed and the trial's number alone. So results do not depend on how
//! trials are shared out, any trial can be replayed, and a larger N extends the same sample.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::math::lanes::{self, LANES, Row};

/// Up to [`LANES`] consecutive trials, numbered from 0.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub seed: u32,
    pub first: u32,
    pub len: usize,
}

impl Batch {
    /// The batch that holds only this trial, in its first lane.
    pub fn single(seed: u32, trial: u32) -> Self {
        Self { seed, first: trial, len: 1 }
    }

    /// The batches that cover `trials`.
    pub fn covering(seed: u32, trials: std::ops::Range<u32>) -> impl Iterator<Item = Self> {
        let end = trials.end;
        trials.step_by(LANES).map(move |first| Self {
            seed,
            first,
            len: LANES.min((end - first) as usize),
        })
    }

    /// The trials before number `trial`, and the rest.
    pub fn split_at(self, trial: u32) -> (Self, Self) {
        let len = self.len.min(trial.saturating_sub(self.first) as usize);
        (Self { len, ..self }, Self { first: self.first + len as u32, len: self.len - len, ..self })
    }
}

/// The streams of a batch. Every draw fills a whole row, so lanes past its end hold spare trials.
#[derive(Default)]
pub struct Streams {
    state: [Row<u32>; 4],
    bits: [Row<u32>; 2],
    squared_radius: Row<f32>,
    normals: [Row<f32>; 2],
}

impl Streams {
    /// Each word of a lane's state is its trial number, scrambled under keys drawn from the seed.
    #[inline(always)]
    pub fn new(batch: Batch) -> Self {
        let mut streams = Self::default();
        let mut keys = Xoshiro256PlusPlus::seed_from_u64(batch.seed.into());
        for row in &mut streams.state {
            lanes::scramble(batch.first, keys.next_u64(), row);
        }
        streams
    }

    /// The next two words of each stream.
    pub fn words(&mut self) -> &[Row<u32>; 2] {
        lanes::xoshiro_pair(&mut self.state, &mut self.bits);
        &self.bits
    }

    /// The next two standard normals of each stream. They reach ±6.76, leaving out 1.4·10⁻¹¹.
    pub fn normals(&mut self) -> &[Row<f32>; 2] {
        self.words();
        lanes::squared_radius(&self.bits[0], &mut self.squared_radius);
        lanes::box_muller(&self.squared_radius, &self.bits[1], &mut self.normals);
        &self.normals
    }

    /// The next `count` standard normals of the first lane.
    pub fn replay_normals(&mut self, count: u32) -> impl Iterator<Item = f64> {
        let pairs = std::iter::repeat_with(|| self.normals().each_ref().map(|row| row.0[0]));
        pairs.flatten().map(f64::from).take(count as usize)
    }

    /// The sum of squares of the next `count` standard normals of each stream.
    pub fn sum_of_squares(&mut self, count: u32) -> Row<f64> {
        // Single precision is safe for a short run of terms only.
        const RUN: u32 = 128;
        let mut totals = Row::<f64>::default();
        let mut run = Row::default();
        for drawn in (0..count).step_by(RUN as usize) {
            let len = RUN.min(count - drawn);
            for _ in 0..len / 2 {
                lanes::add_squares(&mut run, self.normals());
            }
            if len % 2 == 1 {
                lanes::add_squares(&mut run, &self.normals()[..1]);
            }
            for (total, part) in totals.0.iter_mut().zip(&mut run.0) {
                *total += f64::from(std::mem::take(part));
            }
        }
        totals
    }

    /// A scalar generator for one lane, for samplers that use a varying number of draws. It is
    /// seeded from the lane's present state, which it leaves as it is.
    pub fn side_stream(&self, lane: usize) -> Xoshiro256PlusPlus {
        let [a, b, c, d] = [0, 1, 2, 3].map(|word| u64::from(self.state[word].0[lane]));
        Xoshiro256PlusPlus::seed_from_u64((a << 32 | b) ^ (c << 32 | d).rotate_left(17))
    }
}
