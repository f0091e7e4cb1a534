//! The sum of many steps, by Lugannani and Rice's formula and the next four terms of its series.
//!
//! Steps are measured here in units of their bound, so that a tiny gap is like any other.

use std::array;
use std::f64::consts::PI;

use super::step::{Step, split};
use crate::math::special::{Side, ln_normal_tail};

/// Terms of the series in 1/n, and the cumulants that they need.
const TERMS: usize = 5;
const ORDER: usize = 2 * TERMS;
/// A steeper tilt leaves weight near one end only, and gets a quadrature of its own.
const STEEP: f64 = 18.0;
/// Near the mean each term is the difference of two poles. It is interpolated there, from the
/// tilts that move the mean by these many standard deviations.
const ANCHORS: [f64; 6] = [-0.21, -0.14, -0.07, 0.07, 0.14, 0.21];

pub struct Saddlepoint {
    step: Step,
    /// The step's law as values, less their mean, with weights.
    nodes: Vec<(f64, f64)>,
    mean: f64,
    sd: f64,
    /// Skewness, kurtosis and the next two standardised cumulants.
    shape: [f64; 4],
    anchored: [[f64; TERMS]; ANCHORS.len()],
}

/// The step's law, reweighted by exp(`tilt`·Y).
struct Tilted {
    tilt: f64,
    /// From the mean to the top, and to the bottom.
    rooms: [f64; 2],
    /// From the law itself, by Kullback and Leibler. It is the rate at which the tail falls with n.
    divergence: f64,
    variance: f64,
    /// Values less their mean, with weights.
    nodes: Vec<(f64, f64)>,
}

impl Saddlepoint {
    pub fn new(step: Step) -> Self {
        let count = 18 + step.bound as usize;
        let mut nodes: Vec<_> = quadrature(step, Side::Above, PI, count).collect();
        let mean = 1.0 - centre(&mut nodes).1;
        nodes.iter_mut().for_each(|node| node.0 = -node.0);
        let cumulants = cumulants(&nodes);
        let sd = cumulants[2].sqrt();
        let shape = array::from_fn(|index| cumulants[index + 3] / sd.powi(index as i32 + 3));
        let law = Self { step, nodes, mean, sd, shape, anchored: Default::default() };
        Self { anchored: ANCHORS.map(|anchor| law.tilted(anchor / sd).terms()), ..law }
    }

    fn tilted(&self, tilt: f64) -> Tilted {
        // The law leans to the bottom of its own accord, as if tilted by −d/2.
        let net = tilt - self.step.bound / 2.0;
        let (mut nodes, rooms, divergence): (Vec<_>, _, _);
        if net.abs() < STEEP + self.step.bound {
            // Summing what the tilt adds keeps the digits of a small one.
            let gains = self.nodes.iter().map(|&(y, weight)| (y, weight * (tilt * y).exp_m1()));
            nodes = gains.collect();
            let (gain, moment) =
                nodes.iter().fold((0.0, 0.0), |sums, (y, gain)| (sums.0 + gain, sums.1 + y * gain));
            let shift = moment / (1.0 + gain);
            for (node, &(y, weight)) in nodes.iter_mut().zip(&self.nodes) {
                *node = (y - shift, (weight + node.1) / (1.0 + gain));
            }
            rooms = [1.0 - self.mean - shift, 1.0 + self.mean + shift];
            divergence = tilt * shift - gain.ln_1p();
        } else {
            let side = if net > 0.0 { Side::Above } else { Side::Below };
            // Past this angle the weights are under e⁻⁴⁰ of the largest.
            let reach = 2.0 * (20.0 / net.abs()).min(1.0).sqrt().asin();
            let slope = side.sign() * tilt;
            let reweighed = |(room, weight): (f64, f64)| (room, weight * (-slope * room).exp());
            nodes = quadrature(self.step, side, reach, 20).map(reweighed).collect();
            let (total, room) = centre(&mut nodes);
            nodes.iter_mut().for_each(|node| node.0 *= -side.sign());
            rooms = if side == Side::Above { [room, 2.0 - room] } else { [2.0 - room, room] };
            divergence = -slope * room - total.ln();
        }
        let variance = nodes.iter().map(|(y, weight)| weight * y * y).sum();
        Tilted { tilt, rooms, divergence: divergence.max(0.0), variance, nodes }
    }

