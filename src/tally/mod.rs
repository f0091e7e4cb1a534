//! What a range of trials leaves behind. Its size does not grow with the number of trials.

mod bins;
mod merge;

use std::any::Any;
use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use bins::{Bins, Counts};
pub(crate) use merge::merge_by_field;
pub use merge::{Merge, Shown};

use crate::math::lanes;

/// A number of trials, and a scene's own struct of what they came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally<T> {
    pub trials: u32,
    pub fields: T,
}

impl<T> Tally<T> {
    /// A sum's mean over the trials, if there are any.
    pub fn per_trial(&self, sum: f64) -> Option<f64> {
        (self.trials > 0).then(|| sum / f64::from(self.trials))
    }
}

impl<T> Deref for Tally<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.fields
    }
}

/// A tally of any scene.
pub trait AnyTally: Any {
    fn trials(&self) -> u32;

    /// As bytes, to pass between threads.
    fn pack(&self) -> Vec<u8>;

    /// Adds the packed tally of the trials that come straight after these.
    fn append(&mut self, packed: &[u8]);

    fn copy(&self) -> Box<dyn AnyTally>;
}

impl<T: Merge + Clone + Serialize + DeserializeOwned + 'static> AnyTally for Tally<T> {
    fn trials(&self) -> u32 {
        self.trials
    }

    fn pack(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a tally of plain numbers")
    }

    fn append(&mut self, packed: &[u8]) {
        let next: Self = postcard::from_bytes(packed).expect("a whole tally of the same scene");
        self.trials += next.trials;
        self.fields.merge(next.fields);
    }

    fn copy(&self) -> Box<dyn AnyTally> {
        Box::new(self.clone())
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
