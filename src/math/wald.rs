//! Wald's approximations for a random walk between two barriers, which ignore overshoot.

use super::special::exp_excess;

/// −ζ(½)/√(2π): the mean overshoot of a normal walk, in standard deviations of a step.
pub const NORMAL_OVERSHOOT: f64 = 0.582_597_157_939_010_7;

/// What Wald's formulas need to know of a step Y.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub mean: f64,
    pub variance: f64,
    /// The k other than 0 for which E exp(kY) = 1, or 0 if the mean is.
    pub tilt: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The chance of stopping at the upper barrier. None if the walk never moves.
    pub upper: Option<f64>,
    pub steps: f64,
}

/// For barriers `depth` under the start and `height` over it. One of them may be infinite.
pub fn exit(depth: f64, height: f64, step: Step) -> Exit {
    let Step { mean, variance, tilt } = step;
    let width = depth + height;
    if depth <= 0.0 || height <= 0.0 {
        return Exit { upper: Some(f64::from(height <= 0.0)), steps: 0.0 };
    }
    if mean == 0.0 {
        let upper = if depth.is_infinite() { 1.0 } else { depth / width };
        return Exit { upper: (variance > 0.0).then_some(upper), steps: depth * height / variance };
    }
    // The chance of reaching the barrier that is `ahead` before the one `behind`.
    let chance = |behind: f64, ahead: f64, k: f64| {
        (-k.max(0.0) * ahead).exp() * (-k.abs() * behind).exp_m1() / (-k.abs() * width).exp_m1()
    };
    if width.is_infinite() {
        return Exit {
            upper: Some(f64::from(height.is_finite())),
            steps: depth.min(height) / mean.abs(),
        };
    }
    let upper = chance(depth, height, tilt);
    let mean_end = if tilt.abs() * width > 1.0 {
        upper * height - chance(height, depth, -tilt) * depth
    } else {
        // Those two terms nearly cancel. This form, about the nearer barrier, does not.
        let (near, sign) = if depth <= height { (depth, 1.0) } else { (height, -1.0) };
        let k = sign * tilt;
        sign * (width * exp_excess(k * near) - near * exp_excess(k * width)) / (k * width).exp_m1()
    };
    Exit { upper: Some(upper), steps: mean_end / mean }
}
