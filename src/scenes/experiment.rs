//! What a scene does at particular settings, and the same for the engine, which knows no scene.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Outcome;
use crate::data::Fault;
use crate::figure::{Figure, Pull};
use crate::models::Language;
use crate::pause::Task;
use crate::random::Trials;
use crate::settings::{Control, Key};
use crate::tally::{AnyTally, Merge, Tally};

/// New values for some settings.
pub type Changes = Vec<(Key<'static, f64>, f64)>;

/// Only a scene that works on the user's data is ever anything but ready.
#[derive(Clone, Debug, PartialEq)]
pub enum Readiness {
    Ready,
    NothingToSimulate,
    /// For a digest of data that are held elsewhere.
    Waiting,
    /// The data cannot be used. They stay as they were given, so that they can be mended.
    Faulty(Fault),
}

/// A scene at particular settings. It knows no clock, thread or page.
pub trait Experiment {
    /// The fields of its tally: `()` if it has no `trials` setting.
    type Tallied: Merge + Clone + Serialize + DeserializeOwned + 'static;

    /// Those fields before any trial.
    fn empty_tally(&self) -> Self::Tallied;

    /// Roughly how long a trial takes, for sharing out the first ones.
    fn nanoseconds(&self) -> f64 {
        1.0
    }

    /// Adds the trials to the tally, and charges the work to their budget as it goes. What a
    /// trial adds must not depend on the range that it comes in.
    fn simulate(&self, _trials: Trials, _tally: &mut Self::Tallied) -> impl Future<Output = ()> {
        async {}
    }

    fn outcome(&self, tally: &Tally<Self::Tallied>) -> Outcome;

    fn figure(&self, tally: &Tally<Self::Tallied>) -> Figure;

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

/// An [`Experiment`] with the type of its tally hidden.
pub trait AnyExperiment {
    fn empty_tally(&self) -> Box<dyn AnyTally>;
    fn nanoseconds(&self) -> f64;
    /// Ends in the packed tally of these trials alone.
    fn simulate<'a>(&'a self, trials: Trials<'a>) -> Task<'a, Vec<u8>>;
    fn outcome(&self, tally: &dyn AnyTally) -> Outcome;
    fn figure(&self, tally: &dyn AnyTally) -> Figure;
    fn script(&self, language: Language) -> Option<String>;
    fn readiness(&self) -> Readiness;
    fn adapt(&self, controls: &mut Vec<Control>);
    fn dragged(&self, pull: Pull) -> Changes;
}

fn typed<T: 'static>(tally: &dyn AnyTally) -> &Tally<T> {
    (tally as &dyn Any).downcast_ref().expect("a tally of the same scene")
}

impl<E: Experiment> AnyExperiment for E {
    fn empty_tally(&self) -> Box<dyn AnyTally> {
        Box::new(Tally { trials: 0, fields: Experiment::empty_tally(self) })
    }

    fn nanoseconds(&self) -> f64 {
        Experiment::nanoseconds(self)
    }

    fn simulate<'a>(&'a self, trials: Trials<'a>) -> Task<'a, Vec<u8>> {
        Box::pin(async move {
            let mut tally =
                Tally { trials: trials.range.len() as u32, fields: Experiment::empty_tally(self) };
            Experiment::simulate(self, trials, &mut tally.fields).await;
            tally.pack()
        })
    }

    fn outcome(&self, tally: &dyn AnyTally) -> Outcome {
        Experiment::outcome(self, typed(tally))
    }

    fn figure(&self, tally: &dyn AnyTally) -> Figure {
        Experiment::figure(self, typed(tally))
    }

    fn script(&self, language: Language) -> Option<String> {
        Experiment::script(self, language)
    }

    fn readiness(&self) -> Readiness {
        Experiment::readiness(self)
    }

    fn adapt(&self, controls: &mut Vec<Control>) {
        Experiment::adapt(self, controls);
    }

    fn dragged(&self, pull: Pull) -> Changes {
        Experiment::dragged(self, pull)
    }
}
