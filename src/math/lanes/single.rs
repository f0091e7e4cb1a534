//! Elementary functions in single precision, for turning words into draws.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, LN_2};

use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

use super::{QUADS, Row, pinned};

/// `factor`·ln(x/`unit`) in single precision, good to a few ulps.
struct Logarithm {
    series: [f32x4; 3],
    /// For an exponent that is left in its place, 23 bits up.
    octave: f32x4,
    unit: f32x4,
    root_half: i32x4,
    exponent_bits: i32x4,
}

impl Logarithm {
    /// `unit` is a power of two.
    fn new(factor: f32, unit: f32) -> Self {
        pinned(Self {
            // A minimax fit of 2·atanh(s)/s in s², on |s| ≤ 3 − 2√2.
            series: [2.0, 0.666_556_2, 0.412_021_06].map(|term| f32x4::splat(factor * term)),
            octave: f32x4::splat(factor * LN_2 * 0.5f32.powi(23)),
            exponent_bits: i32x4::splat(-1 << 23),
            unit: f32x4::splat(unit),
            root_half: cast(f32x4::splat(FRAC_1_SQRT_2 * unit)),
        })
    }

    /// `rounding` is what x lost on its way to single precision, which matters next to the unit.
    #[inline(always)]
    fn at(&self, x: f32x4, rounding: f32x4) -> f32x4 {
        let ([c0, c1, c2], bits) = (self.series, cast::<f32x4, i32x4>(x));
        let exponent: i32x4 = (bits - self.root_half) & self.exponent_bits;
        let mantissa: f32x4 = cast(bits - exponent);
        let s = (mantissa - self.unit + rounding) / (mantissa + self.unit);
        let s2 = s * s;
        (exponent.round_float() * self.octave + s * c0) + (s * s2) * (c1 + c2 * s2)
    }
}

/// −2 ln U for the uniform U that each word stands for: a χ²(2) draw.
///
/// The word is read as a signed offset from 0 or from 1, so that both ends of (0, 1) keep all 32
/// bits. The result is never 0 or infinite.
pub fn squared_radius(bits: &Row<u32>, out: &mut Row<f32>) {
    let (logarithm, half) = (Logarithm::new(-2.0, 2f32.powi(32)), pinned(f32x4::HALF));
    for (bits, out) in bits.quads().iter().zip(out.quads_mut()) {
        let signed: i32x4 = cast(*bits);
        let offset = signed.round_float() + half;
        let end = cast::<i32x4, f32x4>(signed >> 31) & logarithm.unit;
        let uniform = end + offset;
        *out = logarithm.at(uniform, offset - (uniform - end));
    }
}

/// Box–Muller: two independent standard normals from a squared radius and a word of angle.
pub fn box_muller(squared_radius: &Row<f32>, bits: &Row<u32>, out: &mut [Row<f32>; 2]) {
    // A minimax fit of sin(x)/x in x², on |x| ≤ π/4.
    let [one, c1, c2, c3] =
        pinned([1.0, -0.166_666_55, 0.008_332_161, -0.000_195_152_8].map(f32x4::splat));
    let scale = pinned(f32x4::splat(FRAC_PI_4 * 0.5f32.powi(31)));
    let odd = pinned(i32x4::splat(2));
    let [first, second] = out;
    // The middle 30 bits pick an angle within a quarter of the circle, the outer two the quarter.
    for (word, sine) in bits.quads().iter().zip(first.quads_mut()) {
        let x = (cast::<u32x4, i32x4>(*word + *word) | odd).round_float() * scale;
        let x2 = x * x;
        *sine = x + (x * x2) * (c1 + x2 * (c2 + c3 * x2));
    }
    for quad in 0..QUADS {
        let (word, sine): (i32x4, f32x4) = (cast(bits.quads()[quad]), first.quads()[quad]);
        let cosine = (one - sine * sine).sqrt();
        let radius = squared_radius.quads()[quad].sqrt() ^ cast::<i32x4, f32x4>(word << 31);
        let swap = (sine ^ cosine) & cast::<i32x4, f32x4>(word >> 31);
        first.quads_mut()[quad] = radius * (sine ^ swap);
        second.quads_mut()[quad] = radius * (cosine ^ swap);
    }
}

