//! Wald's sequential probability ratio test: stop as soon as λ leaves (a, b).

mod asides;
mod barriers;
mod binning;
mod fixed_sample;
mod panels;
mod stopping;
mod words;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pair::{self, Pair};
use super::{Changes, Experiment, Outcome, SceneEntry, Started, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Point, Pull};
use crate::math::lanes::{self, Walkers};
use crate::math::wald::Exit;
use crate::models::ModelEntry;
use crate::random::Trials;
use crate::settings::{Param, Place, Values, key, shared};
use crate::tally::{Shown, merge_by_field};
use barriers::Barriers;
use binning::{Binning, Stops};
use fixed_sample::{FixedSample, FixedSize, Pilots};
use stopping::{Decision, StoppingRule};

pub static ENTRY: SceneEntry = SceneEntry {
    name: "sprt",
    label: "Sequential test",
    default_model: "normal-mean",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::RATIO,
        symbols::DRIFT,
        symbols::MARGIN,
        ("a, b", "The ratios at which the test accepts H₀, and rejects it"),
        ("Wald", "The formulas for walks that stop right on a barrier"),
        ("Siegmund", "The same, with an allowance for overshoot"),
        (
            "fixed size",
            "The sample that a test with no early stopping needs, to make the same errors",
        ),
    ],
    offers: pair::offers,
    params,
    start: Sprt::start,
    digest: None,
};

/// Walks that are recorded along the way, at no more than this many steps.
const SHOWN_WALKS: u32 = 40;
const MOST_STOPS: f64 = 240.0;

