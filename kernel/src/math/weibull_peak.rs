//! The peak of the Weibull profile log-likelihood in the shape k.
//!
//! For logs y of the data, the profile is N(ln k + k·ȳ − ln Σexp(k·y)) and a constant: concave in k.
//! The logs are shifted so that their largest is 0, which keeps every power of them finite.

use std::f64::consts::{LN_2, PI};

use super::lanes::{LANES, Row, tilted_moments};

/// The information about ln k in one observation, with the scale unknown.
pub const INFORMATION: f64 = PI * PI / 6.0;
const MOST_STEPS: u32 = 100;
/// A larger sample is condensed, so that a point of its profile takes microseconds.
const MOST_LOGS: usize = 1000;

/// The profile for each observation, at a shape where the powers add up to `sum`.
fn height(k: f64, mean: f64, sum: f64) -> f64 {
    (k / sum).ln() + k * mean
}

/// Halley's method, from the estimate by moments and within a bracket.
#[derive(Clone, Copy)]
struct Search {
    k: f64,
    bracket: (f64, f64),
    mean: f64,
    /// The height of the peak once it is found, and NaN if there is none.
    peak: Option<f64>,
}

impl Search {
    fn new(mean: f64, mean_square: f64) -> Self {
        let variance = mean_square - mean * mean;
        let k = if variance > 0.0 { (INFORMATION / variance).sqrt() } else { 1.0 };
        Self { k, bracket: (0.0, f64::INFINITY), mean, peak: (variance <= 0.0).then_some(f64::NAN) }
    }

    /// Takes in Σ yʲ·exp(k·y) for j = 0 to 3.
    fn advance(&mut self, k: f64, [sum, first, second, third]: [f64; 4]) {
        let (inverse, share) = (1.0 / k, 1.0 / sum);
        let (centre, square, cube) = (first * share, second * share, third * share);
        let slope = inverse + self.mean - centre;
        let bend = centre * centre - square - inverse * inverse;
        let twist = 2.0 * inverse.powi(3) - (cube - 3.0 * centre * square + 2.0 * centre.powi(3));
        let step = -2.0 * slope * bend / (2.0 * bend * bend - slope * twist);
        self.k = k + step;
        // The step leaves an error of its cube, and Taylor's series gives the height to match.
        if slope.abs() < -3e-4 * k * bend {
            self.peak = Some(
                height(k, self.mean, sum)
                    + step * (slope + step * (bend / 2.0 + step * twist / 6.0)),
            );
            return;
        }
        let (low, high) = if slope > 0.0 { (k, self.bracket.1) } else { (self.bracket.0, k) };
        self.bracket = (low, high);
        if !(low < self.k && self.k < high) {
            self.k = (2.0 * k).min((low + high) / 2.0);
        }
    }
}

/// The profile of one sample, in double precision.
pub struct Profile {
    /// Each log, with the number of observations that it stands for.
    logs: Vec<(f64, f64)>,
    n: f64,
    largest: f64,
    mean: f64,
}

impl Profile {
    pub fn new(observations: &[f64]) -> Self {
        let largest = observations.iter().copied().fold(0.0, f64::max).ln();
        let logs: Vec<_> = observations.iter().map(|x| x.ln() - largest).collect();
        let (n, sum) = (logs.len() as f64, logs.iter().sum::<f64>());
        let logs = if logs.len() > MOST_LOGS {
            condensed(&logs)
        } else {
            logs.iter().map(|&y| (y, 1.0)).collect()
        };
        Self { logs, n, largest, mean: sum / n }
    }

    fn moments(&self, k: f64) -> [f64; 4] {
        let add = |[a, b, c, d]: [f64; 4], &(y, count): &(f64, f64)| {
            let power = count * (k * y).exp();
            [a + power, b + power * y, c + power * y * y, d + power * y * y * y]
        };
        self.logs.iter().fold([0.0; 4], add)
    }

    /// For each observation.
    pub fn at(&self, k: f64) -> f64 {
        height(k, self.mean, self.moments(k)[0])
    }