    /// The tilt whose mean has these rooms, by Newton's method.
    fn solve(&self, rooms: [f64; 2]) -> Tilted {
        // At a steep tilt t the nearer room is 1/2t, so this is nearly straight in t.
        let straightened = |[top, bottom]: [f64; 2]| 1.0 / top - 1.0 / bottom;
        let slope = |[top, bottom]: [f64; 2], variance| variance * (top.powi(-2) + bottom.powi(-2));
        let (goal, own) = (straightened(rooms), [1.0 - self.mean, 1.0 + self.mean]);
        let mut tilt = (goal - straightened(own)) / slope(own, self.sd * self.sd);
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut tilted = self.tilted(tilt);
        for _ in 0..60 {
            let change = (goal - straightened(tilted.rooms)) / slope(tilted.rooms, tilted.variance);
            if change.abs() * tilted.variance.sqrt() < 1e-7 {
                break;
            }
            *(if change > 0.0 { &mut low } else { &mut high }) = tilt;
            let is_inside = low < tilt + change && tilt + change < high;
            tilt = if is_inside { tilt + change } else { (low + high) / 2.0 };
            tilted = self.tilted(tilt);
        }
        tilted
    }

    /// The log of one tail of the sum of `n` steps, at the point that has these rooms.
    pub fn ln_tail(&self, n: f64, rooms: [f64; 2], side: Side) -> f64 {
        let rooms = rooms.map(|room| room / (n * self.step.bound));
        let tilted = self.solve(rooms);
        // A large n would magnify the little by which the search fell short.
        let short = if rooms[0] < rooms[1] {
            tilted.rooms[0] - rooms[0]
        } else {
            rooms[1] - tilted.rooms[1]
        };
        let (standard, root) = (tilted.tilt * self.sd, tilted.root());
        let slope = if standard.abs() < 1e-6 { 1.0 / self.sd } else { tilted.tilt / root };
        let z = n.sqrt() * (root + slope * short);

        let terms =
            if standard.abs() < ANCHORS[3] { self.near_mean(standard) } else { tilted.terms() };
        let series = terms.iter().rfold(0.0, |sum, term| term + sum / n) / n.sqrt();
        let (outer, ln_normal) =
            (if z < 0.0 { Side::Below } else { Side::Above }, ln_normal_tail(z.abs()));
        // The normal density over its tail, whose logarithms would cancel far out.
        let hazard = match z.abs() {
            size @ 300.0.. => size + 1.0 / size,
            _ => (-z * z / 2.0 - ln_normal).exp() / (2.0 * PI).sqrt(),
        };
        let ln_outer = ln_normal + (outer.sign() * hazard * series).ln_1p();
        if side == outer { ln_outer } else { (-ln_outer.exp()).ln_1p() }
    }

    fn near_mean(&self, at: f64) -> [f64; TERMS] {
        let weights = ANCHORS.map(|own| {
            let others = ANCHORS.iter().filter(|&&other| other != own);
            others.map(|other| (at - other) / (own - other)).product::<f64>()
        });
        array::from_fn(|k| weights.iter().zip(&self.anchored).map(|(w, terms)| w * terms[k]).sum())
    }

    /// The quantile of the sum of `n` steps that answers to the normal one `z`, with an error of
    /// order n^−5/2 (Abramowitz and Stegun, 26.2.49).
    pub fn cornish_fisher(&self, n: f64, z: f64) -> f64 {
        let ([a, b, c, d], zz) = (self.shape, z * z);
        let quartic = |[p, q, r]: [f64; 3]| (p * zz + q) * zz + r;
        let terms = [
            z,
            a * (zz - 1.0) / 6.0,
            z * (b * (zz - 3.0) / 24.0 - a * a * (2.0 * zz - 5.0) / 36.0),
            c * quartic([1.0, -6.0, 3.0]) / 120.0 - a * b * quartic([1.0, -5.0, 2.0]) / 24.0
                + a.powi(3) * quartic([12.0, -53.0, 17.0]) / 324.0,
            z * (d * quartic([1.0, -10.0, 15.0]) / 720.0
                - b * b * quartic([3.0, -24.0, 29.0]) / 384.0
                - a * c * quartic([2.0, -17.0, 21.0]) / 180.0
                + a * a * b * quartic([14.0, -103.0, 107.0]) / 288.0
                - a.powi(4) * quartic([252.0, -1688.0, 1511.0]) / 7776.0),
        ];
        let (root, shrink) = (n.sqrt(), n.sqrt().recip());
        let deviations = terms.iter().rfold(0.0, |sum, term| term + sum * shrink);
        n * self.step.mean + deviations * root * self.sd * self.step.bound
    }
}

