//! Scenes. Adding one takes a module, a line in [`SCENES`] and one in [`Outcome`].

mod densities;
pub mod evidence;
pub mod wilks;

use serde::Serialize;
use ts_rs::TS;

use crate::figure::Figure;
use crate::models::ModelEntry;
use crate::params::{Param, Problem, Values};
use crate::random::Batch;
use crate::tally::Tally;

pub static SCENES: &[&SceneEntry] = &[&wilks::ENTRY, &evidence::ENTRY];

/// The numbers that a scene reports.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Outcome {
    Wilks(wilks::WilksResult),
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
pub trait Experiment {
    /// Roughly the nanoseconds that a trial takes, for sharing out the first ones.
    fn cost(&self) -> f64;

    fn empty_tally(&self) -> Tally;

    /// Adds to the tally's sums. A trial's share must not depend on the batch that it comes in.
    fn simulate(&self, batch: Batch, tally: &mut Tally);

    fn outcome(&self, tally: &Tally) -> Outcome;

    fn figure(&self, tally: &Tally) -> Figure;

    /// The value that a handle's setting takes when it is dragged to `x`.
    fn dragged(&self, x: f64) -> f64 {
        x
    }
}
