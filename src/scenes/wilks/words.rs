//! The scene's question, and the numbers that answer it.

use super::{Seen, Wilks};
use crate::figure::{Readout, Role, Words};
use crate::format;
use crate::scenes::glrt;
use crate::settings::key;

pub fn words(scene: &Wilks, seen: &Seen) -> Words {
    let (title, promise) = if scene.null_is_true() {
        (
            format!("Does 2 log Λ follow {} when H₀ is true?", scene.limit.name()),
            format!("promised by {}", scene.rule.source),
        )
    } else {
        ("How often is a false H₀ rejected?".into(), "level α".into())
    };
    let threshold = scene.rule.threshold;
    let simulated =
        glrt::simulated_rate(seen.at_least(threshold), seen.trials(), scene.null_is_true());
    let theory = scene.theory().map(|theory| {
        Readout::new(format::percent(theory.law.tails(threshold).above), theory.name, Role::Ink)
    });
    let level =
        Readout::new(format::given_percent(scene.values.number(key::ALPHA)), promise, Role::Null);
    let fit = scene.opened().and_then(|trial| trial.fit.as_ref().ok());
    Words {
        title,
        subtitle: glrt::subtitle(scene.entry, &scene.values, scene.model.as_ref()),
        caveat: glrt::caveat(scene.model.as_ref(), seen.failed),
        description: description(scene, seen),
        readouts: [Some(simulated), theory, Some(level)].into_iter().flatten().collect(),
        formulas: fit.map(|fit| fit.formulas.clone()).unwrap_or_default(),
        ..Words::default()
    }
}

fn description(scene: &Wilks, seen: &Seen) -> String {
    let view = match scene.values.choice(key::VIEW) {
        "qq" => "Quantiles of 2 log Λ",
        "p-values" => "A histogram of the p-values of 2 log Λ",
        _ => "A histogram of 2 log Λ",
    };
    let mut text = format!(
        "{view} in {}, against {}. {} reach the threshold of {}.",
        format::counted(seen.trials(), "trial"),
        scene.limit.name(),
        format::count(seen.at_least(scene.rule.threshold)),
        format::statistic(scene.rule.threshold),
    );
    if let Some((trial, w)) = scene.opened_statistic() {
        text += &format!(
            " Trial {} has 2 log Λ = {}.",
            format::count(trial.number.into()),
            format::statistic(w)
        );
    }
    text
}
