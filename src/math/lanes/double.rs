//! Double precision: the logarithms that turn sums into statistics, and the sum of those.

use std::f64;

use bytemuck::{cast, cast_mut};
use wide::{f64x2, u64x2};

use super::{LANES, Row, pinned};

/// Replaces each u by u − 1 − ln u, to full relative accuracy even next to u = 1.
pub fn log_excess_row(values: &mut Row<f64>) {
    logarithms::<true, { LANES / 2 }>(cast_mut(&mut values.0));
}

/// Replaces each positive u by ln u.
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
    let exponent_bits = pinned(u64x2::splat(u64::MAX << 52));
    let reduced: [f64x2; PAIRS] = std::array::from_fn(|pair| {
        let u = &mut values[pair];
        let bits: u64x2 = cast(*u);
        let biased: u64x2 = (bits + carry) >> 52;
        let mantissa: f64x2 =
            cast(bits - ((bits + carry) & exponent_bits) + cast::<f64x2, u64x2>(one));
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

/// The sum of terms that are each rounded by adding `shifter` and taking it off again.
pub fn rounded_sum(terms: &[f64], shifter: f64) -> f64 {
    // Such a sum is exact in any order, so several can run side by side.
    let ((groups, rest), shifters) = (terms.as_chunks::<8>(), f64x2::splat(shifter));
    let mut sums = [f64x2::ZERO; 4];
    for &group in groups {
        for (sum, pair) in sums.iter_mut().zip(cast::<[f64; 8], [f64x2; 4]>(group)) {
            *sum += (pair + shifters) - shifters;
        }
    }
    let grouped = ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_add();
    rest.iter().fold(grouped, |sum, term| sum + ((term + shifter) - shifter))
}
