//! Standardised observations, and the sums and samples that models make of them.

use std::f32::consts::FRAC_1_SQRT_2;

use super::Streams;
use crate::math::lanes::{self, LANES, Row};

/// The law of one draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draw {
    /// Mean 0 and variance 1, like the next three. It reaches ±6.76, leaving out 1.4·10⁻¹¹.
    Normal,
    Laplace,
    Student5,
    Uniform,
    /// Twice a unit exponential.
    ChiSquared2,
    /// The logarithm of a unit exponential.
    LogExponential,
    Cauchy,
}

/// Terms are summed in single precision in runs of this many, which is short enough to be safe.
pub const RUN: u32 = 128;

/// Draws the next two terms of each walk of a batch.
pub type Terms = Box<dyn Fn(&mut Streams) -> &[Row<f32>; 2]>;

impl Streams {
    /// The next two draws of each stream.
    #[inline(always)]
    pub fn pair(&mut self, draw: Draw) -> &[Row<f32>; 2] {
        self.words();
        if draw == Draw::Normal {
            lanes::squared_radius(&self.bits[0], &mut self.scratch[0]);
            lanes::box_muller(&self.scratch[0], &self.bits[1], &mut self.draws);
        } else {
            self.transform(draw, 0);
            self.transform(draw, 1);
        }
        &self.draws
    }

    /// The squares of the next two normal draws of each stream.
    pub fn squared_pair(&mut self) -> &[Row<f32>; 2] {
        self.pair(Draw::Normal);
        for row in &mut self.draws {
            row.0.iter_mut().for_each(|z| *z *= *z);
        }
        &self.draws
    }

    /// The next two draws of each stream, after `transform` has changed each row of them.
    pub fn transformed_pair(
        &mut self,
        draw: Draw,
        transform: impl Fn(&mut Row<f32>),
    ) -> &[Row<f32>; 2] {
        self.pair(draw);
        self.draws.iter_mut().for_each(transform);
        &self.draws
    }

    /// One normal draw for each stream, with this mean and spread.
    pub fn normals(&mut self, mean: f64, sd: f64) -> Row<f64> {
        self.pair(Draw::Normal)[0].map(|z| mean + sd * f64::from(z))
    }

    fn transform(&mut self, draw: Draw, index: usize) {
        if draw == Draw::Student5 && index == 1 {
            self.words();
        }
        let (words, out) = (&self.bits[index], &mut self.draws[index]);
        match draw {
            Draw::Normal => unreachable!("normals come in pairs"),
            Draw::Uniform => {
                *out =
                    words.map(|word| (word as i32 as f32 + 0.5) * (3f32.sqrt() * 0.5f32.powi(31)))
            }
            Draw::ChiSquared2 => lanes::squared_radius(words, out),
            Draw::Laplace => {
                lanes::squared_radius(words, out);
                *out = out.zip(words, |radius, word| {
                    f32::from_bits((radius * (FRAC_1_SQRT_2 / 2.0)).to_bits() | word << 31)
                });
            }
            Draw::LogExponential => {
                lanes::squared_radius(words, out);
                lanes::ln_of_half(out);
            }
            Draw::Cauchy => {
                lanes::box_muller(&Row::from_fn(|_| 1.0), words, &mut self.scratch);
                *out = self.scratch[0].zip(&self.scratch[1], |sine, cosine| sine / cosine);
            }
            // Bailey's polar method (1994). Its two coordinates are dependent, so one is dropped.
            Draw::Student5 => {
                lanes::squared_radius(&self.bits[0], out);
                lanes::student_radius(out, 5.0);
                lanes::box_muller(out, &self.bits[1], &mut self.scratch);
                *out = self.scratch[0];
            }
        }
    }

    /// The observations that the first lane’s next `count` draws stand for.
    pub fn replay(&mut self, draw: Draw, count: u32, observation: impl Fn(f64) -> f64) -> Vec<f64> {
        let pairs = std::iter::repeat_with(move || self.pair(draw).each_ref().map(|row| row.0[0]));
        pairs.flatten().take(count as usize).map(|z| observation(z.into())).collect()
    }

