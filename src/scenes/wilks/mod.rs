//! Does 2 log Λ follow the χ² law that Wilks' theorem promises?

mod edges;
mod histogram;
mod p_values;
mod qq;
mod trial;
mod words;

use std::cell::OnceCell;

use serde::Serialize;
use ts_rs::TS;

use self::edges::Edges;
use self::trial::Trial;
use super::{Experiment, Outcome, SceneEntry, Started};
use crate::figure::Figure;
use crate::format;
use crate::math::law::{ChiSquared, Law};
use crate::models::{Model, ModelEntry, Sampler, Tested};
use crate::params::{Kind, Param, Place, Values, shared};
use crate::random::{Batch, Streams};
use crate::tally::{Bins, Counts, Grid, Tally};

pub static ENTRY: SceneEntry = SceneEntry {
    name: "wilks",
    label: "Wilks",
    default_model: "normal-variance",
    accepts: |_| true,
    params,
    start: Wilks::start,
};

fn params(model: &ModelEntry) -> Vec<Param> {
    let views = [("histogram", "Histogram"), ("qq", "QQ plot"), ("p-values", "p-values")];
    let mut params = vec![
        Param::choice("view", "View", &views)
            .keeps_trials()
            .help("Three pictures of the same trials."),
        shared::sample_size(),
        shared::trials("Trials", 1e4, 1e7),
        model.tested.truth_param(),
        shared::alpha(),
        model.tested.null_param(),
    ];
    params.extend((model.params)());
    params.extend([
        Param::number(
            "trial",
            "Trial to open",
            "",
            Kind::Count { min: 0.0, max: shared::MOST_TRIALS },
            0.0,
        )
        .follows("trials")
        .place(Place::More)
        .keeps_trials()
        .help("The trial shown in detail: the last if there are fewer, and none if 0."),
        shared::seed(),
        shared::sampler(),
    ]);
    params
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WilksResult {
    /// Trials finished so far.
    pub trials: u32,
    /// The sampler that drew them.
    pub sampler: Sampler,
    /// H₀ is rejected when 2 log Λ is at least this.
    pub threshold: f64,
    pub rejections: f64,
    pub rejection_rate: Option<f64>,
    /// The mean of 2 log Λ.
    pub mean: Option<f64>,
    pub histogram: Histogram,
    pub exact: Exact,
}

/// Every trial is in one bin or in the overflow. Bins need not be equally wide.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Histogram {
    pub edges: Vec<f64>,
    pub counts: Vec<f64>,
    pub overflow: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Exact {
    pub rejection_rate: f64,
}

struct Wilks {
    values: Values,
    tested: &'static Tested,
    model: Box<dyn Model>,
    sampler: Sampler,
    limit: ChiSquared,
    exact: Box<dyn Law>,
    threshold: f64,
    edges: Edges,
    bins: Bins,
    grid: Grid,
    opened: OnceCell<Option<Trial>>,
}

impl Wilks {
    fn start(entry: &'static ModelEntry, values: &Values) -> Started {
        let sampler = Sampler::choose(values)?;
        let model = (entry.model)(values);
        let limit = ChiSquared { df: model.degrees_of_freedom().into() };
        let exact = model.exact_law();
        let threshold = limit.upper_point(values.number("alpha"));
        let edges = Edges::new(limit, exact.as_ref(), threshold, values.number("alpha"));
        Ok(Box::new(Self {
            values: values.clone(),
            tested: &entry.tested,
            bins: edges.bins(),
            grid: Grid::new(edges.axis_end()),
            model,
            sampler,
            limit,
            exact,
            threshold,
            edges,
            opened: OnceCell::new(),
        }))
    }

    fn null_is_true(&self) -> bool {
        self.tested.truth(&self.values) == self.tested.null(&self.values)
    }

    fn exact_rate(&self) -> f64 {
        self.exact.tails(self.threshold).above
    }

    fn exact_name(&self) -> String {
        format!("exact at N = {}", format::count(self.values.number("n")))
    }

    fn opened(&self) -> Option<&Trial> {
        let number = self.values.count("trial").min(self.values.count("trials"));
        self.opened.get_or_init(|| (number > 0).then(|| Trial::replay(self, number))).as_ref()
    }

    fn histogram(&self, counts: &Counts) -> Histogram {
        let edges = self.edges.histogram();
        Histogram {
            counts: edges.windows(2).map(|bin| counts.between(bin[0], bin[1])).collect(),
            overflow: counts.at_least(self.edges.axis_end()),
            edges,
        }
    }
}

impl Experiment for Wilks {
    fn cost(&self) -> f64 {
        self.sampler.cost(self.values.number("n"))
    }

    /// A count for each bin, then the sum of the statistics.
    fn empty_tally(&self) -> Tally {
        Tally::new(self.bins.size() + 1)
    }

    fn simulate(&self, batch: Batch, tally: &mut Tally) {
        let row = self.model.statistics(self.sampler, &mut Streams::new(batch));
        let statistics = &row.0[..batch.len];
        self.bins.count(&row, batch.len, &mut tally.sums);
        tally.sums[self.bins.size()] += self.grid.sum(statistics);
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        let counts = self.bins.read(&tally.sums);
        let rejections = counts.at_least(self.threshold);
        Outcome::Wilks(WilksResult {
            trials: tally.trials,
            sampler: self.sampler,
            threshold: self.threshold,
            rejections,
            rejection_rate: tally.per_trial(rejections),
            mean: tally.per_trial(tally.sums[self.bins.size()]),
            histogram: self.histogram(&counts),
            exact: Exact { rejection_rate: self.exact_rate() },
        })
    }

    fn figure(&self, tally: &Tally) -> Figure {
        let counts = self.bins.read(&tally.sums);
        let mut panels = match self.values.choice("view") {
            "qq" => vec![qq::panel(self, &counts)],
            "p-values" => vec![p_values::panel(self, &counts)],
            _ => histogram::panels(self, &counts),
        };
        panels.extend(trial::panels(self));
        Figure { words: words::words(self, &counts), panels }
    }

    fn dragged(&self, x: f64) -> f64 {
        let alpha = if self.values.choice("view") == "p-values" {
            x.max(1e-3)
        } else {
            self.limit.tails(x).above
        };
        format::rounded(alpha, 2).clamp(shared::ALPHA_RANGE.0, shared::ALPHA_RANGE.1)
    }
}