/// Replaces each x by ln(x/2).
pub fn ln_of_half(values: &mut Row<f32>) {
    let logarithm = Logarithm::new(1.0, 2.0);
    for quad in values.quads_mut() {
        *quad = logarithm.at(*quad, f32x4::ZERO);
    }
}

/// Replaces each x by ln(1 + |x|), with the sign of x.
pub fn ln_1p_row(values: &mut Row<f32>) {
    let logarithm = Logarithm::new(1.0, 1.0);
    let [sign_bit, first_octave] = pinned([-0.0, 0.4].map(f32x4::splat));
    for quad in values.quads_mut() {
        let (sign, size) = (*quad & sign_bit, quad.abs());
        let sum = logarithm.unit + size;
        let rounding = (size - (sum - logarithm.unit)) & size.simd_lt(first_octave);
        *quad = logarithm.at(sum, rounding) ^ sign;
    }
}

/// Turns a normal pair's squared radius into that of a unit-variance Student pair.
pub fn student_radius(squared_radius: &mut Row<f32>, df: f32) {
    for quad in squared_radius.quads_mut() {
        *quad = (*quad * (1.0 / df)).exp_m1() * (df - 2.0);
    }
}

/// For each lane, Σ yʲ·2^(rate·y) for j = 0 to 3, over values y of at most 0.
/// Lanes that are not `wanted` may be left as they were.
pub fn tilted_moments(
    rows: &[Row<f32>],
    rates: &Row<f32>,
    wanted: u64,
    totals: &mut [Row<f64>; 4],
) {
    // 2ʳ on |r| ≤ ½: Taylor's series, with the last two terms fitted to make up for the rest.
    let c = pinned(
        [1.0, LN_2, 0.240_226_5, 0.055_504_11, 0.009_618_129, 0.001_336_59, 0.000_154_48]
            .map(f32x4::splat),
    );
    // A float the size of `counter` counts whole numbers in its last bits.
    let [counter, floor] = pinned([12_582_912.0, -100.0].map(f32x4::splat));
    let mut powers = [f32x4::ZERO; RUN];
    for (index, run) in rows.chunks(RUN).enumerate() {
        for (quad, &rate) in
            rates.quads().iter().enumerate().filter(|(quad, _)| wanted >> (4 * quad) & 15 != 0)
        {
            for (power, row) in powers.iter_mut().zip(run) {
                let exponent = (row.quads()[quad] * rate).fast_max(floor);
                let whole = exponent + counter;
                let r = exponent - (whole - counter);
                let r2 = r * r;
                let fraction = (c[0] + c[1] * r)
                    + r2 * ((c[2] + c[3] * r) + r2 * ((c[4] + c[5] * r) + r2 * c[6]));
                *power = cast(cast::<f32x4, i32x4>(fraction) + (cast::<f32x4, i32x4>(whole) << 23));
            }
            let mut sums = [f32x4::ZERO; 4];
            for (&power, row) in powers.iter().zip(run) {
                let y = row.quads()[quad];
                sums = [
                    sums[0] + power,
                    sums[1] + power * y,
                    sums[2] + power * y * y,
                    sums[3] + power * y * y * y,
                ];
            }
            add_run(totals, sums, quad, index == 0);
        }
    }
}

/// For each lane, Σy and Σy².
pub fn plain_moments(rows: &[Row<f32>]) -> [Row<f64>; 2] {
    let mut totals = [Row::default(); 2];
    for run in rows.chunks(RUN) {
        for quad in 0..QUADS {
            let ys = run.iter().map(|row| row.quads()[quad]);
            let sums = ys.fold([f32x4::ZERO; 2], |[sum, squares], y| [sum + y, squares + y * y]);
            add_run(&mut totals, sums, quad, false);
        }
    }
    totals
}

/// Single precision is safe for a short run of terms only.
const RUN: usize = 32;

#[inline(always)]
fn add_run<const K: usize>(
    totals: &mut [Row<f64>; K],
    sums: [f32x4; K],
    quad: usize,
    is_first: bool,
) {
    for (total, sum) in totals.iter_mut().zip(sums) {
        for (total, part) in total.0[4 * quad..][..4].iter_mut().zip(sum.to_array()) {
            *total = if is_first { part.into() } else { *total + f64::from(part) };
        }
    }
}