    /// For each lane, `K` sums of terms over its next `count` draws. `terms` gets the lane too.
    #[inline(always)]
    fn sums<const K: usize>(
        &mut self,
        pair: impl Fn(&mut Self) -> &[Row<f32>; 2],
        count: u32,
        terms: impl Fn(f32, usize) -> [f32; K],
    ) -> [Row<f64>; K] {
        let mut totals = [Row::<f64>::default(); K];
        self.add_sums(&mut totals, pair, count, terms);
        totals
    }

    #[inline(always)]
    fn add_sums<const K: usize>(
        &mut self,
        totals: &mut [Row<f64>; K],
        pair: impl Fn(&mut Self) -> &[Row<f32>; 2],
        count: u32,
        terms: impl Fn(f32, usize) -> [f32; K],
    ) {
        let mut runs = [Row::<f32>::default(); K];
        for drawn in (0..count).step_by(RUN as usize) {
            let len = RUN.min(count - drawn);
            for _ in 0..len / 2 {
                add_terms(&mut runs, pair(self), &terms);
            }
            if len % 2 == 1 {
                add_terms(&mut runs, std::array::from_ref(&pair(self)[0]), &terms);
            }
            for (totals, run) in totals.iter_mut().zip(&mut runs) {
                for (total, part) in totals.0.iter_mut().zip(&mut run.0) {
                    *total += f64::from(std::mem::take(part));
                }
            }
        }
    }

    pub fn sum(&mut self, draw: Draw, count: u32) -> Row<f64> {
        self.sums(|streams| streams.pair(draw), count, |z, _| [z])[0]
    }

    /// Adds the next `count` terms. A sum that is split at a multiple of [`RUN`] keeps its bits.
    pub fn add_terms(&mut self, totals: &mut Row<f64>, terms: &Terms, count: u32) {
        self.add_sums(std::array::from_mut(totals), terms, count, |term, _| [term]);
    }

    pub fn sum_of_squares(&mut self, draw: Draw, count: u32) -> Row<f64> {
        self.sums(|streams| streams.pair(draw), count, |z, _| [z * z])[0]
    }

    /// The mean of `count` normal draws times √`count`, and their squared deviations from it.
    pub fn normal_moments(&mut self, count: u32) -> [Row<f64>; 2] {
        // Measuring from the first draw keeps the digits of a sample that lies close together.
        let [first, second] = *self.pair(Draw::Normal);
        let gap = second.zip(&first, |second, first| f64::from(second - first));
        let [sum, squares] = self.sums(
            |streams| streams.pair(Draw::Normal),
            count - 2,
            |z, lane| [z - first.0[lane], (z - first.0[lane]).powi(2)],
        );
        let (sum, squares) =
            (sum.zip(&gap, |sum, gap| sum + gap), squares.zip(&gap, |sum, gap| sum + gap * gap));
        let (root, share) = (f64::from(count).sqrt(), 1.0 / f64::from(count));
        [
            sum.zip(&first, |sum, first| root * (f64::from(first) + sum * share)),
            squares.zip(&sum, |squares, sum| squares - sum * sum * share),
        ]
    }

    /// The next `count` draws of every stream.
    pub fn rows(&mut self, draw: Draw, count: u32) -> Vec<Row<f32>> {
        let mut rows = Vec::with_capacity(count as usize + 1);
        while rows.len() < count as usize {
            rows.extend_from_slice(self.pair(draw));
        }
        rows.truncate(count as usize);
        rows
    }
}

/// With both lengths known when compiling, the loop over lanes is vectorised.
#[inline(always)]
fn add_terms<const K: usize, const ROWS: usize>(
    sums: &mut [Row<f32>; K],
    rows: &[Row<f32>; ROWS],
    terms: impl Fn(f32, usize) -> [f32; K],
) {
    for lane in 0..LANES {
        let added = rows.each_ref().map(|row| terms(row.0[lane], lane));
        for (index, sum) in sums.iter_mut().enumerate() {
            sum.0[lane] = added.iter().fold(sum.0[lane], |sum, terms| sum + terms[index]);
        }
    }
}
