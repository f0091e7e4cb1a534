//! Poisson and binomial counts, accurate for any size.

use super::solve::{first_passing, integral};
use super::special::{Side, Tails, gamma_tails, ln_gamma_tail, ln_poisson, ln_ratio, ln_sum};

#[derive(Clone, Copy, Debug)]
pub enum Count {
    Poisson { mean: f64 },
    Binomial { n: f64, p: f64 },
}

impl Count {
    pub fn mean(&self) -> f64 {
        match *self {
            Self::Poisson { mean } => mean,
            Self::Binomial { n, p } => n * p,
        }
    }

    /// The chance of success. A Poisson count is a binomial one whose chance has shrunk to 0.
    pub fn chance(&self) -> f64 {
        if let Self::Binomial { p, .. } = *self { p } else { 0.0 }
    }

    pub fn variance(&self) -> f64 {
        self.mean() * (1.0 - self.chance())
    }

    /// The largest value, or for a Poisson count one that no allowed setting comes near.
    pub fn most(&self) -> f64 {
        if let Self::Binomial { n, .. } = *self { n } else { 1e15 }
    }

    /// The first and last values outside which the chance is under 10⁻¹¹.
    pub fn bulk(&self) -> (f64, f64) {
        let reach = 7.0 * self.variance().sqrt() + 9.0;
        ((self.mean() - reach).floor().max(0.0), (self.mean() + reach).ceil().min(self.most()))
    }

    /// The law of the total of this many such counts.
    pub fn times(&self, copies: f64) -> Self {
        match *self {
            Self::Poisson { mean } => Self::Poisson { mean: copies * mean },
            Self::Binomial { n, p } => Self::Binomial { n: copies * n, p },
        }
    }

    pub fn mass(&self, k: f64) -> f64 {
        self.ln_mass(k).exp()
    }

    fn ln_mass(&self, k: f64) -> f64 {
        match *self {
            _ if k < 0.0 || k > self.most() => f64::NEG_INFINITY,
            Self::Poisson { mean } => ln_poisson(k, mean),
            Self::Binomial { n, p } => {
                ln_poisson(k, n * p) + ln_poisson(n - k, n * (1.0 - p)) - ln_poisson(n, n)
            }
        }
    }

    /// The Cornish–Fisher expansion of its quantile in a normal one, before rounding down.
    pub fn quantile_expansion(&self) -> impl Fn(f64) -> f64 + use<> {
        let (p, sd) = (self.chance(), self.variance().sqrt());
        let pq = p * (1.0 - p);
        let constant = self.mean() + (1.0 + p) / 3.0;
        let (linear, cubic) =
            (sd + (14.0 * pq - 2.0) / (72.0 * sd), -(1.0 + 2.0 * pq) / (72.0 * sd));
        move |z| constant + z * (linear + z * ((1.0 - 2.0 * p) / 6.0 + z * cubic))
    }

    /// Twice what that expansion is ever out by, in counts.
    pub fn expansion_doubt(&self, z: f64) -> f64 {
        (3.0 + z.powi(4)) / (8.0 * self.variance())
    }

    /// The mass at k + 1 over that at k.
    pub fn step(&self, k: f64) -> f64 {
        match *self {
            Self::Poisson { mean } => mean / (k + 1.0),
            Self::Binomial { n, p } => (n - k) * p / ((k + 1.0) * (1.0 - p)),
        }
    }

    /// P(T < k) and P(T ≥ k).
    pub fn tails(&self, k: f64) -> Tails {
        match *self {
            _ if k <= 0.0 => Tails::ALL_ABOVE,
            _ if k > self.most() => Tails::ALL_BELOW,
            Self::Poisson { mean } => gamma_tails(k, ln_ratio(mean, k)).swapped(),
            Self::Binomial { n, p } if k > n * p => {
                Tails::with_above(self.mass(k) * binomial_tail(n, k, p))
            }
            Self::Binomial { n, p } => {
                Tails::with_above(self.mass(k - 1.0) * binomial_tail(n, n - k + 1.0, 1.0 - p))
                    .swapped()
            }
        }
    }

    /// The log of the chance of a count no more probable than `k`: the two-sided p-value of R's
    /// `binom.test` and `poisson.test`, with their allowance for ties.
    pub fn ln_p_value_by_probability(&self, k: f64) -> f64 {
        let (mean, limit) = (self.mean(), self.ln_mass(k) + 1e-7);
        let (side, ends) = match k - mean {
            0.0 => return 0.0,
            ..0.0 => (Side::Below, (mean.ceil() - 1.0, self.most() + 1.0)),
            _ => (Side::Above, (mean.floor() + 1.0, -1.0)),
        };
        let twin = first_passing(ends, (2.0 * mean - k).round(), |j| self.ln_mass(j) <= limit);
        ln_sum(self.ln_tail(k, side), self.ln_tail(twin, side.other())).min(0.0)
    }

    /// ln P(T ≥ k) or ln P(T ≤ k), also where the chance underflows.
    pub fn ln_tail(&self, k: f64, side: Side) -> f64 {
        let cut = if side == Side::Above { k } else { k + 1.0 };
        match *self {
            Self::Poisson { mean } if cut > 0.0 => {
                ln_gamma_tail(cut, ln_ratio(mean, cut), side.other())
            }
            Self::Binomial { n, p }
                if (0.0..=n).contains(&k) && side.sign() * (k - n * p) > 0.0 =>
            {
                let (beyond, chance) = if side == Side::Above { (k, p) } else { (n - k, 1.0 - p) };
                self.ln_mass(k) + binomial_tail(n, beyond, chance).ln()
            }
            _ => self.tails(cut).on(side).ln(),
        }
    }
}

/// P(T ≥ k)/P(T = k) for a k above the mean. The CDF in statrs fails past n = 10⁵.
fn binomial_tail(n: f64, k: f64, p: f64) -> f64 {
    let variance = k * (n - k) / n;
    if variance < 900.0 {
        let law = Count::Binomial { n, p };
        let terms = std::iter::successors(Some((k, 1.0)), |&(j, term)| {
            (term > 1e-17).then(|| (j + 1.0, term * law.step(j)))
        });
        return terms.map(|(_, term)| term).sum::<f64>();
    }
    // The incomplete beta integral over the log odds, down from those of p in widening steps.
    let falling = |d: f64| (-k * d - (n + 1.0) * (p * (-d).exp_m1()).ln_1p()).exp();
    let scale = 1.0 / (k - (n + 1.0) * p).max((n * p * (1.0 - p)).sqrt());
    let cuts = [0.0, 0.7, 1.4, 2.1, 3.0, 4.0, 5.3, 7.0, 9.5, 13.0, 18.0, 25.0, 36.0]
        .map(|cut| cut * scale);
    k * (1.0 - p) * cuts.windows(2).map(|cut| integral(cut[0], cut[1], 1, falling)).sum::<f64>()
}
