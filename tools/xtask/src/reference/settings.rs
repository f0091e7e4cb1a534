//! Every setting of every scene.

use likelihood_lab::catalog::{models_of, params};
use likelihood_lab::format;
use likelihood_lab::scenes::{SCENES, SceneEntry};
use likelihood_lab::settings::{Initial, Kind, Param, Value};

const INTRODUCTION: &str = "\
A setting has one spelling: as an attribute, in a link and as a key for `run` and `figure`.
Sliders span less than the allowed range; their number boxes take the rest.

Numbers may be written `100000`, `100,000`, `1e5`, `0.05`, `0,05`, `5%` or `1/20`. Text that could
mean two things, such as `1,500` for a spread or `10.000` for a count, is refused.

A row that names no models holds for all those of its scene.
";

pub fn text() -> String {
    SCENES.iter().fold(INTRODUCTION.into(), |page, scene| page + &section(scene))
}

/// The rows that every model of the scene has, then those of some.
fn section(scene: &SceneEntry) -> String {
    let mut rows: Vec<(String, Vec<String>)> = vec![];
    for model in models_of(scene) {
        for row in params(scene, model).iter().map(row) {
            let name = format!("`{}`", model.name);
            match rows.iter_mut().find(|(known, _)| *known == row) {
                Some((_, models)) => models.push(name),
                None => rows.push((row, vec![name])),
            }
        }
    }
    let is_shared = |models: &[String]| models.len() == models_of(scene).count();
    rows.sort_by_key(|(row, models)| (!is_shared(models)).then(|| row.clone()));
    let line = |(row, models): &(String, Vec<String>)| {
        format!("{row} {} |\n", if is_shared(models) { String::new() } else { models.join(", ") })
    };
    format!(
        "\n## `{}`\n\n| Setting | Control | Default | Allowed | Meaning | Models |\n|---|---|---|---|---|---|\n{}",
        scene.name,
        String::from_iter(rows.iter().map(line)),
    )
}

fn row(param: &Param) -> String {
    let default = match &param.default {
        Initial::Is(Value::Number(number)) => format::given(*number),
        Initial::Is(value) => format!("`{}`", value.canonical()),
        Initial::Unset(words) => (*words).into(),
        Initial::Follows(other) => format!("follows `{other}`"),
    };
    let allowed = match &param.kind {
        Kind::Choice(choices) => {
            Vec::from_iter(choices.iter().map(|choice| format!("`{}`", choice.value))).join(", ")
        }
        _ => param.allowed(),
    };
    format!("| `{}` | {} | {default} | {allowed} | {} |", param.name, param.title(), param.help)
}
