//! Fitting the controls to the data: their columns, their scale, and the buttons that add to them.

use super::examples::EXAMPLES;
use super::survey::Findings;
use super::{Data, evidence};
use crate::figure::{Span, round_step};
use crate::format;
use crate::observations::Support;
use crate::params::{Control, DataInput, ExampleChoice, Input, Tallying};

pub fn adapt(scene: &Data, controls: &mut Vec<Control>) {
    let outline = &scene.survey.outline;
    controls.retain(|control| match control.name {
        "column" => !outline.columns.is_empty(),
        "decimal" => outline.is_ambiguous || scene.values.choice("decimal") != "auto",
        "cursor" => scene.survey.n > 0.0,
        _ => true,
    });

    for control in controls {
        match (control.name, &mut control.input, &scene.survey.findings) {
            ("data", input, _) => {
                (*input, control.note) = (Input::Data(data_input(scene)), note(scene))
            }
            ("column", input, _) => {
                let prompt = outline.column.is_empty().then(|| (String::new(), "Choose…".into()));
                let columns = outline
                    .columns
                    .iter()
                    .map(|(value, name)| (value.clone(), format::excerpt(name, 22)));
                *input = Input::Choice {
                    value: outline.column.clone(),
                    choices: prompt.into_iter().chain(columns).collect(),
                };
            }
            ("cursor", Input::Number { value, text, stops, .. }, _) => {
                *value = evidence::so_far(scene).last().map_or(0.0, |point| point.0);
                (*text, *stops) = (
                    format::count(*value),
                    scene.survey.path.iter().map(|point| point.0).collect(),
                );
                control.is_played = true;
            }
            (name, Input::Number { stops, .. }, Some(findings))
                if name == scene.entry.tested.names[1] && scene.entry.support != Support::Toss =>
            {
                *stops = stops_around(scene, findings);
            }
            _ => {}
        }
    }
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
    let has_letters = scene.survey.outline.takes_letters || scene.example().is_some();
    let [heads, tails] = if has_letters { ["H", "T"] } else { ["1", "0"] };
    let buttons = match scene.entry.support {
        Support::Toss => vec![["h", "Heads", heads], ["t", "Tails", tails]],
        Support::Count => (0..10).map(|digit| [&"0123456789"[digit..=digit]; 3]).collect(),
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
    let heading =
        (!outline.name.is_empty()).then(|| format!("under {}", format::quote(&outline.name)));
    let skipped = outline.other_lines.saturating_sub(heading.iter().len() as u32);
    let remarks = [
        Some(scene.count()),
        heading,
        (skipped > 0)
            .then(|| format!("{} of text skipped", format::counted(skipped.into(), "line"))),
        outline.has_decimal_commas.then(|| "decimal commas".into()),
    ];
    Vec::from_iter(remarks.into_iter().flatten()).join(", ") + "."
}
