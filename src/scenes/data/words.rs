//! The scene's question, its numbers, and a conclusion that claims no more than they show.

use super::Tally;
use super::{Data, DataResult, evidence, settings};
use crate::figure::{Readout, Role, Words, wilson_interval};
use crate::format;
use crate::math::counts::Count;
use crate::math::summand::Level;
use crate::scenes::glrt;
use crate::settings::key;

pub fn words(scene: &Data, tally: &Tally, result: &DataResult) -> Words {
    if settings::shows_evidence(&scene.values) && scene.survey.n > 0.0 {
        return evidence::words(scene);
    }
    let findings = scene.survey.findings.as_ref();
    let caveats = [
        findings
            .and(scene.model.broken_condition())
            .or_else(|| disagreement(scene, result))
            .map(String::from),
        other_ordering(scene, result).map(|(function, _)| {
            format!(
                "R’s {function} orders outcomes by their probability, not by Λ. Both are valid."
            )
        }),
    ];
    Words {
        title: format!("Do these data reject {}?", scene.entry.tested.equals(scene.null())),
        subtitle: glrt::subtitle(scene.entry, &scene.values, &*scene.model),
        caveat: Vec::from_iter(caveats.into_iter().flatten()).join(" "),
        conclusion: result.conclusion.clone(),
        description: match (result.estimate, result.interval) {
            (Some(estimate), Some([low, high])) => {
                let [estimate, low, high] =
                    [estimate, low, high].map(|theta| super::likelihood::theta_text(scene, theta));
                format!(
                    "The log-likelihood of {}, with its peak at {estimate} and a likelihood interval \
                     from {low} to {high}. {}",
                    scene.count(),
                    result.conclusion
                )
            }
            _ => result.conclusion.clone(),
        },
        formulas: findings.map(|findings| findings.formulas.clone()).unwrap_or_default(),
        readouts: readouts(scene, tally, result),
    }
}

/// R's function for these counts and its p-value, where that reads differently from ours.
fn other_ordering(scene: &Data, result: &DataResult) -> Option<(&'static str, String)> {
    let [ours, theirs] = [result.exact?, result.exact_by_probability?]
        .map(|exact| format::p_value(exact.log_p_value));
    let function = match scene.null_count()? {
        Count::Binomial { .. } => "binom.test",
        Count::Poisson { .. } => "poisson.test",
    };
    (ours != theirs).then_some((function, theirs))
}

/// Where the interval seems to say the opposite of the conclusion.
fn disagreement(scene: &Data, result: &DataResult) -> Option<&'static str> {
    let (findings, rejects) = (scene.survey.findings.as_ref()?, rejects(scene, result)?);
    let is_outside = findings.statistic > 2.0 * findings.cutoff;
    (!findings.is_exact && is_outside != rejects).then_some(
        "The interval rests on χ², which is off for these data. Trust the first p-value.",
    )
}

/// What stands in for the charts while there is no fit.
pub fn placeholder(scene: &Data) -> &'static str {
    match scene.survey.n {
        _ if scene.is_waiting || scene.survey.fault.is_some() => "",
        0.0 => "Type or paste numbers, drop a\nfile here, or choose an example.",
        _ => "Add more observations,\nor choose another model.",
    }
}

fn readouts(scene: &Data, tally: &Tally, result: &DataResult) -> Vec<Readout> {
    let (Some(estimate), Some(log_p_value)) = (result.estimate, result.log_p_value) else {
        return vec![Readout::missing("p-value")];
    };
    let role = if rejects(scene, result) == Some(true) { Role::Reject } else { Role::Ink };
    let best = match (result.exact, result.simulated) {
        (Some(exact), _) => {
            let is_count = result.exact_by_probability.is_some();
            let caption = if is_count { "exact p-value, ordered by Λ" } else { "exact p-value" };
            Readout::new(format::p_value(exact.log_p_value), caption, role)
        }
        (None, Some(simulated)) => {
            let (trials, (low, high)) = (tally.trials.into(), simulated_range(result));
            let caption = format!("p-value from {}", format::counted(trials, "simulation"));
            match simulated.as_extreme {
                0.0 => Readout::new(format!("< {}", format::significant(high, 1)), caption, role),
                _ => Readout::mean(simulated.p_value, (high - low) / 4.0, caption, role),
            }
        }
        (None, None) => Readout::missing("simulated p-value"),
    };
    let by_chi_squared = Readout::new(format::p_value(log_p_value), "p-value by χ²(1)", Role::Null);
    if let Some((function, p_value)) = other_ordering(scene, result) {
        return vec![
            best,
            Readout::new(p_value, format!("by R’s {function}"), Role::Ink),
            by_chi_squared,
        ];
    }
    let estimate = super::likelihood::theta_text(scene, estimate);
    vec![
        best,
        by_chi_squared,
        Readout::new(estimate, format!("best {}", scene.entry.tested.symbol), Role::Fit),
    ]
}

/// Where the true p-value lies, for all that the simulation can tell.
fn simulated_range(result: &DataResult) -> (f64, f64) {
    let range = |simulated: super::result::SimulatedPValue| {
        wilson_interval(simulated.as_extreme / f64::from(simulated.trials), simulated.trials.into())
    };
    result.simulated.map_or((0.0, 1.0), range)
}

/// By the best p-value at hand. None if a simulated one is too close to α to say.
fn rejects(scene: &Data, result: &DataResult) -> Option<bool> {
    let alpha = scene.values.number(key::ALPHA);
    if let Some(exact) = result.exact {
        return Some(Level::from_ln(alpha.ln()).is_met_by(exact.log_p_value));
    }
    let (low, high) = simulated_range(result);
    (!(low..high).contains(&alpha)).then_some(high <= alpha)
}

pub fn conclusion(scene: &Data, result: &DataResult) -> String {
    let (null, alpha) =
        (scene.entry.tested.equals(scene.null()), format::given(scene.values.number(key::ALPHA)));
    match (result.statistic, rejects(scene, result)) {
        _ if scene.is_waiting => "Reading the data…".into(),
        _ if scene.survey.fault.is_some() => "The data could not be read.".into(),
        _ if scene.is_left_out() => {
            "The data were left out when this was shared, so there is nothing to test yet.".into()
        }
        (None, _) if result.n == 0.0 => {
            "There are no observations yet, so there is nothing to test.".into()
        }
        (None, _) => scene.survey.no_fit.clone(),
        (Some(f64::INFINITY), _) => {
            let largest = format::given(format::rounded(result.estimate.unwrap_or_default(), 12));
            format!("Yes: under this model, the value {largest} is impossible if {null}.")
        }
        (_, Some(true)) => format!(
            "Yes, at level {alpha}: if the model is right and {null}, data this extreme are rare."
        ),
        (_, Some(false)) => {
            format!("Not at level {alpha}. That does not show that {null}: other values fit too.")
        }
        (_, None) => {
            format!("The simulated p-value is not yet precise enough to compare with {alpha}.")
        }
    }
}
