//! χ² draws for a whole batch, at a cost that does not depend on the degrees of freedom.

use std::f64::consts::SQRT_2;

use rand::RngExt;
use rand_distr::Gamma;

use super::{Draw, Streams};
use crate::math::lanes::{self, Row};

/// Marsaglia and Tsang's method (2000): 2d(1 + cZ)³, kept if a uniform allows.
pub struct ChiSquaredSampler {
    df: u32,
    d: f64,
    c: f64,
}

impl ChiSquaredSampler {
    pub fn new(df: u32) -> Self {
        let d = f64::from(df) / 2.0 - 1.0 / 3.0;
        Self { df, d, c: 1.0 / (9.0 * d).sqrt() }
    }

    pub fn sample(&self, streams: &mut Streams) -> Row<f64> {
        // The method needs a shape of at least 1, and rejects often near it.
        if self.df <= 4 {
            return streams.sum_of_squares(Draw::Normal, self.df);
        }
        // The second normal of the pair serves as the uniform, through P(|Z| < |z|).
        let [z, judge] = streams.pair(Draw::Normal);
        let mut out = z.map(|z| 2.0 * self.d * (1.0 + self.c * f64::from(z)).powi(3));

        // With y = cZ, the chance of rejection is under (3d/4)·y⁴/min(1, 1 + y), and the uniform
        // is over 0.68·min(1, |z|). Those bounds clear nearly every lane.
        let (c, factor) = (self.c as f32, (0.75 * self.d / 0.68) as f32);
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        let doubtful = lanes::negative(&Row::from_fn(|lane| {
            let y = c * z.0[lane];
            lesser(judge.0[lane].abs(), 1.0) * lesser(1.0 + y, 1.0) - factor * (y * y) * (y * y)
        }));
        let mut rejected = 0u64;
        for lane in lanes::each(doubtful) {
            rejected |= u64::from(self.rejects(z.0[lane].into(), judge.0[lane].into())) << lane;
        }
        for lane in lanes::each(rejected) {
            out.0[lane] = self.redraw(streams, lane);
        }
        out
    }

    fn log_acceptance(&self, z: f64) -> f64 {
        let y = self.c * z;
        3.0 * self.d * (y.ln_1p() - y + y * y / 2.0 - y * y * y / 3.0)
    }

    fn rejects(&self, z: f64, judge: f64) -> bool {
        self.c * z <= -1.0 || libm::erf(judge.abs() / SQRT_2) < -self.log_acceptance(z).exp_m1()
    }

    /// Further rounds of the same method, for one lane.
    #[cold]
    fn redraw(&self, streams: &Streams, lane: usize) -> f64 {
        let law = Gamma::new(f64::from(self.df) / 2.0, 2.0).expect("a positive shape");
        streams.side_stream(lane).sample(law)
    }
}
