//! The one table of settings, and the only way from text to a checked [`Config`].

mod controls;
mod revise;

pub use revise::Edit;

use crate::models::{MODELS, ModelEntry};
use crate::scenes::{SCENES, SceneEntry};
use crate::settings::{Data, Initial, Kind, Param, Place, Value, Values, key};

/// Settings that have each been checked against their row.
#[derive(Clone)]
pub struct Config {
    pub scene: &'static SceneEntry,
    pub model: &'static ModelEntry,
    pub params: Vec<Param>,
    /// A value for every row.
    pub values: Values,
    /// The values that the user chose. The others are defaults, and may follow these.
    pub chosen: Values,
    /// Whether any of those is a setting of the model's own.
    has_model_settings: bool,
}

impl Config {
    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// Whether the model, or a setting of its own, is not as the scene opens.
    fn has_changed_model(&self) -> bool {
        self.model.name != self.scene.default_model || self.has_model_settings
    }

    /// The chosen values as text. The model is always named, so that a stored link does not
    /// depend on which one a scene opens with.
    pub fn link(&self) -> Vec<(&str, String)> {
        let is_needed = |name| {
            self.chosen.get(name).is_some()
                || (name == key::MODEL.name && self.scene.name != SCENES[0].name)
        };
        self.values.iter().filter(|(name, _)| is_needed(name)).filter_map(as_text).collect()
    }

    /// The same with every default that has an effect spelt out, so that it outlasts a change to one.
    pub fn full_link(&self) -> Vec<(&str, String)> {
        let is_needed = |param: &Param| {
            let only_follows =
                matches!(param.default, Initial::Follows(_)) && !param.decides_trials;
            self.chosen.get(&param.name).is_some()
                || matches!(param.kind, Kind::Choice(_))
                || ((param.applies)(&self.values) && !only_follows)
        };
        self.values
            .iter()
            .filter(|(name, _)| self.param(name).is_some_and(is_needed))
            .filter_map(as_text)
            .collect()
    }

    /// Whether trials run under `other` are the first trials of this too.
    pub fn shares_trials_with(&self, other: &Self) -> bool {
        let mut deciding = self.params.iter().filter(|param| param.decides_trials);
        deciding.all(|param| self.values.get(&param.name) == other.values.get(&param.name))
    }
}

/// A link cannot carry data that are held elsewhere.
fn as_text<'a>((name, value): (&'a str, &Value)) -> Option<(&'a str, String)> {
    let is_elsewhere = matches!(value, Value::Data(Data::Elsewhere(_) | Data::Digest(_)));
    (!is_elsewhere).then(|| (name, value.canonical()))
}

pub fn models_of(scene: &SceneEntry) -> impl Iterator<Item = &'static ModelEntry> {
    MODELS.iter().copied().filter(|model| (scene.offers)(model).is_some())
}

/// Every scene with every model that it accepts.
pub fn pairings() -> impl Iterator<Item = (&'static SceneEntry, &'static ModelEntry)> {
    SCENES.iter().flat_map(|&scene| models_of(scene).map(move |model| (scene, model)))
}

fn scene_param() -> Param {
    let choices: Vec<_> = SCENES.iter().map(|scene| (scene.name, scene.label)).collect();
    Param::choice(key::SCENE, "Scene", &choices).place(Place::Tabs).help("The question on show.")
}

fn model_param(scene: &SceneEntry) -> Param {
    let choices: Vec<_> =
        MODELS.iter().filter_map(|model| Some((model.name, (scene.offers)(model)?))).collect();
    Param::choice(key::MODEL, "Model", &choices)
        .starts_at(Value::Choice(scene.default_model))
        .help("The data and the hypothesis about them.")
}

/// The fixed rows of a scene with a model. A [`Config`] also has those that they bring.
pub fn params(scene: &SceneEntry, model: &ModelEntry) -> Vec<Param> {
    [vec![scene_param(), model_param(scene)], (scene.params)(model)].concat()
}
