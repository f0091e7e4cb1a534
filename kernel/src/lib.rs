//! The numerical layer: special functions and exact laws, random draws, and counting.
//!
//! It is a crate of its own so that it can be compiled for speed, and the rest for size.

pub mod math;
pub mod random;
pub mod tally;
pub mod walks;
