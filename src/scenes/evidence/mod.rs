//! How evidence between two simple hypotheses accumulates, and what three schools make of it.

mod asides;
mod panels;
mod words;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pair::{self, Pair};
use super::{Changes, Experiment, Outcome, SceneEntry, Started, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Pull};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::math::lanes::Row;
use crate::math::summand::Level;
use crate::models::{Hypotheses, Increment, ModelEntry, Sampler};
use crate::pause::Budget;
use crate::random::{Batch, Streams, Trials};
use crate::settings::{Control, Input, Param, Place, Track, Values, key, shared, stride_at};
use crate::tally::{Grid, Shown, merge_by_field};

pub static ENTRY: SceneEntry = SceneEntry {
    name: "evidence",
    label: "Evidence",
    default_model: "normal-variance",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::DENSITIES,
        symbols::RATIO,
        symbols::POSTERIOR,
        symbols::DIVERGENCE,
        symbols::DRIFT,
        symbols::LEVEL,
        ("f", "The true density"),
    ],
    offers: pair::offers,
    params,
    start: Evidence::start,
    digest: None,
};

/// Walks that are recorded along the way. The rest go straight to step n.
const SHOWN_WALKS: u32 = 30;

fn params(model: &ModelEntry) -> Vec<Param> {
    let own = vec![
        model.tested.truth_param(),
        model.tested.alternative_param(),
        shared::cursor(shared::MOST_STEPS).follows(key::N).track(Track::Steps { of: key::N }),
        shared::horizon(1e4),
        shared::prior(),
        shared::alpha().keeps_trials().place(Place::More),
        shared::trials("Walks", 1e3, 1e5).place(Place::More),
    ];
    [own, pair::last_params(model), vec![Sampler::param_for_walks()]].concat()
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EvidenceResult {
    /// Walks finished so far.
    pub trials: u32,
    /// The sampler that drew them.
    pub sampler: Sampler,
    /// K(f₀ : f₁).
    pub kl01: f64,
    /// K(f₁ : f₀).
    pub kl10: f64,
    /// The mean step of log λₙ under the truth f: K(f : f₀) − K(f : f₁).
    pub drift: f64,
    /// The variance of a step.
    pub step_variance: f64,
    /// The mean of log λₙ at step n, over all walks.
    pub mean_log_ratio: Option<f64>,
    /// The bold walk.
    pub path: Path,
    /// Whether p-values, the threshold and the power come from the true law of λₙ, as they do for every model.
    pub is_exact: bool,
    /// The test of fixed size, at the cursor.
    pub neyman_pearson: NeymanPearson,
}

/// The first walk, from step 0. The arrays are equally long, and empty before any walk.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Path {
    /// The observations so far.
    pub n: Vec<f64>,
    /// log λₙ.
    pub log_ratio: Vec<f64>,
    /// P(H₀ given the data).
    pub posterior: Vec<f64>,
    /// Its logarithm, which does not underflow.
    pub log_posterior: Vec<f64>,
    /// The chance under H₀ of a ratio at least this large.
    pub p_value: Vec<f64>,
    /// Its logarithm, which does not underflow.
    pub log_p_value: Vec<f64>,
}

/// The test that rejects when the p-value is at most α, at the cursor.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NeymanPearson {
    /// The cursor’s step.
    pub n: f64,
    /// On log λₙ. Infinite if no data could reject.
    pub log_threshold: f64,
    /// Its true false alarm rate, which on a lattice is under α.
    pub size: f64,
    /// Its chance of rejecting under H₁.
    pub power: f64,
}

type Tally = crate::tally::Tally<Tallied>;

#[derive(Clone, Serialize, Deserialize)]
struct Tallied {
    /// The sum of how far from the drift line the walks end.
    deviation: f64,
    /// Each shown walk's total at every stop.
    walks: Shown<Vec<f64>>,
}
merge_by_field!(Tallied { deviation, walks });

struct Evidence {
    pair: Pair,
    sampler: Sampler,
    n: u32,
    prior: f64,
    alpha: f64,
    level: Level,
    /// The steps at which a shown walk is recorded, from 0 to n.
    stops: Vec<f64>,
    /// The index of the stop that the cursor is on.
    cursor: usize,
    /// Each length of increment from one stop to the next, with how many of those come in a row.
    increments: Vec<(Increment, usize)>,
    whole_way: Increment,
    grid: Grid,
}

