//! Does 2 log Λ follow the χ² law that Wilks' theorem promises?

mod edges;
mod histogram;
mod p_values;
mod piece;
mod qq;
mod script;
mod trial;
mod words;

use std::cell::OnceCell;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::edges::{ABOVE_ZERO, Edges};
use self::trial::Trial;
use super::{Changes, Experiment, Outcome, SceneEntry, Started, glrt, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Pull};
use crate::math::lanes::Row;
use crate::math::law::{ChiSquared, Law};
use crate::models::{Language, Model, ModelEntry, Rule, Sampler};
use crate::random::Trials;
use crate::settings::{Domain, Key, Param, Place, Values, key, shared};
use crate::tally::{Bins, Counts, Grid, merge_by_field};

pub static ENTRY: SceneEntry = SceneEntry {
    name: "wilks",
    label: "Wilks",
    default_model: "normal-variance",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::GENERALIZED_RATIO,
        symbols::CHI_SQUARED,
        symbols::LEVEL,
        symbols::MARGIN,
        ("exact", "The true law of 2 log Λ at this N, with no limit taken"),
    ],
    offers: |model| Some(model.label),
    params,
    start: Wilks::start,
    digest: None,
};

const TRIAL: Key<f64> = Key::new("trial");

fn params(model: &ModelEntry) -> Vec<Param> {
    let views = [("histogram", "Histogram"), ("qq", "QQ plot"), ("p-values", "p-values")];
    let mut params = vec![
        shared::view("View", &views).keeps_trials().help("Three pictures of the same trials."),
        shared::sample_size(model.sample_sizes),
        shared::trials("Trials", 1e4, 1e7),
    ];
    params.extend(glrt::params(model));
    params.extend([
        Param::number(
            TRIAL,
            "Trial to open",
            "",
            Domain::Count.within(0.0, shared::MOST_TRIALS),
            0.0,
        )
        .follows(key::TRIALS)
        .place(Place::More)
        .keeps_trials()
        .help("The trial shown in detail: the last if there are fewer, and none if 0."),
        shared::seed(),
        Sampler::param(),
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
    /// The trials that reached it.
    pub rejections: f64,
    /// Their share.
    pub rejection_rate: Option<f64>,
    /// The mean of 2 log Λ, which may be infinite.
    pub mean: Option<f64>,
    /// Trials whose statistic is infinite. They reject, and are in the overflow.
    pub infinite: f64,
    /// Trials whose fit failed. They do not reject, and are in the overflow but not in the mean.
    pub failed: f64,
    /// Of 2 log Λ.
    pub histogram: Histogram,
    /// From the true law, where that is known.
    pub exact: Option<Rate>,
    /// For large N under H₀, where that is known and no exact law is.
    pub limit: Option<Rate>,
}

/// Every trial is in one bin or in the overflow. Bins need not be equally wide.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Histogram {
    /// From 0. One of them is the threshold.
    pub edges: Vec<f64>,
    /// The trials from each edge up to the next.
    pub counts: Vec<f64>,
    /// The rest.
    pub overflow: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Rate {
    /// The false alarm rate under H₀, and otherwise the power.
    pub rejection_rate: f64,
}

type Tally = crate::tally::Tally<Tallied>;

#[derive(Clone, Serialize, Deserialize)]
struct Tallied {
    /// A count for each bin.
    bins: Vec<f64>,
    /// Of the finite statistics.
    sum: f64,
    infinite: f64,
    failed: f64,
}
merge_by_field!(Tallied { bins, sum, infinite, failed });

struct Wilks {
    values: Values,
    entry: &'static ModelEntry,
    model: Box<dyn Model>,
    sampler: Sampler,
    rule: Rule,
    limit: ChiSquared,
    exact: Option<Box<dyn Law>>,
    true_limit: Option<Box<dyn Law>>,
    edges: Edges,
    bins: Bins,
    grid: Grid,
    opened: OnceCell<Option<Trial>>,
}

/// The best that is known of the statistic's true law.
struct Theory<'a> {
    law: &'a dyn Law,
    name: String,
}

/// A tally, read. Its counts hold every trial but the failed ones.
struct Seen<'a> {
    counts: Counts<'a>,
    sum: f64,
    infinite: f64,
    failed: f64,
}

impl Seen<'_> {
    fn trials(&self) -> f64 {
        self.total() + self.failed
    }
}

impl<'a> Deref for Seen<'a> {
    type Target = Counts<'a>;

    fn deref(&self) -> &Counts<'a> {
        &self.counts
    }
}

impl Wilks {
    fn start(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Started {
        let model = (entry.model)(values);
        let (sampler, rule) =
            (Sampler::for_model(model.as_ref(), values)?, Rule::new(entry, values, cache)?);
        let exact = model.exact_law();
        let edges = Edges::new(model.as_ref(), exact.as_deref(), rule.threshold);
        Ok(Box::new(Self {
            values: values.clone(),
            bins: edges.bins(),
            grid: Grid::new(edges.axis_end()),
            limit: model.limit(),
            true_limit: model.true_limit().filter(|_| entry.tested.null_is_true(values)),
            entry,
            model,
            sampler,
            rule,
            exact,
            edges,
            opened: OnceCell::new(),
        }))
    }

    fn null_is_true(&self) -> bool {
        self.entry.tested.null_is_true(&self.values)
    }

    fn theory(&self) -> Option<Theory<'_>> {
        let exact =
            self.exact.as_deref().map(|law| Theory { law, name: glrt::exact_name(&self.values) });
        exact.or_else(|| {
            self.true_limit.as_deref().map(|law| Theory { law, name: "true limit".into() })
        })
    }

