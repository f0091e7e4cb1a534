//! What a threshold costs: false alarms against misses, on three scales and the ROC curve.

mod panels;

use serde::Serialize;
use ts_rs::TS;

use super::{Changes, Experiment, Outcome, SceneEntry, Started, symbols};
use crate::figure::{Figure, Formula, Pull, Readout, Role, Words};
use crate::format;
use crate::models::{ModelEntry, Rule, TailTest};
use crate::params::{Param, Values, shared};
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
    /// The same threshold on 2 log Λ.
    pub statistic_threshold: f64,
    /// The same threshold on Λ.
    pub ratio_threshold: f64,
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
    fn start(entry: &'static ModelEntry, values: &Values) -> Started {
        let test =
            (entry.tail_test.as_ref().expect("the scene accepts only tail tests").build)(values);
        let alpha = values.number("alpha");
        let threshold = test.cutoff(alpha);
        let (statistic_threshold, under_h1) =
            (test.log_ratio(test.accepted(threshold).high), test.outcomes(threshold)[1]);
        let result = ThresholdResult {
            threshold,
            statistic_threshold,
            ratio_threshold: (statistic_threshold / 2.0).exp(),
            power: under_h1.above,
            miss_rate: under_h1.below,
        };
        let hypotheses =
            [1, 2].map(|index| entry.tested.equals(values.number(entry.tested.names[index])));
        Ok(Box::new(Self { test, alpha, hypotheses, result }))
    }

    /// The threshold on the statistic's own scale, with the digits that set it apart.
    fn cutoff_text(&self) -> String {
        let scale = self.test.densities()[0].span.width().min(self.result.threshold);
        format::to_place(
            self.result.threshold,
            (format::magnitude(scale) - 2).min(format::magnitude(self.result.threshold) - 2),
        )
    }

    fn words(&self) -> Words {
        let ([null, alternative], result) = (&self.hypotheses, &self.result);
        let [statistic, ratio] = [result.statistic_threshold, result.ratio_threshold];
        let (alarms, misses) = (
            format::given_percent(self.alpha),
            format::percent(result.miss_rate.max(f64::MIN_POSITIVE)),
        );
        let relation =
            if self.test.accepted(result.threshold).low.is_finite() { "≠" } else { ">" };
        let is_blind = result.power < self.alpha * (1.0 - 1e-6);
        Words {
            title: "Where should the threshold go?".into(),
            subtitle: format!(
                "H₀: {null} against H₁: {}, drawn at {alternative}. {}",
                null.replace('=', relation),
                self.test.assumption()
            ),
            caveat: if is_blind {
                "This test looks the other way from H₁, so its power is under α."
            } else {
                ""
            }
            .into(),
            description: format!(
                "The densities of the statistic under H₀ and H₁. A threshold of {} gives {alarms} false alarms and {misses} misses.",
                self.cutoff_text()
            ),
            formulas: vec![
                Formula::new(
                    &format!("reject~H₀~when~ {} ≥ {}", self.test.names().1, self.cutoff_text()),
                    &[],
                )
                .finish(),
                Formula::new("that~is,~ 2 log Λ ≥ # , or~ Λ ≥ #", &[statistic, ratio]).finish(),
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
    fn outcome(&self, _: &Tally) -> Outcome {
        Outcome::Threshold(self.result.clone())
    }

    fn figure(&self, _: &Tally) -> Figure {
        Figure { words: self.words(), panels: panels::panels(self) }
    }

    fn dragged(&self, Pull { panel, to: (x, _), .. }: Pull) -> Changes {
        let alpha = if panel == panels::ROC {
            x.max(1e-3)
        } else {
            self.test.outcomes(self.test.cutoff_at(x))[0].above
        };
        vec![("alpha", Rule::round_alpha(alpha))]
    }
}
