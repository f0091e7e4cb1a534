//! Two simple hypotheses, weighed one observation at a time.

use super::{Data, settings};
use crate::figure::{
    Axis, Drag, Formula, Panel, Point, Readout, Role, Slot, Span, Stroke, Words, round_up,
};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::scenes::pair;
use crate::settings::key;

/// With more steps, their dots would merge.
const MOST_DOTS: usize = 60;

/// The path up to the cursor.
pub fn so_far(scene: &Data) -> &[Point] {
    let path = &scene.survey.path;
    &path[..path.partition_point(|point| point.0 <= scene.values.number(key::CURSOR))]
}

fn add_path(panel: &mut Panel, name: &str, points: Vec<Point>) {
    panel.series(name, Role::Ink, Stroke::Bold, points.clone());
    panel.dots(Role::Ink, 0.36, points[points.len() - 1..].into());
    if points.len() <= MOST_DOTS {
        panel.dots(Role::Ink, 0.2, points);
    }
}

pub fn panels(scene: &Data) -> [Panel; 2] {
    // Room to grow, so that the axes seldom move while a class adds observations.
    let x = pair::steps_axis(round_up(scene.survey.n.max(10.0)));
    let heights = scene.survey.path.iter().map(|point| point.1).chain([-2.0, 2.0]);
    let y = Axis::new(
        "log likelihood ratio log λₙ",
        Span::covering(heights).padded(0.08).rounded_out(8.0),
    );
    let mut ratio = Panel::new("ratio", Slot::Main, x.clone(), y);
    ratio.level(Role::Muted, Stroke::Guide, 0.0);
    add_path(&mut ratio, "log λ", so_far(scene).into());
    ratio.label("↑ favours H₁", Role::Fit, ratio.at(0.0, 0.95));
    ratio.label("↓ favours H₀", Role::Null, ratio.at(0.0, 0.05));

    let prior = scene.values.number(key::PRIOR);
    let mut posterior = Panel::new(
        "posterior",
        Slot::Under,
        x,
        Axis::new("posterior P(H₀ | x)", Span::new(-0.05, 1.05)),
    );
    let points =
        so_far(scene).iter().map(|&(n, log_ratio)| (n, ln_posteriors(prior, log_ratio)[0].exp()));
    add_path(&mut posterior, "posterior", points.collect());
    posterior.handle(key::PRIOR, Role::Null, (0.0, prior), Drag::Up);
    posterior.label("prior", Role::Null, (0.0, prior));
    [ratio, posterior]
}

pub fn words(scene: &Data) -> Words {
    let (theta, tested) = (settings::hypotheses(scene.entry, &scene.values), &scene.entry.tested);
    let (n, log_ratio) = so_far(scene).last().copied().unwrap_or_default();
    let [for_null, against] = ln_posteriors(scene.values.number(key::PRIOR), log_ratio);
    let ([null, alternative], seen) =
        (theta.map(|theta| tested.equals(theta)), format::counted(n, "observation"));
    let (role, ahead, behind) = if log_ratio > 0.0 {
        (Role::Fit, &alternative, &null)
    } else {
        (Role::Null, &null, &alternative)
    };
    let conclusion = match log_ratio.abs() {
        ..1e-9 => format!("After {seen}, neither value is ahead."),
        lead => format!(
            "After {seen}, the data are {} times as likely if {ahead} as if {behind}. Both may be wrong.",
            format::from_ln(lead)
        ),
    };
    Words {
        title: format!("Do these data favour {null} or {alternative}?"),
        subtitle: pair::subtitle(tested, theta, &*pair::family(scene.entry, &scene.values)),
        description: format!(
            "The log likelihood ratio and the posterior of H₀, observation by observation. {conclusion}"
        ),
        conclusion,
        formulas: vec![
            Formula::new("log λ = Σ log ( f₁ ( x ) / f₀ ( x ) )", &[])
                .equals(&format::statistic(log_ratio)),
        ],
        readouts: vec![
            Readout::new(format::from_ln(log_ratio), "likelihood ratio λ, H₁ over H₀", role),
            Readout::new(format::probability(for_null, against), "posterior P(H₀ | x)", Role::Ink),
        ],
        ..Words::default()
    }
}
