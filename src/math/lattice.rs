//! The statistic of a Poisson or binomial count, and its exact law on a lattice of values.

use super::counts::Count;
use super::lanes::{Row, log_excess, log_excess_row};
use super::law::{Lattice, Law};
use super::solve::first_passing;
use super::special::{Side, Tails, ln_sum};

/// 2 log Λ for the count `k`, against `null`.
pub fn deviance(null: Count, k: f64) -> f64 {
    let part = |k, mean| weigh(k, mean, log_excess(ratio(k, mean)));
    match null {
        Count::Poisson { mean } => part(k, mean),
        Count::Binomial { n, p } => part(k, n * p) + part(n - k, n * (1.0 - p)),
    }
}

/// [`deviance`] for a batch, to the same bits: a trial must land exactly on the lattice.
pub fn deviances(null: Count, counts: &Row<f64>) -> Row<f64> {
    let part = |counts: &Row<f64>, mean| {
        let mut excess = counts.map(|k| ratio(k, mean));
        log_excess_row(&mut excess);
        counts.zip(&excess, |k, excess| weigh(k, mean, excess))
    };
    match null {
        Count::Poisson { mean } => part(counts, mean),
        Count::Binomial { n, p } => {
            part(counts, n * p).zip(&part(&counts.map(|k| n - k), n * (1.0 - p)), |a, b| a + b)
        }
    }
}

fn ratio(k: f64, mean: f64) -> f64 {
    if k == 0.0 { 1.0 } else { mean / k }
}

/// 2(k·ln(k/mean) − k + mean), in which 0·ln 0 is 0.
fn weigh(k: f64, mean: f64, excess: f64) -> f64 {
    2.0 * if k == 0.0 { mean } else { k * excess }
}

impl Lattice {
    /// The nearest counts under and over the null's mean whose statistic reaches `w`. Where no
    /// count does, one just past the end.
    fn cutoffs(&self, w: f64) -> [f64; 2] {
        let centre = self.null.mean().floor();
        let spread = (w * self.null.variance()).sqrt();
        [((centre + 1.0, -1.0), -spread), ((centre, self.null.most() + 1.0), spread)].map(
            |(ends, offset)| {
                // The normal approximation is seldom more than a step or two off.
                first_passing(ends, (centre + offset).round(), |k| deviance(self.null, k) >= w)
            },
        )
    }

    /// The least value of the statistic that is at least `w`, or infinity.
    fn next_value(&self, w: f64) -> f64 {
        let possible = self.cutoffs(w).into_iter().filter(|k| (0.0..=self.null.most()).contains(k));
        possible.map(|k| deviance(self.null, k)).fold(f64::INFINITY, f64::min)
    }
}

impl Law for Lattice {
    /// Values that differ from `w` only by rounding are ties, and count.
    fn ln_p_value(&self, w: f64) -> f64 {
        let [low, high] = self.cutoffs(w * (1.0 - 1e-11));
        ln_sum(self.truth.ln_tail(low, Side::Below), self.truth.ln_tail(high, Side::Above)).min(0.0)
    }

    fn tails(&self, w: f64) -> Tails {
        let [low, high] = self.cutoffs(w);
        let (low, high) = (self.truth.tails(low + 1.0), self.truth.tails(high));
        let below =
            if high.below < low.above { high.below - low.below } else { low.above - high.above };
        Tails { below: below.max(0.0), above: (low.below + high.above).min(1.0) }
    }

    fn density(&self, _: f64) -> f64 {
        0.0
    }

    fn as_lattice(&self) -> Option<&Lattice> {
        Some(self)
    }

    /// Halfway between the last value that must be kept and the first that may be rejected.
    fn critical_value(&self, alpha: f64) -> f64 {
        // Rounding must not cost a test whose size is α exactly, such as 2/64 at α = 1/32.
        let is_too_low = |w| self.tails(w).above > alpha * (1.0 + 1e-12);
        let (mut low, mut high) = (0.0, 1.0 - 2.0 * alpha.ln());
        while is_too_low(high) {
            (low, high) = (high, 2.0 * high);
        }
        loop {
            // Values that differ only by rounding are one value.
            let kept = self.next_value(low);
            let rejected = self.next_value((kept * (1.0 + 1e-9)).next_up());
            if rejected == f64::INFINITY {
                return kept + 1.0;
            }
            if rejected >= high || !is_too_low(rejected) {
                return (kept + rejected) / 2.0;
            }
            let middle = (rejected + high) / 2.0;
            (low, high) = if is_too_low(middle) { (middle, high) } else { (rejected, middle) };
        }
    }

    fn values(&self, low: f64, high: f64, most: usize) -> Option<Vec<f64>> {
        let all = std::iter::successors(Some(self.next_value(low)), |w| {
            Some(self.next_value((w * (1.0 + 1e-12)).next_up()))
        });
        let values: Vec<_> = all.take_while(|&w| w < high).take(most + 1).collect();
        (values.len() <= most).then_some(values)
    }

    /// The statistic at a half count, on the side of the null where most trials fall.
    fn bin_edge_near(&self, w: f64) -> f64 {
        let [low, high] = self.cutoffs(w);
        let half = if self.truth.mean() < self.null.mean() { low + 0.5 } else { high - 0.5 };
        let is_inside =
            0.0 < half && half < self.null.most() && (half - self.null.mean()).abs() >= 1.0;
        if is_inside { deviance(self.null, half) } else { w }
    }
}
