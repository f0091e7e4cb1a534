//! Random draws, addressed by seed and trial number.

mod chi_squared;
mod counts;
mod draws;
mod stream;
mod totals;
mod trials;

pub use chi_squared::ChiSquaredSampler;
pub use counts::{CountSampler, Counter};
pub use draws::{Draw, RUN, Terms};
pub use stream::{Batch, Streams};
pub use totals::TotalSampler;
pub use trials::Trials;
