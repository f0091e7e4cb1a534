//! Running trials. The engine knows no clock or thread: its caller shares the ranges out.

use std::ops::Range;

use serde::Serialize;

use crate::catalog::{Config, Edit};
use crate::figure::Figure;
use crate::math::lanes::LANES;
use crate::params::{Problem, Values};
use crate::random::Batch;
use crate::scenes::{Experiment, Outcome};
use crate::tally::Tally;

/// Checked settings, and the tally of their trials so far.
pub struct Run {
    pub config: Config,
    pub tally: Tally,
    experiment: Box<dyn Experiment>,
}

/// What the public `run` returns.
#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    pub settings: &'a Values,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl Run {
    /// A run of the defaults with `edits`, or everything that is wrong with them.
    pub fn new(edits: &[Edit]) -> Result<Self, Vec<Problem>> {
        let (run, problems) = Self::revise(None, edits);
        if problems.is_empty() { Ok(run) } else { Err(problems) }
    }

    /// As [`Config::revise`]. The trials of `previous` are kept where they still count.
    pub fn revise(previous: Option<&Self>, edits: &[Edit]) -> (Self, Vec<Problem>) {
        let (config, experiment, problems) = Config::revise(previous.map(|run| &run.config), edits);
        let mut run = Self { tally: experiment.empty_tally(), config, experiment };
        if let Some(previous) = previous
            && previous.tally.trials <= run.target()
            && run.config.shares_trials_with(&previous.config)
        {
            run.tally = previous.tally.clone();
        }
        (run, problems)
    }

    /// The number of trials asked for: none in a scene that does not simulate.
    pub fn target(&self) -> u32 {
        self.config.values.get("trials").map_or(0, |_| self.config.values.count("trials"))
    }

    /// Whether a grain of trials fits in a frame, and so may run on the page's thread.
    pub fn is_quick(&self) -> bool {
        self.experiment.cost() * LANES as f64 <= 8e6
    }

    /// Trials that take about a millisecond, in whole batches.
    pub fn grain(&self) -> u32 {
        ((1e6 / self.experiment.cost()) as u32).max(1).next_multiple_of(LANES as u32)
    }

    pub fn simulate(&self, trials: Range<u32>) -> Tally {
        let mut tally = Tally { trials: trials.len() as u32, ..self.experiment.empty_tally() };
        for batch in Batch::covering(self.config.values.count("seed"), trials) {
            self.experiment.simulate(batch, &mut tally);
        }
        tally
    }

    /// Runs the remaining trials on this thread.
    pub fn finish(mut self) -> Self {
        if self.tally.trials < self.target() {
            self.tally.append(&self.simulate(self.tally.trials..self.target()));
        }
        self
    }

    pub fn report(&self) -> Report<'_> {
        Report { settings: &self.config.values, outcome: self.experiment.outcome(&self.tally) }
    }

    pub fn figure(&self) -> Figure {
        self.experiment.figure(&self.tally)
    }

    pub fn dragged(&self, panel: &str, x: f64) -> f64 {
        self.experiment.dragged(panel, x)
    }
}
