//! Scenes. Adding one takes a module, a line in [`SCENES`] and one in [`Outcome`].

pub mod data;
mod densities;
pub mod divergence;
pub mod evidence;
mod experiment;
mod glrt;
mod pair;
pub mod peeking;
pub mod power;
pub mod sprt;
mod symbols;
pub mod threshold;
pub mod wilks;

use serde::Serialize;
use ts_rs::TS;

pub use self::experiment::{AnyExperiment, Changes, Experiment, Readiness};
use crate::cache::Cache;
use crate::data::Sample;
use crate::models::ModelEntry;
use crate::settings::{Conflict, Param, Values};

pub static SCENES: &[&SceneEntry] = &[
    &wilks::ENTRY,
    &threshold::ENTRY,
    &power::ENTRY,
    &evidence::ENTRY,
    &peeking::ENTRY,
    &sprt::ENTRY,
    &divergence::ENTRY,
    &data::ENTRY,
];

/// The numbers that a scene reports.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Outcome {
    Wilks(wilks::WilksResult),
    Threshold(threshold::ThresholdResult),
    Power(Box<power::PowerResult>),
    Evidence(Box<evidence::EvidenceResult>),
    Peeking(peeking::PeekingResult),
    Sprt(Box<sprt::SprtResult>),
    Divergence(divergence::DivergenceResult),
    Data(Box<data::DataResult>),
}

pub type Started = Result<Box<dyn AnyExperiment>, Conflict>;

pub struct SceneEntry {
    pub name: &'static str,
    pub label: &'static str,
    pub default_model: &'static str,
    /// For the key that the page shows.
    pub symbols: &'static [symbols::Symbol],
    /// What it calls a model, if it takes that model.
    pub offers: fn(&ModelEntry) -> Option<&'static str>,
    /// Its settings with a model, in the order of their controls.
    pub params: fn(&ModelEntry) -> Vec<Param>,
    /// Fails where settings that are each allowed do not go together.
    pub start: fn(&'static ModelEntry, &Values, &Cache) -> Started,
    /// Declares that it takes the user's data.
    pub digest: Option<Digest>,
}

/// Packs all that a scene needs from a sample, for `start` to be given on another thread.
pub type Digest = fn(&ModelEntry, &Values, &Sample) -> Vec<u8>;

impl SceneEntry {
    pub fn takes_data(&self) -> bool {
        self.digest.is_some()
    }
}
