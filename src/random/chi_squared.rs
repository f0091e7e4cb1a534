//! χ² draws for a whole batch, at a cost that does not depend on the degrees of freedom.

use rand_distr::{Distribution, Gamma};

use super::Streams;
use crate::math::lanes::{LANES, Row};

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
            return streams.sum_of_squares(self.df);
        }
        let (z, words) = (&streams.normals()[0].0.clone(), streams.words()[0].0);

        let mut out = Row::default();
        for (out, &z) in out.0.iter_mut().zip(z) {
            let root = 1.0 + self.c * f64::from(z);
            *out = 2.0 * self.d * root * root * root;
        }

        // With y = cZ, the chance of rejection is under (3d/4)·y⁴/min(1, 1 + y). The top bits of
        // the uniform clear nearly every lane against that, with a margin for rounding.
        let (c, factor) = (self.c as f32, (0.76 * self.d * f64::from(1 << 24)) as f32);
        let mut doubtful = Row::<u32>::default();
        for lane in 0..LANES {
            let y = c * z[lane];
            let room = if y < 0.0 { 1.0 + y } else { 1.0 };
            let uniform = (words[lane] >> 8) as i32 as f32;
            doubtful.0[lane] = u32::from(uniform * room <= factor * (y * y) * (y * y));
        }
        if doubtful.0.iter().fold(0, |any, flag| any | flag) != 0 {
            for lane in (0..LANES).filter(|&lane| doubtful.0[lane] != 0) {
                if self.rejects(f64::from(z[lane]), words[lane]) {
                    out.0[lane] = self.redraw(streams, lane);
                }
            }
        }
        out
    }

    fn rejects(&self, z: f64, word: u32) -> bool {
        let y = self.c * z;
        let log_acceptance = 3.0 * self.d * (libm::log1p(y) - y + y * y / 2.0 - y * y * y / 3.0);
        y <= -1.0 || (f64::from(word) + 0.5) * 0.5f64.powi(32) < -libm::expm1(log_acceptance)
    }

    /// After a rejection, any fresh draw from the same law is as good as another round.
    fn redraw(&self, streams: &Streams, lane: usize) -> f64 {
        let gamma = Gamma::new(f64::from(self.df) / 2.0, 2.0).expect("the shape is positive");
        gamma.sample(&mut streams.side_stream(lane))
    }
}
