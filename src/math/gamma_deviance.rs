//! The exact law of W = N(u − 1 − ln u), where N·u/ρ is χ²(N).

use super::lanes::{Row, log_excess_row};
use super::law::Law;
use super::solve::integral;
use super::special::{
    Side, Tails, exp_excess, gamma_tails, ln_gamma_density, ln_gamma_tail, ln_sum,
};

/// W for each of a batch of χ²(N) draws, at the scale ρ.
pub fn scale_deviances(draws: &Row<f64>, n: f64, scale: f64) -> Row<f64> {
    let factor = scale / n;
    let mut ratios = draws.map(|draw| factor * draw);
    log_excess_row(&mut ratios);
    ratios.map(|excess| n * excess)
}

pub struct GammaDeviance {
    pub n: f64,
    /// ln ρ: zero under H₀.
    pub ln_scale: f64,
}

impl GammaDeviance {
    /// The two values of ln u at which W = w.
    ///
    /// Lambert's function gives them too, but loses digits for small w/N and underflows for large.
    pub fn roots(&self, w: f64) -> [f64; 2] {
        let q = w / self.n;
        let start = q + (2.0 * q).sqrt();
        let newton = |t: f64, _| t - (exp_excess(t) - q) / t.exp_m1();
        [-start, start.ln_1p()].map(|t| (0..8).fold(t, newton))
    }

    fn log_u_density(&self, t: f64) -> f64 {
        ln_gamma_density(self.n / 2.0, t - self.ln_scale).exp()
    }
}

impl Law for GammaDeviance {
    fn ln_p_value(&self, w: f64) -> f64 {
        if w <= 0.0 {
            return 0.0;
        }
        let [low, high] = self.roots(w).map(|t| t - self.ln_scale);
        let tail = |t, side| ln_gamma_tail(self.n / 2.0, t, side);
        ln_sum(tail(low, Side::Below), tail(high, Side::Above)).min(0.0)
    }

    fn tails(&self, w: f64) -> Tails {
        if w <= 0.0 {
            return Tails::ALL_ABOVE;
        }
        if w == f64::INFINITY {
            return Tails::ALL_BELOW;
        }
        let roots = self.roots(w);
        let [low, high] = roots.map(|t| gamma_tails(self.n / 2.0, t - self.ln_scale));
        let (larger, smaller) =
            if high.below < low.above { (high.below, low.below) } else { (low.above, high.above) };
        let below = if larger - smaller < 1e-3 * larger {
            integral(roots[0], roots[1], 1, |t| self.log_u_density(t))
        } else {
            larger - smaller
        };
        Tails { below, above: (low.below + high.above).min(1.0) }
    }

    fn density(&self, w: f64) -> f64 {
        self.roots(w).iter().map(|&t| self.log_u_density(t) / (self.n * t.exp_m1().abs())).sum()
    }
}
