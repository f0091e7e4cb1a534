//! The scene's question, and the numbers that answer it.

use super::Wilks;
use crate::figure::{Readout, Role, Words};
use crate::format;
use crate::tally::Counts;

pub fn words(scene: &Wilks, counts: &Counts) -> Words {
    let (limit, tested) = (scene.limit.name(), scene.tested);
    let (title, rate, promise) = if scene.null_is_true() {
        (
            format!("Does 2 log Λ follow {limit} when H₀ is true?"),
            "false alarms",
            format!("promised by {limit}"),
        )
    } else {
        ("How often is a false H₀ rejected?".into(), "power", "level α".into())
    };
    let simulated = match counts.total() {
        0.0 => Readout::missing("no trials yet"),
        trials => {
            let caption = format!("{rate} in {}", format::counted(trials, "trial"));
            Readout::rate(counts.at_least(scene.threshold), trials, caption, Role::Reject)
        }
    };
    let null = tested.equals(tested.null(&scene.values));
    Words {
        title,
        subtitle: format!(
            "H₀: {null} against H₁: {} is free. {}",
            tested.symbol,
            scene.model.assumption()
        ),
        description: description(scene, counts),
        readouts: vec![
            simulated,
            Readout::new(format::percent(scene.exact_rate()), scene.exact_name(), Role::Ink),
            Readout::new(format::given_percent(scene.values.number("alpha")), promise, Role::Null),
        ],
        formulas: scene.opened().map(|trial| trial.fit.formulas.clone()).unwrap_or_default(),
    }
}

fn description(scene: &Wilks, counts: &Counts) -> String {
    let view = match scene.values.choice("view") {
        "qq" => "Quantiles of 2 log Λ",
        "p-values" => "A histogram of the p-values of 2 log Λ",
        _ => "A histogram of 2 log Λ",
    };
    let mut text = format!(
        "{view} in {}, against the {} limit and the exact law. {} reach the threshold of {}.",
        format::counted(counts.total(), "trial"),
        scene.limit.name(),
        format::count(counts.at_least(scene.threshold)),
        format::significant(scene.threshold, 3),
    );
    if let Some(trial) = scene.opened() {
        text += &format!(
            " Trial {} estimates {} as {} and has 2 log Λ = {}.",
            format::count(trial.number.into()),
            scene.tested.symbol,
            format::significant(trial.fit.estimate, 3),
            format::significant(trial.fit.statistic, 3),
        );
    }
    text
}
