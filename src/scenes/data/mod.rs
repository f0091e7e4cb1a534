//! The test on the class's own data, by the same code that the other scenes simulate.

mod controls;
mod evidence;
mod examples;
mod likelihood;
mod null_law;
mod result;
mod settings;
mod survey;
mod words;

pub use result::DataResult;

use serde::{Deserialize, Serialize};

use super::{Changes, Experiment, Outcome, Readiness, SceneEntry, Started, symbols};
use crate::cache::Cache;
use crate::data::{Outline, Reading, Sample};
use crate::figure::{Figure, Panel, Pull, Role, Slot, Stroke};
use crate::format;
use crate::math::counts::Count;
use crate::math::lanes::Row;
use crate::models::{Model, ModelEntry, Sampler};
use crate::random::Trials;
use crate::settings::{Control, Data as Given, Values, key};
use crate::tally::merge_by_field;
use examples::{EXAMPLE, Example};
use survey::Survey;

pub static ENTRY: SceneEntry = SceneEntry {
    name: "data",
    label: "Your data",
    default_model: "normal-mean-unknown-sigma",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::GENERALIZED_RATIO,
        symbols::CHI_SQUARED,
        symbols::RATIO,
        symbols::POSTERIOR,
        symbols::LEVEL,
        (
            "Wald, score",
            "The statistics of two parabolas that mimic the curve, at its peak and at H₀",
        ),
        ("profile", "With any other parameter set to its best value"),
    ],
    offers: |model| Some(model.label),
    params: settings::params,
    start,
    digest: Some(digest),
};

/// Past this N an unknown null law has all but stopped changing, so it is simulated here.
const LARGEST_SIMULATED_N: f64 = 1000.0;

/// More values could take longer than a frame to fit.
const MOST_AT_ONCE: usize = 10_000;

fn start(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Started {
    let survey = match values.data() {
        Given::None => {
            let has_headings = (values.choice(settings::HEADER) == "yes").then_some(true);
            let reading = Reading { has_headings, ..Reading::default() };
            let text = examples::named(values.choice(EXAMPLE)).text;
            Some(Survey::new(entry, values, &Sample::read(text, &reading, entry.support)))
        }
        Given::Text(text) => {
            let sample = Given::read(&text, entry.support, values, cache);
            // A few lines of counts can stand for a million values.
            let is_quick = !sample.outline.is_tallied
                || sample.values.as_ref().map_or(0, Vec::len) <= MOST_AT_ONCE;
            is_quick.then(|| Survey::new(entry, values, &sample))
        }
        Given::Elsewhere(_) => None,
        Given::Digest(packed) => Some(postcard::from_bytes(&packed).expect("a packed survey")),
    };
    Ok(surveyed(entry, values, survey))
}

fn digest(entry: &ModelEntry, values: &Values, sample: &Sample) -> Vec<u8> {
    postcard::to_allocvec(&Survey::new(entry, values, sample))
        .expect("a survey is plain numbers and text")
}

/// The scene once its data have been surveyed, or while they have not.
fn surveyed(
    entry: &'static ModelEntry,
    values: &Values,
    survey: Option<Survey>,
) -> Box<dyn super::AnyExperiment> {
    let (is_waiting, survey) = (survey.is_none(), survey.unwrap_or_default());
    let n = survey.n.max(entry.sample_sizes.0);
    let is_simulated = values.has(key::TRIALS);
    let simulated_n = n.min(LARGEST_SIMULATED_N);
    let model = settings::null_model(entry, values, if is_simulated { simulated_n } else { n });
    Box::new(Data { entry, values: values.clone(), model, simulated_n, survey, is_waiting })
}

type Tally = crate::tally::Tally<Tallied>;

#[derive(Clone, Serialize, Deserialize)]
struct Tallied {
    /// The trials at least as extreme as the data.
    as_extreme: f64,
    /// The bars of the null law.
    bins: Vec<f64>,
}
merge_by_field!(Tallied { as_extreme, bins });

struct Data {
    entry: &'static ModelEntry,
    values: Values,
    /// With H₀ true.
    model: Box<dyn Model>,
    simulated_n: f64,
    survey: Survey,
    is_waiting: bool,
}

impl Data {
    fn example(&self) -> Option<&'static Example> {
        let is_shown = !self.values.has(key::DATA) && !self.is_left_out();
        is_shown.then(|| examples::named(self.values.choice(EXAMPLE)))
    }

    fn is_left_out(&self) -> bool {
        !self.values.has(key::DATA) && self.values.choice(EXAMPLE) == examples::LEFT_OUT.name
    }

    fn null(&self) -> f64 {
        self.entry.tested.null(&self.values)
    }

    /// The law under H₀ of the total, where the data are counts.
    fn null_count(&self) -> Option<Count> {
        Some(self.model.exact_law()?.as_lattice()?.null)
    }

    /// "98 values, 2 missing".
    fn count(&self) -> String {
        let values = format::counted(self.survey.n, "value");
        match self.survey.outline.missing {
            0 => values,
            missing => format!("{values}, {} missing", format::count(missing.into())),
        }
    }

    fn sample_panel(&self, names: [&str; 2]) -> Option<Panel> {
        let styles = [(names[0], Role::Null, Stroke::Plain), (names[1], Role::Fit, Stroke::Plain)];
        let mut panel = self.survey.sketch.clone()?.panel("sample", &styles).caption(self.count());
        let Outline { name, unit, .. } = &self.survey.outline;
        if let Some(example) = self.example() {
            panel.x.name = example.quantity.into();
        } else if !name.is_empty() {
            panel.x.name = format::excerpt(name, 24);
        }
        if !unit.is_empty() && !name.contains(&format!("({unit})")) {
            panel.x.name += &format!(" ({})", format::excerpt(unit, 12));
        }
        Some(panel)
    }
}

