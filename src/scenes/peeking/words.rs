//! Each view's question, and the numbers that answer it.

use super::Peeking;
use super::Tally;
use super::envelope::{LONGEST_DRAWN_INCREMENT, envelope, ln_reaching};
use super::looks::Rule;
use crate::figure::{Formula, Readout, Role, Words};
use crate::format;
use crate::settings::key;
use crate::settings::shared::MOST_STEPS;

fn rate(scene: &Peeking, tally: &Tally, rule: Rule) -> Readout {
    if tally.trials == 0 {
        return Readout::missing("no studies yet");
    }
    let outcome = if scene.pair.null_is_true() { "false alarms" } else { "power" };
    let (watched, role) = match rule {
        Rule::PValue => {
            (format!("p, in {}", format::counted(scene.looks.count.into(), "look")), Role::Reject)
        }
        Rule::Ratio => ("λ".into(), Role::Fit),
    };
    let stopped = scene.stopped(tally, rule)[scene.marks.len() - 1];
    Readout::rate(stopped, tally.trials.into(), format!("{outcome} by {watched}"), role)
}

/// Says so where the looks do not come out even at the horizon.
fn early_end(scene: &Peeking) -> Option<String> {
    let (last, horizon) = (scene.looks.n(scene.looks.count), scene.values.number(key::N));
    (last < horizon).then(|| {
        let [last, horizon] = [last, horizon].map(format::count);
        format!("The last look is at n = {last}: the next would pass the horizon of {horizon}.")
    })
}

pub fn of_race(scene: &Peeking, tally: &Tally) -> Words {
    let [p_value, ratio] = [Rule::PValue, Rule::Ratio].map(|rule| rate(scene, tally, rule));
    let bound =
        format::given_percent(format::rounded(1.0 / scene.values.number(key::UPPER_BOUND), 3));
    let [for_null, against] = scene.ln_posteriors(scene.looks.ln_bound);
    let posterior = format::probability(for_null, against).replace(' ', "\u{a0}");
    let title = match scene.pair.null_is_true() {
        true => "What if we keep looking until H₀ is rejected?",
        false => "How soon does looking find out a false H₀?",
    };
    Words {
        title: title.into(),
        subtitle: scene.pair.subtitle(),
        caveat: scene.pair.caveat().or_else(|| early_end(scene)).unwrap_or_default(),
        description: format!(
            "The share of {} studies that have rejected H₀, against n. By the last look it is {} \
             for the p-value and {} for the likelihood ratio, whose bound under H₀ is {bound}.",
            format::count(tally.trials.into()),
            p_value.value,
            ratio.value,
        ),
        formulas: vec![
            Formula::new("under~H₀,~ P ( λ ~ever ≥ b ) ≤ 1 / b", &[]).equals(&bound),
            Formula::new(&format!("λ ≥ b ~means~ P ( H₀ | x ) ≤ {posterior}"), &[]),
        ],
        readouts: vec![p_value, ratio],
        ..Words::default()
    }
}

pub fn of_envelope(scene: &Peeking, tally: &Tally) -> Words {
    let (z, last) = (scene.looks.level.z, format::significant(envelope(MOST_STEPS), 3));
    let reached = if z < 2.2 {
        format::count(ln_reaching(z).exp().ceil())
    } else {
        format::from_ln(ln_reaching(z))
    };
    let approximation = (!scene.pair.walk.has_sufficient_statistic()).then(|| {
        let from = format::count(100.0 * f64::from(LONGEST_DRAWN_INCREMENT));
        format!("Past n = {from} these paths are drawn from the normal approximation.")
    });
    let remarks = [scene.pair.caveat(), early_end(scene), approximation];
    Words {
        title: "How far does a walk stray in the long run?".into(),
        subtitle: scene.pair.subtitle(),
        caveat: Vec::from_iter(remarks.into_iter().flatten()).join(" "),
        description: format!(
            "Standardised paths of the log likelihood ratio to 10⁷ observations, around an envelope \
             that widens without end and by then reaches {last}."
        ),
        formulas: vec![
            Formula::new("the~envelope~exceeds~ # ~from~ n", &[z]).equals(&reached),
            Formula::new("each~path~nears~it~again~and~again", &[]),
        ],
        readouts: vec![
            rate(scene, tally, Rule::PValue),
            Readout::new(last, "envelope at n = 10⁷", Role::Null),
        ],
        ..Words::default()
    }
}
