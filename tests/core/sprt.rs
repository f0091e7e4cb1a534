//! The sequential test, against its true figures and against Wald's identities.

use likelihood_lab::engine::Run;
use serde_json::Value;

use crate::support::*;
use crate::walks::{cases, lattice_sprt, normal_sprt};

const TRIALS: f64 = 1e5;

/// A stopping time's standard deviation is less than its mean here, or not much more.
fn assert_mean_steps(result: &Value, expected: f64) {
    assert_close(
        number(&result["meanSteps"]),
        expected,
        Z_LIMIT / number(&result["trials"]).sqrt(),
    );
}

#[test]
fn the_simulation_has_the_true_exit_chance_and_mean_time() {
    for case in cases() {
        let (quantity, expected) = (case["quantity"].as_str().unwrap(), number(&case["value"]));
        let link = match quantity {
            "sprt_normal_upper" | "sprt_normal_steps" => normal_sprt(&case["inputs"], TRIALS),
            "sprt_lattice_upper" | "sprt_lattice_steps" => lattice_sprt(&case["inputs"], TRIALS),
            _ => continue,
        };
        let result = result(&link);
        assert_eq!(result["unfinished"], 0.0);
        if quantity.ends_with("upper") {
            assert_rate(number(&result["upperRate"]) * TRIALS, TRIALS, expected, &link);
        } else {
            assert_mean_steps(&result, expected);
        }
        if quantity.contains("lattice") {
            assert!(number(&result["meanOvershoot"]) < 1e-6);
        }
    }
}

#[test]
fn with_small_steps_wald_is_nearly_right_for_any_truth() {
    for link in [
        "normal-variance&sigma1=1.04&sigma=1.017",
        "exponential&rate1=0.95&rate=0.97",
        "poisson&rate0=400&rate1=401&rate=400.7",
        "bernoulli&p0=0.3&p1=0.32&p=0.305",
        "cauchy&location1=0.08&location=0.03",
    ] {
        let result = result(&format!("scene=sprt&n=1e6&trials=1e4&a=0.1&b=5&model={link}"));
        assert!(
            (number(&result["upperRate"]) - number(&result["wald"]["upperRate"])).abs() < 0.025,
            "{link}"
        );
        assert_close(number(&result["meanSteps"]), number(&result["wald"]["meanSteps"]), 0.08);
    }
}

#[test]
fn wald_passes_smoothly_through_zero_drift() {
    let wald =
        |mu: f64| result(&format!("scene=sprt&trials=0&a=0.2&b=100&mu={mu}"))["wald"].clone();
    let (depth, height) = (5f64.ln(), 100f64.ln());
    for mu in [0.5, 0.5 + 1e-12, 0.5 - 1e-9] {
        assert_close(number(&wald(mu)["upperRate"]), depth / (depth + height), 1e-7);
        assert_close(number(&wald(mu)["meanSteps"]), depth * height, 1e-7);
    }
}

#[test]
fn one_barrier_takes_longer_than_the_bound_by_its_overshoot() {
    assert_mean_steps(&result("scene=sprt&view=one&mu1=0.5&n=1e5&trials=1e6"), 26.1);
    for link in family_links().concat() {
        let result =
            result(&format!("scene=sprt&view=one&n=1e6&trials=2e4&epsilon=1e-9&prior=0.3&{link}"));
        let drift = number(&report(&start(&format!("scene=evidence&{link}")))["drift"]);
        assert_eq!(result["upperRate"], f64::from(drift > 0.0), "{link}");
        assert_mean_steps(
            &result,
            number(&result["wald"]["meanSteps"]) + number(&result["meanOvershoot"]) / drift.abs(),
        );
    }
}

#[test]
fn every_walk_is_counted_once() {
    for link in [
        "",
        "mu1=0.3",
        "n=3",
        "mu=0.5&n=5000&a=1e-12&b=1e12",
        "model=poisson&view=one",
        "prior=0.99&epsilon=0.05",
    ] {
        let result = result(&format!("scene=sprt&trials=3000&{link}"));
        let binned = |side: &str| numbers(&result["histogram"][side]).iter().sum::<f64>();
        let stopped = binned("upper") + binned("lower") + number(&result["histogram"]["overflow"]);
        assert_eq!(stopped + number(&result["unfinished"]), 3000.0, "{link}");
        assert_close(
            3000.0 * (number(&result["upperRate"]) + number(&result["lowerRate"])),
            stopped,
            1e-12,
        );
    }
}

