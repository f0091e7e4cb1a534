//! The fast samplers against the distribution functions of statrs.

use likelihood_lab::math::lanes::LANES;
use likelihood_lab::random::{Batch, ChiSquaredSampler, Streams};
use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use crate::support::{Z_LIMIT, assert_fits, assert_rate};

/// The first `count` normals of each of `trials` trials, as one list for each position.
fn normals(seed: u32, trials: u32, count: usize) -> Vec<Vec<f64>> {
    let mut positions = vec![vec![]; count];
    for batch in Batch::covering(seed, 0..trials) {
        let mut streams = Streams::new(batch);
        for pair in positions.chunks_mut(2) {
            for (position, row) in pair.iter_mut().zip(streams.normals()) {
                position.extend(row.0.map(f64::from));
            }
        }
    }
    positions
}

fn cell(uniform: f64, cells: usize) -> usize {
    ((uniform * cells as f64) as usize).min(cells - 1)
}

fn assert_uniform(cells: impl Iterator<Item = usize>, size: usize, what: &str) {
    let mut counts = vec![0.0; size];
    cells.for_each(|cell| counts[cell] += 1.0);
    let each = counts.iter().sum::<f64>() / size as f64;
    assert_fits(counts.into_iter().map(|count| (count, each)), what);
}

fn assert_independent(first: &[f64], second: &[f64], what: &str) {
    let pairs = || first.iter().zip(second);
    let class = |z: f64| cell(Normal::standard().cdf(z), 24);
    assert_uniform(pairs().map(|(&a, &b)| 24 * class(a) + class(b)), 24 * 24, what);
    let root = (pairs().count() as f64).sqrt();
    let plain = pairs().map(|(a, b)| a * b).sum::<f64>() / root;
    let squared = pairs().map(|(a, b)| (a * a - 1.0) * (b * b - 1.0) / 2.0).sum::<f64>() / root;
    assert!(plain.abs() < Z_LIMIT && squared.abs() < Z_LIMIT, "{what}: z = {plain}, {squared}");
}

#[test]
fn every_position_in_a_trial_is_standard_normal() {
    for (position, draws) in normals(1, 1 << 20, 4).iter().enumerate() {
        assert_uniform(
            draws.iter().map(|&z| cell(Normal::standard().cdf(z), 1000)),
            1000,
            &format!("draw {position}"),
        );
    }
}

#[test]
fn far_tails_and_the_very_centre_have_their_mass() {
    const PAIRS: u32 = 4_000_000;
    let (mut streams, mut rare) = (Streams::new(Batch::single(2, 0)), vec![]);
    for _ in 0..PAIRS {
        rare.extend(
            streams
                .normals()
                .iter()
                .flat_map(|row| row.0)
                .filter(|z| !(1e-5..3.5).contains(&z.abs())),
        );
    }
    let (draws, normal) = (f64::from(PAIRS) * 2.0 * LANES as f64, Normal::standard());
    let count =
        |test: &dyn Fn(f64) -> bool| rare.iter().filter(|&&z| test(z.into())).count() as f64;
    for edge in [3.5, 4.0, 4.5, 5.0, 5.4] {
        assert_rate(count(&|z| z > edge), draws, normal.sf(edge), &format!("above {edge}"));
        assert_rate(count(&|z| z < -edge), draws, normal.sf(edge), &format!("below −{edge}"));
    }
    for edge in [1e-5, 1e-6, 1e-7] {
        assert_rate(
            count(&|z| z.abs() < edge),
            draws,
            0.797_884_56 * edge,
            &format!("within {edge}"),
        );
    }
}

#[test]
fn draws_are_independent_within_a_trial_and_between_lanes_and_batches() {
    let draws = normals(3, 1 << 19, 6);
    for (first, second) in [(0, 1), (0, 2), (1, 2), (1, 3), (0, 5)] {
        assert_independent(&draws[first], &draws[second], &format!("draws {first} and {second}"));
    }
    for lag in [1, 2, 4, LANES, 1 << 16] {
        assert_independent(&draws[0], &draws[0][lag..], &format!("trials {lag} apart"));
        assert_independent(&draws[2], &draws[0][lag..], &format!("shifted trials {lag} apart"));
    }
}

#[test]
fn neighbouring_seeds_are_independent() {
    let first = normals(0, 1 << 19, 1).remove(0);
    for seed in [1, 2, 1 << 31, u32::MAX] {
        let other = normals(seed, 1 << 19, 1).remove(0);
        assert_independent(&first, &other, &format!("seed {seed}"));
        assert_independent(&first[1..], &other, &format!("seed {seed}, a trial on"));
    }
}

#[test]
fn chi_squared_draws_follow_their_law() {
    for df in [1, 2, 4, 5, 6, 11, 100, 5000] {
        let (sampler, law) = (ChiSquaredSampler::new(df), ChiSquared::new(df.into()).unwrap());
        let levels = (1..200).map(|k| f64::from(k) / 200.0);
        let levels: Vec<_> = [0.0, 1e-5, 1e-4, 1e-3]
            .into_iter()
            .chain(levels)
            .chain([0.999, 0.9999, 0.99999, 1.0])
            .collect();
        let edges: Vec<_> =
            levels[1..levels.len() - 1].iter().map(|&level| law.inverse_cdf(level)).collect();
        let (trials, mut counts) = (1 << 23, vec![0.0; levels.len() - 1]);
        for batch in Batch::covering(df, 0..trials) {
            for draw in sampler.sample(&mut Streams::new(batch)).0 {
                counts[edges.partition_point(|&edge| edge < draw)] += 1.0;
            }
        }
        let reached: Vec<_> =
            [0.0].into_iter().chain(edges.iter().map(|&edge| law.cdf(edge))).chain([1.0]).collect();
        let expected = reached.windows(2).map(|pair| (pair[1] - pair[0]) * f64::from(trials));
        assert_fits(counts.into_iter().zip(expected), &format!("χ²({df})"));
    }
}
