//! The data scene's settings, and the models that they stand for.

use std::rc::Rc;

use super::examples;
use crate::latest::Latest;
use crate::models::{Model, ModelEntry, Repair};
use crate::observations::{Decimal, MOST_VALUES, Sample, Support, spaced_tosses};
use crate::params::{Initial, Kind, Param, Place, Track, Values, shared};

/// Starts a stand-in for data that are too large to be read on the page's thread.
pub const HELD_ELSEWHERE: char = '\0';

/// The settings that say how a text is read, and so belong to that text alone.
pub const READING_NAMES: [&str; 2] = ["column", "decimal"];

pub fn params(model: &ModelEntry) -> Vec<Param> {
    let views = [("test", "The test"), ("evidence", "One by one")];
    let marks = [("auto", "Automatic"), ("point", "Point: 1.5"), ("comma", "Comma: 1,5")];
    let is_test = |values: &Values| !shows_evidence(values);
    let mut params = vec![
        Param::choice("view", "Look at", &views[..1 + model.family.iter().len()])
            .keeps_trials()
            .help(
                "The test against any other value, or the evidence for a simple H₁ as it comes in.",
            ),
        Param::text("data", "Your data", "a built-in data set")
            .help("Up to 10⁶ observations, as typed or as a spreadsheet saves them."),
        Param::text("column", "Column", "the only one with data")
            .help("The heading or number of the column to test, or `all` for every cell."),
        Param::choice("decimal", "Decimal mark", &marks)
            .help("Needed only where the text could be read both ways."),
        for_any_units(model.tested.null_param()),
    ];
    if model.family.is_some() {
        let evidence = [
            for_any_units(model.tested.alternative_param()),
            shared::cursor(MOST_VALUES as f64).place(Place::More),
            shared::prior().place(Place::More),
        ];
        params.extend(evidence.map(|param| param.applies(shows_evidence).keeps_trials()));
    }
    params.extend((model.params)().into_iter().map(for_any_units));
    params.extend([shared::alpha().keeps_trials().applies(is_test), examples::param(model)]);
    if !model.repairs.iter().any(|repair| matches!(repair, Repair::Exact)) {
        let trials = shared::trials("Simulations", 1e4, 0.0).track(Track::None).place(Place::More);
        params.extend(
            [trials.help("Samples drawn under H₀ for the p-value."), shared::seed()]
                .map(|param| param.applies(is_test)),
        );
    }
    params
}

/// Real data come in all units, so locations and scales range further than in a simulation.
fn for_any_units(param: Param) -> Param {
    let kind = match param.kind {
        Kind::Real { min: ..=-1e6, .. } => Kind::Real { min: -1e15, max: 1e15 },
        Kind::Real { max: 1e4.., .. } => Kind::Real { min: 1e-12, max: 1e9 },
        kind => kind,
    };
    Param { kind, place: Place::Main, ..param }
}

pub fn shows_evidence(values: &Values) -> bool {
    values.choice("view") == "evidence"
}

pub fn hypotheses(entry: &ModelEntry, values: &Values) -> [f64; 2] {
    [1, 2].map(|index| values.number(entry.tested.names[index]))
}

/// Reads `text` as the settings say.
pub fn read(text: Rc<str>, entry: &ModelEntry, values: &Values) -> Rc<Sample> {
    type Reading = (Rc<str>, Rc<str>, Option<Decimal>, bool);
    thread_local! {
        static LATEST: Latest<Reading, Sample> = Latest::default();
    }
    let decimal = match values.choice("decimal") {
        "point" => Some(Decimal::Point),
        "comma" => Some(Decimal::Comma),
        _ => None,
    };
    let (column, is_coin) =
        (values.text("column").unwrap_or_default(), entry.support == Support::Toss);
    let read = || {
        let spaced = is_coin.then(|| spaced_tosses(&text)).flatten();
        Sample::read(spaced.as_deref().unwrap_or(&text), column.trim(), decimal)
    };
    LATEST.with(|latest| latest.get((text.clone(), column.clone(), decimal, is_coin), read))
}

/// The model that the other scenes simulate, for `n` observations and with H₀ true.
pub fn null_model(entry: &ModelEntry, values: &Values, n: f64) -> Box<dyn Model> {
    let mut values = values.with("n", n).with(entry.tested.names[0], entry.tested.null(values));
    for param in (entry.test_params)() {
        if let Initial::Is(default) = param.default {
            values.set(param.name, default);
        }
    }
    (entry.model)(&values)
}
