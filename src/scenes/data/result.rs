//! What the data scene reports.

use serde::Serialize;
use ts_rs::TS;

use super::Tally;
use super::{Data, words};
use crate::math::bayes::ln_posteriors;
use crate::math::law::Law;
use crate::settings::key;

/// Where there are no data or no fit, the numbers are null and `conclusion` says why.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DataResult {
    /// The observations that were tested.
    pub n: f64,
    /// The empty or NA cells that were skipped.
    pub missing: u32,
    /// The heading of their column, or nothing.
    pub heading: String,
    /// The unit or currency that they all have, or nothing.
    pub unit: String,
    /// The maximum likelihood estimate.
    pub estimate: Option<f64>,
    /// 2 log Λ.
    pub statistic: Option<f64>,
    /// From χ².
    pub p_value: Option<f64>,
    /// Its logarithm, which does not underflow.
    pub log_p_value: Option<f64>,
    /// From the statistic's own law under H₀, where that is known.
    pub exact: Option<PValue>,
    /// For counts, the exact p-value with outcomes ordered by their probability and not by Λ, as in R’s `binom.test` and `poisson.test`.
    pub exact_by_probability: Option<PValue>,
    /// From simulation, where that law is not known.
    pub simulated: Option<SimulatedPValue>,
    /// The lowest and highest values that the likelihood ratio does not reject at level α.
    pub interval: Option<[f64; 2]>,
    /// Wald’s test. Null where the model is not regular, or the estimate is on an edge.
    pub wald: Option<OtherTest>,
    /// The score test. Null where the model is not regular.
    pub score: Option<OtherTest>,
    /// The answer in a sentence.
    pub conclusion: String,
    /// The evidence for a simple H₁, where the model has one.
    pub path: Option<DataPath>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PValue {
    /// The chance under H₀ of an outcome at least as extreme.
    pub p_value: f64,
    /// Its logarithm, which does not underflow.
    pub log_p_value: f64,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SimulatedPValue {
    /// (1 + as extreme)/(1 + trials), which is never 0.
    pub p_value: f64,
    /// The samples whose statistic was at least as large.
    pub as_extreme: f64,
    /// The samples drawn so far.
    pub trials: u32,
    /// The size of the simulated samples: that of the data, up to 1,000.
    pub n: f64,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OtherTest {
    /// On the scale of 2 log Λ.
    pub statistic: f64,
    /// From χ².
    pub p_value: f64,
    /// Its logarithm, which does not underflow.
    pub log_p_value: f64,
}

/// From step 0, in equally long arrays.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DataPath {
    /// The observations so far.
    pub n: Vec<f64>,
    /// log λₙ.
    pub log_ratio: Vec<f64>,
    /// P(H₀ given the data).
    pub posterior: Vec<f64>,
    /// Its logarithm, which does not underflow.
    pub log_posterior: Vec<f64>,
}

impl DataResult {
    pub(super) fn new(scene: &Data, tally: &Tally) -> Self {
        let survey = &scene.survey;
        let mut result = Self {
            n: survey.n,
            missing: survey.outline.missing,
            heading: survey.outline.name.clone(),
            unit: survey.outline.unit.clone(),
            path: path(scene),
            ..Self::default()
        };
        if let Some(findings) = &survey.findings {
            let by_chi_squared = |statistic: f64| {
                let log_p_value = scene.model.limit().ln_p_value(statistic);
                OtherTest { statistic, p_value: log_p_value.exp(), log_p_value }
            };
            let own = by_chi_squared(findings.statistic);
            result.estimate = Some(findings.estimate);
            (result.statistic, result.p_value, result.log_p_value) =
                (Some(own.statistic), Some(own.p_value), Some(own.log_p_value));
            result.interval = Some(findings.interval);
            let from_ln = |log_p_value: f64| PValue { p_value: log_p_value.exp(), log_p_value };
            result.exact =
                scene.model.exact_law().map(|law| from_ln(law.ln_p_value(own.statistic)));
            let total = (findings.estimate * survey.n).round();
            result.exact_by_probability =
                scene.null_count().map(|count| from_ln(count.ln_p_value_by_probability(total)));
            result.simulated = (tally.trials > 0).then(|| SimulatedPValue {
                p_value: (1.0 + tally.as_extreme) / (1.0 + f64::from(tally.trials)),
                as_extreme: tally.as_extreme,
                trials: tally.trials,
                n: scene.simulated_n,
            });
            if let Some(slopes) = findings.slopes {
                let [at_null, at_estimate] = slopes.information;
                let statistics = [
                    (findings.estimate - scene.null()).powi(2) * at_estimate,
                    slopes.score * (slopes.score / at_null),
                ];
                [result.wald, result.score] = statistics
                    .map(|statistic| statistic.is_finite().then(|| by_chi_squared(statistic)));
            }
        }
        Self { conclusion: words::conclusion(scene, &result), ..result }
    }
}

fn path(scene: &Data) -> Option<DataPath> {
    let prior = scene.values.has(key::PRIOR).then(|| scene.values.number(key::PRIOR))?;
    let (n, log_ratio): (Vec<_>, Vec<_>) = scene.survey.path.iter().copied().unzip();
    let log_posterior: Vec<_> =
        log_ratio.iter().map(|&log_ratio| ln_posteriors(prior, log_ratio)[0]).collect();
    Some(DataPath {
        n,
        log_ratio,
        posterior: log_posterior.iter().map(|log| log.exp()).collect(),
        log_posterior,
    })
}
