//! How evidence between two simple hypotheses accumulates: log λₙ as a random walk.

mod panels;
mod words;

use serde::Serialize;
use ts_rs::TS;

use super::{Experiment, Outcome, SceneEntry, Started};
use crate::figure::Figure;
use crate::math::bayes::ln_posteriors;
use crate::math::lanes::Row;
use crate::models::{Family, Hypotheses, ModelEntry, Sampler, Tested};
use crate::params::{Kind, Param, Place, Track, Values, shared};
use crate::random::{Batch, Streams};
use crate::tally::{Grid, Tally};

pub static ENTRY: SceneEntry = SceneEntry {
    name: "evidence",
    label: "Evidence",
    default_model: "normal-variance",
    accepts: |model| model.family.is_some(),
    params,
    start: Evidence::start,
};

/// Walks that are recorded along the way. The rest go straight to step n.
const SHOWN_WALKS: u32 = 30;
/// A longer walk is recorded at this many evenly spaced steps.
const MOST_STOPS: u32 = 1000;

fn params(model: &ModelEntry) -> Vec<Param> {
    let mut params = vec![
        model.tested.truth_param(),
        model.tested.alternative_param(),
        Param::number("n", "Observations", "n", Kind::Count { min: 1.0, max: 1e7 }, 100.0)
            .track(Track::Decades(1.0, 1e4))
            .help("How far each walk is followed."),
        shared::prior(),
        shared::trials("Walks", 1e3, 1e5).place(Place::More),
        model.tested.null_param(),
    ];
    params.extend((model.params)());
    params.extend([shared::seed(), shared::sampler()]);
    params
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
    pub step_variance: f64,
    /// The mean of log λₙ at step n, over all walks.
    pub mean_log_ratio: Option<f64>,
    pub path: Path,
}

/// The first walk, from step 0. The arrays are equally long, and empty before any walk.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Path {
    pub n: Vec<f64>,
    pub log_ratio: Vec<f64>,
    /// P(H₀ given the data).
    pub posterior: Vec<f64>,
    pub log_posterior: Vec<f64>,
    /// The chance under H₀ of a ratio at least this large.
    pub p_value: Vec<f64>,
    pub log_p_value: Vec<f64>,
}

struct Evidence {
    tested: &'static Tested,
    theta: Hypotheses,
    family: Box<dyn Family>,
    sampler: Sampler,
    n: u32,
    prior: f64,
    /// The steps at which a shown walk is recorded, from 0 to n.
    stops: Vec<u32>,
    grid: Grid,
}

impl Evidence {
    fn start(entry: &'static ModelEntry, values: &Values) -> Started {
        let family = entry.family.expect("the scene accepts only families")(values);
        let n = values.count("n");
        let stops = (0..n).step_by(n.div_ceil(MOST_STOPS) as usize).chain([n]).collect();
        Ok(Box::new(Self {
            tested: &entry.tested,
            theta: entry.tested.hypotheses(values),
            sampler: Sampler::choose(values, 1, true)?,
            prior: values.number("prior"),
            grid: Grid::new((f64::from(n) * family.step_variance()).sqrt()),
            family,
            n,
            stops,
        }))
    }

    /// Keeps each walk's distance from the drift line at every stop, and returns the last.
    fn record(&self, batch: Batch, kept: &mut Vec<f64>) -> Row<f64> {
        let (mut streams, mut wandered) = (Streams::new(batch), Row::<f64>::default());
        let start = kept.len();
        kept.resize(start + batch.len * self.stops.len(), 0.0);
        for (index, leg) in self.stops.windows(2).enumerate() {
            let further = self.family.wander(leg[1] - leg[0], self.sampler, &mut streams);
            for (lane, walk) in kept[start..].chunks_mut(self.stops.len()).enumerate() {
                wandered.0[lane] += further.0[lane];
                walk[index + 1] = wandered.0[lane];
            }
        }
        wandered
    }

    fn walks<'a>(&self, tally: &'a Tally) -> std::slice::Chunks<'a, f64> {
        tally.kept.chunks(self.stops.len())
    }

    /// log λ after `n` steps, for a walk that has wandered this far.
    fn log_ratio(&self, n: u32, wandered: f64) -> f64 {
        f64::from(n) * self.family.drift() + wandered
    }

    fn mean_log_ratio(&self, tally: &Tally) -> Option<f64> {
        tally.per_trial(tally.sums[0]).map(|wandered| self.log_ratio(self.n, wandered))
    }

    fn path(&self, walk: &[f64]) -> Path {
        let mut path = Path::default();
        for (&n, &wandered) in self.stops.iter().zip(walk) {
            let log_ratio = self.log_ratio(n, wandered);
            let log_posterior = ln_posteriors(self.prior, log_ratio)[0];
            let log_p_value = if n == 0 { 0.0 } else { self.family.ln_p_value(n.into(), wandered) };
            path.n.push(n.into());
            path.log_ratio.push(log_ratio);
            path.posterior.push(log_posterior.exp());
            path.log_posterior.push(log_posterior);
            path.p_value.push(log_p_value.exp());
            path.log_p_value.push(log_p_value);
        }
        path
    }
}

impl Experiment for Evidence {
    fn cost(&self) -> f64 {
        self.sampler.cost_given(2.0 * f64::from(self.n))
    }

    /// The one sum is of how far from the drift line the walks end.
    fn empty_tally(&self) -> Tally {
        Tally::new(1)
    }

    fn simulate(&self, batch: Batch, tally: &mut Tally) {
        let (shown, rest) = batch.split_at(SHOWN_WALKS);
        if shown.len > 0 {
            tally.sums[0] += self.grid.sum(&self.record(shown, &mut tally.kept).0[..shown.len]);
        }
        if rest.len > 0 {
            let ends = self.family.wander(self.n, self.sampler, &mut Streams::new(rest));
            tally.sums[0] += self.grid.sum(&ends.0[..rest.len]);
        }
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        let Hypotheses { null, alternative, .. } = self.theta;
        Outcome::Evidence(EvidenceResult {
            trials: tally.trials,
            sampler: self.sampler,
            kl01: self.family.divergence(null, alternative),
            kl10: self.family.divergence(alternative, null),
            drift: self.family.drift(),
            step_variance: self.family.step_variance(),
            mean_log_ratio: self.mean_log_ratio(tally),
            path: self.path(self.walks(tally).next().unwrap_or_default()),
        })
    }

    fn figure(&self, tally: &Tally) -> Figure {
        Figure { words: words::words(self, tally), panels: panels::panels(self, tally) }
    }
}
