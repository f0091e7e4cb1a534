//! All explicit SIMD: the generator's step and the elementary functions that sampling needs.
//!
//! Each function is one short pass over a [`Row`], which holds a value for each trial of a batch.
//! Short passes keep their constants in registers, where one fused loop would spill them, so they
//! are never inlined. Only IEEE arithmetic is used, with no fused multiply-add, so every platform
//! gets the same bits.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, LN_2};
use std::f64;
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
    /// Builds a row in place. Filling or copying one would be a slow call out of WebAssembly.
    #[inline(always)]
    pub fn from_fn(f: impl FnMut(usize) -> T) -> Self {
        Self(std::array::from_fn(f))
    }

    #[inline(always)]
    pub fn map<U: Copy>(&self, f: impl Fn(T) -> U) -> Row<U> {
        Row::from_fn(|lane| f(self.0[lane]))
    }

    #[inline(always)]
    pub fn zip<U: Copy, V: Copy>(&self, other: &Row<U>, f: impl Fn(T, U) -> V) -> Row<V> {
        Row::from_fn(|lane| f(self.0[lane], other.0[lane]))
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

/// A keyed permutation of `first`, `first` + 1, …, by the multipliers of Wellons's triple32 hash.
#[inline(never)]
pub fn scramble(first: u32, key: u64, out: &mut Row<u32>) {
    let [m1, m2, m3, four] = pinned([0xed5a_d4bb, 0xac4c_1b51, 0x3184_8bab, 4].map(u32x4::splat));
    let [k1, k2] = [key as u32, (key >> 32) as u32].map(u32x4::splat);
    let mut counter = u32x4::splat(first) + k1 + u32x4::from_array([0, 1, 2, 3]);
    for out in out.quads_mut() {
        let x: u32x4 = (counter ^ (counter >> 17)) * m1;
        let x: u32x4 = ((x ^ (x >> 11)) + k2) * m2;
        let x: u32x4 = (x ^ (x >> 15)) * m3;
        *out = x ^ (x >> 14);
        counter += four;
    }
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

/// `factor`·ln(x/`unit`) in single precision, good to a few ulps.
struct Logarithm {
    series: [f32x4; 3],
    octave: f32x4,
    unit: f32x4,
    root_half: i32x4,
}

impl Logarithm {
    /// `unit` is a power of two.
    fn new(factor: f32, unit: f32) -> Self {
        pinned(Self {
            // A minimax fit of 2·atanh(s)/s in s², on |s| ≤ 3 − 2√2.
            series: [2.0, 0.666_556_2, 0.412_021_06].map(|term| f32x4::splat(factor * term)),
            octave: f32x4::splat(factor * LN_2),
            unit: f32x4::splat(unit),
            root_half: cast(f32x4::splat(FRAC_1_SQRT_2 * unit)),
        })
    }

    /// `rounding` is what x lost on its way to single precision, which matters next to the unit.
    #[inline(always)]
    fn at(&self, x: f32x4, rounding: f32x4) -> f32x4 {
        let ([c0, c1, c2], bits) = (self.series, cast::<f32x4, i32x4>(x));
        let exponent: i32x4 = (bits - self.root_half) >> 23;
        let mantissa: f32x4 = cast(bits - (exponent << 23));
        let s = (mantissa - self.unit + rounding) / (mantissa + self.unit);
        let s2 = s * s;
        (exponent.round_float() * self.octave + s * c0) + (s * s2) * (c1 + c2 * s2)
    }
}

/// −2 ln U for the uniform U that each word stands for: a χ²(2) draw.
///
/// The word is read as a signed offset from 0 or from 1, so that both ends of (0, 1) keep all 32
/// bits. The result is never 0 or infinite.
#[inline(never)]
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

/// Replaces each x by ln(x/2).
#[inline(never)]
pub fn ln_of_half(values: &mut Row<f32>) {
    let logarithm = Logarithm::new(1.0, 2.0);
    for quad in values.quads_mut() {
        *quad = logarithm.at(*quad, f32x4::ZERO);
    }
}

/// Replaces each x by ln(1 + |x|), with the sign of x.
#[inline(never)]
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
#[inline(never)]
pub fn student_radius(squared_radius: &mut Row<f32>, df: f32) {
    for quad in squared_radius.quads_mut() {
        *quad = (*quad * (1.0 / df)).exp_m1() * (df - 2.0);
    }
}

/// For each lane, Σ yʲ·2^(rate·y) for j = 0 to 3, over values y of at most 0.
#[inline(never)]
pub fn tilted_moments(rows: &[Row<f32>], rates: &Row<f32>) -> [Row<f64>; 4] {
    // 2ʳ on |r| ≤ ½: Taylor's series, with the last two terms fitted to make up for the rest.
    let c = pinned(
        [1.0, LN_2, 0.240_226_5, 0.055_504_11, 0.009_618_129, 0.001_336_59, 0.000_154_48]
            .map(f32x4::splat),
    );
    // A float the size of `counter` counts whole numbers in its last bits.
    let [counter, floor] = pinned([12_582_912.0, -100.0].map(f32x4::splat));
    let mut totals = [Row::<f64>::default(); 4];
    // Single precision is safe for a short run of terms only.
    let mut powers = [f32x4::ZERO; 32];
    for run in rows.chunks(powers.len()) {
        for (quad, &rate) in rates.quads().iter().enumerate() {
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
            for (total, sum) in totals.iter_mut().zip(sums) {
                for (total, part) in total.0[4 * quad..][..4].iter_mut().zip(sum.to_array()) {
                    *total += f64::from(part);
                }
            }
        }
    }
    totals
}

/// A bit for each lane whose value is negative.
#[inline(always)]
pub fn negative(values: &Row<f32>) -> u64 {
    values.quads().iter().rfold(0, |mask, quad| mask << 4 | u64::from(quad.to_bitmask()))
}

/// Random walks that stop on leaving a corridor.
#[derive(Default)]
pub struct Walkers {
    pub heights: Row<f64>,
    /// The heights after the first of the last two steps.
    pub halfway: Row<f64>,
    pub steps: Row<f64>,
}

impl Walkers {
    /// Takes a step of `intercept` + `slope`·term, and another if that stays between `low` and
    /// `high`. Returns a bit for each lane that is still between them, and short of `horizon`.
    #[inline(never)]
    pub fn advance(&mut self, terms: &[Row<f32>; 2], constants: [f64; 5]) -> u64 {
        let [intercept, slope, low, high, horizon] = constants.map(f64x2::splat);
        let one = pinned(f64x2::ONE);
        let [heights, halfway, steps]: [&mut [f64x2; LANES / 2]; 3] =
            [&mut self.heights, &mut self.halfway, &mut self.steps].map(|row| cast_mut(&mut row.0));
        let is_inside = |height: f64x2| low.simd_lt(height) & height.simd_lt(high);
        let mut running = 0;
        for quad in (0..QUADS).rev() {
            let goes_on = [2 * quad, 2 * quad + 1].map(|pair| {
                let [first, second] = terms.each_ref().map(|row| {
                    intercept
                        + slope
                            * f64x2::from_array([0, 1].map(|lane| row.0[2 * pair + lane].into()))
                });
                halfway[pair] = heights[pair] + first;
                let stays = is_inside(halfway[pair]);
                heights[pair] = halfway[pair] + (second & stays);
                steps[pair] += one + (one & stays);
                (is_inside(heights[pair]) & steps[pair].simd_lt(horizon)).to_bitmask()
            });
            running = running << 4 | u64::from(goes_on[1] << 2 | goes_on[0]);
        }
        running
    }
}

/// The lanes whose bit is set.
pub fn each(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Replaces each u by u − 1 − ln u, to full relative accuracy even next to u = 1.
#[inline(never)]
pub fn log_excess_row(values: &mut Row<f64>) {
    logarithms::<true, { LANES / 2 }>(cast_mut(&mut values.0));
}

/// Replaces each positive u by ln u.
#[inline(never)]
pub fn ln_row(values: &mut Row<f64>) {
    logarithms::<false, { LANES / 2 }>(cast_mut(&mut values.0));
}

/// u − 1 − ln u, for a positive u.
pub fn log_excess(u: f64) -> f64 {
    let mut pairs = [f64x2::splat(u)];
    logarithms::<true, 1>(&mut pairs);
    pairs[0].to_array()[0]
}

/// With u = m·2ᵉ, f = m − 1 and s = f/(m + 1), ln m is 2·atanh(s), and f − 2s = s·f does not cancel.
#[inline(always)]
fn logarithms<const EXCESS: bool, const PAIRS: usize>(values: &mut [f64x2; PAIRS]) {
    // A double of this size counts whole numbers in its last bits.
    const COUNTER: f64 = (1u64 << 52) as f64;
    let [one, ln_2, counter, zero_exponent] =
        pinned([1.0, f64::consts::LN_2, COUNTER, COUNTER + 1023.0].map(f64x2::splat));
    // Added to a double's bits, this makes the exponent change at √2 instead of at 2.
    let carry = pinned(u64x2::splat(1f64.to_bits() - f64::consts::FRAC_1_SQRT_2.to_bits()));
    let reduced: [f64x2; PAIRS] = std::array::from_fn(|pair| {
        let u = &mut values[pair];
        let bits: u64x2 = cast(*u);
        let biased: u64x2 = (bits + carry) >> 52;
        let mantissa: f64x2 = cast(bits - (biased << 52) + cast::<f64x2, u64x2>(one));
        let exponent = (cast::<u64x2, f64x2>(biased) | counter) - zero_exponent;
        let s = (mantissa - one) / (mantissa + one);
        *u = if EXCESS {
            (*u - mantissa - exponent * ln_2) + s * (mantissa - one)
        } else {
            exponent * ln_2 + (s + s)
        };
        s
    });
    // The series of 2·atanh(s) after its first term.
    let k = pinned(
        [3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 17.0]
            .map(|odd| f64x2::splat(if EXCESS { -2.0 } else { 2.0 } / odd)),
    );
    for (value, &s) in values.iter_mut().zip(&reduced) {
        let s2 = s * s;
        let s4 = s2 * s2;
        let low = (k[0] + k[1] * s2) + s4 * (k[2] + k[3] * s2);
        let high = (k[4] + k[5] * s2) + s4 * (k[6] + k[7] * s2);
        *value += s * s2 * (low + s4 * s4 * high);
    }
}
