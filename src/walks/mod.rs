//! Batches of random walks that stop: at a barrier, or at a gate after each look.

mod corridor;
mod gates;

pub use corridor::{Corridor, Position};
pub use gates::{Gate, Studies};
