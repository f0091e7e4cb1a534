//! Optional stopping: what looking again and again does to a p-value, and to a likelihood ratio.

mod envelope;
mod looks;
mod marks;
mod race;
mod words;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pair::{self, Pair};
use super::{Changes, Experiment, Outcome, SceneEntry, Started, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Pull};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::math::repeated::{EXACT_LOOKS, crossing_chances};
use crate::models::{Increment, ModelEntry, Sampler};
use crate::pause::Budget;
use crate::random::{Batch, Streams, Trials};
use crate::settings::{Choice, Domain, Key, Param, Place, Track, Values, key, shared};
use crate::tally::{Shown, merge_by_field};
use crate::walks::Studies;
use looks::{Looks, RULES, Rule};

pub static ENTRY: SceneEntry = SceneEntry {
    name: "peeking",
    label: "Peeking",
    default_model: "normal-mean",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::RATIO,
        symbols::POSTERIOR,
        symbols::LEVEL,
        symbols::MARGIN,
        ("p", "The p-value: the chance under H₀ of a ratio this extreme, had n been fixed"),
        ("b", "The ratio at which the second rule stops"),
    ],
    offers: pair::offers,
    params,
    start: Peeking::start,
    digest: None,
};

/// Studies that are recorded along the way.
const SHOWN_STUDIES: u32 = 16;

const EVERY: Key<f64> = Key::new("every");
const SIDES: Key<f64> = Key::new("sides");