impl Evidence {
    fn start(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Started {
        let (pair, n) = (Pair::new(entry, values, cache), values.count(key::N));
        let sampler = Sampler::for_walk(pair.family.has_sufficient_statistic(), values)?;
        // Neither the stops nor their samplers depend on the horizon, so a longer one extends the walk.
        let next = |&step: &u32| (step < n).then(|| (step + stride_at(step + 1)).min(n));
        let stops: Vec<_> = std::iter::successors(Some(0), next).map(f64::from).collect();
        let lengths: Vec<_> = stops.windows(2).map(|pair| (pair[1] - pair[0]) as u32).collect();
        let is_automatic = values.choice(key::SAMPLER) == "auto";
        let increment = |steps| {
            Increment::new(
                steps,
                if is_automatic && steps == 1 { Sampler::Observations } else { sampler },
            )
        };
        Ok(Box::new(Self {
            prior: values.number(key::PRIOR),
            alpha: values.number(key::ALPHA),
            level: Level::from_ln(values.number(key::ALPHA).ln()),
            cursor: stops.partition_point(|&stop| stop <= values.number(key::CURSOR)) - 1,
            increments: lengths
                .chunk_by(|a, b| a == b)
                .map(|same| (increment(same[0]), same.len()))
                .collect(),
            whole_way: Increment::new(n, sampler),
            grid: Grid::new((f64::from(n) * pair.walk.step_variance()).sqrt()),
            pair,
            sampler,
            n,
            stops,
        }))
    }

    /// Keeps each walk's total at every stop, and returns the last.
    async fn record(&self, batch: Batch, shown: &mut Vec<Vec<f64>>, budget: &Budget) -> Row<f64> {
        let (mut streams, mut totals, mut further) =
            (Streams::new(batch), Row::<f64>::default(), Row::default());
        let mut walks = vec![vec![0.0; self.stops.len()]; batch.len];
        let increments = self
            .increments
            .iter()
            .flat_map(|(increment, count)| std::iter::repeat_n(increment, *count));
        for (stop, increment) in (1..).zip(increments) {
            self.pair.walk.draw_totals(increment, &mut streams, &mut further, budget).await;
            for (lane, walk) in walks.iter_mut().enumerate() {
                totals.0[lane] += further.0[lane];
                walk[stop] = totals.0[lane];
            }
        }
        shown.extend(walks);
        totals
    }

    /// The totals of each shown walk.
    fn walks<'a>(&self, tally: &'a Tally) -> impl Iterator<Item = &'a [f64]> + use<'a> {
        tally.walks.0.iter().map(Vec::as_slice)
    }

    fn mean_log_ratio(&self, tally: &Tally) -> Option<f64> {
        let on_the_line = f64::from(self.n) * self.pair.walk.drift;
        tally.per_trial(tally.deviation).map(|deviation| on_the_line + deviation)
    }

    fn path(&self, totals: &[f64]) -> Path {
        let (walk, mut path) = (&self.pair.walk, Path::default());
        for (&n, &total) in self.stops.iter().zip(totals) {
            let (log_ratio, log_p_value) = (walk.log_ratio(n, total), walk.ln_p_value(n, total));
            let log_posterior = ln_posteriors(self.prior, log_ratio)[0];
            path.n.push(n);
            path.log_ratio.push(log_ratio);
            path.posterior.push(log_posterior.exp());
            path.log_posterior.push(log_posterior);
            path.p_value.push(log_p_value.exp());
            path.log_p_value.push(log_p_value);
        }
        path
    }

    fn neyman_pearson(&self) -> NeymanPearson {
        let n = self.stops[self.cursor];
        let test = self.pair.walk.fixed_test(n, self.level);
        NeymanPearson { n, log_threshold: test.log_threshold, size: test.size, power: test.power }
    }
}

impl Experiment for Evidence {
    type Tallied = Tallied;

    fn nanoseconds(&self) -> f64 {
        20.0 + self.whole_way.nanoseconds(&self.pair.walk)
    }

    fn empty_tally(&self) -> Tallied {
        Tallied { deviation: 0.0, walks: Shown(vec![]) }
    }

    async fn simulate(&self, trials: Trials<'_>, tally: &mut Tallied) {
        let ((shown, rest), walk) = (trials.split_at(SHOWN_WALKS), &self.pair.walk);
        let deviation = |totals: &Row<f64>, len| {
            self.grid.sum(&totals.map(walk.deviation(self.n.into())).0[..len])
        };
        for batch in shown.batches() {
            let totals = self.record(batch, &mut tally.walks.0, trials.budget).await;
            tally.deviation += deviation(&totals, batch.len);
        }
        let (mut streams, mut totals) = (Streams::default(), Row::default());
        for batch in rest.batches() {
            walk.draw_totals(&self.whole_way, streams.start(batch), &mut totals, trials.budget)
                .await;
            tally.deviation += deviation(&totals, batch.len);
        }
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        let Pair { family, walk, .. } = &self.pair;
        let Hypotheses { null, alternative, .. } = walk.theta;
        Outcome::Evidence(Box::new(EvidenceResult {
            trials: tally.trials,
            sampler: self.sampler,
            kl01: family.divergence(null, alternative),
            kl10: family.divergence(alternative, null),
            drift: walk.drift,
            step_variance: walk.step_variance(),
            mean_log_ratio: self.mean_log_ratio(tally),
            path: self.path(self.walks(tally).next().unwrap_or_default()),
            is_exact: true,
            neyman_pearson: self.neyman_pearson(),
        }))
    }

    fn figure(&self, tally: &Tally) -> Figure {
        let mut panels = panels::panels(self, tally);
        panels.extend(asides::panels(&self.pair));
        Figure { words: words::words(self, tally), panels }
    }

    fn dragged(&self, pull: Pull) -> Changes {
        if pull.setting != key::CURSOR {
            return vec![(pull.setting, pull.rounded.1.clamp(0.01, 0.99))];
        }
        let (stride, n) = (f64::from(stride_at(self.n)), f64::from(self.n));
        let step = if pull.to.0 >= n { n } else { (pull.to.0 / stride).round() * stride };
        vec![(key::CURSOR, step.min(n))]
    }

    /// The cursor may be set past the horizon, or between two recorded steps.
    fn adapt(&self, controls: &mut Vec<Control>) {
        for control in controls {
            if control.name == key::CURSOR.name
                && let Input::Number { value, text, .. } = &mut control.input
            {
                *value = self.stops[self.cursor];
                *text = format::count(*value);
            }
        }
    }
}
