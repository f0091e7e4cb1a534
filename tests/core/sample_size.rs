//! The sample size that the power scene recommends.

use serde_json::Value;

use crate::support::*;

fn needed(link: &str) -> f64 {
    number(&result(&format!("scene=power&trials=0&{link}"))["sampleSize"])
}

#[test]
fn by_default_it_is_that_of_r() {
    // From power.t.test, for one sample and with strict = TRUE.
    for (link, n) in [("mu=2", 5.0), ("mu=0.5", 34.0), ("mu=2&rule=chi-squared", 3.0)] {
        assert_eq!(needed(&format!("model=normal-mean-unknown-sigma&{link}")), n, "{link}");
    }
}

#[test]
fn the_automatic_rule_changes_only_the_curve_against_n() {
    for link in ["model=normal-mean-unknown-sigma&mu=2", "model=bernoulli&p=0.8"] {
        let [auto, limit, exact] = ["auto", "chi-squared", "exact"]
            .map(|rule| result(&format!("scene=power&n=6&trials=500&rule={rule}&{link}")));
        for field in ["threshold", "power", "simulated", "curve", "sizeByN"] {
            assert_eq!(auto[field], limit[field], "{link}: {field}");
        }
        for field in ["exact", "simulated"] {
            assert_eq!(auto["curveByN"][field], exact["curveByN"][field], "{link}: {field}");
        }
    }
}

#[test]
fn it_is_the_least_that_reaches_the_goal() {
    for link in [
        "sigma=1.3",
        "model=normal-mean&mu=0.5",
        "model=boundary&mu=0.3",
        "model=uniform&theta=0.95",
    ] {
        for rule in ["chi-squared", "exact"] {
            let link = format!("{link}&rule={rule}");
            let first = (1..1000).find(|n| exact_rate(&format!("n={n}&{link}")) >= 0.9).unwrap();
            assert_eq!(needed(&format!("goal=0.9&{link}")), f64::from(first), "{link}");
        }
    }
    for link in ["", "sigma=1.0000001", "model=boundary&mu=-1"] {
        assert_eq!(result(&format!("scene=power&trials=0&{link}"))["sampleSize"], Value::Null);
    }
}

/// Compares both sizes with the power at every N in a range around them.
fn assert_teeth(link: &str, goal: f64, range: fn([f64; 2]) -> [f64; 2]) {
    let run = start(&format!("scene=power&trials=0&goal={goal}&{link}"));
    let ours = ["sampleSize", "steadySampleSize"].map(|name| number(&report(&run)[name]));
    let (entry, values) = (run.config.model, &run.config.values);
    let reaches = |&n: &u32| {
        let values = values.with(likelihood_lab::settings::key::N, n.into());
        let threshold = likelihood_lab::models::Rule::new(entry, &values, &Default::default())
            .unwrap()
            .threshold;
        (entry.model)(&values).exact_law().unwrap().tails(threshold).above >= goal
    };
    let [low, high] = range(ours).map(|n| n as u32);
    let first = (low..high).find(reaches).unwrap();
    let steady = (low..high).rfind(|n| !reaches(n)).map_or(low, |short| short + 1);
    assert_eq!(ours, [first, steady].map(f64::from), "{link}");
}

#[test]
fn on_a_lattice_it_is_the_first_tooth_and_the_steady_size_follows_the_last() {
    assert_eq!(needed("model=bernoulli&p0=0.001&p=0.01&rule=chi-squared"), 299.0);
    for link in [
        "bernoulli&p0=0.001&p=0.01",
        "bernoulli&p=0.62",
        "bernoulli&p=0.45",
        "bernoulli&p=0.99",
        "bernoulli&p0=0.98&p=0.995",
        "bernoulli&p0=0.3&p=0.001",
        "bernoulli&p0=0.6&p=0.5",
        "poisson&rate=1.3",
        "poisson&rate0=0.02&rate=0.005",
        "poisson&rate0=40&rate=39",
    ] {
        for (alpha, goal) in [(0.05, 0.8), (1e-6, 0.99), (0.3, 0.5)] {
            for rule in ["chi-squared", "exact"] {
                let link = format!("model={link}&alpha={alpha}&rule={rule}");
                assert_teeth(&link, goal, |[_, steady]| [1.0, 1.5 * steady + 50.0]);
            }
        }
    }
}

#[test]
fn the_teeth_are_found_among_millions() {
    for link in ["bernoulli&p=0.501", "bernoulli&p0=0.2&p=0.1992", "poisson&rate=1.002"] {
        for rule in ["chi-squared", "exact"] {
            let link = format!("model={link}&rule={rule}");
            assert_teeth(&link, 0.8, |[first, steady]| [first - 4000.0, steady + 4000.0]);
        }
    }
}

#[test]
fn with_no_law_it_is_simulated() {
    // From NumPy, with 200,000 samples at each size.
    for (link, by_chi_squared, keeping_alpha) in [
        ("model=cauchy&location=2", 5.0, 6.0),
        ("noise=uniform&sigma=0.5", 9.0, 9.0),
        ("model=weibull&shape=0.5", 13.0, 14.0),
        ("noise=laplace&sigma=2", 13.0, 19.0),
    ] {
        assert_eq!(needed(&format!("{link}&rule=chi-squared")), by_chi_squared, "{link}");
        assert_eq!(needed(link), keeping_alpha, "{link}");
    }
}

#[test]
fn a_simulated_size_is_the_same_however_it_is_reached() {
    let link = "model=weibull&shape=0.7";
    let alone = needed(link);
    let start = || start(&format!("scene=power&trials=2500&seed=9&n=3&{link}"));
    let (in_a_worker, mut on_the_page) = (start().finish(), start());
    assert_eq!(report(&on_the_page)["sampleSize"], Value::Null);
    on_the_page.tally.append(&in_a_worker.tally.pack());
    assert_eq!(number(&report(&on_the_page)["sampleSize"]), alone);

    // The answer belongs to a run and those made from it.
    let revised = |edit| likelihood_lab::engine::Run::revise(Some(&on_the_page), &edits(edit)).0;
    assert_eq!(number(&report(&revised("n=4"))["sampleSize"]), alone);
    assert_eq!(report(&revised("goal=0.9"))["sampleSize"], Value::Null);
    assert_eq!(report(&start())["sampleSize"], Value::Null);
}

#[test]
fn the_simulated_curve_against_n_keeps_alpha() {
    // So near to H₀, the power is the size. By χ² it is over 20%.
    let curve = &result("scene=power&noise=laplace&sigma=1.002&trials=1e4")["curveByN"];
    let rates = curve["simulated"].as_array().unwrap().iter().filter_map(Value::as_f64);
    assert!(rates.clone().count() >= 4);
    rates.for_each(|rate| assert_rate(1e4 * rate, 1e4, 0.05, "Laplace noise"));
}