    /// The chance of exactly 0, for a law that is otherwise continuous.
    fn zero_share(&self) -> f64 {
        let share = self
            .exact
            .as_deref()
            .filter(|law| !law.is_lattice())
            .map_or(0.0, |law| law.tails(ABOVE_ZERO).below);
        if share > 1e-9 && self.edges.far.is_none() { share } else { 0.0 }
    }

    fn has_atom_at_zero(&self) -> bool {
        self.zero_share() > 0.0
    }

    fn infinite_share(&self) -> f64 {
        self.exact
            .as_deref()
            .filter(|law| !law.is_lattice())
            .map_or(0.0, |law| law.tails(f64::INFINITY).above)
    }

    fn opened(&self) -> Option<&Trial> {
        let number = self.values.count(TRIAL).min(self.values.count(key::TRIALS));
        self.opened.get_or_init(|| (number > 0).then(|| Trial::replay(self, number))).as_ref()
    }

    fn opened_statistic(&self) -> Option<(&Trial, f64)> {
        self.opened().and_then(|trial| Some((trial, trial.fit.as_ref().ok()?.statistic)))
    }

    /// Adds the first `len` statistics of a batch.
    fn count(&self, row: &mut Row<f64>, len: usize, tally: &mut Tallied) {
        let mut sum = self.grid.sum(&row.0[..len]);
        if !sum.is_finite() {
            sum = self.grid.sum(&row.map(|w| if w.is_finite() { w } else { 0.0 }).0[..len]);
            for w in &mut row.0[..len] {
                tally.infinite += f64::from(*w == f64::INFINITY);
                // A failed fit passes through the first bin, and is taken out of it here.
                if w.is_nan() {
                    *w = 0.0;
                    tally.bins[0] -= 1.0;
                    tally.failed += 1.0;
                }
            }
        }
        self.bins.count(row, len, &mut tally.bins);
        tally.sum += sum;
    }

    fn read(&self, tally: &Tally) -> Seen<'_> {
        let Tallied { sum, infinite, failed, .. } = **tally;
        Seen { counts: self.bins.read(&tally.bins), sum, infinite, failed }
    }

    fn histogram(&self, seen: &Seen) -> Histogram {
        let edges = self.edges.histogram();
        Histogram {
            counts: edges.windows(2).map(|bin| seen.between(bin[0], bin[1])).collect(),
            overflow: seen.at_least(self.edges.axis_end()) + seen.failed,
            edges,
        }
    }
}

impl Experiment for Wilks {
    type Tallied = Tallied;

    fn nanoseconds(&self) -> f64 {
        self.model.trial_nanoseconds(self.sampler, self.values.number(key::N))
    }

    fn empty_tally(&self) -> Tallied {
        Tallied { bins: vec![0.0; self.bins.size()], sum: 0.0, infinite: 0.0, failed: 0.0 }
    }

    async fn simulate(&self, trials: Trials<'_>, tally: &mut Tallied) {
        let count = |row: &mut _, len| self.count(row, len, tally);
        self.model.simulate(self.sampler, self.values.number(key::N), &trials, count).await;
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        let (seen, threshold) = (self.read(tally), self.rule.threshold);
        let rejections = seen.at_least(threshold);
        let rate = |law: &dyn Law| Rate { rejection_rate: law.tails(threshold).above };
        let mean = if seen.infinite > 0.0 { f64::INFINITY } else { seen.sum / seen.total() };
        Outcome::Wilks(WilksResult {
            trials: tally.trials,
            sampler: self.sampler,
            threshold,
            rejections,
            rejection_rate: tally.per_trial(rejections),
            mean: (seen.total() > 0.0).then_some(mean),
            infinite: seen.infinite,
            failed: seen.failed,
            histogram: self.histogram(&seen),
            exact: self.exact.as_deref().map(rate),
            limit: self.true_limit.as_deref().map(rate),
        })
    }

    fn figure(&self, tally: &Tally) -> Figure {
        let seen = self.read(tally);
        let mut panels = match self.values.choice(key::VIEW) {
            "qq" => vec![qq::panel(self, &seen)],
            "p-values" => vec![p_values::panel(self, &seen)],
            _ => histogram::panels(self, &seen),
        };
        panels.extend(trial::panels(self));
        Figure { words: words::words(self, &seen), panels }
    }

    fn script(&self, language: Language) -> Option<String> {
        Some(script::script(self, language))
    }

    fn dragged(&self, Pull { to: (x, _), .. }: Pull) -> Changes {
        let is_p_value = self.values.choice(key::VIEW) == "p-values";
        let threshold = if is_p_value { self.limit.upper_point(x.clamp(1e-3, 0.9)) } else { x };
        vec![(key::ALPHA, self.rule.alpha_at(threshold))]
    }
}
