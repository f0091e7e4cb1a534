//! Settings, and the results that SciPy says they must give.

use serde_json::Value;

use crate::support::*;

#[test]
fn every_case_gives_its_result() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference/cases.json")).unwrap();
    for case in cases {
        let entries = |key: &str| case[key].as_object().into_iter().flatten();
        let settings = entries("settings").map(|(name, value)| format!("{name}={value}&"));
        let link = String::from_iter(settings).replace('"', "");
        let result = result(&link);
        for (field, value) in entries("expect") {
            assert_eq!(number(&result[field]), number(value), "{link}");
        }
        for (field, rate) in entries("simulated") {
            let trials = number(&result["trials"]);
            assert_rate(trials * number(&result[field]), trials, number(rate), &link);
        }
    }
}
