//! The fast samplers against the distribution functions of statrs.

use likelihood_lab::math::counts::Count;
use likelihood_lab::math::lanes::LANES;
use likelihood_lab::random::{Batch, ChiSquaredSampler, CountSampler, Draw, Streams};
use statrs::distribution::{
    Binomial, Cauchy, ChiSquared, ContinuousCDF, Discrete, Laplace, Normal, Poisson, StudentsT,
};

use crate::support::{Z_LIMIT, assert_close, assert_fits, assert_rate};

/// The first `count` normals of each of `trials` trials, as one list for each position.
fn normals(seed: u32, trials: u32, count: usize) -> Vec<Vec<f64>> {
    let mut positions = vec![vec![]; count];
    for batch in Batch::covering(seed, 0..trials) {
        let mut streams = Streams::new(batch);
        for pair in positions.chunks_mut(2) {
            for (position, row) in pair.iter_mut().zip(streams.pair(Draw::Normal)) {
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
                .pair(Draw::Normal)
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

#[test]
fn the_other_draws_follow_their_laws_and_pair_independently() {
    let laws: [(Draw, &dyn Fn(f64) -> f64); 6] = [
        (Draw::Laplace, &|x| Laplace::new(0.0, 0.5f64.sqrt()).unwrap().cdf(x)),
        (Draw::Student5, &|x| StudentsT::new(0.0, 0.6f64.sqrt(), 5.0).unwrap().cdf(x)),
        (Draw::Uniform, &|x| 0.5 + x / 12f64.sqrt()),
        (Draw::ChiSquared2, &|x| 1.0 - (-x / 2.0).exp()),
        (Draw::LogExponential, &|x| 1.0 - (-x.exp()).exp()),
        (Draw::Cauchy, &|x| Cauchy::new(0.0, 1.0).unwrap().cdf(x)),
    ];
    for (draw, cdf) in laws {
        let mut pairs = vec![];
        for batch in Batch::covering(6, 0..1 << 20) {
            let [first, second] = *Streams::new(batch).pair(draw);
            pairs.extend(
                (0..LANES).map(|lane| [first.0[lane], second.0[lane]].map(|x| cdf(x.into()))),
            );
        }
        assert_uniform(pairs.iter().flatten().map(|&u| cell(u, 2000)), 2000, &format!("{draw:?}"));
        assert_uniform(
            pairs.iter().map(|pair| 24 * cell(pair[0], 24) + cell(pair[1], 24)),
            24 * 24,
            &format!("{draw:?} pairs"),
        );
    }
}

#[test]
fn counts_follow_their_laws_from_a_table_and_from_the_expansion() {
    let poisson = [0.001, 3.0, 900.0, 5e4].map(|mean| Count::Poisson { mean });
    let binomial = [(1.0, 0.3), (10.0, 0.5), (1e4, 0.9999), (5e3, 0.2), (4e5, 0.8)]
        .map(|(n, p)| Count::Binomial { n, p });
    for count in poisson.into_iter().chain(binomial) {
        let mass = |k: u64| match count {
            Count::Poisson { mean } => Poisson::new(mean).unwrap().pmf(k),
            Count::Binomial { n, p } => Binomial::new(p, n as u64).unwrap().pmf(k),
        };
        let (sampler, (first, last), trials) = (CountSampler::new(count), count.bulk(), 1 << 22);
        let mut seen = vec![0.0; (last - first) as usize + 1];
        for batch in Batch::covering(7, 0..trials) {
            sampler
                .sample(&mut Streams::new(batch))
                .0
                .iter()
                .for_each(|k| seen[(k - first) as usize] += 1.0);
        }
        let masses: Vec<_> = (first as u64..=last as u64).map(mass).collect();
        assert_fits(
            seen.into_iter().zip(masses.iter().map(|mass| mass * f64::from(trials))),
            &format!("{count:?}"),
        );
        for index in (0..masses.len()).step_by(1 + masses.len() / 30) {
            let upper: f64 = masses[index..].iter().sum();
            if upper > 1e-5 {
                assert_close(count.tails(first + index as f64).above, upper, 1e-6);
            }
        }
    }
}

#[test]
fn the_expansion_is_within_a_billionth_of_the_exact_law_where_it_takes_over() {
    for count in [
        Count::Poisson { mean: 4e4 },
        Count::Binomial { n: 1.6e5, p: 0.5 },
        Count::Binomial { n: 2.5e5, p: 0.8 },
    ] {
        let quantile = count.quantile_expansion();
        for k in (-20..=20).map(|step| count.mean() + 50.0 * f64::from(step)) {
            let z = likelihood_lab::math::solve::root(-8.0, 8.0, |z| quantile(z) - k).unwrap();
            let error = likelihood_lab::math::special::normal_cdf(z) - count.tails(k).below;
            assert!(error.abs() < 1e-9, "{count:?} at {k}: {error}");
        }
    }
}
