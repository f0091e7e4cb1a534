//! Wald's sequential probability ratio test: stop as soon as λ leaves (a, b).

mod asides;
mod barriers;
mod course;
mod ledger;
mod panels;
mod rival;
mod words;

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use super::pair::{self, Pair};
use super::{Changes, Experiment, Outcome, SceneEntry, Started, symbols};
use crate::figure::{Figure, Point, Pull};
use crate::math::lanes::{self, Walkers};
use crate::math::wald::Exit;
use crate::models::ModelEntry;
use crate::params::{Param, Place, Values, shared};
use crate::tally::Tally;
use barriers::Barriers;
use course::{Course, Decision};
use ledger::Ledger;
use rival::{FixedSize, Rival};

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

struct Sprt {
    pair: Pair,
    values: Values,
    course: Course,
    ledger: Ledger,
    rival: Option<Rival>,
    /// The steps from one recorded point of a shown walk to the next.
    stride: u32,
}

impl Sprt {
    fn start(entry: &'static ModelEntry, values: &Values) -> Started {
        let pair = Pair::new(entry, values);
        let course = Course {
            barriers: Barriers::new(values, pair.walk.drift),
            horizon: values.number("n"),
        };
        let ledger = Ledger::new(&course, &pair.walk);
        let rival = (!barriers::has_one(values)).then(|| Rival::new(&pair, &course)).flatten();
        let stride = (ledger.last_step / MOST_STOPS).ceil() as u32;
        Ok(Box::new(Self { pair, values: values.clone(), course, ledger, rival, stride }))
    }

    /// A shown walk's record: its steps, its last log λ, and log λ at each stop from 0.
    fn record_size(&self) -> usize {
        3 + (self.ledger.last_step as u32).div_ceil(self.stride) as usize
    }

    fn record(&self, seed: u32, trials: Range<u32>, tally: &mut Tally) {
        let (size, start) = (self.record_size(), tally.kept.len());
        tally.kept.resize(start + trials.len() * size, 0.0);
        let (Tally { sums, kept, .. }, mut step) = (tally, 0);
        let corridor = self.course.corridor(&self.pair.walk);
        let watch = &mut |walkers: &Walkers, busy| {
            step += 2;
            for lane in lanes::each(busy) {
                let (record, now) =
                    (&mut kept[start + lane * size..][..size], corridor.position(walkers, lane));
                (record[0], record[1]) = (now.steps, now.log_ratio);
                for (step, log_ratio) in
                    [(step - 1, walkers.halfway.0[lane]), (step, now.log_ratio)]
                {
                    if step % self.stride == 0
                        && let Some(stop) = record.get_mut(2 + (step / self.stride) as usize)
                    {
                        *stop = log_ratio;
                    }
                }
            }
        };
        let finish = &mut |ends: &[_]| self.ledger.enter(&self.course, ends, sums);
        self.course.run(&self.pair.walk, (seed, trials), watch, finish);
    }

    /// Each shown walk, as far as it goes or the picture does, with its decision if that shows.
    fn shown_walks(&self, tally: &Tally) -> Vec<(Vec<Point>, Option<Decision>)> {
        let walk = |record: &[f64]| {
            let steps = if self.pair.walk.is_still() { self.course.horizon } else { record[0] };
            let stops =
                (0..).map(|stop| f64::from(stop * self.stride)).zip(record[2..].iter().copied());
            let mut points: Vec<_> = stops.take_while(|point| point.0 < steps).collect();
            let ends_in_view = steps <= self.ledger.last_step;
            points.extend(ends_in_view.then_some((steps, record[1])));
            (points, self.course.decide(record[1]).filter(|_| ends_in_view).map(|ended| ended.0))
        };
        tally.kept.chunks(self.record_size()).map(walk).collect()
    }

    fn result(&self, tally: &Tally) -> SprtResult {
        let (course, ledger, walk) = (&self.course, &self.ledger, &self.pair.walk);
        let [lower, upper] =
            [Decision::Accept, Decision::Reject].map(|side| ledger.decided(tally, side));
        let stopped = lower.count + upper.count;
        let pilots = &tally.sums[ledger::SUMS..];
        SprtResult {
            trials: tally.trials,
            log_lower: course.barriers.low,
            log_upper: course.barriers.high,
            upper_rate: tally.per_trial(upper.count),
            lower_rate: tally.per_trial(lower.count),
            unfinished: ledger.unfinished(tally),
            mean_steps: ledger.mean_steps(tally).map(|(mean, _)| mean),
            mean_overshoot: (stopped > 0.0).then(|| (lower.overshoot + upper.overshoot) / stopped),
            wald: course.exit(walk, 0.0).into(),
            siegmund: walk.has_normal_steps().then(|| course.siegmund(walk).into()),
            fixed_size: self
                .rival
                .as_ref()
                .and_then(|rival| rival.fixed_size(course, tally.trials, pilots)),
            histogram: StoppingTimes {
                edges: (0..=upper.times.len()).map(|bin| bin as f64 * ledger.time_width).collect(),
                upper: upper.times.into(),
                lower: lower.times.into(),
                overflow: lower.later + upper.later,
            },
        }
    }
}

impl Experiment for Sprt {
    /// A batch lasts as long as its longest walk.
    fn cost(&self) -> f64 {
        let longest = |typical: f64| (4.0 * typical).min(self.course.horizon);
        let own = if self.pair.walk.is_still() {
            0.0
        } else {
            self.course.typical_steps(&self.pair.walk)
        };
        let pilots = self.rival.as_ref().map_or(0.0, |rival| 2.0 * longest(rival.typical_steps));
        30.0 + 3.0 * (longest(own) + pilots)
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(ledger::SUMS + rival::SUMS)
    }

    fn simulate_range(&self, seed: u32, trials: Range<u32>, tally: &mut Tally) {
        let first_unseen = SHOWN_WALKS.clamp(trials.start, trials.end);
        self.record(seed, trials.start..first_unseen, tally);
        let (own, pilots) = tally.sums.split_at_mut(ledger::SUMS);
        let finish = &mut |ends: &[_]| self.ledger.enter(&self.course, ends, own);
        self.course.run(&self.pair.walk, (seed, first_unseen..trials.end), &mut |_, _| {}, finish);
        if let Some(rival) = &self.rival {
            rival.simulate(&self.course, (seed, trials), pilots);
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
        barriers::dragged(&self.values, pull.setting == "b", pull.to.1)
    }
}
