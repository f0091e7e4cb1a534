//! The data scene's settings, and the models that they stand for.

use super::examples;
use crate::data::{MOST_VALUES, Separator, Support};
use crate::models::{Model, ModelEntry, Repair};
use crate::settings::{
    Choice, Domain, Initial, Key, Kind, Numbers, Param, Place, Track, Values, key, shared,
};

pub const SUCCESS: Key<str> = Key::new("success");
pub const HEADER: Key<Choice> = Key::new("header");

pub fn params(model: &ModelEntry) -> Vec<Param> {
    let views = [("test", "The test"), ("evidence", "One by one")];
    let is_test = |values: &Values| !shows_evidence(values);
    let mut params = vec![
        shared::view("Look at", &views[..1 + model.family.iter().len()]).keeps_trials().help(
            "The test against any other value, or the evidence for a simple H₁ as it comes in.",
        ),
        Param::data("Your data", "a built-in data set")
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
    let success = Param::text(SUCCESS, "Counts as 1", "a word such as heads, yes or pass")
        .help("Of two labels, the one that counts as a success.");
    let mut params = vec![
        Param::text(Key::new("column"), "Column", "the only one with data")
            .help("The heading or else the number of the column to test, or `all` for every cell."),
        Param::text(Key::new("counts"), "Counted by", "each row counts once")
            .help("The column that says how often each row occurred, or `none`."),
    ];
    params.extend((model.support == Support::Toss).then_some(success));
    params.extend([
        Param::choice(HEADER, "First row is headings", &[AUTO, ("yes", "Yes"), ("no", "No")])
            .help("Whether the first row, after any titles, names the columns."),
        Param::choice(
            Key::new("summaries"),
            "Summary rows",
            &[("auto", "Ask"), ("omit", "Leave out"), ("keep", "Keep")],
        )
        .help("What becomes of rows that are a total, an average or a deviation of the others."),
        Param::choice(Key::new("units"), "Mixed units", &[("auto", "Ask"), ("ignore", "Ignore")])
            .help("Whether numbers with different units are taken as they are."),
        Param::choice(
            Key::new("decimal"),
            "Decimal mark",
            &[AUTO, ("point", "Point: 1.5"), ("comma", "Comma: 1,5")],
        )
        .place(Place::More)
        .help("Needed only where the text could be read both ways."),
        Param::choice(Key::new("separator"), "Separator", &[&[AUTO][..], &separators].concat())
            .place(Place::More)
            .help("What stands between the cells of a line. With `none`, a line is one cell."),
    ]);
    params
}

/// Real data come in all units, so locations and scales range further than in a simulation.
fn for_any_units(param: Param) -> Param {
    let kind = match param.kind {
        Kind::Number(numbers) if numbers.has_units => {
            let limits =
                if numbers.domain == Domain::Positive { (1e-12, 1e9) } else { (-1e15, 1e15) };
            Kind::Number(Numbers { limits: Some(limits), ..numbers })
        }
        kind => kind,
    };
    Param { kind, place: Place::Main, ..param }
}

pub fn shows_evidence(values: &Values) -> bool {
    values.choice(key::VIEW) == "evidence"
}

pub fn hypotheses(entry: &ModelEntry, values: &Values) -> [f64; 2] {
    [1, 2].map(|index| values.number(entry.tested.keys[index]))
}

/// The model that the other scenes simulate, for `n` observations and with H₀ true.
pub fn null_model(entry: &ModelEntry, values: &Values, n: f64) -> Box<dyn Model> {
    let mut values = values.with(key::N, n).with(entry.tested.keys[0], entry.tested.null(values));
    for param in (entry.test_params)() {
        if let Initial::Is(default) = param.default {
            values.set(&param.name, default);
        }
    }
    (entry.model)(&values)
}
