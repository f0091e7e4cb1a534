//! The data scene's settings, and the models that they stand for.

use std::rc::Rc;

use super::examples;
use crate::data::{MOST_VALUES, Reading, Sample, Separator, Support};
use crate::latest::Latest;
use crate::models::{Model, ModelEntry, Repair};
use crate::params::{Initial, Kind, Param, Place, Track, Values, shared};

/// Starts a stand-in for data that are too large to be read on the page's thread.
pub const HELD_ELSEWHERE: char = '\0';

pub fn params(model: &ModelEntry) -> Vec<Param> {
    let views = [("test", "The test"), ("evidence", "One by one")];
    let is_test = |values: &Values| !shows_evidence(values);
    let mut params = vec![
        Param::choice("view", "Look at", &views[..1 + model.family.iter().len()])
            .keeps_trials()
            .help(
                "The test against any other value, or the evidence for a simple H₁ as it comes in.",
            ),
        Param::text("data", "Your data", "a built-in data set")
            .help("Up to 10⁶ observations, as typed or as a spreadsheet saves them."),
    ];
    params.extend(reading_params(model));
    params.push(for_any_units(model.tested.null_param()));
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

/// One for each of [`READING_NAMES`](crate::data::READING_NAMES). Only a coin has a `success`.
fn reading_params(model: &ModelEntry) -> Vec<Param> {
    const AUTO: (&str, &str) = ("auto", "Automatic");
    let separators = Separator::ALL.map(|separator| (separator.name(), separator.label()));
    let success = Param::text("success", "Counts as 1", "a word such as heads, yes or pass")
        .help("Of two labels, the one that counts as a success.");
    let mut params = vec![
        Param::text("column", "Column", "the only one with data")
            .help("The heading or else the number of the column to test, or `all` for every cell."),
        Param::text("counts", "Counted by", "each row counts once")
            .help("The column that says how often each row occurred, or `none`."),
    ];
    params.extend((model.support == Support::Toss).then_some(success));
    params.extend([
        Param::choice("header", "First row is headings", &[AUTO, ("yes", "Yes"), ("no", "No")])
            .help("Whether the first row, after any titles, names the columns."),
        Param::choice(
            "summaries",
            "Summary rows",
            &[("auto", "Ask"), ("omit", "Leave out"), ("keep", "Keep")],
        )
        .help("What becomes of rows that are a total, an average or a deviation of the others."),
        Param::choice("units", "Mixed units", &[("auto", "Ask"), ("ignore", "Ignore")])
            .help("Whether numbers with different units are taken as they are."),
        Param::choice(
            "decimal",
            "Decimal mark",
            &[AUTO, ("point", "Point: 1.5"), ("comma", "Comma: 1,5")],
        )
        .place(Place::More)
        .help("Needed only where the text could be read both ways."),
        Param::choice("separator", "Separator", &[&[AUTO][..], &separators].concat())
            .place(Place::More)
            .help("What stands between the cells of a line. With `none`, a line is one cell."),
    ]);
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
    thread_local! {
        static LATEST: Latest<(Rc<str>, Reading, Support), Sample> = Latest::default();
    }
    let reading =
        Reading::new(|name| values.get(name).map(|value| value.canonical()).unwrap_or_default());
    let read = || Sample::read(&text, &reading, entry.support);
    LATEST.with(|latest| latest.get((text.clone(), reading.clone(), entry.support), read))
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
