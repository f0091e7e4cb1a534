//! Two steps of a batch of random walks.

use bytemuck::cast_mut;
use wide::f64x2;

use super::{LANES, QUADS, Row, pinned};

/// Random walks that stop on leaving the space between two barriers.
#[derive(Default)]
pub struct Walkers {
    pub heights: Row<f64>,
    /// The heights after the first of the last two steps.
    pub halfway: Row<f64>,
    pub steps: Row<f64>,
}

impl Walkers {
    /// Takes a step of `intercept` + `slope`·term, and another if that stays between `low` and
    /// `high`. Returns a bit for each lane that is still between them, and short of `horizon`.
    pub fn advance(&mut self, terms: &[Row<f32>; 2], constants: [f64; 5]) -> u64 {
        let [intercept, slope, low, high, horizon] = constants.map(f64x2::splat);
        let one = pinned(f64x2::ONE);
        let [heights, halfway, steps]: [&mut [f64x2; LANES / 2]; 3] =
            [&mut self.heights, &mut self.halfway, &mut self.steps].map(|row| cast_mut(&mut row.0));
        let is_inside = |height: f64x2| low.simd_lt(height) & height.simd_lt(high);
        let mut running = 0;
        for quad in (0..QUADS).rev() {
            let goes_on = [2 * quad, 2 * quad + 1].map(|pair| {
                let [first, second] = terms.each_ref().map(|row| {
                    intercept
                        + slope
                            * f64x2::from_array([0, 1].map(|lane| row.0[2 * pair + lane].into()))
                });
                halfway[pair] = heights[pair] + first;
                let stays = is_inside(halfway[pair]);
                heights[pair] = halfway[pair] + (second & stays);
                steps[pair] += one + (one & stays);
                (is_inside(heights[pair]) & steps[pair].simd_lt(horizon)).to_bitmask()
            });
            running = running << 4 | u64::from(goes_on[1] << 2 | goes_on[0]);
        }
        running
    }
}
