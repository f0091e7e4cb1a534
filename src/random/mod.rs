//! Random draws, addressed by seed and trial number.

mod chi_squared;
mod counts;
mod draws;
mod stream;
mod totals;

pub use chi_squared::ChiSquaredSampler;
pub use counts::{CountSampler, Counter};
pub use draws::{Draw, Terms};
pub use stream::{Batch, Streams};
pub use totals::TotalSampler;