#[test]
fn walks_that_cannot_end_or_begin_are_said_to() {
    let says = |link: &str, words: &str| {
        let run = start(&format!("scene=sprt&trials=500&{link}")).finish();
        assert!(run.figure().words.caveat.contains(words), "{link}");
        ["unfinished", "meanSteps"].map(|name| number(&report(&run)[name]))
    };
    assert_eq!(says("mu1=0&n=1e7", "are the same"), [500.0, 1e7]);
    assert_eq!(says("mu1=0.01", "500 of 500 walks had not stopped"), [500.0, 100.0]);
    assert_eq!(says("view=one&prior=0.95", "before any data"), [0.0, 0.0]);
    assert!(says("view=one&mu=0.5", "infinite")[0] > 50.0);
}

#[test]
fn the_fixed_size_test_has_the_true_errors() {
    // By symmetry both errors are 0.027249, or 1.9039·10⁻¹³, and n is (2z/δ)² rounded up.
    for (link, error, n) in
        [("mu=0.3", 0.027_249, 15.0), ("mu1=3&a=1e-12&b=1e12", 1.9039e-13, 24.0)]
    {
        let fixed = &result(&format!("scene=sprt&{link}"))["fixedSize"];
        assert_eq!(fixed["n"], n);
        for name in ["falseAlarms", "misses"] {
            assert_close(number(&fixed[name]), error, 0.15);
        }
    }
    // Six heads in 209 tosses suffice, though some larger sizes do not.
    let rare = result("scene=sprt&model=bernoulli&p0=0.01&p1=0.05&n=5000");
    assert_close(number(&rare["fixedSize"]["n"]), 209.0, 0.01);
    for [under_null, under_alternative, _] in family_links() {
        let [null, alternative] = [under_null, under_alternative]
            .map(|link| result(&format!("scene=sprt&n=1e4&trials=1e5&{link}")));
        assert_close(number(&null["fixedSize"]["falseAlarms"]), number(&null["upperRate"]), 0.15);
        assert_close(number(&null["fixedSize"]["misses"]), number(&alternative["lowerRate"]), 0.15);
        assert!(
            number(&null["fixedSize"]["n"])
                > number(&null["meanSteps"]).max(number(&alternative["meanSteps"]))
        );
    }
}

#[test]
fn giving_a_setting_chooses_its_way_to_set_the_barriers() {
    let barriers = |link: &str| {
        let result = result(&format!("scene=sprt&trials=0&{link}"));
        ["logLower", "logUpper"].map(|name| number(&result[name]).exp())
    };
    for (link, expected) in [
        ("a=0.1", [0.1, 20.0]),
        ("alpha=0.01&beta=0.2", [0.2 / 0.99, 80.0]),
        ("epsilon=0.1&prior=0.75", [1.0 / 3.0, 27.0]),
        ("barriers=ratios&beta=0.2", [0.05, 20.0]),
    ] {
        barriers(link)
            .into_iter()
            .zip(expected)
            .for_each(|(ours, theirs)| assert_close(ours, theirs, 1e-12));
    }
    let problems = Run::new(&edits("scene=sprt&a=0.1&beta=0.2")).err().unwrap();
    assert!(problems[0].message.starts_with("a and beta are two ways to set barriers"));
}

#[test]
#[ignore = "takes minutes: npm run test:long"]
fn walks_show_no_bias_at_a_hundred_million_trials() {
    let sprt = result("scene=sprt&n=1000&trials=1e8");
    let peeking = result("scene=peeking&n=10&sides=2&trials=1e8");
    assert_mean_steps(&sprt, 7.036_765_901_535_876);
    for (rate, expected) in
        [(&sprt["upperRate"], 0.027_249_082_383_28), (&peeking["pValueRate"], 0.193_356_593_349_8)]
    {
        println!("{rate} against {expected}");
        assert_rate(1e8 * number(rate), 1e8, expected, "walks");
    }
    for [.., link] in family_links() {
        let result = result(&format!("scene=evidence&n=10&trials=1e8&{link}"));
        let error = (10.0 * number(&result["stepVariance"]) / 1e8).sqrt();
        let z = (number(&result["meanLogRatio"]) - 10.0 * number(&result["drift"])) / error;
        println!("{link}: z = {z:.2}");
        assert!(z.abs() < Z_LIMIT);
    }
}
