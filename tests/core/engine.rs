//! Repeatability: the same settings give the same numbers, however the trials are run.

use likelihood_lab::catalog::{pairings, params};
use likelihood_lab::engine::Run;
use likelihood_lab::pause;
use serde_json::{Value, json};

use crate::support::*;

/// Every scene and model that simulates, at two sizes.
fn links() -> Vec<String> {
    let mut links = vec![];
    for (scene, model) in pairings() {
        let has = |name| params(scene, model).iter().any(|param| param.name == name);
        let link = |size| match scene.name {
            "data" => {
                let values =
                    Vec::from_iter((1..=size).map(|index| (1 + index * index % 11).to_string()));
                format!("scene=data&model={}&data={}", model.name, values.join(" "))
            }
            name => format!("scene={name}&model={}&n={size}", model.name),
        };
        links.extend([7, 1200].map(link).into_iter().filter(|_| has("trials")));
    }
    assert!(links.iter().any(|link| link.starts_with("scene=data")));
    links
}

/// How often the work on the first `trials` pauses.
fn pauses(link: &str, trials: u32) -> usize {
    let mut simulation = start(link).simulation(0..trials);
    (0..).take_while(|_| pause::advance(simulation.as_mut()).is_none()).count()
}

#[test]
fn one_long_batch_pauses_many_times() {
    for link in [
        "scene=evidence&n=3e5&sampler=observations",
        "scene=peeking&n=3e5",
        "scene=peeking&n=3e5&every=1e5&sampler=observations",
        "scene=sprt&n=3e5&mu1=1e-4",
        "model=cauchy&n=3e4",
        "model=gamma&n=3e4",
    ] {
        assert!(pauses(link, 64) >= 50, "{link}");
    }
    assert!(pauses("scene=power&model=weibull&shape=0.7&trials=1", 1) >= 50);
    assert!(pauses("scene=power&model=weibull&shape=0.7&trials=0", 0) >= 50);
    assert_eq!(pauses("n=5", 64), 0);
}

#[test]
fn the_tally_does_not_depend_on_how_trials_are_shared_out() {
    for link in links() {
        let mut run = start(&link);
        for cut in [0, 1, 29, 31, 64, 100, 700].windows(2) {
            let packed = run.simulate(cut[0]..cut[1]);
            run.tally.append(&packed);
        }
        assert!(run.tally.pack() == run.simulate(0..700), "{link}");
    }
}

#[test]
fn a_tally_does_not_grow_with_the_trials() {
    for link in links() {
        let run = start(&link);
        assert_eq!(run.simulate(0..200).len(), run.simulate(0..400).len(), "{link}");
    }
}

#[test]
fn trials_are_kept_only_while_they_still_count() {
    let before = start("n=5&trials=500").finish();
    for (edit, kept) in [
        ("trials=900", 500),
        ("view=qq", 500),
        ("trial=3", 500),
        ("trials=499", 0),
        ("alpha=0.1", 0),
        ("seed=2", 0),
        ("scene=evidence", 0),
    ] {
        let after = Run::revise(Some(&before), &edits(edit)).0;
        assert_eq!(after.tally.trials(), kept, "{edit}");
        let afresh = after.simulate(0..after.target());
        assert_eq!(after.finish().tally.pack(), afresh, "{edit}");
    }
}

#[test]
fn with_no_trials_rates_are_null() {
    let wilks = result("trials=0");
    assert_eq!((&wilks["rejectionRate"], &wilks["mean"]), (&Value::Null, &Value::Null));
    let evidence = result("scene=evidence&trials=0");
    assert_eq!((&evidence["meanLogRatio"], &evidence["path"]["n"]), (&Value::Null, &json!([])));
}

/// Stored links promise these numbers. The browser tests check the same file.
#[test]
fn seeded_numbers_do_not_change() {
    let pinned: Vec<Value> =
        serde_json::from_str(include_str!("../reference/seeded.json")).unwrap();
    for case in pinned {
        let link = case["link"].as_str().unwrap();
        assert_close(
            number(&result(link)[case["field"].as_str().unwrap()]),
            number(&case["value"]),
            1e-12,
        );
    }
}
