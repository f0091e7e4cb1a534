//! The divergence scene: what it draws agrees with what it reports.

use likelihood_lab::figure::Mark;
use likelihood_lab::math::half_plane::Normal;

use crate::support::*;

#[test]
fn the_shaded_area_is_the_divergence() {
    for [link, ..] in family_links().into_iter().filter(|link| !link[0].contains("cauchy")) {
        let run = start(&format!("scene=divergence&{}", link.rsplit_once('&').unwrap().0));
        for (id, field) in [("area01", "kl01"), ("area10", "kl10")] {
            let area = |mark: &Mark| match mark {
                Mark::Bars { bars, .. } => {
                    bars.iter().map(|bar| bar.height * (bar.high - bar.low)).sum()
                }
                Mark::Line { points, name: Some(_), .. } => points
                    .windows(2)
                    .map(|two| (two[1].0 - two[0].0) * (two[0].1 + two[1].1) / 2.0)
                    .sum(),
                _ => 0.0,
            };
            let panel = run.figure().panels.into_iter().find(|panel| panel.id == id).unwrap();
            // The picture leaves out the far tails.
            assert_close(panel.marks.iter().map(area).sum(), number(&report(&run)[field]), 0.03);
        }
    }
}

#[test]
fn for_close_laws_the_four_numbers_agree() {
    for link in [
        "normal-variance&sigma1=1.00001",
        "exponential&rate1=0.99999",
        "poisson&rate1=1.00001",
        "bernoulli&p0=1e-6&p1=1.00001e-6",
        "cauchy&location1=1e-5",
        "normal-mean-unknown-sigma&mu1=1e-5&sigma1=1.00001",
    ] {
        let result = result(&format!("scene=divergence&model={link}"));
        for field in ["kl01", "kl10", "quadratic"] {
            assert_close(number(&result[field]), number(&result["distance"]).powi(2) / 2.0, 3e-5);
        }
    }
}

#[test]
fn a_contour_keeps_its_divergence() {
    let centre = Normal { mu: 3.0, sigma: 0.2 };
    for level in [0.1, 1.0] {
        centre.contour(level, 40).for_each(|law| assert_close(centre.divergence(law), level, 1e-9));
    }
}

#[test]
fn a_straight_path_is_as_long_as_its_small_steps_together() {
    for (mu, sigma) in [(4.0, 1.0), (3.0, 1.5), (0.0, 0.2)] {
        let at = |step: u32| {
            let along = f64::from(step) / 1e4;
            Normal { mu: along * mu, sigma: 1.0 + along * (sigma - 1.0) }
        };
        let steps: f64 = (0..10_000).map(|step| at(step).distance(at(step + 1))).sum();
        assert_close(at(0).straight_length(at(10_000)), steps, 1e-7);
    }
}
