//! The noncentral χ² law, and the laws that are made from it.

use super::law::{ChiSquared, Law};
use super::special::{Tails, ln_poisson, normal_cdf, normal_density};

/// The squared length of `df` unit normals whose means have the squared length `shift`.
#[derive(Clone, Copy, Debug)]
pub struct NoncentralChiSquared {
    pub df: f64,
    pub shift: f64,
}

impl NoncentralChiSquared {
    /// The mean of `f` over χ²(df + 2J), where J is Poisson with mean `shift`/2.
    fn mixture<const K: usize>(&self, f: impl Fn(ChiSquared) -> [f64; K]) -> [f64; K] {
        let mean = self.shift / 2.0;
        // Terms vary smoothly over √mean values of J, so every few of them give the whole sum.
        let stride = (mean.sqrt() / 2.0).floor().max(1.0);
        let first = (mean - 9.0 * mean.sqrt()).floor().max(0.0);
        let (mut sums, mut total) = ([0.0; K], 0.0);
        for j in (0..100).map(|index| first + f64::from(index) * stride) {
            let weight = ln_poisson(j, mean).exp();
            if j > mean && weight < 1e-22 * total {
                break;
            }
            total += weight;
            for (sum, term) in sums.iter_mut().zip(f(ChiSquared { df: self.df + 2.0 * j })) {
                *sum += weight * term;
            }
        }
        sums.map(|sum| sum / total)
    }
}

impl Law for NoncentralChiSquared {
    fn ln_p_value(&self, w: f64) -> f64 {
        if self.shift == 0.0 {
            ChiSquared { df: self.df }.ln_p_value(w)
        } else {
            self.tails(w).above.ln()
        }
    }

    fn tails(&self, w: f64) -> Tails {
        if self.df == 1.0 {
            return folded_normal_tails(self.shift.sqrt(), w.max(0.0).sqrt());
        }
        let [below, above] = self.mixture(|law| {
            let tails = law.tails(w);
            [tails.below, tails.above]
        });
        Tails { below, above }
    }

    fn density(&self, w: f64) -> f64 {
        if self.df == 1.0 {
            return folded_normal_density(self.shift.sqrt(), w.sqrt()) / (2.0 * w.sqrt());
        }
        self.mixture(|law| [law.density(w)])[0]
    }
}

/// The tails of |Z + `mean`| at `x`, for a mean of at least 0.
pub fn folded_normal_tails(mean: f64, x: f64) -> Tails {
    let far = normal_cdf(-mean - x);
    let near = if mean == 0.0 { far } else { normal_cdf(-(mean - x).abs()) };
    let (under, over) = if x < mean { (near, 1.0 - near) } else { (1.0 - near, near) };
    Tails { below: under - far, above: over + far }
}

pub fn folded_normal_density(mean: f64, x: f64) -> f64 {
    normal_density(x - mean) + normal_density(x + mean)
}

/// The law of `factor` times a statistic.
pub struct Scaled<L> {
    pub law: L,
    pub factor: f64,
}

impl<L: Law> Law for Scaled<L> {
    fn tails(&self, w: f64) -> Tails {
        self.law.tails(w / self.factor)
    }

    fn density(&self, w: f64) -> f64 {
        self.law.density(w / self.factor) / self.factor
    }
}
