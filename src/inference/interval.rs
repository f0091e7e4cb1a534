//! Confidence intervals from the likelihood ratio.

use super::Fit;
use crate::figure::Span;
use crate::math::solve::root;

/// The lowest and highest values in `domain` at which 2 log Λ stays under `threshold`.
pub fn likelihood_interval(fit: &Fit, domain: Span, threshold: f64) -> [f64; 2] {
    [-1.0, 1.0].map(|side| end(fit, domain, threshold / 2.0, side))
}

/// The furthest value on one side whose log-likelihood is within `cutoff` of the peak.
fn end(fit: &Fit, domain: Span, cutoff: f64, side: f64) -> f64 {
    // A value that H₁ forbids has a drop of NaN, which `min` passes over.
    let excess = |theta: f64| (fit.drop)(theta).min(4.0 * cutoff) - cutoff;
    let rivals = fit.landmarks.iter().copied().filter(|&theta| excess(theta) < 0.0);
    let start = side * rivals.map(|theta| side * theta).fold(side * fit.estimate, f64::max);
    let edge = if side < 0.0 { domain.low } else { domain.high };
    let (mut inside, mut stride) = (start, fit.standard_error * (2.0 * cutoff).sqrt());
    for _ in 0..1000 {
        let outside = if side * (edge - inside) > stride {
            inside + side * stride
        } else {
            edge + (inside - edge) / 16.0
        };
        if excess(outside) >= 0.0 {
            // Measuring from the start keeps the search short where the curve ends right there.
            let scale = outside - inside;
            let crossing = root(1.0, 2.0, |along| excess(inside + (along - 1.0) * scale));
            return crossing.map_or(inside, |along| {
                if along - 1.0 < 1e-12 { inside } else { inside + (along - 1.0) * scale }
            });
        }
        (inside, stride) = (outside, 2.0 * stride);
    }
    edge
}
