//! A model that is in no menu, whose rows are made from one of its settings.

use super::*;
use crate::models::{MODELS, SPREAD};
use crate::settings::{Domain, Input};

const UNKNOWNS: Key<str> = Key::new("unknowns");
const WEIGHTS: Key<[f64]> = Key::new("weights");

fn rows() -> Vec<Param> {
    let weights = Param::list(WEIGHTS, "Weights", Domain::Positive.unlimited(), (1, 9), &[1.0]);
    let a_row_for_each_name = |values: &Values| {
        let row = |name| Param::number(Key::new(name), name, "", Domain::Positive.unlimited(), 1.0);
        let names = values.text(UNKNOWNS).unwrap_or_default();
        names.split_whitespace().map(row).collect()
    };
    let unknowns = Param::text(UNKNOWNS, "Unknowns", "none").brings(a_row_for_each_name);
    [(MODELS[0].params)(), vec![unknowns, weights]].concat()
}

fn revise(previous: Option<&Config>, edits: &[(&str, &str)]) -> (Config, Vec<Problem>) {
    let model = ModelEntry { params: rows, tested: SPREAD, tail_test: None, ..*MODELS[0] };
    let edits = Vec::from_iter(edits.iter().map(|&(name, text)| (name.into(), Some(text.into()))));
    let mut revision = Revision {
        previous,
        edits: &edits,
        data: &Data::None,
        problems: vec![],
        is_new_scene: false,
        is_new_model: false,
    };
    let config = revision.configure(SCENES[0], Box::leak(model.into()), Values::default());
    (config, revision.problems)
}

#[test]
fn rows_made_from_a_setting_are_set_linked_and_given_controls() {
    let (config, problems) =
        revise(None, &[("slope", "2.5"), ("unknowns", "slope width"), ("weights", "[3,1]")]);
    assert_eq!(problems, vec![]);
    assert_eq!(["slope", "width"].map(|name| config.values.number(Key::new(name))), [2.5, 1.0]);
    assert_eq!(*config.values.list(WEIGHTS), [3.0, 1.0]);
    let link = Vec::from_iter(config.link().iter().map(|(name, text)| format!("{name}={text}")));
    assert_eq!(link[1..], ["unknowns=slope width", "slope=2.5", "weights=3 1"]);
    let controls = config.controls();
    let text = |name| match &controls.iter().find(|control| control.name == name)?.input {
        Input::Number { text, .. } => Some(text.as_str()),
        _ => None,
    };
    assert_eq!(["slope", "weights"].map(text), [Some("2.5"), Some("3 1")]);
}

#[test]
fn such_rows_are_checked_and_last_as_long_as_their_names() {
    let first = revise(None, &[("unknowns", "rise run"), ("rise", "2"), ("run", "3")]).0;
    let (second, problems) =
        revise(Some(&first), &[("unknowns", "run width"), ("width", "-1"), ("rise", "4")]);
    assert_eq!(["run", "width"].map(|name| second.values.number(Key::new(name))), [3.0, 1.0]);
    assert_eq!(second.values.get("rise"), None);
    let [negative, gone] = &problems[..] else { panic!("{problems:?}") };
    assert!(negative.message.contains("width must be a number greater than 0"), "{negative:?}");
    assert!(gone.message.contains("no setting “rise”"), "{gone:?}");
}
