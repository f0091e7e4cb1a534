//! The table of settings, the result types and the colours, for the page.

use std::collections::{BTreeMap, BTreeSet};

use likelihood_lab::catalog::{pairings, params};
use likelihood_lab::data::{self, MOST_BYTES, MOST_VALUES, READING_NAMES};
use likelihood_lab::draw::{Drawn, Theme};
use likelihood_lab::engine::Run;
use likelihood_lab::scenes::{Outcome, SCENES, SceneEntry};
use likelihood_lab::settings::{Control, Kind, Problem};

use crate::declarations::{Declaration, Declarations, result_type};

pub fn catalog() -> String {
    let mut declarations = Declarations::default();
    declarations.add::<Outcome>();
    declarations.add::<Control>();
    declarations.add::<Problem>();
    declarations.add::<Drawn>();
    declarations.add::<data::Edit>();
    declarations.add::<data::Edited>();
    declarations.add::<data::Excerpt>();
    declarations.add::<data::View>();

    let settings = settings();
    let fields: String = settings
        .iter()
        .map(|(name, (help, types))| {
            format!("  /** {help} */\n  {name}?: {};\n", Vec::from_iter(types.clone()).join(" | "))
        })
        .collect();
    let result = |scene: &&SceneEntry| format!("  {}: {};\n", scene.name, result_type(scene));
    let results = String::from_iter(SCENES.iter().map(result));
    let data_scenes =
        Vec::from_iter(SCENES.iter().filter(|scene| scene.takes_data()).map(|scene| scene.name));
    let export = |one: &Declaration| format!("{}export {}\n", one.comment, one.text);
    format!(
        "{}\nexport const SETTING_NAMES: readonly string[] = {:?};\n\
         export const READING_NAMES: readonly string[] = {READING_NAMES:?};\n\
         export const DATA_SCENES: readonly [string, ...string[]] = {data_scenes:?};\n\
         export const KNOWN_ANSWERS: readonly {{ edits: Edit[]; mean: number }}[] = [{}];\n\
         export const MOST_VALUES = {MOST_VALUES};\n\
         export const MOST_DATA_BYTES = {MOST_BYTES};\n\
         export interface Settings {{\n{fields}}}\n\
         export interface Outcomes {{\n{results}}}\n\
         export type Result<Scene extends keyof Outcomes = keyof Outcomes> = Outcomes[Scene] & {{ settings: Settings }};\n\
         export type Edit = readonly [name: string, text: string | null];\n",
        String::from_iter(declarations.all.iter().map(export)),
        Vec::from_iter(settings.keys()),
        known_answers(),
    )
}

/// Small runs of the SIMD code as this machine computes them, for a browser to check itself against.
fn known_answers() -> String {
    let answer = |sampler: &str| {
        let edits = [["n", "9"], ["trials", "64"], ["sampler", sampler]];
        let run = Run::new(&edits.map(|[name, text]| (name.into(), Some(text.into()))));
        let Outcome::Wilks(result) = run.expect("allowed settings").finish().report().outcome
        else {
            unreachable!("the default scene")
        };
        format!("{{ edits: {edits:?}, mean: {} }}", result.mean.expect("finished trials"))
    };
    ["observations", "sufficient"].map(answer).join(", ")
}

/// Each name with its help and the TypeScript types that it takes in any scene or model.
fn settings() -> BTreeMap<String, (&'static str, BTreeSet<String>)> {
    let mut settings = BTreeMap::new();
    for param in pairings().flat_map(|(scene, model)| params(scene, model)) {
        let (_, types) = settings.entry(param.name).or_insert((param.help, BTreeSet::new()));
        match param.kind {
            Kind::Choice(choices) => {
                types.extend(choices.iter().map(|choice| format!("{:?}", choice.value)))
            }
            Kind::Data => types.extend(["string | ArrayLike<number | null>".to_owned()]),
            Kind::Text => types.extend(["string | number".to_owned()]),
            Kind::List { .. } => types.extend(["string | readonly number[]".to_owned()]),
            Kind::Number(_) => types.extend(["number".to_owned()]),
        }
    }
    settings
}

pub fn palette() -> String {
    let rule = |(selector, theme): (&str, Theme)| {
        let colors = theme
            .palette()
            .named()
            .map(|(name, c)| format!("--{name}: rgb({} {} {});", c.0, c.1, c.2));
        format!("{selector} {{ {} }}\n", colors.join(" "))
    };
    [(".lab", Theme::Light), (".lab.dark", Theme::Dark)].map(rule).concat()
}
