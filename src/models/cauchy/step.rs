//! The law of the log ratio of two Cauchy densities, at a standard Cauchy observation z.
//!
//! A step is Y = ln(p/q), with p = 1 + (z − a)² and q = 1 + (z − b)². We work with Y(z) − Y(0),
//! which keeps its digits when a and b are close together or far from 0.

use std::f64::consts::PI;

use crate::math::lanes::{Row, ln_1p_row};
use crate::math::quadrature::Quadrature;
use crate::math::solve::nodes;

#[derive(Clone, Copy, Debug)]
pub struct CauchyStep {
    centres: [f64; 2],
    /// 1/p and 1/q at z = 0, which scale them to P and Q.
    scales: [f64; 2],
    /// P − Q is z times this line in z.
    difference: [f64; 2],
}

impl CauchyStep {
    /// For centres a and b = a + `gap`.
    pub fn new(a: f64, gap: f64) -> Self {
        let b = a + gap;
        let scales = [a, b].map(|centre| 1.0 / (1.0 + centre * centre));
        let weight = gap * scales[0] * scales[1];
        let difference = [2.0 * weight * (1.0 - a * b), weight * (a + b)];
        Self { centres: [a, b], scales, difference }
    }

    pub fn at(&self, z: f64) -> f64 {
        let [p, q] = [0, 1].map(|i| (1.0 + (z - self.centres[i]).powi(2)) * self.scales[i]);
        let difference = z * (self.difference[0] + self.difference[1] * z);
        (difference.abs() / p.min(q)).ln_1p().copysign(difference)
    }

    /// [`Self::at`] for a batch, in place and in single precision.
    pub fn apply(&self, values: &mut Row<f32>) {
        let [[a, b], [p0, q0], [constant, linear]] =
            [self.centres, self.scales, self.difference].map(|pair| pair.map(|x| x as f32));
        for z in &mut values.0 {
            let (p, q) = (p0 + (*z - a) * (*z - a) * p0, q0 + (*z - b) * (*z - b) * q0);
            *z = *z * (constant + linear * *z) / if p < q { p } else { q };
        }
        ln_1p_row(values);
    }

    /// The law as weighted values, for integrals that are good to nine digits.
    pub fn quadrature(&self) -> Quadrature {
        // The integrand has features of width 1 at three places, and is smooth in ln|z| between.
        let mut places = [0.0, self.centres[0], self.centres[1]];
        places.sort_by(f64::total_cmp);
        let beyond = 1e11 * (1.0 + places[2] - places[0]);
        let [first, second] = [0, 1].map(|index| (places[index + 1] - places[index]) / 2.0);
        let reaches = [[-beyond, first], [-first, second], [-second, beyond]];
        let mut values = vec![];
        for (place, reach) in places.into_iter().zip(reaches) {
            let [low, high] = reach.map(f64::asinh);
            for (u, weight) in nodes(low, high, (2.0 * (high - low)).ceil() as u32) {
                let z = place + u.sinh();
                values.push((self.at(z), weight * u.cosh() / (PI * (1.0 + z * z))));
            }
        }
        Quadrature::new(values)
    }
}
