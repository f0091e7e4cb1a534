//! The exact error rate of a test that is repeated on accumulating normal data.

use super::solve::nodes;
use super::special::{normal_cdf, normal_density};

/// More looks would take longer than a frame.
pub const EXACT_LOOKS: u32 = 100;

/// For each look up to `looks`, the chance that the sum of k standard normals has reached z√k at
/// some look k so far: upwards or, if `is_two_sided`, either way.
///
/// It carries forward the density of the sums that have not crossed (Armitage, McPherson and Rowe).
pub fn crossing_chances(z: f64, is_two_sided: bool, looks: u32) -> Vec<f64> {
    // A path that crosses a high boundary takes long steps.
    let reach = 5.0 + z / 2.0;
    let (mut running, mut crossed) = (vec![(0.0, 1.0)], 0.0);
    let look = |look: u32| {
        let high = z * f64::from(look).sqrt();
        // Deeper sums are too rare, or too far down to cross in time.
        let deepest =
            (-5.0 * f64::from(look).sqrt()).max(high - reach * f64::from(looks - look).sqrt());
        // A two-sided test is symmetric, so its lower half is folded onto its upper one.
        let low = if is_two_sided { 0.0 } else { deepest };
        let beyond = |x: f64| normal_cdf(x - high);
        for &(x, mass) in &running {
            crossed += mass * (beyond(x) + if is_two_sided { beyond(-x) } else { 0.0 });
        }
        let density = |y: f64| -> f64 {
            let near = &running[running.partition_point(|node| node.0 < y - reach)..];
            let near = near.iter().take_while(|node| node.0 < y + reach);
            near.map(|(x, mass)| mass * normal_density(y - x)).sum()
        };
        let folded = |y: f64| density(y) + if is_two_sided { density(-y) } else { 0.0 };
        let panels = ((high - low) / 2.0).ceil() as u32 + 1;
        running = nodes(low, high, panels).map(|(y, weight)| (y, weight * folded(y))).collect();
        crossed
    };
    (1..=looks).map(look).collect()
}
