//! The highest peak of the Cauchy likelihood, which may have one near every observation.
//!
//! Data are in units of the scale. The negative log-likelihood, or NLL, is −ℓ(θ) = Σ ln(1 + (x − θ)²).

use crate::math::order::middling;

/// Peaks whose NLLs are closer than this count as tied.
const TIE: f64 = 1e-9;
/// How far around a peak [`is_alone`] vouches for it.
const VOUCHED: f64 = 2.0;

/// The search gives up after this much, so that its time is linear in a large sample.
const MOST_PASSES: usize = 600;
const MOST_TERMS: usize = 200_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub at: f64,
    pub nll: f64,
}

pub fn neg_log_likelihood(data: &[f64], theta: f64) -> f64 {
    sum_of_logs(data, |x| x - theta)
}

/// Σ ln(1 + r²), with one logarithm for a long product.
#[inline(always)]
fn sum_of_logs(data: &[f64], residual: impl Fn(f64) -> f64) -> f64 {
    let (mut sum, mut product) = (0.0, 1.0);
    for group in data.chunks(4) {
        product *= group.iter().map(|&x| 1.0 + residual(x).powi(2)).product::<f64>();
        if product > 1e100 {
            sum += std::mem::replace(&mut product, 1.0).ln();
        }
    }
    match sum + product.ln() {
        // Only data of absurd size overflow the product.
        f64::INFINITY => data.iter().map(|&x| residual(x).powi(2).ln_1p()).sum(),
        total => total,
    }
}

/// The NLL's first and second derivatives, and a bound on the second that is always positive.
pub fn slopes(data: &[f64], theta: f64) -> [f64; 3] {
    let (mut first, mut weights, mut squares) = (0.0, 0.0, 0.0);
    for x in data {
        let weight = 1.0 / (1.0 + (theta - x).powi(2));
        first += (theta - x) * weight;
        weights += weight;
        squares += weight * weight;
    }
    [2.0 * first, 4.0 * squares - 2.0 * weights, 2.0 * weights]
}

/// Newton's method within a bracket, and whether it came to rest where the slope is zero.
fn descend(data: &[f64], mut theta: f64, (mut low, mut high): (f64, f64)) -> (Peak, bool) {
    let mut is_level = false;
    for _ in 0..60 {
        let [first, second, bound] = slopes(data, theta);
        *(if first > 0.0 { &mut high } else { &mut low }) = theta;
        let step = -first / second.max(0.1 * bound);
        is_level = step.abs() < 1e-6;
        theta = if is_level || (low..high).contains(&(theta + step)) {
            theta + step
        } else {
            (low + high) / 2.0
        };
        if is_level || high - low < 1e-9 {
            break;
        }
    }
    (Peak { at: theta, nll: neg_log_likelihood(data, theta) }, is_level)
}

/// Whether a level point is surely the best within [`VOUCHED`] of it, as it is in most large samples.
///
/// With e = (r + i)/(r − i) for each residual r, and q = d/(d + 2i), a move by d raises the NLL by
/// −N·ln(1 − |q|²) − 2·Re Σₖ qᵏ(Σeᵏ)/k. Three of those sums are computed and the rest bounded by N.
fn is_alone(data: &[f64], theta: f64) -> bool {
    let mut sums = [0.0; 5];
    for x in data {
        let weight = 2.0 / (1.0 + (x - theta).powi(2));
        let (cos, sin) = (1.0 - weight, (x - theta) * weight);
        let (cos2, sin2) = (cos * cos - sin * sin, 2.0 * cos * sin);
        for (sum, term) in
            sums.iter_mut().zip([cos, cos2, sin2, cos * cos2 - sin * sin2, sin * cos2 + cos * sin2])
        {
            *sum += term;
        }
    }
    // The bound is tightest at d = 2, where |q|² = ½; these are its constants there, over |q|².
    2.0 * sums[0].abs() + sums[1].hypot(sums[2]) + 0.472 * sums[3].hypot(sums[4])
        < 0.76 * data.len() as f64
}

/// A lower bound on the NLL's second derivative between two points.
fn least_curvature(data: &[f64], (low, high): (f64, f64)) -> f64 {
    let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
    let term = |x: &f64| {
        // A term bends least at a distance of √3.
        let (near, far) = ((x - middle).abs() - half, (x - middle).abs() + half);
        let square = if near > SQRT_3 {
            near * near
        } else if far < SQRT_3 {
            far * far
        } else {
            3.0
        };
        2.0 * (1.0 - square) / (1.0 + square).powi(2)
    };
    data.iter().map(term).sum()
}

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// Climbs from near the median, then rules out or searches everywhere else by branch and bound.
pub fn highest_peak(data: &[f64]) -> Option<Peak> {
    let ends = |(low, high): (f64, f64), &x: &f64| {
        (if x < low { x } else { low }, if x > high { x } else { high })
    };
    let (least, greatest) = data.iter().fold((f64::INFINITY, f64::NEG_INFINITY), ends);
    let (mut best, is_level) = descend(data, middling(data), (least, greatest));

    let mut open = Vec::with_capacity(32);
    open.extend([(least, best.at - VOUCHED), (best.at + VOUCHED, greatest)]);
    if !(is_level && is_alone(data, best.at)) {
        let cuts = [-VOUCHED, -0.3, 0.3, VOUCHED].map(|offset| best.at + offset);
        open.extend(cuts.windows(2).map(|cut| (cut[0], cut[1])));
    }
    for _ in 0..(2000 + 200 * data.len()).min(MOST_PASSES + MOST_TERMS / data.len()) {
        let Some((low, high)) = open.pop() else { return best.nll.is_finite().then_some(best) };
        let nearest = |x: f64| {
            if x < low {
                low
            } else if x > high {
                high
            } else {
                x
            }
        };
        if low > high || sum_of_logs(data, |x| x - nearest(x)) > best.nll - TIE {
            continue;
        }
        let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
        let curvature =
            if half < 2.0 { least_curvature(data, (low, high)) } else { f64::NEG_INFINITY };
        if curvature > 0.0
            && (low..=high).contains(&best.at)
            && slopes(data, best.at)[0].abs() < 1e-7 * curvature
        {
            continue;
        }
        if half < 2.0 {
            let (here, slope) = (neg_log_likelihood(data, middle), slopes(data, middle)[0].abs());
            let reach = if curvature > 0.0 { half.min(slope / curvature) } else { half };
            if here - slope * reach + curvature * reach * reach / 2.0 > best.nll - TIE {
                continue;
            }
            if curvature > 0.0 || here < best.nll {
                let peak = descend(data, middle, (low, high)).0;
                best = if peak.nll < best.nll { peak } else { best };
            }
        }
        if curvature <= 0.0 {
            open.extend([(low, middle), (middle, high)]);
        }
    }
    None
}
