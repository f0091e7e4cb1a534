//! The scene's question, and what each school reports at the cursor.

use super::Evidence;
use super::Tally;
use crate::figure::{Formula, Readout, Role, Words};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::models::Hypotheses;

pub fn words(scene: &Evidence, tally: &Tally) -> Words {
    let walk = &scene.pair.walk;
    let Hypotheses { truth, null, alternative } = walk.theta;
    let drift = format::significant(walk.drift, 3);
    let title = match truth {
        _ if truth == null => "How fast does a true H₀ win?",
        _ if truth == alternative => "How fast does a true H₁ win?",
        _ => "Which wins when both are false?",
    };
    let undecided = "The truth is as far from H₀ as from H₁, so the walks wander for ever.";
    let undecided = (walk.drift == 0.0).then(|| undecided.into());
    let [from_null, from_alternative] = scene.pair.divergences().map(format::statistic);
    Words {
        title: title.into(),
        subtitle: scene.pair.subtitle(),
        caveat: scene.pair.caveat().or(undecided).unwrap_or_default(),
        description: format!(
            "Random walks of the log likelihood ratio after {} of {}. Their drift is {drift} a \
             step, as the truth diverges by {from_null} from H₀ and by {from_alternative} from H₁. \
             Under them are the posterior probability of H₀, from a prior of {}, and the p-value.",
            format::count(scene.stops[scene.cursor]),
            format::counted(scene.n.into(), "observation"),
            format::given(scene.prior),
        ),
        formulas: vec![slope(scene, tally, &drift), power(scene)],
        readouts: reports(scene, tally),
        ..Words::default()
    }
}

fn slope(scene: &Evidence, tally: &Tally, drift: &str) -> Formula {
    let Some(mean) = scene.mean_log_ratio(tally) else {
        return Formula::new("drift", &[]).equals(drift);
    };
    let (n, walks) = (f64::from(scene.n), f64::from(tally.trials));
    let standard_error = (scene.pair.walk.step_variance() / (n * walks)).sqrt();
    let place = format::magnitude(standard_error).max(format::magnitude(mean / n) - 2);
    Formula::new(&format!("drift~{drift},~simulated"), &[])
        .about(&format::to_place(mean / n, place))
}

fn power(scene: &Evidence) -> Formula {
    Formula::new("Neyman–Pearson~power", &[]).equals(&format::percent(scene.neyman_pearson().power))
}

fn reports(scene: &Evidence, tally: &Tally) -> Vec<Readout> {
    let Some(totals) = scene.walks(tally).next() else {
        return vec![Readout::missing("no walks yet")];
    };
    let (walk, n, total) = (&scene.pair.walk, scene.stops[scene.cursor], totals[scene.cursor]);
    let (log_ratio, ln_p_value) = (walk.log_ratio(n, total), walk.ln_p_value(n, total));
    let [for_null, against] = ln_posteriors(scene.prior, log_ratio);
    let favoured = |lead: f64| match lead {
        ..-1e-9 => Role::Null,
        ..1e-9 => Role::Ink,
        _ => Role::Fit,
    };
    let rejects = scene.level.is_met_by(ln_p_value);
    vec![
        Readout::new(
            format::from_ln(log_ratio),
            format!("Likelihoodist: λ at n = {}", format::count(n)),
            favoured(log_ratio),
        ),
        Readout::new(
            format::probability(for_null, against),
            "Bayesian: P(H₀ | x)",
            favoured(against - for_null),
        ),
        Readout::new(
            format::from_ln(ln_p_value),
            "Frequentist: p-value",
            if rejects { Role::Reject } else { Role::Ink },
        ),
    ]
}
