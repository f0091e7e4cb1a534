//! Each view's question, and the numbers that answer it.

use super::Tally;
use super::stopping::Decision;
use super::{Sprt, SprtResult, barriers};
use crate::figure::{Formula, Readout, Role, Words, Z95};
use crate::format;

pub fn words(scene: &Sprt, tally: &Tally, result: &SprtResult) -> Words {
    let steps = mean_steps(tally);
    let [lower, upper] = [result.log_lower, result.log_upper].map(format::given_ln);
    let description = format!(
        "Walks of the log likelihood ratio that stop once the ratio leaves {lower} to {upper}, and \
         a histogram of their stopping times. The mean is {} steps, against {} if overshoot is \
         ignored. {} were still running at the horizon.",
        steps.value,
        format::statistic(result.wald.mean_steps),
        format::counted(result.unfinished, "walk"),
    );
    let (title, readouts) = if barriers::has_one(&scene.values) {
        let nearer = if result.log_upper.is_finite() { "H₁" } else { "H₀" };
        let epsilon = scene.values.number(super::barriers::EPSILON);
        let target = if epsilon < 1e-4 {
            format!("1 − {}", format::given(epsilon))
        } else {
            format::given(1.0 - epsilon)
        };
        let bound = Readout::new(
            format::statistic(result.wald.mean_steps),
            "lower bound on the mean",
            Role::Fit,
        );
        (format!("How long until {nearer} has a posterior of {target}?"), vec![steps, bound])
    } else {
        ("How soon can we decide?".into(), vec![upper_rate(scene, tally), steps, saving(result)])
    };
    Words {
        title,
        subtitle: scene.pair.subtitle(),
        caveat: scene.pair.caveat().or_else(|| caveat(scene, result)).unwrap_or_default(),
        description,
        formulas: formulas(scene, tally, result),
        readouts,
        ..Words::default()
    }
}

fn caveat(scene: &Sprt, result: &SprtResult) -> Option<String> {
    if !scene.rule.barriers.hold_the_start() {
        Some(
            "λ starts at 1, already on or past a barrier, so the test stops before any data."
                .into(),
        )
    } else if result.wald.mean_steps == f64::INFINITY && scene.pair.walk.drift == 0.0 {
        Some(
            "With no drift a walk reaches the barrier in the end, but its mean time is infinite."
                .into(),
        )
    } else if result.wald.mean_steps < 1.0 && result.is_nearly_whole() {
        Some("One step often clears a barrier here. The formulas are made for small steps.".into())
    } else {
        (!result.is_nearly_whole()).then(|| {
            format!(
                "{} of {} had not stopped by n = {}. Raise the horizon.",
                format::count(result.unfinished),
                format::counted(result.trials.into(), "walk"),
                format::count(scene.rule.horizon),
            )
        })
    }
}

pub fn upper_rate(scene: &Sprt, tally: &Tally) -> Readout {
    if tally.trials == 0 {
        return Readout::missing("no tests yet");
    }
    let outcome = if scene.pair.null_is_true() { "false alarms" } else { "power" };
    let caption = format!("{outcome} in {}", format::counted(tally.trials.into(), "test"));
    let rejections = tally.stops.decided(Decision::Reject).count;
    Readout::rate(rejections, tally.trials.into(), caption, Role::Reject)
}

pub fn mean_steps(tally: &Tally) -> Readout {
    let Some((mean, error)) = tally.stops.mean_steps(tally.trials) else {
        return Readout::missing("mean steps");
    };
    let mut readout = Readout::mean(mean, error, "mean steps".into(), Role::Ink);
    if tally.trials == 1 {
        readout.margin.clear();
    }
    if tally.stops.unfinished(tally.trials) > 0.0 {
        readout.value = format!("≥ {}", readout.value);
    }
    readout
}

fn saving(result: &SprtResult) -> Readout {
    let is_whole = result.is_nearly_whole();
    let (Some(fixed), Some(mean), true) = (&result.fixed_size, result.mean_steps, is_whole) else {
        return Readout::missing("saving");
    };
    if fixed.n < 5.0 {
        return Readout::missing("too short to compare");
    }
    let change = mean / fixed.n - 1.0;
    let caption = if change <= 0.0 { "under fixed size" } else { "over fixed size" };
    Readout::new(format!("{}%", format::count(100.0 * change.abs())), caption, Role::Fit)
}

/// Wald's identity, with the walks ending on the barriers and where they really end.
fn formulas(scene: &Sprt, tally: &Tally, result: &SprtResult) -> Vec<Formula> {
    let (drift, steps) = (scene.pair.walk.drift, result.wald.mean_steps);
    if steps == 0.0 || steps == f64::INFINITY {
        return vec![];
    } else if drift == 0.0 {
        let wald = Formula::new("steps ≈ | log a × log b | / variance", &[]);
        return vec![wald.equals(&format::statistic(steps))];
    }
    let line = |name: &str, end: f64| {
        let sign = drift.signum();
        Formula::new(&format!("{name}~ # / #"), &[sign * end, sign * drift])
    };
    let mut lines = vec![line("mean~end/drift:", steps * drift).equals(&format::statistic(steps))];
    if let (Some(overshoot), 0.0, true) =
        (result.mean_overshoot.filter(|&mean| mean > 1e-6), result.unfinished, tally.trials > 0)
    {
        let end = if barriers::has_one(&scene.values) {
            steps * drift + drift.signum() * overshoot
        } else {
            let [lower, upper] =
                [Decision::Accept, Decision::Reject].map(|side| tally.stops.decided(side));
            let sum =
                upper.count * result.log_upper + upper.overshoot + lower.count * result.log_lower
                    - lower.overshoot;
            sum / f64::from(tally.trials)
        };
        // Near zero drift that mean is mostly noise.
        if end.abs() * f64::from(tally.trials).sqrt()
            > 20.0 * (steps * scene.pair.walk.step_variance()).sqrt()
        {
            let line = line("with~overshoot:", end);
            lines.push(if barriers::has_one(&scene.values) {
                line.about(&format::significant(end / drift, 3))
            } else {
                // Which barrier a walk ends at is chance, so this differs from the mean it estimates.
                let variance = result.mean_steps.unwrap_or(steps) * scene.pair.walk.step_variance();
                let error = (variance / f64::from(tally.trials)).sqrt() / drift.abs();
                let place = format::magnitude(format::rounded(Z95 * error, 1));
                let [mean, margin] = [end / drift, Z95 * error].map(|x| format::to_place(x, place));
                line.equals(&format!("{mean} ± {margin}"))
            });
        }
    }
    lines
}
