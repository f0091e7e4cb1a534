//! The one table of settings, and the only way from text to a checked [`Config`].

mod controls;
mod revise;

pub use revise::Edit;

use crate::models::{MODELS, ModelEntry};
use crate::params::{Initial, Kind, Param, Place, Value, Values};
use crate::scenes::{SCENES, SceneEntry};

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
}

impl Config {
    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// Whether the model, or a setting of its own, is not as the scene opens.
    fn has_changed_model(&self) -> bool {
        self.model.name != self.scene.default_model || has_settings_among(self.model, &self.chosen)
    }

    /// The chosen values as text. The model is always named, so that a stored link does not
    /// depend on which one a scene opens with.
    pub fn link(&self) -> Vec<(&'static str, String)> {
        let is_needed = |name| {
            self.chosen.get(name).is_some()
                || (name == "model" && self.scene.name != SCENES[0].name)
        };
        self.values
            .iter()
            .filter(|(name, _)| is_needed(name))
            .map(|(name, value)| (name, value.canonical()))
            .collect()
    }

    /// The same with every default that has an effect spelt out, so that it outlasts a change to one.
    pub fn full_link(&self) -> Vec<(&'static str, String)> {
        let is_needed = |param: &&Param| {
            let only_follows =
                matches!(param.default, Initial::Follows(_)) && !param.decides_trials;
            self.chosen.get(param.name).is_some()
                || matches!(param.kind, Kind::Choice(_))
                || ((param.applies)(&self.values) && !only_follows)
        };
        let pair = |param: &Param| Some((param.name, self.values.get(param.name)?.canonical()));
        self.params.iter().filter(is_needed).filter_map(pair).collect()
    }

    /// Whether trials run under `other` are the first trials of this too.
    pub fn shares_trials_with(&self, other: &Self) -> bool {
        let mut deciding = self.params.iter().filter(|param| param.decides_trials);
        deciding.all(|param| self.values.get(param.name) == other.values.get(param.name))
    }
}

/// A model's own settings mean nothing without it, so choosing one of them chooses the model.
fn has_settings_among(model: &ModelEntry, chosen: &Values) -> bool {
    let mut own = model.all_params().into_iter().map(|param| param.name).chain(model.tested.names);
    own.any(|name| chosen.get(name).is_some())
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
    Param::choice("scene", "Scene", &choices).place(Place::Tabs).help("The question on show.")
}

fn model_param(scene: &SceneEntry) -> Param {
    let choices: Vec<_> =
        MODELS.iter().filter_map(|model| Some((model.name, (scene.offers)(model)?))).collect();
    Param::choice("model", "Model", &choices)
        .starts_at(Value::Choice(scene.default_model))
        .help("The data and the hypothesis about them.")
}

/// The rows of a scene with a model.
pub fn params(scene: &SceneEntry, model: &ModelEntry) -> Vec<Param> {
    [vec![scene_param(), model_param(scene)], (scene.params)(model)].concat()
}
