//! The reference page of settings, written from the table.

use likelihood_lab::catalog::{models_of, params};
use likelihood_lab::format;
use likelihood_lab::params::{Initial, Kind, Param, Value};
use likelihood_lab::scenes::{SCENES, SceneEntry};

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md");

const INTRODUCTION: &str = "\
# Settings

<!-- Written from the table in src/ by `cargo run -p xtask -- reference`. -->

A setting has one spelling: as an attribute, in a link and as a key for `run` and `figure`.
Sliders span less than the allowed range; their number boxes take the rest.

Numbers may be written `100000`, `100,000`, `1e5`, `0.05`, `0,05`, `5%` or `1/20`. Text that could
mean two things, such as `1,500` for a spread or `10.000` for a count, is refused.
";

pub fn page() -> String {
    SCENES.iter().fold(INTRODUCTION.into(), |page, scene| page + &section(scene))
}

/// The rows that every model of the scene has, then each model's own.
fn section(scene: &SceneEntry) -> String {
    let models: Vec<_> = models_of(scene)
        .map(|model| (model, Vec::from_iter(params(scene, model).iter().map(row))))
        .collect();
    let is_shared = |row: &&String| models.iter().all(|(_, rows)| rows.contains(row));
    let mut text =
        format!("\n## Scene `{}`\n\n{}", scene.name, table(models[0].1.iter().filter(is_shared)));
    for (model, rows) in &models {
        if !rows.iter().all(|row| is_shared(&row)) {
            text += &format!(
                "\n### With `{}`\n\n{}",
                model.name,
                table(rows.iter().filter(|row| !is_shared(row)))
            );
        }
    }
    text
}

fn table<'a>(rows: impl Iterator<Item = &'a String>) -> String {
    rows.fold(
        "| Setting | Control | Default | Allowed | Meaning |\n|---|---|---|---|---|\n".into(),
        |table, row| table + row,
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
    format!("| `{}` | {} | {default} | {allowed} | {} |\n", param.name, param.title(), param.help)
}

#[test]
fn the_page_in_docs_is_current() {
    let stored = std::fs::read_to_string(PATH).unwrap_or_default().replace("\r\n", "\n");
    assert!(stored == page(), "docs/settings.md is stale: run `cargo run -p xtask -- reference`");
}
