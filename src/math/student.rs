//! The exact law of W = N·ln(1 + t²/(N − 1)), where t is Student's statistic.
//!
//! t = (Z + δ)/s, with s² a χ²(N − 1) over N − 1. One of Z and s is integrated out numerically.
//! Incomplete beta functions would do too, but those at hand go wrong past N = 10⁶.

use std::cell::OnceCell;

use super::gamma_deviance::GammaDeviance;
use super::law::Law;
use super::noncentral::{folded_normal_density, folded_normal_tails};
use super::solve::{integral, nodes};
use super::special::{Side, Tails, gamma_tails, ln_gamma_density};

pub struct StudentDeviance {
    n: f64,
    /// δ = √N·|μ − μ₀|/σ.
    shift: f64,
    /// Values of s, each with its weight in a mean over s.
    spreads: OnceCell<Vec<(f64, f64)>>,
}

const PANELS: u32 = 20;

impl StudentDeviance {
    pub fn new(n: f64, shift: f64) -> Self {
        Self { n, shift: shift.abs(), spreads: OnceCell::new() }
    }

    fn t_at(&self, w: f64) -> f64 {
        ((self.n - 1.0) * (w / self.n).exp_m1()).sqrt()
    }

    /// Whether t·s varies less than Z. The narrower one is integrated, so the rest is smooth.
    fn is_spread_narrower(&self, t: f64) -> bool {
        t * t < 2.0 * (self.n - 1.0)
    }

    fn mean_over_spread(&self, f: impl Fn(f64) -> f64) -> f64 {
        let density = |s: f64| 2.0 / s * ln_gamma_density((self.n - 1.0) / 2.0, 2.0 * s.ln()).exp();
        let spreads = self.spreads.get_or_init(|| {
            // All but e⁻⁵⁰ of s lies between these.
            let [low, high] = GammaDeviance { n: self.n - 1.0, ln_scale: 0.0 }
                .roots(100.0)
                .map(|t| (t / 2.0).exp());
            nodes(low, high, PANELS).map(|(s, weight)| (s, weight * density(s))).collect()
        });
        spreads.iter().map(|&(s, weight)| weight * f(s)).sum()
    }

    /// The mean of `f` at ln((Z + δ)²/t²), the value of ln s² under which the test rejects.
    fn mean_over_numerator(&self, t: f64, f: impl Fn(f64) -> f64) -> f64 {
        let (low, high) = ((self.shift - 9.0).max(0.0), self.shift + 10.0);
        integral(low, high, PANELS, |x| {
            folded_normal_density(self.shift, x) * f(2.0 * (x / t).ln())
        })
    }

    fn tail(&self, t: f64, side: Side) -> f64 {
        if self.is_spread_narrower(t) {
            self.mean_over_spread(|s| folded_normal_tails(self.shift, t * s).on(side))
        } else {
            self.mean_over_numerator(t, |at| {
                gamma_tails((self.n - 1.0) / 2.0, at).swapped().on(side)
            })
        }
    }
}

impl Law for StudentDeviance {
    /// Under H₀, exp(−W/N) is Beta(a, ½). Its far tail is an exponential times a smooth integral.
    fn ln_p_value(&self, w: f64) -> f64 {
        if w < 20.0 || self.shift != 0.0 {
            return self.tails(w).above.ln();
        }
        let (a, start) = ((self.n - 1.0) / 2.0, w / self.n);
        let ln_beta = libm::lgamma(a) + libm::lgamma(0.5) - libm::lgamma(a + 0.5);
        let rest = integral(0.0, 36.0, 24, |v| (-v).exp() / (-(-start - v / a).exp_m1()).sqrt());
        (rest / a).ln() - a * start - ln_beta
    }

    fn tails(&self, w: f64) -> Tails {
        match self.t_at(w.max(0.0)) {
            0.0 => Tails::ALL_ABOVE,
            f64::INFINITY => Tails::ALL_BELOW,
            t if t > self.shift => Tails::with_above(self.tail(t, Side::Above)),
            t => Tails::with_above(self.tail(t, Side::Below)).swapped(),
        }
    }

    fn density(&self, w: f64) -> f64 {
        let (t, df) = (self.t_at(w), self.n - 1.0);
        let density_of_t = match t {
            f64::INFINITY => return 0.0,
            _ if self.is_spread_narrower(t) => {
                self.mean_over_spread(|s| s * folded_normal_density(self.shift, t * s))
            }
            _ => 2.0 / t * self.mean_over_numerator(t, |at| ln_gamma_density(df / 2.0, at).exp()),
        };
        density_of_t * (df / t + t) / (2.0 * self.n)
    }
}
