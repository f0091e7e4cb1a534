//! The search for the Cauchy likelihood's highest peak, against brute force.

use likelihood_lab::models::cauchy::peak::highest_peak;
use likelihood_lab::random::{Batch, Draw, Streams};

fn plain_nll(data: &[f64], theta: f64) -> f64 {
    data.iter().map(|x| (x - theta).powi(2).ln_1p()).sum()
}

/// Every peak lies within one scale of an observation.
fn least_nll_on_a_grid(data: &[f64]) -> f64 {
    let grid = data.iter().flat_map(|x| (-20..=20).map(move |step| x + f64::from(step) / 20.0));
    grid.map(|theta| plain_nll(data, theta)).fold(f64::INFINITY, f64::min)
}

fn assert_highest(data: &[f64]) {
    let peak = highest_peak(data).unwrap_or_else(|| panic!("no peak for {data:?}"));
    let slope: f64 = data.iter().map(|x| (x - peak.at) / (1.0 + (x - peak.at).powi(2))).sum();
    assert!((peak.nll - plain_nll(data, peak.at)).abs() < 1e-9 * (1.0 + peak.nll), "{data:?}");
    assert!(
        peak.nll <= least_nll_on_a_grid(data) + 1e-8 && slope.abs() < 1e-4,
        "{peak:?} for {data:?}"
    );
}

#[test]
fn no_point_of_a_fine_grid_is_higher() {
    for (n, trials) in [(1, 10), (2, 3000), (3, 3000), (4, 3000), (6, 2000), (12, 1000), (40, 150)]
    {
        for trial in 0..trials {
            let sample: Vec<_> =
                Streams::new(Batch::single(n, trial)).replay(Draw::Cauchy, n, |z| z);
            assert_highest(&sample);
            // Data far more spread than the model assumes have a peak at nearly every observation.
            assert_highest(&sample.iter().map(|x| 6.0 * x).collect::<Vec<_>>());
        }
    }
}

#[test]
fn ties_flat_tops_and_rival_clusters_are_handled() {
    let rivals: Vec<_> = (0..41).map(|index| if index < 20 { 0.0 } else { 3.0 }).collect();
    for data in [&[-1.0, 1.0][..], &[-5.0, 5.0], &[2.0; 7], &[-1e9, 0.0, 1e9], &rivals] {
        assert_highest(data);
    }
}
