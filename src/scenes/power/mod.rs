//! How often the test rejects, as the truth or the sample size changes.

mod panels;
mod sample_size;
mod study;
mod sweep;
mod test;
mod words;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::sample_size::{Needed, Search};
use self::study::{Study, StudyTally};
use self::sweep::{Sweep, Varied};
use self::test::Test;
use super::{Changes, Experiment, Outcome, SceneEntry, Started, glrt, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Pull, round_step};
use crate::format;
use crate::models::{ModelEntry, Sampler};
use crate::random::Trials;
use crate::settings::{Domain, Key, Param, Place, Track, Values, key, shared};
use crate::tally::merge_by_field;

pub static ENTRY: SceneEntry = SceneEntry {
    name: "power",
    label: "Power",
    default_model: "normal-variance",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::LEVEL,
        symbols::MARGIN,
        ("power", "The chance of rejecting H₀"),
        ("true size", "The same when H₀ is true: the false alarm rate"),
        (
            "χ²(k, ν)",
            "The noncentral chi-squared law, which 2 log Λ nears when the truth is close to H₀",
        ),
    ],
    offers: |model| Some(model.label),
    params,
    start: Power::start,
    digest: None,
};

/// While H₀ is true, the curve against N is for a truth at this information distance from it.
const EXAMPLE_DISTANCE: f64 = 0.35;
/// A slow search for the sample size runs beside this trial, and so in a worker: the page itself
/// runs only the first few. A shorter run searches beside its last trial.
const SEARCHING_TRIAL: u32 = 1999;

/// The places of two of the views, after that against the truth.
const BY_N: usize = 1;
const SIZE: usize = 2;

const GOAL: Key<f64> = Key::new("goal");

fn params(model: &ModelEntry) -> Vec<Param> {
    let views = [("truth", "By truth"), ("n", "By N"), ("size", "True size")];
    let own = vec![
        shared::view("Sweep", &views).keeps_trials().help("Which of the three curves is large."),
        shared::sample_size(model.sample_sizes),
    ];
    let goal =
        Param::number(GOAL, "Power wanted", "", Domain::Probability.within(0.5, 0.9999), 0.8)
            .track(Track::Even { low: 0.5, high: 0.99, step: 0.01 })
            .help("The power for which the sample size is worked out.");
    let trials = shared::trials("Trials a point", 5e3, 1e5).place(Place::More);
    let test = glrt::params(model).into_iter().map(test::with_automatic_rule).collect();
    [own, test, vec![goal, trials, shared::seed(), Sampler::param()]].concat()
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PowerResult {
    /// Trials finished so far at each point.
    pub trials: u32,
    /// H₀ is rejected when 2 log Λ is at least this.
    pub threshold: f64,
    /// The rejection rate at the settings: exact where the law is known, and otherwise simulated.
    pub power: Option<f64>,
    /// The same from the exact law alone.
    pub exact: Option<f64>,
    /// The same from the trials alone.
    pub simulated: Option<f64>,
    /// The same from the noncentral χ².
    pub approximation: Option<f64>,
    /// The least N whose power reaches the goal, if any does and H₀ is false. With `rule=auto` it is for a test that keeps α. Where no law is known it is simulated, and null until that has ended.
    pub sample_size: Option<f64>,
    /// The least N from which the power stays at the goal or above. It differs from `sampleSize` only for counts.
    pub steady_sample_size: Option<f64>,
    /// Fits that failed, over all points. They count as not rejecting.
    pub failed: f64,
    /// Against the true parameter.
    pub curve: Curve,
    /// Against N, at the truth `curveByNTruth`, for the same test as `sampleSize`.
    pub curve_by_n: Curve,
    /// The true value, or an example while H₀ is true.
    pub curve_by_n_truth: f64,
    /// Against N, under H₀.
    pub size_by_n: Curve,
}

/// Rejection rates at each `x`, in equally long arrays.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Curve {
    /// The true parameter, or N.
    pub x: Vec<f64>,
    /// Null where the law is not known.
    pub exact: Vec<Option<f64>>,
    /// Null between the simulated points.
    pub simulated: Vec<Option<f64>>,
    /// From the noncentral χ².
    pub approximation: Vec<Option<f64>>,
}

type Tally = crate::tally::Tally<Tallied>;

#[derive(Clone, Serialize, Deserialize)]
struct Tallied {
    /// For each study at the chosen N.
    here: [StudyTally; 3],
    /// For each simulated point of each sweep.
    sweeps: [Vec<StudyTally>; 3],
    /// What a slow search found.
    sample_size: Option<f64>,
}
merge_by_field!(Tallied { here, sweeps, sample_size });

impl Tallied {
    fn failed(&self) -> f64 {
        self.here.iter().chain(self.sweeps.iter().flatten()).map(|study| study.failed).sum()
    }
}

struct Power {
    entry: &'static ModelEntry,
    values: Values,
    /// At the chosen N, the study that lies on each sweep.
    here: [Study; 3],
    /// Against the truth, against N, and against N under H₀.
    sweeps: [Sweep; 3],
    /// The truth and the test of the sweep against N, and the sample size that they need.
    effect: f64,
    planned: Test,
    search: Search,
}

