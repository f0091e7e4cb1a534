//! Batches of random walks that stop: at a barrier, or at the stopping boundary of a look.

mod boundaries;
mod continuation;

pub use boundaries::{Boundary, Studies};
pub use continuation::{ContinuationRegion, Position};
