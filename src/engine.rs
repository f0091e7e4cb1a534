//! Running trials. The engine knows no clock or thread: its caller shares the ranges out.

use std::ops::Range;

use serde::Serialize;

use crate::catalog::{Config, Edit};
use crate::figure::{Figure, Pull};
use crate::math::lanes::LANES;
use crate::models::Language;
use crate::params::{Control, Problem, Value, Values};

use crate::scenes::data::{self, Survey};
use crate::scenes::{Experiment, Outcome, Readiness};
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
        let (run, mut problems) = Self::revise(None, edits);
        problems.extend(run.fault());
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
        let simulates =
            self.config.values.get("trials").is_some() && self.readiness() == Readiness::Ready;
        if simulates { self.config.values.count("trials") } else { 0 }
    }

    pub fn readiness(&self) -> Readiness {
        self.experiment.readiness()
    }

    /// What is wrong with the user's data.
    pub fn fault(&self) -> Option<Problem> {
        let Readiness::Faulty(fault) = self.readiness() else { return None };
        let message = format!("In data: {}", fault.message);
        Some(Problem { answers: fault.answers, ..Problem::new(&["data"], message) })
    }

    /// Takes in the survey that it was waiting for.
    pub fn accept(&mut self, survey: Survey) {
        self.experiment = data::surveyed(self.config.model, &self.config.values, Some(survey));
    }

    pub fn controls(&self) -> Vec<Control> {
        let mut controls = self.config.controls();
        self.experiment.adapt(&mut controls);
        controls
    }

    /// Roughly how long one batch of trials takes. Nothing can interrupt it.
    pub fn batch_milliseconds(&self) -> f64 {
        self.experiment.cost() * LANES as f64 / 1e6
    }

    /// Trials that take about a millisecond, in whole batches.
    pub fn grain(&self) -> u32 {
        ((1e6 / self.experiment.cost()) as u32).max(1).next_multiple_of(LANES as u32)
    }

    pub fn simulate(&self, trials: Range<u32>) -> Tally {
        let mut tally = Tally { trials: trials.len() as u32, ..self.experiment.empty_tally() };
        self.experiment.simulate_range(self.config.values.count("seed"), trials, &mut tally);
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

    pub fn script(&self, language: Language) -> Option<String> {
        self.experiment.script(language)
    }

    /// The edits that a drag comes to.
    pub fn dragged(&self, pull: Pull) -> Vec<Edit> {
        let edit = |(name, value): (&str, f64)| {
            let param = self.config.param(name)?;
            Some((name.into(), Some(Value::Number(param.nearest_allowed(value)).canonical())))
        };
        self.experiment.dragged(pull).into_iter().filter_map(edit).collect()
    }
}
