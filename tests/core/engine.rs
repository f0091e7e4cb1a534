//! Repeatability: the same settings give the same numbers, however the trials are run.

use likelihood_lab::catalog::{pairings, params};
use likelihood_lab::engine::Run;
use likelihood_lab::tally::Tally;
use serde_json::{Value, json};

use crate::support::*;

fn links() -> impl Iterator<Item = String> {
    let simulated = pairings()
        .filter(|(scene, model)| {
            params(scene, model).iter().any(|param| param.name == "n") && scene.name != "threshold"
        })
        .map(|(scene, model)| format!("scene={}&model={}", scene.name, model.name));
    simulated.flat_map(|link| [7, 1200].map(|n| format!("{link}&n={n}")))
}

#[test]
fn the_tally_does_not_depend_on_how_trials_are_shared_out() {
    for link in links() {
        let mut run = start(&link);
        for cut in [0, 1, 29, 31, 64, 100, 700].windows(2) {
            run.tally.append(&Tally::unpack(&run.simulate(cut[0]..cut[1]).pack()));
        }
        assert_eq!(run.tally, run.simulate(0..700), "{link}");
    }
}

#[test]
fn a_tally_does_not_grow_with_the_trials() {
    for link in links() {
        let run = start(&link);
        assert_eq!(run.simulate(0..100).pack().len(), run.simulate(0..300).pack().len(), "{link}");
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
        assert_eq!(after.tally.trials, kept, "{edit}");
        let afresh = after.simulate(0..after.target());
        assert_eq!(after.finish().tally, afresh, "{edit}");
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