impl Tilted {
    /// The signed root of twice the divergence.
    fn root(&self) -> f64 {
        (2.0 * self.divergence).sqrt().copysign(self.tilt)
    }

    /// The cₖ for which the upper tail is Φ(−z) + φ(z)·Σ cₖ/n^(k + ½), with z = √n·`root`.
    ///
    /// By Lagrange's inversion, cₖ comes from the coefficient of δ²ᵏ in ψ(δ)^−(k + ½)/(t + δ), where
    /// δ²ψ/2 is the tilted law's cumulant function.
    fn terms(&self) -> [f64; TERMS] {
        let (cumulants, mut factorial) = (cumulants(&self.nodes), 1.0);
        let psi: [f64; ORDER - 1] = array::from_fn(|j| {
            factorial *= (j + 2) as f64;
            2.0 * cumulants[j + 2] / (factorial * self.variance)
        });
        let (root, mut factor) = (self.root(), -1.0);
        array::from_fn(|k| {
            // Miller's recurrence for the power of a series, with the division as it goes.
            let (exponent, mut power) = (-(k as f64) - 0.5, [1.0; ORDER - 1]);
            let mut quotient = 1.0 / self.tilt;
            for m in 1..=2 * k {
                let term =
                    |j: usize| ((exponent + 1.0) * j as f64 - m as f64) * psi[j] * power[m - j];
                power[m] = (1..=m).map(term).sum::<f64>() / m as f64;
                quotient = (power[m] - quotient) / self.tilt;
            }
            factor *= 1.0 - 2.0 * k as f64;
            let odd = -1 - 2 * k as i32;
            factor * (root.powi(odd) - quotient * self.variance.sqrt().powi(odd))
        })
    }
}

/// Rooms from one end with their weights, by the midpoint rule in the angle up to `reach`.
fn quadrature(
    step: Step,
    side: Side,
    reach: f64,
    count: usize,
) -> impl Iterator<Item = (f64, f64)> {
    let spacing = reach / count as f64;
    (0..count).map(move |index| {
        let [near, far] = split(2.0 * step.bound, (index as f64 + 0.5) * spacing);
        let density = step.density(if side == Side::Above { [near, far] } else { [far, near] });
        (near / step.bound, spacing * (near * far).sqrt() * density)
    })
}

/// Makes the weights add up to 1 and the mean 0. Returns what those two were.
fn centre(nodes: &mut [(f64, f64)]) -> (f64, f64) {
    let total: f64 = nodes.iter().map(|node| node.1).sum();
    let mean = nodes.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
    nodes.iter_mut().for_each(|node| *node = (node.0 - mean, node.1 / total));
    (total, mean)
}

/// By their order, for a law whose mean is 0.
fn cumulants(nodes: &[(f64, f64)]) -> [f64; ORDER + 1] {
    let (mut moments, mut cumulants) = ([0.0; ORDER + 1], [0.0; ORDER + 1]);
    for &(value, mut term) in nodes {
        for moment in &mut moments {
            (*moment, term) = (*moment + term, term * value);
        }
    }
    for order in 2..=ORDER {
        let mut binomial = 1.0;
        cumulants[order] = moments[order];
        for lower in 2..order - 1 {
            binomial *= (order + 1 - lower) as f64 / (lower - 1) as f64;
            cumulants[order] -= binomial * cumulants[lower] * moments[order - lower];
        }
    }
    cumulants
}
