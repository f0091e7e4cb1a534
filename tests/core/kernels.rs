//! The SIMD kernels against scalar code in double precision.

use std::f64::consts::FRAC_PI_4;

use likelihood_lab::math::lanes::{self, LANES, Row};
use likelihood_lab::random::{Batch, Draw, Streams};
use likelihood_lab::tally::Bins;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use crate::support::assert_close;

/// Words of every size, with the extremes and their neighbours.
fn awkward_words() -> Vec<Row<u32>> {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut row = |index: u32| {
        Row(std::array::from_fn(|_| (random.next_u32() as i32 >> (index % 32)) as u32))
    };
    let edges = Row(std::array::from_fn(|lane| {
        ((lane as u32 / 8) << 29).wrapping_add(lane as u32 % 8).wrapping_sub(4)
    }));
    (0..3200).map(&mut row).chain([edges]).collect()
}

#[test]
fn each_lane_steps_like_the_named_generator() {
    let mut state = [Row::default(); 4];
    for (key, row) in state.iter_mut().enumerate() {
        lanes::scramble(1000, key as u64, row);
    }
    let seed = |lane: usize| bytemuck::cast(state.map(|row| row.0[lane].to_le_bytes()));
    let mut scalars: Vec<_> =
        (0..LANES).map(|lane| Xoshiro128PlusPlus::from_seed(seed(lane))).collect();
    let mut pair = Default::default();
    for _ in 0..50 {
        lanes::xoshiro_pair(&mut state, &mut pair);
        for row in pair {
            assert_eq!(
                row.0.to_vec(),
                scalars.iter_mut().map(|scalar| scalar.next_u32()).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn the_radius_is_accurate_at_both_ends_of_the_uniform() {
    for words in awkward_words() {
        let mut radii = Row::default();
        lanes::squared_radius(&words, &mut radii);
        for (word, radius) in words.0.into_iter().zip(radii.0) {
            assert_close(
                radius.into(),
                -2.0 * ((f64::from(word) + 0.5) / 2f64.powi(32)).ln(),
                5e-7,
            );
        }
    }
}

#[test]
fn the_angle_is_accurate_and_never_on_an_axis() {
    for words in awkward_words() {
        let mut pair = Default::default();
        lanes::box_muller(&Row([4.0; LANES]), &words, &mut pair);
        for (lane, word) in words.0.into_iter().enumerate() {
            let (sine, cosine) =
                (f64::from((word << 1 | 2) as i32) * FRAC_PI_4 / 2f64.powi(31)).sin_cos();
            let radius = if word % 2 == 0 { 2.0 } else { -2.0 };
            let expected = if word >> 31 == 0 { [sine, cosine] } else { [cosine, sine] };
            for (row, unit) in pair.iter().zip(expected) {
                assert_ne!(row.0[lane], 0.0);
                assert_close(row.0[lane].into(), radius * unit, 4e-7);
            }
        }
    }
}

#[test]
fn long_sums_of_squares_keep_double_precision_digits() {
    let batch = Batch::single(3, 0);
    let replayed: f64 = Streams::new(batch).replay(Draw::Normal, 100_001, |z| z * z).iter().sum();
    assert_close(Streams::new(batch).sum_of_squares(Draw::Normal, 100_001).0[0], replayed, 3e-8);
}

#[test]
fn bins_agree_with_a_plain_search() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(2);
    for origin in [0.0, 3.0, 1e9] {
        let edges: Vec<f64> = (0..500)
            .map(|_| origin + 40.0 * random.random::<f64>().powi(4))
            .chain([1.0, 2.0])
            .collect();
        let near_edges = edges.iter().flat_map(|edge| [edge.next_down(), *edge, edge.next_up()]);
        let values: Vec<_> = near_edges.chain([0.0, 1e-300, 1e300, f64::INFINITY]).collect();
        let bins = Bins::new(edges.clone(), origin);
        let mut sums = vec![0.0; bins.size()];
        for chunk in values.chunks(LANES) {
            bins.count(
                &Row(std::array::from_fn(|lane| chunk[lane % chunk.len()])),
                chunk.len(),
                &mut sums,
            );
        }
        let counts = bins.read(&sums);
        for edge in edges {
            assert_eq!(
                counts.below(edge),
                values.iter().filter(|&&value| value < edge).count() as f64
            );
        }
    }
}
