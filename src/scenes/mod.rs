//! Scenes. Adding one takes a module, a line in [`SCENES`] and one in [`Outcome`].

pub mod data;
mod densities;
pub mod divergence;
pub mod evidence;
mod glrt;
mod pair;
pub mod peeking;
pub mod power;
pub mod sprt;
mod symbols;
pub mod threshold;
pub mod wilks;

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use crate::data::Fault;
use crate::figure::{Figure, Pull};
use crate::models::{Language, ModelEntry};
use crate::params::{Conflict, Control, Param, Values};
use crate::random::{Batch, Streams};
use crate::tally::Tally;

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

pub type Started = Result<Box<dyn Experiment>, Conflict>;

/// New values for some settings.
pub type Changes = Vec<(&'static str, f64)>;

/// Only a scene that works on the user's data is ever anything but ready.
#[derive(Clone, Debug, PartialEq)]
pub enum Readiness {
    Ready,
    NothingToSimulate,
    /// For a survey of data that are held elsewhere.
    Waiting,
    /// The data cannot be used. They stay as they were given, so that they can be mended.
    Faulty(Fault),
}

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
    pub start: fn(&'static ModelEntry, &Values) -> Started,
}

/// A scene at particular settings. It knows no clock, thread or page.
///
/// A scene with no `trials` setting leaves the first four methods as they are.
pub trait Experiment {
    /// Roughly the nanoseconds that a trial takes, for sharing out the first ones.
    fn cost(&self) -> f64 {
        1.0
    }

    fn empty_tally(&self) -> Tally {
        Tally::default()
    }

    /// Adds to the tally's sums. A trial's share must not depend on the batch that it comes in.
    /// The streams are only room to work in, until they are started.
    fn simulate(&self, _batch: Batch, _streams: &mut Streams, _tally: &mut Tally) {}

    /// For a scene whose trials end at different times, and so do not keep to their batches.
    fn simulate_range(&self, seed: u32, trials: Range<u32>, tally: &mut Tally) {
        let streams = &mut Streams::default();
        Batch::covering(seed, trials).for_each(|batch| self.simulate(batch, streams, tally));
    }

    fn outcome(&self, tally: &Tally) -> Outcome;

    fn figure(&self, tally: &Tally) -> Figure;

    /// A program that runs the same experiment.
    fn script(&self, _language: Language) -> Option<String> {
        None
    }

    fn readiness(&self) -> Readiness {
        Readiness::Ready
    }

    /// Changes controls that depend on more than the settings.
    fn adapt(&self, _controls: &mut Vec<Control>) {}

    /// What a drag does to the settings. Values out of range are brought back into it.
    fn dragged(&self, pull: Pull) -> Changes;
}
