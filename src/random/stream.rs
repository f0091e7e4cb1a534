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
#[derive(Clone, Default)]
pub struct Streams {
    /// The lanes that hold the batch's own trials.
    pub(super) len: usize,
    state: [Row<u32>; 4],
    pub(super) bits: [Row<u32>; 2],
    pub(super) scratch: [Row<f32>; 2],
    pub(super) draws: [Row<f32>; 2],
}

impl Streams {
    pub fn new(batch: Batch) -> Self {
        let mut streams = Self::default();
        streams.start(batch);
        streams
    }

    /// Becomes the streams of `batch`, which is quicker than making new ones.
    ///
    /// Each word of a lane's state is its trial number, scrambled under keys drawn from the seed.
    pub fn start(&mut self, batch: Batch) -> &mut Self {
        self.len = batch.len;
        let mut keys = Xoshiro256PlusPlus::seed_from_u64(batch.seed.into());
        for row in &mut self.state {
            lanes::scramble(batch.first, keys.next_u64(), row);
        }
        self
    }

    /// How many lanes hold the batch's own trials.
    pub fn trials(&self) -> usize {
        self.len
    }

    /// Gives `lane` the stream that `other` has in lane `from`.
    #[inline(always)]
    pub fn adopt(&mut self, lane: usize, other: &Self, from: usize) {
        for (own, others) in self.state.iter_mut().zip(&other.state) {
            own.0[lane] = others.0[from];
        }
    }

    /// The next two words of each stream.
    pub fn words(&mut self) -> &[Row<u32>; 2] {
        lanes::xoshiro_pair(&mut self.state, &mut self.bits);
        &self.bits
    }

    /// For each lane, `start` combined with each of its next `count` words.
    #[inline(always)]
    pub(super) fn fold_words(
        &mut self,
        count: u32,
        start: u32,
        combine: impl Fn(u32, u32) -> u32,
    ) -> Row<u32> {
        let mut folded = Row::from_fn(|_| start);
        for drawn in (0..count).step_by(2) {
            for words in &self.words()[..(count - drawn).min(2) as usize] {
                for (so_far, &word) in folded.0.iter_mut().zip(&words.0) {
                    *so_far = combine(*so_far, word);
                }
            }
        }
        folded
    }

    /// For each lane, the largest of its next `count` words.
    pub fn largest_words(&mut self, count: u32) -> Row<u32> {
        self.fold_words(count, 0, u32::max)
    }

    /// As [`Self::replay`], from words.
    pub fn replay_words(&mut self, count: u32, observation: impl Fn(u32) -> f64) -> Vec<f64> {
        let pairs = std::iter::repeat_with(|| self.words().each_ref().map(|row| row.0[0]));
        pairs.flatten().take(count as usize).map(observation).collect()
    }

    /// A scalar generator for one lane, for samplers that use a varying number of draws. It is
    /// seeded from the lane's present state, which it leaves as it is.
    pub fn side_stream(&self, lane: usize) -> Xoshiro256PlusPlus {
        let [a, b, c, d] = [0, 1, 2, 3].map(|word| u64::from(self.state[word].0[lane]));
        Xoshiro256PlusPlus::seed_from_u64((a << 32 | b) ^ (c << 32 | d).rotate_left(17))
    }
}
