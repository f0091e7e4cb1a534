//! The model that the general optimiser fits, in its three scenes.

use likelihood_lab::models::Model;
use likelihood_lab::random::{Batch, Streams};
use serde_json::Value;

use crate::support::*;

fn model(link: &str) -> Box<dyn Model> {
    let config = start(&format!("model=gamma&{link}")).config;
    (config.model.model)(&config.values)
}

/// Against a rate from 10⁶ samples in SciPy, allowing for the error of both.
#[track_caller]
fn assert_near_rate(ours: &Value, trials: f64, rate: f64) {
    let allowed = Z_LIMIT * (rate * (1.0 - rate) * (1.0 / trials + 1e-6)).sqrt();
    assert!((number(ours) - rate).abs() < allowed, "{ours} is not {rate}");
}

#[test]
fn data_get_the_reference_fit_tests_and_interval() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference/gamma.json")).unwrap();
    for case in cases {
        let (null, data) = (&case["shape0"], case["data"].as_str().unwrap());
        println!("{}", case["name"]);
        let ours = result(&format!("scene=data&model=gamma&trials=0&shape0={null}&data={data}"));
        for (ours, expected) in [
            (&ours["estimate"], &case["estimate"]),
            (&ours["statistic"], &case["statistic"]),
            (&ours["wald"]["statistic"], &case["wald"]),
            (&ours["score"]["statistic"], &case["score"]),
            (&ours["interval"][0], &case["interval"][0]),
            (&ours["interval"][1], &case["interval"][1]),
        ] {
            assert_close(number(ours), number(expected), number(&case["rel_tol"]));
        }
    }
}

#[test]
fn rejection_rates_are_those_of_an_independent_simulation() {
    for (link, rate) in [
        ("n=2", 0.258283),
        ("n=5&shape0=0.1&rate=1e4", 0.087755),
        ("n=10&shape0=50&rate=1e-3", 0.073867),
        ("n=20&shape=2", 0.691024),
    ] {
        let result = result(&format!("model=gamma&trials=5e4&{link}"));
        assert_near_rate(&result["rejectionRate"], 5e4, rate);
        // Two values that agree to five digits leave the peak under the rounding.
        assert!(number(&result["failed"]) <= if link == "n=2" { 5.0 } else { 0.0 }, "{result}");
    }
    let power = result("scene=power&model=gamma&n=20&shape=2&trials=1000");
    assert_near_rate(&power["power"], 1e3, 0.691024);
}

#[test]
fn the_p_value_is_simulated_from_the_null_fit() {
    let simulated = &result("scene=data&model=gamma&trials=5e4")["simulated"];
    assert_eq!(number(&simulated["n"]), 12.0);
    assert_near_rate(&simulated["pValue"], 5e4, 0.329704);

    let mut model = model("n=1e4&shape0=2");
    let fit = model.fit(&[100.0, 300.0, 800.0]).unwrap();
    assert_close(fit.null_nuisance[0], 2.0 / 400.0, 1e-7);
    model.set_nuisance(&fit.null_nuisance);
    let total: f64 = model.observe(&mut Streams::new(Batch::single(1, 0))).iter().sum();
    assert_close(total / 1e4, 400.0, Z_LIMIT / 2e4f64.sqrt());
}

#[test]
fn the_noncentrality_is_from_the_information_distance() {
    // The integral of √(ψ′(k) − 1/k), from mpmath.
    for (link, distance) in
        [("shape=1.3", 0.208_337_136_208), ("shape0=100&shape=0.05&rate=1e4", 6.076_947_565_434)]
    {
        let noncentrality = model(&format!("n=50&{link}")).noncentrality().unwrap();
        assert_close(noncentrality, 50.0 * distance * distance, 1e-5);
    }
}

#[test]
fn no_fit_fails_at_the_ends_of_the_settings() {
    for link in ["shape=0.05&shape0=100", "shape=100&shape0=0.05", "shape0=0.05", "shape0=100"] {
        for (n, rate) in [(3, 1e-3), (3, 1e4), (200, 1.0)] {
            let link = format!("model=gamma&trials=3000&n={n}&rate={rate}&{link}");
            assert_eq!(number(&result(&link)["failed"]), 0.0, "{link}");
        }
    }
}

#[test]
fn data_too_alike_to_fit_say_so() {
    for (data, reason) in [
        ("3", "at least two"),
        ("0.7 0.7 0.7", "all equal"),
        ("1 1.00000000001", "could not be found"),
    ] {
        let result = result(&format!("scene=data&model=gamma&trials=0&data={data}"));
        assert!(result["conclusion"].as_str().unwrap().contains(reason), "{result}");
    }
}
