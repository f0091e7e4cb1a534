//! Fitting the controls to the data: their columns, their scale, and the buttons that add to them.

use super::examples::EXAMPLES;
use super::settings::SUCCESS;
use super::survey::Findings;
use super::{Data, evidence};
use crate::data::{NO_COUNTS, Support};
use crate::figure::{Span, round_step};
use crate::format;
use crate::settings::{Control, DataInput, ExampleChoice, Input, Place, Tallying, key};

pub fn adapt(scene: &Data, controls: &mut Vec<Control>) {
    let outline = &scene.survey.outline;
    let is_set =
        |name: &str| scene.values.get(name).is_some_and(|value| value.canonical() != "auto");
    controls.retain(|control| match control.name.as_str() {
        "counts" => !outline.count_columns.is_empty(),
        "success" => outline.labels.iter().any(|label| label.len() > 1) || is_set(SUCCESS.name),
        "summaries" | "units" => is_set(&control.name),
        name if name == key::CURSOR.name => scene.survey.n > 0.0,
        _ => true,
    });

    for control in controls {
        match (control.name.as_str(), &mut control.input, &scene.survey.findings) {
            (name, input, _) if name == key::DATA.name => {
                (*input, control.note) = (Input::Data(data_input(scene)), note(scene))
            }
            ("column", input, _) => *input = menu(&outline.column, &outline.columns),
            ("counts", input, _) => {
                let none = (NO_COUNTS.into(), "nothing".into());
                let chosen = if outline.counts.is_empty() { NO_COUNTS } else { &outline.counts };
                *input = menu(chosen, &[&[none][..], &outline.count_columns].concat());
            }
            ("success", input, _) => {
                let labels = outline.labels.iter().map(|label| (label.clone(), label.clone()));
                *input = menu(&outline.success, &Vec::from_iter(labels));
            }
            ("header", input, _) => *input = Input::Toggle { value: outline.has_headings },
            ("decimal" | "separator", ..) if is_set(&control.name) => control.place = Place::Main,
            (name, Input::Number { value, text, stops, .. }, _) if name == key::CURSOR.name => {
                *value = evidence::so_far(scene).last().map_or(0.0, |point| point.0);
                (*text, *stops) = (
                    format::count(*value),
                    scene.survey.path.iter().map(|point| point.0).collect(),
                );
                control.is_played = true;
            }
            (name, Input::Number { stops, .. }, Some(findings))
                if name == scene.entry.tested.keys[1].name
                    && scene.entry.support != Support::Toss =>
            {
                *stops = stops_around(scene, findings);
            }
            _ => {}
        }
    }
}

fn menu(chosen: &str, choices: &[(String, String)]) -> Input {
    let prompt = chosen.is_empty().then(|| (String::new(), "Choose…".into()));
    let choices = choices.iter().map(|(value, name)| (value.clone(), format::excerpt(name, 22)));
    Input::Choice { value: chosen.into(), choices: prompt.into_iter().chain(choices).collect() }
}

/// Round values around the estimate. They do not depend on the slider's own value.
fn stops_around(scene: &Data, findings: &Findings) -> Vec<f64> {
    let (tested, centre, error) =
        (&scene.entry.tested, findings.free_estimate, findings.standard_error);
    let usual = tested.defaults.into_iter().filter(|usual| (usual - centre).abs() < 20.0 * error);
    let span =
        Span::covering([centre - 5.0 * error, centre + 5.0 * error].into_iter().chain(usual))
            .padded(0.1);
    let step = round_step(span.width() / 150.0);
    let first = (span.low / step).floor();
    let stops = (0..=(span.width() / step).ceil() as u32)
        .map(|index| format::rounded((first + f64::from(index)) * step, 15));
    let mut stops: Vec<_> = stops.filter(|&stop| tested.domain().low < stop).collect();
    stops.dedup();
    stops
}

fn data_input(scene: &Data) -> DataInput {
    let words = scene.survey.outline.toss_words.clone().filter(|_| scene.example().is_none());
    let [heads, tails] = words.unwrap_or(["H", "T"].map(String::from));
    let is_set_by_label = scene.values.text(SUCCESS).is_some_and(|label| !label.is_empty());
    let toss = |key: &str, name: &str, word: String| {
        let label = if is_set_by_label { format::excerpt(&word, 10) } else { name.into() };
        [key.into(), label, word]
    };
    let buttons = match scene.entry.support {
        Support::Toss => vec![toss("h", "Heads", heads), toss("t", "Tails", tails)],
        Support::Count => (0..10).map(|digit| [digit; 3].map(|digit| digit.to_string())).collect(),
        _ => vec![],
    };
    let separator = scene.survey.outline.separator.clone().filter(|_| scene.example().is_none());
    let choice = |example: &super::Example| ExampleChoice {
        value: example.name,
        label: example.label,
        model: example.models[0],
    };
    DataInput {
        value: scene.example().map_or("", |example| example.text).trim().into(),
        example: scene.example().map_or("", |example| example.name),
        examples: EXAMPLES.iter().map(choice).collect(),
        tally: (!buttons.is_empty()).then_some(Tallying { buttons, separator }),
    }
}

/// Says how the text was read, and what was left out.
fn note(scene: &Data) -> String {
    let outline = &scene.survey.outline;
    if let Some(example) = scene.example() {
        return format!("{}.", example.credit);
    } else if scene.survey.fault.is_some() {
        return String::new();
    }
    let remarks = [
        Some(scene.count()),
        (outline.set_aside > 0)
            .then(|| format!("{} set aside", format::counted(outline.set_aside.into(), "line"))),
        outline.has_decimal_commas.then(|| "decimal commas".into()),
    ];
    Vec::from_iter(remarks.into_iter().flatten()).join(", ") + "."
}
