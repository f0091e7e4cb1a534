//! Random draws, addressed by seed and trial number.

mod chi_squared;
mod stream;

pub use chi_squared::ChiSquaredSampler;
pub use stream::{Batch, Streams};