impl Experiment for Data {
    type Tallied = Tallied;

    fn readiness(&self) -> Readiness {
        match (&self.survey.fault, &self.survey.findings) {
            _ if self.is_waiting => Readiness::Waiting,
            (Some(fault), _) => Readiness::Faulty(fault.clone()),
            (None, None) => Readiness::NothingToSimulate,
            (None, Some(_)) => Readiness::Ready,
        }
    }

    fn adapt(&self, controls: &mut Vec<Control>) {
        controls::adapt(self, controls);
    }

    fn nanoseconds(&self) -> f64 {
        self.model.trial_nanoseconds(Sampler::Observations, self.simulated_n)
    }

    fn empty_tally(&self) -> Tallied {
        Tallied { as_extreme: 0.0, bins: vec![0.0; null_law::BINS] }
    }

    async fn simulate(&self, trials: Trials<'_>, tally: &mut Tallied) {
        let observed = self.survey.findings.as_ref().map_or(0.0, |findings| findings.statistic);
        let count = |statistics: &mut Row<f64>, len| {
            for &statistic in &statistics.0[..len] {
                // A failed fit counts as extreme, which errs on the side of H₀.
                tally.as_extreme += f64::from(statistic >= observed || statistic.is_nan());
                if let Some(count) = tally.bins.get_mut(null_law::bin(statistic)) {
                    *count += 1.0;
                }
            }
        };
        self.model.simulate(Sampler::Observations, self.simulated_n, &trials, count).await;
    }

    fn dragged(&self, Pull { setting, rounded: (x, y), .. }: Pull) -> Changes {
        vec![(setting, if setting == key::PRIOR { y.clamp(0.01, 0.99) } else { x })]
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        Outcome::Data(Box::new(DataResult::new(self, tally)))
    }

    fn figure(&self, tally: &Tally) -> Figure {
        let result = DataResult::new(self, tally);
        let panels = match &self.survey.findings {
            _ if settings::shows_evidence(&self.values) && self.survey.n > 0.0 => {
                evidence::panels(self).into_iter().chain(self.sample_panel(["f₀", "f₁"])).collect()
            }
            Some(findings) => {
                let asides = self
                    .sample_panel(["H₀", "best fit"])
                    .into_iter()
                    .chain([null_law::panel(self, findings, tally)]);
                [likelihood::panel(self, findings, &result)].into_iter().chain(asides).collect()
            }
            None => vec![Panel::blank(Slot::Main, "", words::placeholder(self))],
        };
        Figure { words: words::words(self, tally, &result), panels }
    }
}
