//! One stream of random numbers for each trial.
//!
//! A stream depends on the seed and the trial's number alone. So results do not depend on how
//! trials are shared out, any trial can be replayed, and a larger N extends the same sample.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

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

    fn key(&self, lane: usize) -> u64 {
        (u64::from(self.seed) << 32) + u64::from(self.first) + lane as u64
    }
}

/// The streams of a batch. Every draw fills a whole row, so lanes past its end hold spare trials.
pub struct Streams {
    state: [Row<u32>; 4],
    bits: [Row<u32>; 2],
    squared_radius: Row<f32>,
    normals: [Row<f32>; 2],
}

/// SplitMix64's increment. Its low half exceeds any trial number, so no two keys differ by it.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

fn splitmix(key: u64, step: u64) -> u64 {
    let z = key.wrapping_add(GOLDEN.wrapping_mul(step));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Streams {
    /// Each lane is `Xoshiro128PlusPlus::seed_from_u64` of its seed and trial number.
    pub fn new(batch: Batch) -> Self {
        let mut state = [Row::default(); 4];
        for lane in 0..LANES {
            let (low, high) = (splitmix(batch.key(lane), 1), splitmix(batch.key(lane), 2));
            for (row, word) in state.iter_mut().zip([low, low >> 32, high, high >> 32]) {
                row.0[lane] = word as u32;
            }
        }
        Self {
            state,
            bits: Default::default(),
            squared_radius: Row::default(),
            normals: Default::default(),
        }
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
        let word = |index: usize| u64::from(self.state[index].0[lane]);
        Xoshiro256PlusPlus::seed_from_u64(
            (word(0) << 32 | word(1)) ^ splitmix(word(2) << 32 | word(3), 0),
        )
    }
}
