//! All explicit SIMD: the generator's step and the elementary functions that sampling needs.
//!
//! Each function is one short pass over a [`Row`], which holds a value for each trial of a batch.
//! Short passes keep their constants in registers, where one fused loop would spill them. Only IEEE
//! arithmetic is used, with no fused multiply-add, so every platform gets the same bits.

mod bits;
mod double;
mod single;
mod walkers;

use std::hint::black_box;

use bytemuck::{cast_mut, cast_ref};
use wide::{f32x4, u32x4};

pub use bits::{scramble, xoshiro_pair};
pub use double::{ln_row, log_excess, log_excess_row, rounded_sum};
pub use single::{
    box_muller, ln_1p_row, ln_of_half, plain_moments, squared_radius, student_radius,
    tilted_moments,
};
pub use walkers::Walkers;

/// Trials that are simulated side by side.
pub const LANES: usize = 64;
const QUADS: usize = LANES / 4;

/// One value for each trial of a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Row<T>(pub [T; LANES]);

impl<T: Copy + Default> Default for Row<T> {
    fn default() -> Self {
        Self([T::default(); LANES])
    }
}

impl<T: Copy> Row<T> {
    /// Builds a row in place. Filling or copying one would be a slow call out of WebAssembly.
    #[inline(always)]
    pub fn from_fn(f: impl FnMut(usize) -> T) -> Self {
        Self(std::array::from_fn(f))
    }

    #[inline(always)]
    pub fn map<U: Copy>(&self, f: impl Fn(T) -> U) -> Row<U> {
        Row::from_fn(|lane| f(self.0[lane]))
    }

    #[inline(always)]
    pub fn zip<U: Copy, V: Copy>(&self, other: &Row<U>, f: impl Fn(T, U) -> V) -> Row<V> {
        Row::from_fn(|lane| f(self.0[lane], other.0[lane]))
    }
}

impl Row<u32> {
    fn quads(&self) -> &[u32x4; QUADS] {
        cast_ref(&self.0)
    }

    fn quads_mut(&mut self) -> &mut [u32x4; QUADS] {
        cast_mut(&mut self.0)
    }
}

impl Row<f32> {
    fn quads(&self) -> &[f32x4; QUADS] {
        cast_ref(&self.0)
    }

    fn quads_mut(&mut self) -> &mut [f32x4; QUADS] {
        cast_mut(&mut self.0)
    }
}

/// Hides constants from the optimiser: V8 would rebuild each literal vector on every iteration.
fn pinned<T>(constants: T) -> T {
    black_box(constants)
}

/// A bit for each lane whose value is negative.
#[inline(always)]
pub fn negative(values: &Row<f32>) -> u64 {
    values.quads().iter().rfold(0, |mask, quad| mask << 4 | u64::from(quad.to_bitmask()))
}

/// The lanes whose bit is set.
pub fn each(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
