//! Special functions in forms that stay accurate over every allowed setting.
//!
//! This is the only caller of statrs, whose functions panic outside their domains.

use std::f64::consts::{LN_2, PI, SQRT_2};

use statrs::function::gamma::{gamma_lr, gamma_ur};

/// The two sides of a distribution at a point, each accurate when it is tiny.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tails {
    pub below: f64,
    pub above: f64,
}

impl Tails {
    pub const ALL_ABOVE: Self = Self { below: 0.0, above: 1.0 };
    pub const ALL_BELOW: Self = Self { below: 1.0, above: 0.0 };

    /// For an upper tail that is not close to 1.
    pub fn with_above(above: f64) -> Self {
        Self { below: 1.0 - above, above }
    }

    pub fn swapped(self) -> Self {
        Self { below: self.above, above: self.below }
    }

    pub fn on(self, side: Side) -> f64 {
        if side == Side::Below { self.below } else { self.above }
    }
}

/// One side of a distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Below,
    Above,
}

impl Side {
    pub fn sign(self) -> f64 {
        if self == Self::Below { -1.0 } else { 1.0 }
    }

    pub fn other(self) -> Self {
        if self == Self::Below { Self::Above } else { Self::Below }
    }
}

/// h(t) = eᵗ − 1 − t, the shape of the deviance in every scale family.
pub fn exp_excess(t: f64) -> f64 {
    if t.abs() >= 0.5 {
        return t.exp_m1() - t;
    }
    // 1/2!, 1/3!, …, 1/17!.
    const TERMS: [f64; 16] = {
        let (mut terms, mut index) = ([0.5; 16], 1);
        while index < terms.len() {
            terms[index] = terms[index - 1] / (index + 2) as f64;
            index += 1;
        }
        terms
    };
    TERMS.iter().rfold(0.0, |sum, term| term + sum * t) * t * t
}

/// ln(x/y), accurate when the two are close.
pub fn ln_ratio(x: f64, y: f64) -> f64 {
    if x < 2.0 * y && y < 2.0 * x { ((x - y) / y).ln_1p() } else { x.ln() - y.ln() }
}

/// ln(eˣ + eʸ).
pub fn ln_sum(x: f64, y: f64) -> f64 {
    if x == f64::NEG_INFINITY { y } else { x.max(y) + (-(x - y).abs()).exp().ln_1p() }
}

/// The standard normal density.
pub fn normal_density(z: f64) -> f64 {
    (-z * z / 2.0).exp() / (2.0 * PI).sqrt()
}

/// Φ(z).
pub fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

/// ln Φ(−z), also where Φ(−z) underflows.
pub fn ln_normal_tail(z: f64) -> f64 {
    match z {
        ..0.0 => (-normal_cdf(z)).ln_1p(),
        ..30.0 => normal_cdf(-z).ln(),
        _ => ln_gamma_tail(0.5, 2.0 * z.ln(), Side::Above) - LN_2,
    }
}

/// What Stirling's formula leaves out of ln Γ(a).
fn stirling_remainder(a: f64) -> f64 {
    if a < 15.0 {
        return libm::lgamma(a) - (a - 0.5) * a.ln() + a - (2.0 * PI).ln() / 2.0;
    }
    let r = 1.0 / (a * a);
    (1.0 / 12.0 - r * (1.0 / 360.0 - r * (1.0 / 1260.0 - r / 1680.0))) / a
}

/// The log density of t = ln(G/a), where G is gamma with shape `a`.
///
/// The gamma functions here take t, not x = a·eᵗ: at a = 10⁹ the digits that matter are in t.
pub fn ln_gamma_density(a: f64, t: f64) -> f64 {
    (a / (2.0 * PI)).ln() / 2.0 - a * exp_excess(t) - stirling_remainder(a)
}

/// The log of the Poisson probability of `k`.
pub fn ln_poisson(k: f64, mean: f64) -> f64 {
    if k == 0.0 { -mean } else { ln_gamma_density(k, ln_ratio(mean, k)) - k.ln() }
}

/// The regularised incomplete gamma functions P(a, x) and Q(a, x) at x = a·eᵗ.
pub fn gamma_tails(a: f64, t: f64) -> Tails {
    let x = a * t.exp();
    if x == f64::INFINITY {
        Tails::ALL_BELOW
    } else if x < 1e-300 {
        Tails { below: (a * (a.ln() + t) - libm::lgamma(a + 1.0)).exp(), above: 1.0 }
    } else if a == 0.5 {
        Tails { below: libm::erf(x.sqrt()), above: libm::erfc(x.sqrt()) }
    } else if a >= 1e3 {
        temme_tails(a, t)
    } else if x <= a.max(1.0) {
        Tails::with_above(gamma_lr(a, x)).swapped()
    } else {
        Tails::with_above(gamma_ur(a, x))
    }
}

/// Temme's uniform expansion (1979). The series in statrs takes √a steps and loses digits.
fn temme_tails(a: f64, t: f64) -> Tails {
    let (d, eta) = (t.exp_m1(), (2.0 * exp_excess(t)).sqrt().copysign(t));
    let (c0, c1) = if eta.abs() < 0.01 {
        (
            -1.0 / 3.0 + eta / 12.0 - 2.0 * eta.powi(2) / 135.0 + eta.powi(3) / 864.0,
            -1.0 / 540.0 - eta / 288.0,
        )
    } else {
        (1.0 / d - 1.0 / eta, eta.powi(-3) - d.powi(-3) - d.powi(-2) - 1.0 / (12.0 * d))
    };
    let z = eta * a.sqrt();
    let remainder = normal_density(z) * (c0 + c1 / a) / a.sqrt();
    Tails {
        below: (normal_cdf(z) - remainder).max(0.0),
        above: (normal_cdf(-z) + remainder).max(0.0),
    }
}

/// The logarithm of one of [`gamma_tails`], also where that underflows.
pub fn ln_gamma_tail(a: f64, t: f64, side: Side) -> f64 {
    let tails = gamma_tails(a, t);
    let (tail, rest) = (tails.on(side), tails.swapped().on(side));
    if tail > 0.5 {
        return (-rest).ln_1p();
    }
    if tail > 1e-290 {
        return tail.ln();
    }
    // Laplace's expansion about the end point. Here q < 1/600, and the next term is of order q³.
    let gap = a * t.exp_m1();
    let q = a * t.exp() / gap / gap;
    ln_gamma_density(a, t) - gap.abs().ln() + (3.0 * q * q - q - q / gap).ln_1p()
}
