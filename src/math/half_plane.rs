//! The geometry of normal laws with both parameters free: a hyperbolic half-plane.

use std::f64::consts::SQRT_2;

use super::solve::positive_root;
use super::special::{exp_excess, ln_ratio};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal {
    pub mu: f64,
    pub sigma: f64,
}

impl Normal {
    /// K(self : other).
    pub fn divergence(self, other: Self) -> f64 {
        let shift = (other.mu - self.mu) / other.sigma;
        (exp_excess(2.0 * ln_ratio(self.sigma, other.sigma)) + shift * shift) / 2.0
    }

    /// ln(f_other/f_self) at x.
    pub fn log_ratio(self, other: Self, x: f64) -> f64 {
        let [own, others] = [self, other].map(|law| (x - law.mu) / law.sigma);
        let apart = (own * (other.sigma - self.sigma) + (other.mu - self.mu)) / other.sigma;
        ln_ratio(self.sigma, other.sigma) + apart * (own + others) / 2.0
    }

    /// The Fisher information about μ and about σ. That between them is 0.
    pub fn information(self) -> [f64; 2] {
        [1.0, 2.0].map(|weight| weight / self.sigma.powi(2))
    }

    /// The Fisher–Rao distance.
    pub fn distance(self, other: Self) -> f64 {
        let apart = ((other.mu - self.mu) / SQRT_2).hypot(other.sigma - self.sigma);
        2.0 * SQRT_2 * (apart / (2.0 * (self.sigma * other.sigma).sqrt())).asinh()
    }

    /// The length of the path that looks straight in the (μ, σ) plane.
    pub fn straight_length(self, other: Self) -> f64 {
        let rise = other.sigma - self.sigma;
        let mean_scale =
            if rise == 0.0 { 1.0 / self.sigma } else { ln_ratio(other.sigma, self.sigma) / rise };
        (other.mu - self.mu).hypot(SQRT_2 * rise) * mean_scale
    }

    /// The law this fraction of the way along the shortest path to `other`.
    pub fn towards(self, other: Self, fraction: f64) -> Self {
        let length = self.distance(other) / SQRT_2;
        if length == 0.0 {
            return self;
        }
        let own = ((1.0 - fraction) * length).sinh() / self.sigma;
        let others = (fraction * length).sinh() / other.sigma;
        Self {
            mu: self.mu + (other.mu - self.mu) * others / (own + others),
            sigma: length.sinh() / (own + others),
        }
    }

    /// Once round the laws g for which K(self : g) is `level`, in `parts` steps.
    pub fn contour(self, level: f64, parts: u32) -> impl Iterator<Item = Self> {
        // With t = 2 ln(σ₀/σ), the contour is h(t) + ((μ − μ₀)/σ)² = 2K.
        let [low, high] = [-1.0, 1.0].map(|sign| {
            sign * positive_root(1.0, |t| exp_excess((sign * t).min(700.0)) - 2.0 * level)
        });
        (0..=parts).map(move |part| {
            let (side, up) = (std::f64::consts::TAU * f64::from(part) / f64::from(parts)).sin_cos();
            let t = low + (high - low) * (1.0 + up) / 2.0;
            let sigma = self.sigma * (-t / 2.0).min(300.0).exp();
            let shift = (2.0 * level - exp_excess(t)).max(0.0).sqrt().copysign(side);
            Self { mu: self.mu + sigma * shift, sigma }
        })
    }
}
