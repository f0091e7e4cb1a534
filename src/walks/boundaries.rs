//! Walks that are looked at again and again, under two stopping rules at once.

use crate::math::lanes::{LANES, Row};

/// For each rule, the offsets strictly between which a study goes on after one look.
#[derive(Clone, Copy)]
pub struct Boundary {
    /// How far the origin of offsets has moved since the last look.
    pub shift: f64,
    pub open: [[f32; 2]; 2],
}

#[derive(Default)]
pub struct Studies {
    /// Totals, from an origin that keeps them small enough for single precision.
    pub offsets: Row<f32>,
    /// For each rule, the looks that each study has got through without stopping.
    pub passed: [Row<u32>; 2],
}

impl Studies {
    /// Adds a term to each total, and takes the look that follows `done` others.
    pub fn advance(&mut self, terms: &Row<f32>, boundary: &Boundary, done: u32) {
        let Boundary { shift, open } = *boundary;
        for lane in 0..LANES {
            let offset = self.offsets.0[lane] + (terms.0[lane] - shift as f32);
            self.offsets.0[lane] = offset;
            for (passed, [low, high]) in self.passed.iter_mut().zip(open) {
                let goes_on = (passed.0[lane] == done) & (low < offset) & (offset < high);
                passed.0[lane] += u32::from(goes_on);
            }
        }
    }

    pub fn any_running(&self, done: u32, len: usize) -> bool {
        self.passed.iter().rev().any(|passed| passed.0[..len].contains(&done))
    }
}
