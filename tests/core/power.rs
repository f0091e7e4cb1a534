//! The threshold and power scenes, and the repairs to the threshold.

use likelihood_lab::models::MODELS;
use serde_json::Value;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use likelihood_lab::figure::Pull;
use likelihood_lab::settings::key;

use crate::support::*;

#[test]
fn walds_threshold_is_the_same_on_three_scales() {
    let wald = result("scene=threshold&sigma=2&mu0=10&mu1=4");
    for (field, value) in [
        ("threshold", 2.0 * 1.959963984540054),
        ("statisticThreshold", 3.841458820694126),
        ("ratioThreshold", 6.825935561925907),
        ("power", 0.8508387683270561),
    ] {
        assert_close(number(&wald[field]), value, 1e-9);
    }
}

#[test]
fn the_sum_of_squares_is_tested_against_chi_squared() {
    let (test, law) = (
        result("scene=threshold&model=normal-variance&n=10&sigma0=2&sigma1=3"),
        ChiSquared::new(10.0).unwrap(),
    );
    let cutoff = number(&test["threshold"]);
    assert_close(law.sf(cutoff), 0.05, 1e-10);
    assert_close(number(&test["power"]), law.sf(cutoff * 4.0 / 9.0), 1e-10);
    assert_close(
        number(&test["statisticThreshold"]),
        cutoff - 10.0 - 10.0 * (cutoff / 10.0).ln(),
        1e-10,
    );
}

#[test]
fn a_drag_to_the_threshold_gives_back_its_alpha() {
    for (link, panel, field) in [
        ("rule=chi-squared", "histogram", "threshold"),
        ("n=2&rule=bartlett", "histogram", "threshold"),
        ("model=uniform&rule=exact", "histogram", "threshold"),
        ("scene=threshold", "densities", "threshold"),
        ("scene=threshold&model=normal-variance", "densities", "threshold"),
    ] {
        let run = start(&format!("{link}&alpha=0.013"));
        let to = (number(&report(&run)[field]), 0.0);
        let pull = Pull { panel, setting: key::ALPHA, to, rounded: to };
        assert_eq!(run.dragged(pull), edits("alpha=0.013"), "{link}");
    }
}

#[test]
fn the_exact_threshold_keeps_its_promise_and_wastes_nothing() {
    for model in MODELS.iter().filter(|model| !model.repairs.is_empty()) {
        for (n, alpha) in [(2, 0.05), (6, 1.0 / 32.0), (10, 0.3), (100, 0.05), (100_000, 1e-9)] {
            let link = format!("model={}&n={n}&alpha={alpha}&rule=exact", model.name);
            let (run, size) = (start(&link), exact_rate(&link));
            let law = (model.model)(&run.config.values).exact_law().unwrap();
            let threshold = number(&report(&run)["threshold"]);
            match law.values(0.0, threshold, 100_000) {
                Some(kept) => assert!(
                    size <= alpha * (1.0 + 1e-12) && law.tails(kept[kept.len() - 1]).above > alpha,
                    "{link}: {size}"
                ),
                None => assert_close(size, alpha, 1e-7),
            }
        }
    }
    assert_close(exact_rate("model=bernoulli&n=6&alpha=1/32&rule=exact"), 1.0 / 32.0, 1e-12);
}

#[test]
fn bartletts_correction_removes_most_of_the_excess() {
    for model in ["normal-variance", "exponential", "normal-mean-unknown-sigma"] {
        let excess = |rule| exact_rate(&format!("model={model}&n=30&rule={rule}")) - 0.05;
        assert!(excess("bartlett").abs() < 0.1 * excess("chi-squared"), "{model}");
    }
}

#[test]
fn every_simulated_point_of_every_curve_matches_its_exact_value() {
    for model in MODELS {
        let result = result(&format!("scene=power&model={}&n=20&trials=4000", model.name));
        for name in ["curve", "curveByN", "sizeByN"] {
            let column =
                |field: &str| result[name][field].as_array().unwrap().iter().map(Value::as_f64);
            assert!(column("simulated").flatten().count() >= 6, "{} {name}", model.name);
            for (simulated, exact) in
                column("simulated").zip(column("exact")).filter_map(|pair| pair.0.zip(pair.1))
            {
                assert_rate(4000.0 * simulated, 4000.0, exact, &format!("{} {name}", model.name));
            }
        }
    }
}

#[test]
fn the_approximation_is_close_for_large_samples() {
    for link in [
        "model=cauchy&location=0.1",
        "model=weibull&shape=1.055",
        "model=poisson&rate=1.07",
        "model=bernoulli&p=0.535",
        "model=exponential&rate=1.07",
    ] {
        let scene = result(&format!("scene=power&n=1000&trials=0&{link}"));
        let wilks = result(&format!("n=1000&trials=1e4&{link}"));
        let gap = number(&scene["approximation"]) - number(&wilks["rejectionRate"]);
        assert!(gap.abs() < 0.03, "{link}: {gap}");
    }
}

#[test]
fn power_is_exact_where_it_can_be_and_otherwise_simulated() {
    assert_close(
        number(&result("scene=power&n=10&sigma=2&trials=0")["power"]),
        0.8649999739899628,
        1e-8,
    );
    let link = "model=cauchy&n=10&location=1&trials=300";
    assert_eq!(result(&format!("scene=power&{link}"))["power"], result(link)["rejectionRate"]);
}

#[test]
fn the_roc_knob_goes_to_the_nearest_point_of_the_curve() {
    for link in ["scene=threshold", "scene=threshold&model=normal-variance&n=3"] {
        let distance = |alpha: f64, (x, y): (f64, f64)| {
            (alpha - x).hypot(number(&result(&format!("{link}&alpha={alpha}"))["power"]) - y)
        };
        for to in [(0.05, 0.3), (0.05, 1.0), (0.3, 0.9), (0.0, 0.05)] {
            let pull = Pull { panel: "roc", setting: key::ALPHA, to, rounded: to };
            let alpha: f64 = start(link).dragged(pull)[0].1.as_ref().unwrap().parse().unwrap();
            let others = (0..200).map(|step| distance(0.5 * 0.9f64.powi(step), to));
            // A drag gives α two digits.
            assert!(distance(alpha, to) < others.fold(1.0, f64::min) + 0.005, "{link}: {to:?}");
        }
    }
}
