//! What a range of trials leaves behind. Its size does not grow with the number of trials.

mod bins;

pub use bins::{Bins, Counts};

use crate::math::lanes;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub trials: u32,
    /// Counts and [`Grid`]-rounded sums, which merge by addition.
    pub sums: Vec<f64>,
    /// What the first few trials record for display, in trial order.
    pub kept: Vec<f64>,
}

impl Tally {
    pub fn new(sums: usize) -> Self {
        Self { trials: 0, sums: vec![0.0; sums], kept: vec![] }
    }

    /// Adds the trials that come straight after these.
    pub fn append(&mut self, next: &Self) {
        self.trials += next.trials;
        for (sum, more) in self.sums.iter_mut().zip(&next.sums) {
            *sum += more;
        }
        self.kept.extend(&next.kept);
    }

    /// One array, to pass between threads.
    pub fn pack(&self) -> Vec<f64> {
        [&[self.trials.into(), self.sums.len() as f64][..], &self.sums, &self.kept].concat()
    }

    pub fn unpack(packed: &[f64]) -> Self {
        let (sums, kept) = packed[2..].split_at(packed[1] as usize);
        Self { trials: packed[0] as u32, sums: sums.into(), kept: kept.into() }
    }

    /// A sum's mean over the trials, if there are any.
    pub fn per_trial(&self, sum: f64) -> Option<f64> {
        (self.trials > 0).then(|| sum / f64::from(self.trials))
    }
}

/// Rounds terms to multiples of a power of two, about 10⁻⁷ of their typical size.
///
/// Sums of such terms are exact, so they do not depend on how the trials were shared out.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    shifter: f64,
}

impl Grid {
    /// For terms whose mean size is at most `typical`: 10⁸ of them then fit in a double's 53 bits.
    pub fn new(typical: f64) -> Self {
        let unit = 2f64.powi(libm::ilogb(typical.max(1e-100)) - 24);
        Self { shifter: unit * 1.5 * 2f64.powi(52) }
    }

    #[inline(always)]
    pub fn round(&self, term: f64) -> f64 {
        (term + self.shifter) - self.shifter
    }

    pub fn sum(&self, terms: &[f64]) -> f64 {
        lanes::rounded_sum(terms, self.shifter)
    }
}
