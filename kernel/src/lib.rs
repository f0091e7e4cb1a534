//! The numerical layer: special functions and exact laws, random draws, counting and stopped walks.
//!
//! It is a crate of its own so that it can be compiled for speed, and the rest for size.

pub mod latest;
pub mod math;
pub mod random;
pub mod tally;
pub mod walks;
