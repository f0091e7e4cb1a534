//! The peak of the Weibull profile log-likelihood in the shape k.
//!
//! For logs y of the data, the profile is N(ln k + k·ȳ − ln Σexp(k·y)) and a constant: concave in k.
//! The logs are shifted so that their largest is 0, which keeps every power of them finite.

use std::f64::consts::{LN_2, PI};

use crate::math::lanes::{self, Row, ln_row, plain_moments, tilted_moments};

/// The information about ln k in one observation, with the scale unknown.
pub const INFORMATION: f64 = PI * PI / 6.0;
const MOST_STEPS: u32 = 100;
/// A larger sample is condensed, so that a point of its profile takes microseconds.
const MOST_LOGS: usize = 1000;

/// The profile for each observation, as ln(`ratio`) + `rest`, so that a batch can take its
/// logarithms together.
#[derive(Clone, Copy)]
struct Height {
    ratio: f64,
    rest: f64,
}

impl Height {
    /// At a shape where the powers add up to `sum`.
    fn at(k: f64, mean: f64, sum: f64) -> Self {
        Self { ratio: k / sum, rest: k * mean }
    }

    fn value(self) -> f64 {
        self.ratio.ln() + self.rest
    }
}

/// The estimate by moments, where the search starts. NaN if the logs are all equal.
#[inline(always)]
fn first_guess(mean: f64, mean_square: f64) -> f64 {
    let variance = mean_square - mean * mean;
    (INFORMATION / if variance > 0.0 { variance } else { f64::NAN }).sqrt()
}

/// One step of Halley's method.
#[derive(Clone, Copy, Default)]
struct Step {
    to: f64,
    slope: f64,
    /// Whether it lands on the peak.
    is_last: bool,
    /// What the step adds to the height.
    rise: f64,
}

impl Step {
    /// From Σ yʲ·exp(k·y) for j = 0 to 3.
    #[inline(always)]
    fn new(k: f64, mean: f64, [sum, first, second, third]: [f64; 4]) -> Self {
        let (inverse, share) = (1.0 / k, 1.0 / sum);
        let (centre, square, cube) = (first * share, second * share, third * share);
        let slope = inverse + mean - centre;
        let bend = centre * centre - square - inverse * inverse;
        let twist = 2.0 * inverse.powi(3) - (cube - 3.0 * centre * square + 2.0 * centre.powi(3));
        let step = -2.0 * slope * bend / (2.0 * bend * bend - slope * twist);
        Self {
            to: k + step,
            slope,
            is_last: slope.abs() < -3e-4 * k * bend,
            // The step leaves an error of its cube, and Taylor's series gives the height to match.
            rise: step * (slope + step * (bend / 2.0 + step * twist * (1.0 / 6.0))),
        }
    }

    /// Narrows the bracket from `k`, and returns the next shape to try within it.
    #[inline(always)]
    fn within(&self, k: f64, bracket: &mut [f64; 2]) -> f64 {
        bracket[usize::from(self.slope <= 0.0)] = k;
        let [low, high] = *bracket;
        if low < self.to && self.to < high { self.to } else { (2.0 * k).min((low + high) / 2.0) }
    }
}

const ANY_SHAPE: [f64; 2] = [0.0, f64::INFINITY];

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
        Height::at(k, self.mean, self.moments(k)[0]).value()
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
        let (mut k, mut bracket) =
            (first_guess(self.mean, self.moments(0.0)[2] / self.n), ANY_SHAPE);
        if k.is_nan() {
            return None;
        }
        for _ in 0..MOST_STEPS {
            let moments = self.moments(k);
            let step = Step::new(k, self.mean, moments);
            if step.is_last {
                return Some((step.to, Height::at(k, self.mean, moments[0]).value() + step.rise));
            }
            k = step.within(k, &mut bracket);
        }
        None
    }
}

/// Fewer logs, whose powers have the same sums to ten digits.
///
/// Those within a hundredth of each other are replaced by the two points of their Gauss rule, which
/// has their first four moments.
fn condensed(logs: &[f64]) -> Vec<(f64, f64)> {
    // Dropping this many of a double's bits leaves 128 bins to an octave.
    const SHIFT: u32 = 45;
    let bin = |y: f64| y.abs().max(1e-20).to_bits() >> SHIFT;
    let (lowest, start) = (bin(0.0), |bin: u64| -f64::from_bits(bin << SHIFT));
    let mut sums = vec![[0.0; 4]; (bin(f64::MIN_POSITIVE.ln() * 4.0) - lowest) as usize];
    for &y in logs {
        let (d, [count, first, second, third]) =
            (y - start(bin(y)), &mut sums[(bin(y) - lowest) as usize]);
        (*count, *first, *second, *third) =
            (*count + 1.0, *first + d, *second + d * d, *third + d * d * d);
    }
    let mut points = vec![];
    for ([count, sum, squares, cubes], bin) in
        sums.into_iter().zip(lowest..).filter(|bin| bin.0[0] > 0.0)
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
pub fn drops(logs: &mut [Row<f32>], null: f64) -> Row<f64> {
    let largest = logs
        .iter()
        .fold(logs[0], |most, row| most.zip(row, |most, y| if y > most { y } else { most }));
    logs.iter_mut().for_each(|row| *row = row.zip(&largest, |y, largest| y - largest));
    // The kernel works in powers of two. Its rounded rate, not the one asked for, is the shape.
    let rate = |k: f64| (k / LN_2) as f32;
    let shape = |rate: f32| f64::from(rate) * LN_2;

    let (share, [sums, squares]) = (1.0 / logs.len() as f64, plain_moments(logs));
    let means = sums.map(|sum| sum * share);
    let mut rates = means.zip(&squares, |mean, squares| rate(first_guess(mean, squares * share)));
    let mut searching = rates.0.iter().rfold(0, |mask, rate| mask << 1 | u64::from(!rate.is_nan()));
    let (mut brackets, mut peaks) =
        (Row::from_fn(|_| ANY_SHAPE), Row::from_fn(|_| Height { ratio: 1.0, rest: f64::NAN }));
    let (mut moments, mut steps) = ([Row::default(); 4], Row::<Step>::default());
    for _ in 0..MOST_STEPS {
        if searching == 0 {
            break;
        }
        tilted_moments(logs, &rates, searching, &mut moments);
        // Two short loops overlap their divisions better than one long one.
        for lane in lanes::each(searching) {
            let (k, mean) = (shape(rates.0[lane]), means.0[lane]);
            let step = Step::new(k, mean, moments.each_ref().map(|row| row.0[lane]));
            let here = Height::at(k, mean, moments[0].0[lane]);
            peaks.0[lane] = Height { rest: here.rest + step.rise, ..here };
            searching &= !(u64::from(step.is_last) << lane);
            steps.0[lane] = step;
        }
        for lane in lanes::each(searching) {
            rates.0[lane] = rate(steps.0[lane].within(shape(rates.0[lane]), &mut brackets.0[lane]));
        }
    }
    lanes::each(searching).for_each(|lane| peaks.0[lane].rest = f64::NAN);
    tilted_moments(logs, &Row::from_fn(|_| rate(null)), u64::MAX, &mut moments);
    let null = shape(rate(null));
    let mut ratios = peaks.zip(&moments[0], |peak, sum| peak.ratio * sum * (1.0 / null));
    ln_row(&mut ratios);
    Row::from_fn(|lane| ratios.0[lane] + (peaks.0[lane].rest - null * means.0[lane]))
}