fn params(model: &ModelEntry) -> Vec<Param> {
    const SIDE_NAMES: &[Choice] =
        &[Choice { value: "1", label: "One-sided" }, Choice { value: "2", label: "Two-sided" }];
    let is_race = |values: &Values| values.choice(key::VIEW) == "race";
    let own = vec![
        shared::view("Picture", &[("race", "The race"), ("envelope", "To n = 10⁷")])
            .keeps_trials()
            .help("The share of studies that have stopped, or a few paths in the very long run."),
        shared::horizon(1e4),
        Param::number(EVERY, "Look every", "k", Domain::Count.within(1.0, shared::MOST_STEPS), 1.0)
            .track(Track::Decades(1.0, 100.0))
            .help("Observations from one look to the next. Past n, there is one look, at n."),
        shared::alpha(),
        Param::number(SIDES, "p-value", "", Domain::Count.within(1.0, 2.0), 1.0)
            .track(Track::Named(SIDE_NAMES))
            .help("One-sided looks towards H₁. Two-sided doubles the smaller tail."),
        shared::upper_barrier().applies(is_race),
        model.tested.truth_param(),
        model.tested.alternative_param().place(Place::More),
        shared::trials("Studies", 1e4, 1e5).place(Place::More),
        shared::prior().applies(is_race).place(Place::More),
    ];
    [own, pair::last_params(model), vec![Sampler::param_for_walks()]].concat()
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PeekingResult {
    /// Studies finished so far.
    pub trials: u32,
    /// The sampler that drew the observations between looks.
    pub sampler: Sampler,
    /// The looks that a study takes if it never stops.
    pub looks: u32,
    /// The share of studies whose p-value was at most α at some look.
    pub p_value_rate: Option<f64>,
    /// The share whose λ was at least b at some look.
    pub ratio_rate: Option<f64>,
    /// Doob's bound on that share under H₀: 1/b.
    pub ratio_bound: f64,
    /// The posterior of H₀ when λ is b. The same bound holds for ever falling to it.
    pub posterior_at_bound: f64,
    /// Whether p-values come from the true law of λₙ, as they do for every model.
    pub is_exact: bool,
    /// The n from which the envelope √(2 log log n) lies beyond the p-value's normal threshold.
    pub envelope_crossing: f64,
    /// Known for a normal mean under H₀, for up to 100 looks.
    pub exact: Option<ExactPeeking>,
    /// The two shares as n grows.
    pub curve: PeekingCurve,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExactPeeking {
    /// The true chance of p ≤ α at some look.
    pub p_value_rate: f64,
}

/// The two shares as n grows. The arrays are equally long, and empty before any study.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PeekingCurve {
    /// The observations at a look.
    pub n: Vec<f64>,
    /// The share that the p-value has stopped by then.
    pub p_value_rate: Vec<f64>,
    /// The share that λ has.
    pub ratio_rate: Vec<f64>,
}

type Tally = crate::tally::Tally<Tallied>;

#[derive(Clone, Serialize, Deserialize)]
struct Tallied {
    /// For each rule, the studies that it stops at each mark.
    stops: [Vec<f64>; 2],
    /// The first studies, under each rule.
    studies: Shown<[Recorded; 2]>,
}
merge_by_field!(Tallied { stops, studies });

#[derive(Clone, Serialize, Deserialize)]
struct Recorded {
    /// The looks that the study got through without stopping.
    passed: u32,
    /// Its total at each mark. The mark after which it stops holds the total that stopped it.
    totals: Vec<f64>,
}

struct Peeking {
    cache: Cache,
    pair: Pair,
    values: Values,
    sampler: Sampler,
    looks: Looks,
    marks: Vec<u32>,
}

/// One study under one rule, at each mark until it stops.
struct Study {
    /// Its n and its total.
    points: Vec<(f64, f64)>,
    has_stopped: bool,
}

impl Peeking {
    fn start(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Started {
        let (pair, n) = (Pair::new(entry, values, cache), values.count(key::N));
        let (every, chosen) = (
            values.count(EVERY).min(n),
            Sampler::for_walk(pair.family.has_sufficient_statistic(), values)?,
        );
        let sampler = if every == 1 { Sampler::Observations } else { chosen };
        let [alpha, sides, bound] =
            [key::ALPHA, SIDES, key::UPPER_BOUND].map(|key| values.number(key));
        let looks =
            Looks::new(n / every, Increment::new(every, sampler), alpha, sides == 2.0, bound);
        Ok(Box::new(Self {
            marks: marks::up_to(looks.count),
            pair,
            values: values.clone(),
            sampler,
            looks,
            cache: cache.clone(),
        }))
    }

    /// The studies that a rule has stopped by each mark.
    fn stopped(&self, tally: &Tally, rule: Rule) -> Vec<f64> {
        let counts = &tally.stops[rule as usize];
        let add = |sum: &mut f64, count: &f64| {
            *sum += count;
            Some(*sum)
        };
        counts.iter().scan(0.0, add).collect()
    }

    fn shares(&self, tally: &Tally, rule: Rule) -> Vec<f64> {
        self.stopped(tally, rule).into_iter().filter_map(|count| tally.per_trial(count)).collect()
    }

    /// The p-value's exact false alarm rates for normal data, at each of the first looks.
    fn normal_rates(&self) -> Option<Vec<f64>> {
        (self.pair.null_is_true() && !self.pair.walk.is_still()).then(|| {
            let test =
                (self.looks.level.z, self.looks.is_two_sided, self.looks.count.min(EXACT_LOOKS));
            self.cache.get(test, || crossing_chances(test.0, test.1, test.2)).to_vec()
        })
    }

    fn exact_rate(&self) -> Option<f64> {
        let is_known = self.pair.walk.has_normal_steps() && self.looks.count <= EXACT_LOOKS;
        is_known.then(|| self.normal_rates()?.pop())?
    }

    /// ln P(H₀ | x) and ln P(H₁ | x).
    fn ln_posteriors(&self, log_ratio: f64) -> [f64; 2] {
        ln_posteriors(self.values.number(key::PRIOR), log_ratio)
    }

    /// Runs a batch, and records those of its studies that are shown.
    async fn record(
        &self,
        batch: Batch,
        shown: &mut Vec<[Recorded; 2]>,
        budget: &Budget,
    ) -> Studies {
        let (walk, streams) = (&self.pair.walk, &mut Streams::new(batch));
        let blank = RULES.map(|_| Recorded { passed: 0, totals: vec![0.0; self.marks.len()] });
        let mut records = vec![blank; batch.split_at(SHOWN_STUDIES).0.len];
        let watch = |look, studies: &Studies| {
            let mark = marks::index(look);
            for (lane, by_rule) in records.iter_mut().enumerate() {
                for (record, passed) in by_rule.iter_mut().zip(&studies.passed) {
                    let passed = passed.0[lane];
                    if passed + 1 == look || (passed == look && look == self.marks[mark]) {
                        record.totals[mark] = self.looks.total(walk, look, studies, lane);
                    }
                }
            }
        };
        let studies = self.looks.run(walk, streams, budget, watch).await;
        for (lane, by_rule) in records.iter_mut().enumerate() {
            for (record, passed) in by_rule.iter_mut().zip(&studies.passed) {
                record.passed = passed.0[lane];
            }
        }
        shown.extend(records);
        studies
    }

    fn shown_studies(&self, tally: &Tally, rule: Rule) -> Vec<Study> {
        let study = |record: &Recorded| {
            let last = (record.passed + 1).min(self.looks.count);
            let looks = self.marks[..=marks::index(last)].iter().map(|&mark| mark.min(last));
            Study {
                points: looks
                    .map(|look| self.looks.n(look))
                    .zip(record.totals.iter().copied())
                    .collect(),
                has_stopped: record.passed < self.looks.count,
            }
        };
        tally.studies.0.iter().map(|records| study(&records[rule as usize])).collect()
    }
}

impl Experiment for Peeking {
    type Tallied = Tallied;

    fn nanoseconds(&self) -> f64 {
        30.0 + f64::from(self.looks.count)
            * (0.5 + self.looks.increment.nanoseconds(&self.pair.walk))
    }

    fn empty_tally(&self) -> Tallied {
        Tallied { stops: RULES.map(|_| vec![0.0; self.marks.len()]), studies: Shown(vec![]) }
    }

    async fn simulate(&self, trials: Trials<'_>, tally: &mut Tallied) {
        let streams = &mut Streams::default();
        for batch in trials.batches() {
            let studies = if batch.first < SHOWN_STUDIES {
                self.record(batch, &mut tally.studies.0, trials.budget).await
            } else {
                self.looks
                    .run(&self.pair.walk, streams.start(batch), trials.budget, |_, _| {})
                    .await
            };
            for (passed, counts) in studies.passed.iter().zip(&mut tally.stops) {
                for &passed in
                    passed.0[..batch.len].iter().filter(|&&passed| passed < self.looks.count)
                {
                    counts[marks::index(passed + 1)] += 1.0;
                }
            }
        }
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        let [p_value_rate, ratio_rate] = RULES.map(|rule| self.shares(tally, rule));
        let marks = self.marks.iter().take(ratio_rate.len());
        Outcome::Peeking(PeekingResult {
            trials: tally.trials,
            sampler: self.sampler,
            looks: self.looks.count,
            p_value_rate: p_value_rate.last().copied(),
            ratio_rate: ratio_rate.last().copied(),
            ratio_bound: 1.0 / self.values.number(key::UPPER_BOUND),
            posterior_at_bound: self.ln_posteriors(self.looks.ln_bound)[0].exp(),
            is_exact: true,
            envelope_crossing: envelope::ln_reaching(self.looks.level.z).exp(),
            exact: self.exact_rate().map(|p_value_rate| ExactPeeking { p_value_rate }),
            curve: PeekingCurve {
                n: marks.map(|&look| self.looks.n(look)).collect(),
                p_value_rate,
                ratio_rate,
            },
        })
    }

    fn figure(&self, tally: &Tally) -> Figure {
        if self.values.choice(key::VIEW) == "envelope" {
            Figure { words: words::of_envelope(self, tally), panels: vec![envelope::panel(self)] }
        } else {
            Figure { words: words::of_race(self, tally), panels: race::panels(self, tally) }
        }
    }

    fn dragged(&self, Pull { setting, to: (_, height), .. }: Pull) -> Changes {
        let value = if setting == key::UPPER_BOUND {
            100.0 / height.clamp(1e-3, 90.0)
        } else {
            10f64.powf(height)
        };
        vec![(setting, format::rounded(value, 2))]
    }
}
