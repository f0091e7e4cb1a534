//! Scenes. Adding one takes a module, a line in [`SCENES`] and one in [`Outcome`].

mod densities;
pub mod evidence;
mod glrt;
pub mod power;
pub mod threshold;
pub mod wilks;

use serde::Serialize;
use ts_rs::TS;

use crate::figure::Figure;
use crate::models::ModelEntry;
use crate::params::{Param, Problem, Values};
use crate::random::Batch;
use crate::tally::Tally;

pub static SCENES: &[&SceneEntry] =
    &[&wilks::ENTRY, &threshold::ENTRY, &power::ENTRY, &evidence::ENTRY];

/// The numbers that a scene reports.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Outcome {
    Wilks(wilks::WilksResult),
    Threshold(threshold::ThresholdResult),
    Power(Box<power::PowerResult>),
    Evidence(evidence::EvidenceResult),
}

pub type Started = Result<Box<dyn Experiment>, Problem>;

pub struct SceneEntry {
    pub name: &'static str,
    pub label: &'static str,
    pub default_model: &'static str,
    pub accepts: fn(&ModelEntry) -> bool,
    /// Its settings with a model, in the order of their controls.
    pub params: fn(&ModelEntry) -> Vec<Param>,
    /// Fails where settings that are each allowed do not go together.
    pub start: fn(&'static ModelEntry, &Values) -> Started,
}

/// A scene at particular settings. It knows no clock, thread or page.
///
/// A scene with no `trials` setting leaves the first three methods as they are.
pub trait Experiment {
    /// Roughly the nanoseconds that a trial takes, for sharing out the first ones.
    fn cost(&self) -> f64 {
        1.0
    }

    fn empty_tally(&self) -> Tally {
        Tally::default()
    }

    /// Adds to the tally's sums. A trial's share must not depend on the batch that it comes in.
    fn simulate(&self, _batch: Batch, _tally: &mut Tally) {}

    fn outcome(&self, tally: &Tally) -> Outcome;

    fn figure(&self, tally: &Tally) -> Figure;

    /// The value that a handle's setting takes when it is dragged to `x` in a panel.
    fn dragged(&self, _panel: &str, x: f64) -> f64 {
        x
    }
}
