//! A range of trials that is being simulated.

use std::ops::Range;

use super::stream::Batch;
use crate::pause::Budget;

#[derive(Clone)]
pub struct Trials<'a> {
    pub seed: u32,
    pub range: Range<u32>,
    pub budget: &'a Budget,
}

impl Trials<'_> {
    pub fn batches(&self) -> impl Iterator<Item = Batch> + use<> {
        Batch::covering(self.seed, self.range.clone())
    }

    /// The trials before number `trial`, and the rest.
    pub fn split_at(&self, trial: u32) -> (Self, Self) {
        let Range { start, end } = self.range;
        let middle = trial.clamp(start, end);
        (Self { range: start..middle, ..*self }, Self { range: middle..end, ..*self })
    }
}