impl Power {
    fn start(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Started {
        let (tested, [test, planned]) = (&entry.tested, Test::pair(entry, values, cache)?);
        let fixed = test.fixed_at(values);
        let (study, truth, null) =
            (Study::new(&fixed, values)?, tested.truth(values), tested.null(values));
        let effect = if truth == null { example(entry, &study, null) } else { truth };
        let [at_effect, at_null] = [effect, null].map(|theta| values.with(tested.keys[0], theta));
        let search = Search::new(&planned, &at_effect);
        let sweeps = [
            Sweep::over_truth(&fixed, values, &study)?,
            Sweep::over_n(&planned, &at_effect, &study, 3.0 * search.crossing.unwrap_or(300.0))?,
            Sweep::over_n(&test, &at_null, &study, 1e3)?,
        ];
        let here = [study, Study::new(&planned, &at_effect)?, Study::new(&fixed, &at_null)?];
        Ok(Box::new(Self { entry, values: values.clone(), here, sweeps, effect, planned, search }))
    }

    /// None while a slow search is still to come.
    fn needed(&self, tally: &Tally) -> Option<Needed> {
        if let Some(least) = tally.sample_size {
            self.search.accept(least);
        }
        let is_coming =
            tally.trials < self.values.count(key::TRIALS) && tally.trials <= SEARCHING_TRIAL;
        if is_coming { self.search.quick_answer() } else { Some(self.search.answer()) }
    }

    fn null_is_true(&self) -> bool {
        self.entry.tested.null_is_true(&self.values)
    }

    fn studies(&self) -> impl Iterator<Item = &Study> {
        self.here.iter().chain(self.sweeps.iter().flat_map(Sweep::studies))
    }

    /// The rejections at the chosen N, in the study that lies on a sweep.
    fn rejections_here(&self, sweep: usize, tally: &Tally) -> f64 {
        self.here[sweep].rejections(&tally.here[sweep], tally.trials)
    }

    /// The rejections at each simulated point of a sweep.
    fn rejections(&self, sweep: usize, tally: &Tally) -> Vec<f64> {
        let points = self.sweeps[sweep].studies().zip(&tally.sweeps[sweep]);
        points.map(|(study, own)| study.rejections(own, tally.trials)).collect()
    }

    fn large_sweep(&self) -> usize {
        ["truth", "n", "size"]
            .iter()
            .position(|&view| view == self.values.choice(key::VIEW))
            .unwrap_or(0)
    }
}

/// A round value of the parameter that a moderate sample can tell from `null`.
fn example(entry: &ModelEntry, study: &Study, null: f64) -> f64 {
    let allowed = entry.tested.allowed();
    let [up, down] =
        [EXAMPLE_DISTANCE, -EXAMPLE_DISTANCE].map(|distance| study.model.at_distance(distance));
    let exact = if allowed.contains(up) || !allowed.contains(down) { up } else { down };
    let step = round_step(((exact - null).abs() / 6.0).max(1e-12));
    round_setting(entry, exact, step)
}

/// The allowed value of the tested parameter that is nearest to `x` in multiples of `step`.
fn round_setting(entry: &ModelEntry, x: f64, step: f64) -> f64 {
    let allowed = entry.tested.allowed();
    format::rounded((x / step).round() * step, 13).clamp(allowed.low, allowed.high)
}

impl Experiment for Power {
    type Tallied = Tallied;

    fn nanoseconds(&self) -> f64 {
        self.studies().map(Study::nanoseconds).sum()
    }

    fn empty_tally(&self) -> Tallied {
        Tallied {
            here: self.here.each_ref().map(Study::empty_tally),
            sweeps: self
                .sweeps
                .each_ref()
                .map(|sweep| sweep.studies().map(Study::empty_tally).collect()),
            sample_size: None,
        }
    }

    /// Every point uses the same random numbers, so the simulated curves are smooth.
    async fn simulate(&self, trials: Trials<'_>, tally: &mut Tallied) {
        let tallies = tally.here.iter_mut().chain(tally.sweeps.iter_mut().flatten());
        for (study, own) in self.studies().zip(tallies) {
            study.simulate(&trials, own).await;
        }
        let last = self.values.count(key::TRIALS).saturating_sub(1);
        if trials.range.contains(&SEARCHING_TRIAL.min(last)) && self.search.is_slow() {
            tally.sample_size = self.search.answer_with_pauses(trials.budget).await.least;
        }
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        let (study, simulated) = (&self.here[0], tally.per_trial(self.rejections_here(0, tally)));
        let [curve, curve_by_n, size_by_n] =
            [0, 1, 2].map(|index| self.sweeps[index].curve(&self.rejections(index, tally), tally));
        let (rates, needed) = (study.rates(), self.needed(tally).filter(|_| !self.null_is_true()));
        Outcome::Power(Box::new(PowerResult {
            trials: tally.trials,
            threshold: study.threshold,
            power: rates.exact.or(simulated),
            exact: rates.exact,
            simulated,
            approximation: rates.approximation,
            sample_size: needed.and_then(|needed| needed.least),
            steady_sample_size: needed.and_then(|needed| {
                if self.sweeps[BY_N].is_lattice { needed.steady } else { needed.least }
            }),
            failed: tally.failed(),
            curve,
            curve_by_n,
            curve_by_n_truth: self.effect,
            size_by_n,
        }))
    }

    fn figure(&self, tally: &Tally) -> Figure {
        Figure { words: words::words(self, tally), panels: panels::panels(self, tally) }
    }

    fn dragged(&self, Pull { setting, to: (x, _), .. }: Pull) -> Changes {
        let sweep = &self.sweeps[self.large_sweep()];
        let value = match sweep.varied {
            Varied::N => format::rounded(10f64.powf(x), 2)
                .round()
                .clamp(self.entry.sample_sizes.0, sweep.most),
            Varied::Truth => {
                let step = round_step(sweep.span.width() / 200.0);
                let null = self.entry.tested.null(&self.values);
                if (x - null).abs() < 1.5 * step {
                    null
                } else {
                    round_setting(self.entry, x, step)
                }
            }
        };
        vec![(setting, value)]
    }
}