    /// Of the profile, for each observation.
    pub fn slope(&self, k: f64) -> f64 {
        let [sum, first, ..] = self.moments(k);
        1.0 / k + self.mean - first / sum
    }

    pub fn best_scale(&self, k: f64) -> f64 {
        (self.largest + (self.moments(k)[0] / self.n).ln() / k).exp()
    }

    /// The best shape and the height there. Equal observations have none.
    pub fn peak(&self) -> Option<(f64, f64)> {
        let mut search = Search::new(self.mean, self.moments(0.0)[2] / self.n);
        for _ in 0..MOST_STEPS {
            match search.peak {
                Some(peak) => return (!peak.is_nan()).then_some((search.k, peak)),
                None => search.advance(search.k, self.moments(search.k)),
            }
        }
        None
    }
}

/// Fewer logs, whose powers have the same sums to about twelve digits.
///
/// Those within a hundredth of each other are replaced by the two points of their Gauss rule, which
/// has their first four moments.
fn condensed(logs: &[f64]) -> Vec<(f64, f64)> {
    // Dropping this many of a double's bits leaves 128 bins to an octave.
    const SHIFT: u32 = 45;
    let bin = |y: f64| y.abs().max(1e-20).to_bits() >> SHIFT;
    let (first, start) = (bin(0.0), |bin: u64| -f64::from_bits(bin << SHIFT));
    let mut sums = vec![[0.0; 4]; (bin(f64::MIN_POSITIVE.ln() * 4.0) - first) as usize];
    for &y in logs {
        let (d, [count, first, second, third]) =
            (y - start(bin(y)), &mut sums[(bin(y) - first) as usize]);
        (*count, *first, *second, *third) =
            (*count + 1.0, *first + d, *second + d * d, *third + d * d * d);
    }
    let mut points = vec![];
    for ([count, sum, squares, cubes], bin) in
        sums.into_iter().zip(first..).filter(|bin| bin.0[0] > 0.0)
    {
        let (mean, square) = (sum / count, squares / count);
        let (centre, variance) = (start(bin) + mean, square - mean * mean);
        if variance <= 1e-9 * square {
            points.push((centre, count));
            continue;
        }
        let lean = (cubes / count - mean * (3.0 * variance + mean * mean)) / (2.0 * variance);
        let reach = (variance + lean * lean).sqrt();
        points.extend(
            [-reach, reach].map(|side| (centre + lean + side, count * (1.0 - lean / side) / 2.0)),
        );
    }
    points
}

/// For each lane of `logs`, how far the profile at the shape `null` lies under its peak, for each
/// observation. NaN where there is no peak.
#[inline(never)]
pub fn drops(logs: &mut [Row<f32>], null: f64) -> Row<f64> {
    let largest = logs
        .iter()
        .fold(logs[0], |most, row| most.zip(row, |most, y| if y > most { y } else { most }));
    logs.iter_mut().for_each(|row| *row = row.zip(&largest, |y, largest| y - largest));
    // The kernel works in powers of two. Its rounded rate, not the one asked for, is the shape.
    let moments_at = |shapes: Row<f64>| {
        let rates = shapes.map(|k| (k / LN_2) as f32);
        (rates.map(|rate| f64::from(rate) * LN_2), tilted_moments(logs, &rates))
    };

    let (plain, share) = (moments_at(Row::default()).1, 1.0 / logs.len() as f64);
    let mut searches =
        Row::from_fn(|lane| Search::new(plain[1].0[lane] * share, plain[2].0[lane] * share));
    for _ in 0..MOST_STEPS {
        if searches.0.iter().all(|search| search.peak.is_some()) {
            break;
        }
        let (shapes, moments) = moments_at(searches.map(|search| search.k));
        for lane in 0..LANES {
            if searches.0[lane].peak.is_none() {
                searches.0[lane].advance(shapes.0[lane], moments.each_ref().map(|row| row.0[lane]));
            }
        }
    }
    let (shapes, moments) = moments_at(Row::from_fn(|_| null));
    Row::from_fn(|lane| {
        let Search { peak, mean, .. } = searches.0[lane];
        peak.unwrap_or(f64::NAN) - height(shapes.0[lane], mean, moments[0].0[lane])
    })
}
