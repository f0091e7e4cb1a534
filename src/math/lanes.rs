//! All explicit SIMD: the generator's step and the elementary functions that sampling needs.
//!
//! Each function is one short pass over a [`Row`], which holds a value for each trial of a batch.
//! Short passes keep their constants in registers, where one fused loop would spill them, so they
//! are never inlined. Only IEEE arithmetic is used, with no fused multiply-add, so every platform
//! gets the same bits.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, LN_2};
use std::hint::black_box;

use bytemuck::{cast, cast_mut, cast_ref};
use wide::{f32x4, f64x2, i32x4, u32x4, u64x2};

/// Trials that are simulated side by side.
pub const LANES: usize = 64;
const QUADS: usize = LANES / 4;

/// One value for each trial of a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Row<T>(pub [T; LANES]);

impl<T: Copy + Default> Default for Row<T> {
    fn default() -> Self {
        Self([T::default(); LANES])
    }
}

impl<T: Copy> Row<T> {
    #[inline(always)]
    pub fn map(mut self, f: impl Fn(T) -> T) -> Self {
        for value in &mut self.0 {
            *value = f(*value);
        }
        self
    }
}

impl Row<u32> {
    fn quads(&self) -> &[u32x4; QUADS] {
        cast_ref(&self.0)
    }

    fn quads_mut(&mut self) -> &mut [u32x4; QUADS] {
        cast_mut(&mut self.0)
    }
}

impl Row<f32> {
    fn quads(&self) -> &[f32x4; QUADS] {
        cast_ref(&self.0)
    }

    fn quads_mut(&mut self) -> &mut [f32x4; QUADS] {
        cast_mut(&mut self.0)
    }
}

/// Hides constants from the optimiser: V8 would rebuild each literal vector on every iteration.
fn pinned<T>(constants: T) -> T {
    black_box(constants)
}

/// Two steps of xoshiro128++ (Blackman and Vigna, 2021) in every lane.
#[inline(never)]
pub fn xoshiro_pair(state: &mut [Row<u32>; 4], out: &mut [Row<u32>; 2]) {
    let rotate = |x: u32x4, by: u32| (x << by) | (x >> (32 - by));
    for quad in 0..QUADS {
        let [mut a, mut b, mut c, mut d] = [0, 1, 2, 3].map(|word| state[word].quads()[quad]);
        for row in out.iter_mut() {
            row.quads_mut()[quad] = rotate(a + d, 7) + a;
            let shifted = b << 9;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = rotate(d, 11);
        }
        for (word, value) in [a, b, c, d].into_iter().enumerate() {
            state[word].quads_mut()[quad] = value;
        }
    }
}

/// −2 ln U for the uniform U that each word stands for: a χ²(2) draw.
///
/// The word is read as a signed offset from 0 or from 1, so that both ends of (0, 1) keep all 32
/// bits. The result is never 0 or infinite, and is good to a few ulps.
#[inline(never)]
pub fn squared_radius(bits: &Row<u32>, out: &mut Row<f32>) {
    // Uniforms are held times 2³², which cancels in s.
    const ONE: f32 = 4_294_967_296.0;
    // A minimax fit of −4·atanh(s)/s in s², on |s| ≤ 3 − 2√2.
    let [c0, c1, c2] = pinned([-4.0, -1.333_112_4, -0.824_042_1].map(f32x4::splat));
    let [half, one, octave] = pinned([0.5, ONE, -2.0 * LN_2].map(f32x4::splat));
    let root_half: i32x4 = pinned(cast(f32x4::splat(FRAC_1_SQRT_2 * ONE)));
    for (bits, out) in bits.quads().iter().zip(out.quads_mut()) {
        let signed: i32x4 = cast(*bits);
        let offset = signed.round_float() + half;
        let end = cast::<i32x4, f32x4>(signed >> 31) & one;
        let uniform = end + offset;
        let rounding = offset - (uniform - end);
        let exponent: i32x4 = (cast::<f32x4, i32x4>(uniform) - root_half) >> 23;
        let mantissa: f32x4 = cast(cast::<f32x4, i32x4>(uniform) - (exponent << 23));
        let s = (mantissa - one + rounding) / (mantissa + one);
        let s2 = s * s;
        *out = (exponent.round_float() * octave + s * c0) + (s * s2) * (c1 + c2 * s2);
    }
}

/// Box–Muller: two independent standard normals from a squared radius and a word of angle.
#[inline(never)]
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

/// Adds the squares of each lane's values to its total.
#[inline(always)]
pub fn add_squares(totals: &mut Row<f32>, rows: &[Row<f32>]) {
    for (quad, total) in totals.quads_mut().iter_mut().enumerate() {
        *total = rows.iter().fold(*total, |sum, row| sum + row.quads()[quad] * row.quads()[quad]);
    }
}

/// Replaces each u by u − 1 − ln u, to full relative accuracy even next to u = 1.
pub fn log_excess_row(values: &mut Row<f64>) {
    let constants = pinned(LogExcess::new());
    for pair in cast_mut::<_, [f64x2; LANES / 2]>(&mut values.0) {
        *pair = constants.at(*pair);
    }
}

/// u − 1 − ln u, for a positive u.
pub fn log_excess(u: f64) -> f64 {
    LogExcess::new().at(f64x2::splat(u)).to_array()[0]
}

struct LogExcess {
    /// 2/3, 2/5, …: the series of 2·atanh(s) after its first term.
    series: [f64x2; 8],
    one: f64x2,
    ln_2: f64x2,
    /// Added to a double's bits, it makes the exponent change at √2 instead of at 2.
    carry: u64x2,
    /// A double whose last bits count whole numbers, and the same plus the exponent's bias.
    integers: [f64x2; 2],
}

impl LogExcess {
    fn new() -> Self {
        let two_to_52 = (1u64 << 52) as f64;
        Self {
            series: [3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 17.0].map(|k| f64x2::splat(2.0 / k)),
            one: f64x2::ONE,
            ln_2: f64x2::LN_2,
            carry: u64x2::splat(1f64.to_bits() - std::f64::consts::FRAC_1_SQRT_2.to_bits()),
            integers: [two_to_52, two_to_52 + 1023.0].map(f64x2::splat),
        }
    }

    #[inline(always)]
    fn at(&self, u: f64x2) -> f64x2 {
        let (bits, one): (u64x2, u64x2) = (cast(u), cast(self.one));
        let biased: u64x2 = (bits + self.carry) >> 52;
        let mantissa: f64x2 = cast(bits - (biased << 52) + one);
        let exponent = (cast::<u64x2, f64x2>(biased) | self.integers[0]) - self.integers[1];
        // With f = m − 1 and s = f/(m + 1), ln m = 2·atanh(s), and f − 2s = s·f does not cancel.
        let f = mantissa - self.one;
        let s = f / (mantissa + self.one);
        let (s2, k) = (s * s, &self.series);
        let s4 = s2 * s2;
        let low = (k[0] + k[1] * s2) + s4 * (k[2] + k[3] * s2);
        let high = (k[4] + k[5] * s2) + s4 * (k[6] + k[7] * s2);
        (u - mantissa - exponent * self.ln_2) + s * (f - s2 * (low + s4 * s4 * high))
    }
}
