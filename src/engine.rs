//! Running trials. The engine knows no clock or thread: its caller shares the ranges out.

use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use crate::cache::Cache;
use crate::catalog::{Config, Edit};
use crate::data::Sample;
use crate::figure::{Figure, Pull};
use crate::math::lanes::LANES;
use crate::models::Language;
use crate::pause::{self, Budget, Task};
use crate::random::Trials;
use crate::scenes::{AnyExperiment, Outcome, Readiness};
use crate::settings::{Control, Data, Key, Problem, Value, Values, key};
use crate::tally::AnyTally;

/// Checked settings, and the tally of their trials so far.
pub struct Run {
    pub config: Config,
    pub tally: Box<dyn AnyTally>,
    experiment: Rc<dyn AnyExperiment>,
    cache: Cache,
}

/// The user's data on the thread that holds them. They are read once for each way to read them.
pub struct Sheet {
    pub text: Rc<str>,
    cache: Cache,
}

impl Sheet {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), cache: Cache::default() }
    }

    pub fn sample(&self, config: &Config) -> Rc<Sample> {
        Data::read(&self.text, config.model.support, &config.values, &self.cache)
    }

    /// For [`Run::accept`], if the scene takes data.
    pub fn digest(&self, config: &Config) -> Option<Vec<u8>> {
        Some(config.scene.digest?(config.model, &config.values, &self.sample(config)))
    }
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

    /// As [`Self::revise_with`], on the data of `previous`.
    pub fn revise(previous: Option<&Self>, edits: &[Edit]) -> (Self, Vec<Problem>) {
        let data = previous.map(|run| run.config.values.data()).unwrap_or_default();
        Self::revise_with(previous, edits, &data)
    }

    /// As [`Config::revise`]. The trials of `previous` are kept where they still count.
    pub fn revise_with(
        previous: Option<&Self>,
        edits: &[Edit],
        data: &Data,
    ) -> (Self, Vec<Problem>) {
        let cache = previous.map(|run| run.cache.clone()).unwrap_or_default();
        let (mut run, problems) = Self::start(previous.map(|run| &run.config), edits, data, cache);
        if let Some(previous) = previous
            && previous.tally.trials() <= run.target()
            && run.config.shares_trials_with(&previous.config)
        {
            run.tally = previous.tally.copy();
        }
        (run, problems)
    }

    /// A run of the defaults with those of `edits` that are good, which shares only the cache.
    pub fn replaced(&self, edits: &[Edit], data: &Data) -> (Self, Vec<Problem>) {
        Self::start(None, edits, data, self.cache.clone())
    }

    fn start(
        previous: Option<&Config>,
        edits: &[Edit],
        data: &Data,
        cache: Cache,
    ) -> (Self, Vec<Problem>) {
        let (config, experiment, problems) = Config::revise(previous, edits, data, &cache);
        (
            Self { tally: experiment.empty_tally(), config, experiment: experiment.into(), cache },
            problems,
        )
    }

    /// The number of trials asked for: none in a scene that does not simulate.
    pub fn target(&self) -> u32 {
        let simulates = self.config.values.has(key::TRIALS) && self.readiness() == Readiness::Ready;
        if simulates { self.config.values.count(key::TRIALS) } else { 0 }
    }

    pub fn readiness(&self) -> Readiness {
        self.experiment.readiness()
    }

    /// What is wrong with the user's data.
    pub fn fault(&self) -> Option<Problem> {
        let Readiness::Faulty(fault) = self.readiness() else { return None };
        let message = format!("In data: {}", fault.message);
        Some(Problem { answers: fault.answers, ..Problem::new(&[key::DATA.name], message) })
    }

    /// Takes in the digest that it was waiting for.
    pub fn accept(&mut self, digest: &[u8]) {
        // The settings do not keep it, since a revision of them needs a new one.
        let Config { scene, model, values, .. } = &self.config;
        let mut values = values.clone();
        values.set(key::DATA.name, Value::Data(Data::Digest(digest.into())));
        self.experiment = (scene.start)(model, &values, &self.cache)
            .expect("these settings started before")
            .into();
    }

    pub fn controls(&self) -> Vec<Control> {
        let mut controls = self.config.controls();
        self.experiment.adapt(&mut controls);
        controls
    }

    /// Roughly how long one batch of trials takes.
    pub fn batch_milliseconds(&self) -> f64 {
        self.experiment.nanoseconds() * LANES as f64 / 1e6
    }

    /// Trials that take about a millisecond, in whole batches.
    pub fn grain(&self) -> u32 {
        ((1e6 / self.experiment.nanoseconds()) as u32).max(1).next_multiple_of(LANES as u32)
    }

    /// The work on a range of trials, which ends in their packed tally.
    pub fn simulation(&self, range: Range<u32>) -> Task<'static, Vec<u8>> {
        let (experiment, seed) = (Rc::clone(&self.experiment), self.config.values.count(key::SEED));
        Box::pin(async move {
            experiment.simulate(Trials { seed, range, budget: &Budget::default() }).await
        })
    }

    /// The same with no pause.
    pub fn simulate(&self, range: Range<u32>) -> Vec<u8> {
        pause::finish(self.simulation(range))
    }

    /// Runs the remaining trials on this thread.
    pub fn finish(mut self) -> Self {
        if self.tally.trials() < self.target() {
            let packed = self.simulate(self.tally.trials()..self.target());
            self.tally.append(&packed);
        }
        self
    }

    pub fn report(&self) -> Report<'_> {
        Report { settings: &self.config.values, outcome: self.experiment.outcome(&*self.tally) }
    }

    pub fn figure(&self) -> Figure {
        self.experiment.figure(&*self.tally)
    }

    pub fn script(&self, language: Language) -> Option<String> {
        self.experiment.script(language)
    }

    /// The edits that a drag comes to.
    pub fn dragged(&self, pull: Pull) -> Vec<Edit> {
        let edit = |(Key { name, .. }, value): (Key<f64>, f64)| {
            let param = self.config.param(name)?;
            Some((name.into(), Some(Value::Number(param.nearest_allowed(value)).canonical())))
        };
        self.experiment.dragged(pull).into_iter().filter_map(edit).collect()
    }
}
