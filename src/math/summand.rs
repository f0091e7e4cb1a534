//! The law of one term of a running total, and the tails and critical values of that total.

use super::counts::Count;
use super::solve::{first_passing, positive_root, root};
use super::special::{Side, exp_excess, ln_gamma_tail, ln_normal_tail, ln_ratio};

#[derive(Clone, Copy, Debug)]
pub enum Summand {
    Normal {
        mean: f64,
        sd: f64,
    },
    /// `scale` times a χ² variable.
    ChiSquared {
        df: f64,
        scale: f64,
    },
    Count(Count),
}

/// The chance allowed to one tail.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub ln: f64,
    /// The point that a standard normal exceeds with this chance.
    pub z: f64,
}

impl Level {
    pub fn from_ln(ln: f64) -> Self {
        let furthest = (-2.0 * ln).max(0.0).sqrt() + 1.0;
        Self { ln, z: root(-9.0, furthest, |z| ln_normal_tail(z) - ln).unwrap_or(-9.0) }
    }

    /// Rounding must not cost a p-value that equals the level, such as 1/32 for five heads.
    pub fn is_met_by(&self, ln_p_value: f64) -> bool {
        ln_p_value <= self.ln + 1e-12
    }
}

/// The law of the total of any number of independent terms.
pub trait TotalLaw {
    /// The log of the chance that the total of `n` terms is `total` or further out on this side.
    fn ln_tail(&self, n: f64, total: f64, side: Side) -> f64;

    /// The least extreme total of `n` terms whose tail on this side meets the level. On a lattice
    /// where none does, it is one step past the end.
    ///
    /// A search is needed only for the first few n, so a long row of these is quick.
    fn critical(&self, n: f64, level: Level, side: Side) -> f64;

    /// The furthest that the total of `n` terms can lie on this side.
    fn end(&self, n: f64, side: Side) -> f64;
}

impl Summand {
    pub fn mean(&self) -> f64 {
        match *self {
            Self::Normal { mean, .. } => mean,
            Self::ChiSquared { df, scale } => df * scale,
            Self::Count(count) => count.mean(),
        }
    }

    pub fn variance(&self) -> f64 {
        match *self {
            Self::Normal { sd, .. } => sd * sd,
            Self::ChiSquared { df, scale } => 2.0 * df * scale * scale,
            Self::Count(count) => count.variance(),
        }
    }

    pub fn is_lattice(&self) -> bool {
        matches!(self, Self::Count(_))
    }

    /// ln E exp(t(T − E T)), which may be infinite.
    pub fn cumulant(&self, t: f64) -> f64 {
        match *self {
            Self::Normal { sd, .. } => (t * sd).powi(2) / 2.0,
            Self::ChiSquared { scale, .. } if t * scale >= 0.5 => f64::INFINITY,
            Self::ChiSquared { df, scale } => df / 2.0 * exp_excess((-2.0 * t * scale).ln_1p()),
            Self::Count(Count::Poisson { mean }) => mean * exp_excess(t),
            Self::Count(Count::Binomial { n, p }) => {
                n * (p * exp_excess(t * (1.0 - p)) + (1.0 - p) * exp_excess(-t * p)).ln_1p()
            }
        }
    }
}

impl TotalLaw for Summand {
    fn end(&self, n: f64, side: Side) -> f64 {
        match (self, side) {
            (Self::Count(count), Side::Above) => count.times(n).most(),
            (Self::Count(_) | Self::ChiSquared { .. }, Side::Below) => 0.0,
            _ => side.sign() * f64::INFINITY,
        }
    }

    fn ln_tail(&self, n: f64, total: f64, side: Side) -> f64 {
        match *self {
            Self::Normal { mean, sd } => {
                ln_normal_tail(side.sign() * (total - n * mean) / (sd * n.sqrt()))
            }
            Self::ChiSquared { df, scale } => {
                let ln_excess = ln_ratio(total.max(f64::MIN_POSITIVE), n * df * scale);
                ln_gamma_tail(n * df / 2.0, ln_excess, side)
            }
            Self::Count(count) => count.times(n).ln_tail(total, side),
        }
    }

    fn critical(&self, n: f64, level: Level, side: Side) -> f64 {
        let (sign, z) = (side.sign(), side.sign() * level.z);
        let normal = n * self.mean() + z * (n * self.variance()).sqrt();
        match *self {
            Self::Normal { .. } => normal,
            Self::ChiSquared { df, scale } if n * df > 30.0 + 20.0 * z * z => {
                scale * chi_squared_quantile(n * df, z)
            }
            Self::ChiSquared { .. } => positive_root(normal.max(n * self.mean() / 9.0), |total| {
                sign * (level.ln - self.ln_tail(n, total, side))
            }),
            Self::Count(count) => {
                let total = count.times(n);
                let doubt = total.expansion_doubt(z);
                let quantile = if doubt < 0.5 { total.quantile_expansion()(z) } else { normal };
                let guess = quantile.floor() + sign;
                if (quantile - quantile.round()).abs() > doubt {
                    return guess;
                }
                let (first, last) = (-1.0, total.most() + 1.0);
                let ends = if side == Side::Above { (first, last) } else { (last, first) };
                let guess = guess.clamp(0.0, total.most());
                first_passing(ends, guess, |k| level.is_met_by(total.ln_tail(k, side)))
            }
        }
    }
}

/// The Cornish–Fisher expansion of the χ² quantile in the normal one (Goldberg and Levine, 1946).
fn chi_squared_quantile(df: f64, z: f64) -> f64 {
    let (sd, zz) = ((2.0 * df).sqrt(), z * z);
    let terms = [
        z * sd,
        2.0 * (zz - 1.0) / 3.0,
        z * (zz - 7.0) / (9.0 * sd),
        -((6.0 * zz + 14.0) * zz - 32.0) / (405.0 * df),
        z * ((9.0 * zz + 256.0) * zz - 433.0) / (4860.0 * df * sd),
        (((12.0 * zz - 243.0) * zz - 923.0) * zz + 1472.0) / (25515.0 * df * df),
    ];
    df + terms.iter().sum::<f64>()
}
