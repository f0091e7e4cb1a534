//! One step Y = ln(f₁/f₀) under H₀. It is −ln(cosh d − sinh d·cos θ), for a uniform angle θ.
//!
//! A point of its range is given by its *rooms*: its distances from the top and from the bottom.
//! Each keeps its digits near its own end.

use std::f64::consts::PI;

#[derive(Clone, Copy)]
pub struct Step {
    /// The d for which Y lies between −d and d.
    pub bound: f64,
    pub mean: f64,
}

impl Step {
    pub fn new(gap: f64) -> Self {
        Self { bound: 2.0 * (gap.abs() / 2.0).asinh(), mean: -(gap * gap / 4.0).ln_1p() }
    }

    /// exp(−y/2) / π√(2 cosh d − 2 cosh y), which has a pole at each end.
    pub fn density(&self, [top, bottom]: [f64; 2]) -> f64 {
        (-bottom / 2.0).exp() / (PI * ((-top).exp_m1() * (-bottom).exp_m1()).sqrt())
    }

    /// ln P(Y ≥ y)/P(Y < y).
    pub fn log_odds(&self, [top, bottom]: [f64; 2]) -> f64 {
        let tangent = (-self.bound).exp() * (top.exp_m1() / -(-bottom).exp_m1()).sqrt();
        (tangent.atan() / tangent.recip().atan()).ln()
    }
}

/// Splits `length` in two, at an angle from 0 to π. In that angle, a square root at either end of
/// the length is smooth.
pub fn split(length: f64, angle: f64) -> [f64; 2] {
    let (sin, cos) = (angle / 2.0).sin_cos();
    [length * sin * sin, length * cos * cos]
}
