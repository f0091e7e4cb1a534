//! The generator’s seeding and its step.

use wide::u32x4;

use super::{QUADS, Row, pinned};

/// A keyed permutation of `first`, `first` + 1, …, by the multipliers of Wellons's triple32 hash.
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
