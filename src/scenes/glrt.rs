//! What the scenes about the generalized likelihood ratio test share.

use crate::figure::{Readout, Role};
use crate::format;
use crate::models::{Model, ModelEntry, Rule};
use crate::settings::{Param, Values, key, shared};

/// The rows that follow a scene's own: the truth, the test and the model.
pub fn params(entry: &ModelEntry) -> Vec<Param> {
    let test = [
        entry.tested.truth_param(),
        shared::alpha(),
        Rule::param(entry),
        entry.tested.null_param(),
    ];
    test.into_iter().chain(entry.all_params()).collect()
}

pub fn subtitle(entry: &ModelEntry, values: &Values, model: &dyn Model) -> String {
    let null = entry.tested.equals(entry.tested.null(values));
    format!(
        "H₀: {null} against H₁: {} {}. {}",
        entry.tested.symbol,
        model.alternative(),
        model.assumption()
    )
}

pub fn caveat(model: &dyn Model, failed_fits: f64) -> String {
    let failures = (failed_fits > 0.0)
        .then(|| format!("{} failed, and so did not reject.", format::counted(failed_fits, "fit")));
    Vec::from_iter(model.broken_condition().map(String::from).into_iter().chain(failures)).join(" ")
}

pub fn simulated_rate(rejections: f64, trials: f64, null_is_true: bool) -> Readout {
    if trials == 0.0 {
        return Readout::missing("no trials yet");
    }
    let rate = if null_is_true { "false alarms" } else { "power" };
    Readout::rate(
        rejections,
        trials,
        format!("{rate} in {}", format::counted(trials, "trial")),
        Role::Reject,
    )
}

pub fn exact_name(values: &Values) -> String {
    format!("exact at N = {}", format::count(values.number(key::N)))
}
