//! The scene's question, and the numbers that answer it.

use super::Evidence;
use super::panels::drift_role;
use crate::figure::{Formula, Readout, Role, Words};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::models::Hypotheses;
use crate::tally::Tally;

pub fn words(scene: &Evidence, tally: &Tally) -> Words {
    let Hypotheses { truth, null, alternative } = scene.theta;
    let drift = format::significant(scene.family.drift(), 3);
    let divergences = [null, alternative].map(|theta| scene.family.divergence(truth, theta));
    let title = match truth {
        _ if truth == null => "How fast does a true H₀ win?",
        _ if truth == alternative => "How fast does a true H₁ win?",
        _ => "Which wins when both are false?",
    };
    let [null, alternative] = [null, alternative].map(|theta| scene.tested.equals(theta));
    Words {
        title: title.into(),
        subtitle: format!("H₀: {null} against H₁: {alternative}. {}", scene.family.assumption()),
        caveat: String::new(),
        description: format!(
            "Random walks of the log likelihood ratio over {}, around a drift line of slope {drift}, \
             and under them the posterior probability of H₀, from a prior of {}.",
            format::counted(scene.n.into(), "observation"),
            format::given(scene.prior),
        ),
        formulas: vec![
            Formula::new("drift = K ( f : f₀ ) − K ( f : f₁ )", &[]).finish(),
            Formula::new("= # − #", &divergences).equals(&drift),
        ],
        readouts: vec![
            simulated_slope(scene, tally),
            Readout::new(drift, "exact drift", drift_role(scene)),
            bold_posterior(scene, tally),
        ],
    }
}

fn simulated_slope(scene: &Evidence, tally: &Tally) -> Readout {
    let Some(mean) = scene.mean_log_ratio(tally) else { return Readout::missing("no walks yet") };
    let (n, walks) = (f64::from(scene.n), f64::from(tally.trials));
    let standard_error = (scene.family.step_variance() / (n * walks)).sqrt();
    Readout::mean(
        mean / n,
        standard_error,
        format!("mean slope of {}", format::counted(walks, "walk")),
        Role::Muted,
    )
}

fn bold_posterior(scene: &Evidence, tally: &Tally) -> Readout {
    let caption = "P(H₀ | x) of one walk";
    let Some(walk) = scene.walks(tally).next() else { return Readout::missing(caption) };
    let log_ratio = scene.log_ratio(scene.n, walk[walk.len() - 1]);
    let [for_null, against] = ln_posteriors(scene.prior, log_ratio);
    Readout::new(format::probability(for_null, against), caption, Role::Ink)
}
