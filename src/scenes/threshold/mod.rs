//! What a threshold costs: false alarms against misses, on three scales and the ROC curve.

mod panels;

use serde::Serialize;
use ts_rs::TS;

use super::{Changes, Experiment, Outcome, SceneEntry, Started, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Formula, Point, Pull, Readout, Role, Span, Words};
use crate::format;
use crate::models::{ModelEntry, Rule, TailTest};
use crate::settings::{Param, Values, key, shared};
use crate::tally::Tally;

pub static ENTRY: SceneEntry = SceneEntry {
    name: "threshold",
    label: "Threshold",
    default_model: "normal-mean",
    symbols: &[
        symbols::HYPOTHESES,
        symbols::GENERALIZED_RATIO,
        symbols::LEVEL,
        ("power", "The chance of rejecting H₀ when H₁ is true"),
        ("ROC", "The power against the false alarm rate, as the threshold moves"),
    ],
    offers: |model| model.tail_test.as_ref().map(|_| model.label),
    params,
    start: Threshold::start,
    digest: None,
};

fn params(model: &ModelEntry) -> Vec<Param> {
    let own = (model.tail_test.as_ref().expect("the scene accepts only tail tests").params)();
    [vec![shared::alpha()], own, vec![model.tested.null_param()], (model.params)()].concat()
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ThresholdResult {
    /// On the scale drawn: the distance of x from μ₀, or the sum of squares.
    pub threshold: f64,
    /// The same threshold on 2 log Λ. Null if the sum of squares’ is under N, where Λ is flat at 1.
    pub statistic_threshold: Option<f64>,
    /// The same threshold on Λ, likewise.
    pub ratio_threshold: Option<f64>,
    /// The chance of rejecting H₀ at H₁'s value.
    pub power: f64,
    /// The chance of keeping it there.
    pub miss_rate: f64,
}

struct Threshold {
    test: Box<dyn TailTest>,
    alpha: f64,
    /// H₀ and H₁ in words.
    hypotheses: [String; 2],
    result: ThresholdResult,
}

impl Threshold {
    fn start(entry: &'static ModelEntry, values: &Values, _: &Cache) -> Started {
        let test =
            (entry.tail_test.as_ref().expect("the scene accepts only tail tests").build)(values);
        let alpha = values.number(key::ALPHA);
        let threshold = test.cutoff(alpha);
        let (statistic_threshold, under_h1) = (
            Some(test.log_ratio(test.accepted(threshold).high)).filter(|&w| w > 0.0),
            test.outcomes(threshold)[1],
        );
        let result = ThresholdResult {
            threshold,
            statistic_threshold,
            ratio_threshold: statistic_threshold.map(|w| (w / 2.0).exp()),
            power: under_h1.above,
            miss_rate: under_h1.below,
        };
        let hypotheses =
            [1, 2].map(|index| entry.tested.equals(values.number(entry.tested.keys[index])));
        Ok(Box::new(Self { test, alpha, hypotheses, result }))
    }

    /// The threshold or a place on the statistic's axis, with the digits that set it apart.
    fn cutoff_text(&self, value: f64) -> String {
        let scale = self.test.densities()[0].span.width().min(self.result.threshold);
        format::to_place(value, format::magnitude(scale) - 2)
    }

    /// The threshold on 2 log Λ and on Λ. Λ keeps the digits that tell it from 1, its least value.
    fn scale_texts(&self) -> Option<[String; 2]> {
        let (statistic, ratio) =
            self.result.statistic_threshold.zip(self.result.ratio_threshold)?;
        let place = (format::magnitude(ratio) - 2).min(format::magnitude(ratio - 1.0) - 1);
        Some([format::statistic(statistic), format::to_place(ratio, place)])
    }

    /// The false alarm rate and the power at a cutoff.
    fn roc_point(&self, cutoff: f64) -> Point {
        let [null, alternative] = self.test.outcomes(cutoff);
        (null.above, alternative.above)
    }

    /// The allowed α whose point of the ROC curve is nearest.
    fn nearest_on_roc(&self, (x, y): Point) -> f64 {
        let nearest = |cutoffs: Span| {
            let distance = |cutoff| {
                let (rate, power) = self.roc_point(cutoff);
                ((rate - x).hypot(power - y), cutoff)
            };
            cutoffs
                .divide(100)
                .map(distance)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(cutoffs.low, |best| best.1)
        };
        let (least, most) = shared::ALPHA_RANGE;
        let all = Span::new(self.test.cutoff(most), self.test.cutoff(least));
        let (rough, step) = (nearest(all), all.width() / 100.0);
        self.roc_point(nearest(Span::new((rough - step).max(all.low), rough + step))).0
    }

    fn words(&self) -> Words {
        let ([null, alternative], result) = (&self.hypotheses, &self.result);
        let (alarms, misses) = (
            format::given_percent(self.alpha),
            format::percent(result.miss_rate.max(f64::MIN_POSITIVE)),
        );
        let relation =
            if self.test.accepted(result.threshold).low.is_finite() { "≠" } else { ">" };
        let is_blind = result.power < self.alpha * (1.0 - 1e-6);
        let on_the_ratio = self
            .scale_texts()
            .map_or("no~threshold~on~ Λ ~gives~this~test".into(), |[statistic, ratio]| {
                format!("that~is,~ 2 log Λ ≥ {statistic} , or~ Λ ≥ {ratio}")
            });
        Words {
            title: "Where should the threshold go?".into(),
            subtitle: format!(
                "H₀: {null} against H₁: {}, drawn at {alternative}. {}",
                null.replace('=', relation),
                self.test.assumption()
            ),
            caveat: if is_blind {
                "This test looks the other way from H₁, so its power is under α."
            } else if result.statistic_threshold.is_none() {
                "Λ is 1 on both sides of this threshold, since the best fit there is H₀ itself."
            } else {
                ""
            }
            .into(),
            description: format!(
                "The densities of the statistic under H₀ and H₁. A threshold of {} gives {alarms} false alarms and {misses} misses.",
                self.cutoff_text(result.threshold)
            ),
            formulas: vec![
                Formula::new(
                    &format!(
                        "reject~H₀~when~ {} ≥ {}",
                        self.test.names().1,
                        self.cutoff_text(result.threshold)
                    ),
                    &[],
                ),
                Formula::new(&on_the_ratio, &[]),
            ],
            readouts: vec![
                Readout::new(alarms, "false alarms, if H₀ is true", Role::Reject),
                Readout::new(misses, "misses, if H₁ is true", Role::Fit),
                Readout::new(format::percent(result.power), "power", Role::Ink),
            ],
            ..Words::default()
        }
    }
}

impl Experiment for Threshold {
    type Tallied = ();

    fn empty_tally(&self) {}

    fn outcome(&self, _: &Tally<()>) -> Outcome {
        Outcome::Threshold(self.result.clone())
    }

    fn figure(&self, _: &Tally<()>) -> Figure {
        Figure { words: self.words(), panels: panels::panels(self) }
    }

    fn dragged(&self, Pull { panel, to, .. }: Pull) -> Changes {
        let alpha = if panel == panels::ROC {
            self.nearest_on_roc(to)
        } else {
            self.test.outcomes(self.test.cutoff_at(to.0))[0].above
        };
        vec![(key::ALPHA, Rule::round_alpha(alpha))]
    }
}