fn params(model: &ModelEntry) -> Vec<Param> {
    let walks = vec![
        model.tested.truth_param(),
        model.tested.alternative_param(),
        shared::horizon(1e4),
        shared::trials("Tests", 1e4, 1e5).place(Place::More),
    ];
    [barriers::params(), walks, pair::last_params(model)].concat()
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SprtResult {
    /// Walks finished so far, whether or not they reached a barrier.
    pub trials: u32,
    /// The lower barrier on log λ. Infinite if there is only an upper one.
    pub log_lower: f64,
    /// The upper barrier, likewise.
    pub log_upper: f64,
    /// The share of all walks that stopped at the upper barrier, and so rejected H₀.
    pub upper_rate: Option<f64>,
    /// The share that stopped at the lower one.
    pub lower_rate: Option<f64>,
    /// Walks that were still running at the horizon.
    pub unfinished: f64,
    /// Over all walks. An unfinished one counts as n steps, which makes this too low.
    pub mean_steps: Option<f64>,
    /// How far past its barrier a stopped walk lands, on average.
    pub mean_overshoot: Option<f64>,
    /// Wald’s formulas, which ignore overshoot and the horizon.
    pub wald: Approximation,
    /// With Siegmund's allowance for overshoot, which is for normal steps only. Its mean is at least 1 step.
    pub siegmund: Option<Approximation>,
    /// The test of fixed size with the same errors. Null with one barrier, or if too few walks end.
    pub fixed_size: Option<FixedSize>,
    /// When they stopped.
    pub histogram: StoppingTimes,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Approximation {
    /// The chance of stopping at the upper barrier.
    pub upper_rate: Option<f64>,
    /// The mean stopping time.
    pub mean_steps: f64,
}

/// A bin holds the times after one edge, up to and with the next. The first also holds 0.
#[derive(Clone, Debug, Serialize, TS)]
pub struct StoppingTimes {
    /// In steps.
    pub edges: Vec<f64>,
    /// Walks that stopped at the upper barrier, in each bin.
    pub upper: Vec<f64>,
    /// Those that stopped at the lower one.
    pub lower: Vec<f64>,
    /// Walks that stopped after the last edge.
    pub overflow: f64,
}

impl SprtResult {
    /// Whether too few walks are unfinished to matter.
    fn is_nearly_whole(&self) -> bool {
        self.unfinished <= 0.01 * f64::from(self.trials)
    }
}

impl From<Exit> for Approximation {
    fn from(exit: Exit) -> Self {
        Self { upper_rate: exit.upper, mean_steps: exit.steps }
    }
}

type Tally = crate::tally::Tally<Tallied>;

#[derive(Clone, Serialize, Deserialize)]
struct Tallied {
    stops: Stops,
    pilots: Pilots,
    walks: Shown<Recorded>,
}
merge_by_field!(Tallied { stops, pilots, walks });

#[derive(Clone, Serialize, Deserialize)]
struct Recorded {
    /// Where the walk ended.
    steps: f64,
    log_ratio: f64,
    /// log λ at each stride from step 0.
    heights: Vec<f64>,
}

struct Sprt {
    pair: Pair,
    values: Values,
    rule: StoppingRule,
    binning: Binning,
    fixed_sample: Option<FixedSample>,
    /// The steps from one recorded point of a shown walk to the next.
    stride: u32,
}

impl Sprt {
    fn start(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Started {
        let pair = Pair::new(entry, values, cache);
        let rule = StoppingRule {
            barriers: Barriers::new(values, pair.walk.drift),
            horizon: values.number(key::N),
        };
        let binning = Binning::new(&rule, &pair.walk);
        let fixed_sample =
            (!barriers::has_one(values)).then(|| FixedSample::new(&pair, &rule, cache)).flatten();
        let stride = (binning.last_step / MOST_STOPS).ceil() as u32;
        Ok(Box::new(Self { pair, values: values.clone(), rule, binning, fixed_sample, stride }))
    }

    /// Runs the trials, and records each along the way.
    async fn record(&self, trials: &Trials<'_>, tally: &mut Tallied) {
        let heights = vec![0.0; 1 + (self.binning.last_step as u32).div_ceil(self.stride) as usize];
        let mut records =
            vec![Recorded { steps: 0.0, log_ratio: 0.0, heights }; trials.range.len()];
        let (corridor, mut step) = (self.rule.corridor(&self.pair.walk), 0);
        let watch = |walkers: &Walkers, busy| {
            step += 2;
            for lane in lanes::each(busy) {
                let (record, now) = (&mut records[lane], corridor.position(walkers, lane));
                (record.steps, record.log_ratio) = (now.steps, now.log_ratio);
                for (step, log_ratio) in
                    [(step - 1, walkers.halfway.0[lane]), (step, now.log_ratio)]
                {
                    if step % self.stride == 0
                        && let Some(height) = record.heights.get_mut((step / self.stride) as usize)
                    {
                        *height = log_ratio;
                    }
                }
            }
        };
        let count = |ends: &[_]| self.binning.count(&self.rule, ends, &mut tally.stops);
        self.rule.run(&self.pair.walk, trials, watch, count).await;
        tally.walks.0.extend(records);
    }

    /// Each shown walk, as far as it goes or the picture does, with its decision if that shows.
    fn shown_walks(&self, tally: &Tally) -> Vec<(Vec<Point>, Option<Decision>)> {
        let walk = |record: &Recorded| {
            let steps = if self.pair.walk.is_still() { self.rule.horizon } else { record.steps };
            let stops =
                (0..).map(|stop| f64::from(stop * self.stride)).zip(record.heights.iter().copied());
            let mut points: Vec<_> = stops.take_while(|point| point.0 < steps).collect();
            let ends_in_view = steps <= self.binning.last_step;
            points.extend(ends_in_view.then_some((steps, record.log_ratio)));
            (
                points,
                self.rule.decide(record.log_ratio).filter(|_| ends_in_view).map(|ended| ended.0),
            )
        };
        tally.walks.0.iter().map(walk).collect()
    }

    fn result(&self, tally: &Tally) -> SprtResult {
        let (rule, binning, walk) = (&self.rule, &self.binning, &self.pair.walk);
        let [lower, upper] =
            [Decision::Accept, Decision::Reject].map(|side| tally.stops.decided(side));
        let stopped = lower.count + upper.count;
        SprtResult {
            trials: tally.trials,
            log_lower: rule.barriers.low,
            log_upper: rule.barriers.high,
            upper_rate: tally.per_trial(upper.count),
            lower_rate: tally.per_trial(lower.count),
            unfinished: tally.stops.unfinished(tally.trials),
            mean_steps: tally.stops.mean_steps(tally.trials).map(|(mean, _)| mean),
            mean_overshoot: (stopped > 0.0).then(|| (lower.overshoot + upper.overshoot) / stopped),
            wald: rule.exit(walk, 0.0).into(),
            siegmund: walk.has_normal_steps().then(|| rule.siegmund(walk).into()),
            fixed_size: self.fixed_sample.as_ref().and_then(|fixed_sample| {
                fixed_sample.fixed_size(rule, tally.trials, &tally.pilots)
            }),
            histogram: StoppingTimes {
                edges: (0..=upper.times.len()).map(|bin| bin as f64 * binning.time_width).collect(),
                upper: upper.times.clone(),
                lower: lower.times.clone(),
                overflow: lower.later + upper.later,
            },
        }
    }
}

impl Experiment for Sprt {
    type Tallied = Tallied;

    /// A batch lasts as long as its longest walk.
    fn nanoseconds(&self) -> f64 {
        let longest = |typical: f64| (4.0 * typical).min(self.rule.horizon);
        let own =
            if self.pair.walk.is_still() { 0.0 } else { self.rule.typical_steps(&self.pair.walk) };
        let pilots = self
            .fixed_sample
            .as_ref()
            .map_or(0.0, |fixed_sample| 2.0 * longest(fixed_sample.typical_steps));
        30.0 + 3.0 * (longest(own) + pilots)
    }

    fn empty_tally(&self) -> Tallied {
        Tallied { stops: self.binning.empty(), pilots: Pilots::default(), walks: Shown(vec![]) }
    }

    async fn simulate(&self, trials: Trials<'_>, tally: &mut Tallied) {
        let (shown, rest) = trials.split_at(SHOWN_WALKS);
        self.record(&shown, tally).await;
        let count = |ends: &[_]| self.binning.count(&self.rule, ends, &mut tally.stops);
        self.rule.run(&self.pair.walk, &rest, |_, _| {}, count).await;
        if let Some(fixed_sample) = &self.fixed_sample {
            fixed_sample.simulate(&self.rule, &trials, &mut tally.pilots).await;
        }
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        Outcome::Sprt(Box::new(self.result(tally)))
    }

    fn figure(&self, tally: &Tally) -> Figure {
        let result = self.result(tally);
        let panels = [panels::panels(self, tally, &result), asides::panels(self, tally, &result)];
        Figure {
            words: words::words(self, tally, &result),
            panels: panels.into_iter().flatten().collect(),
        }
    }

    fn dragged(&self, pull: Pull) -> Changes {
        barriers::dragged(&self.values, pull.setting == key::UPPER_BOUND, pull.to.1)
    }
}
