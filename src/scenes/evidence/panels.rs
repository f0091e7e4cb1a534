//! The walks, their posteriors, and the divergences that set their drift.

use super::Evidence;
use crate::figure::{Axis, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::models::Hypotheses;
use crate::scenes::densities::{self, Curve};
use crate::tally::Tally;

/// The faint walks are drawn through at most this many of their stops.
const HAIR_POINTS: usize = 200;

pub fn panels(scene: &Evidence, tally: &Tally) -> Vec<Panel> {
    let walks: Vec<Vec<Point>> = scene
        .walks(tally)
        .enumerate()
        .map(|(index, walk)| points(scene, walk, index == 0))
        .collect();
    vec![
        ratio_panel(scene, &walks),
        posterior_panel(scene, &walks),
        density_panel(scene),
        divergence_panel(scene),
    ]
}

fn points(scene: &Evidence, walk: &[f64], is_bold: bool) -> Vec<Point> {
    let last = walk.len() - 1;
    let stride = if is_bold { 1 } else { last.div_ceil(HAIR_POINTS) };
    // The first stops are all kept, because the posterior often settles within them.
    let drawn = (0..=last).filter(|index| *index < 40 || index % stride == 0 || *index == last);
    drawn
        .map(|index| (scene.stops[index].into(), scene.log_ratio(scene.stops[index], walk[index])))
        .collect()
}

/// The colour of the hypothesis that the walks head for.
pub fn drift_role(scene: &Evidence) -> Role {
    if scene.family.drift() > 0.0 { Role::Fit } else { Role::Null }
}

fn steps_axis(scene: &Evidence) -> Axis {
    Axis::new("observations n", Span::up_to(scene.n.into())).ticks(Ticks::Whole)
}

fn add_crowd(panel: &mut Panel, walks: &[Vec<Point>]) {
    for walk in walks.iter().skip(1) {
        panel.line(Role::Muted, Stroke::Hair, walk.clone());
    }
}

fn ratio_panel(scene: &Evidence, walks: &[Vec<Point>]) -> Panel {
    let (drift, steps) = (scene.family.drift(), Span::up_to(scene.n.into()));
    let spread = |n: f64| 2.5 * (n * scene.family.step_variance()).sqrt();
    let expected = steps.divide(40).flat_map(|n| [n * drift - spread(n), n * drift + spread(n)]);
    let reach = Span::covering(expected.chain(walks.iter().flatten().map(|point| point.1)));
    let margin = if reach.width() > 0.0 { 0.03 * reach.width() } else { 1.0 };
    let y = Span::new(reach.low - margin, reach.high + margin).rounded_out(12.0);
    let y = Axis::new("log likelihood ratio log λₙ (above 0 favours H₁)", y);

    let mut panel = Panel::new("ratio", Slot::Main, steps_axis(scene), y);
    panel.line(Role::Muted, Stroke::Guide, vec![(0.0, 0.0), (steps.high, 0.0)]);
    add_crowd(&mut panel, walks);
    panel.curve("drift line", drift_role(scene), Stroke::Bold, steps.graph(|n| n * drift));
    let beside_line = if drift > 0.0 { (0.35, 0.75) } else { (0.35, 0.25) };
    panel.label_line(format!("drift line, slope {}", format::significant(drift, 3)), beside_line);
    if let Some(bold) = walks.first() {
        panel.curve("one walk", Role::Ink, Stroke::Plain, bold.clone());
        panel.label_line("one walk", (0.85, 0.5));
    }
    if scene.theta.null == scene.theta.alternative {
        panel.note("H₀ and H₁ are the same:\nno data can tell them apart.", (0.5, 0.8));
    }
    panel
}

fn posterior_panel(scene: &Evidence, walks: &[Vec<Point>]) -> Panel {
    let posterior = |&(n, log_ratio): &Point| (n, ln_posteriors(scene.prior, log_ratio)[0].exp());
    let walks: Vec<Vec<Point>> =
        walks.iter().map(|walk| walk.iter().map(posterior).collect()).collect();
    let y = Axis::new("posterior P(H₀ | x)", Span::new(-0.04, 1.04));
    let mut panel = Panel::new("posterior", Slot::Under, steps_axis(scene), y);
    add_crowd(&mut panel, &walks);
    let steps = Span::up_to(1.0).divide(200).map(|root| f64::from(scene.n) * root.powi(3));
    let along_drift = steps.map(|n| posterior(&(n, n * scene.family.drift()))).collect();
    panel.curve("on the drift line", drift_role(scene), Stroke::Bold, along_drift);
    if let Some(bold) = walks.first() {
        panel.curve("one walk", Role::Ink, Stroke::Plain, bold.clone());
    }
    panel.marks.push(Mark::Dots { role: Role::Ink, radius: 0.3, points: vec![(0.0, scene.prior)] });
    panel.label("prior", Role::Ink, (0.0, scene.prior));
    panel
}

fn density_panel(scene: &Evidence) -> Panel {
    let Hypotheses { truth, null, alternative } = scene.theta;
    let [f, f0, f1] = [truth, null, alternative].map(|theta| scene.family.density(theta));
    let name = |theta, plain, also_true| if theta == truth { also_true } else { plain };
    let mut curves = vec![
        Curve {
            name: name(null, "f₀", "f = f₀"),
            role: Role::Null,
            stroke: Stroke::Plain,
            density: &f0,
        },
        Curve {
            name: name(alternative, "f₁", "f = f₁"),
            role: Role::Fit,
            stroke: Stroke::Plain,
            density: &f1,
        },
    ];
    if truth != null && truth != alternative {
        curves.push(Curve { name: "f", role: Role::Ink, stroke: Stroke::Dashed, density: &f });
    }
    densities::panel("densities", &curves, &[]).caption("The data follow f")
}

fn divergence_panel(scene: &Evidence) -> Panel {
    let Hypotheses { truth, null, alternative } = scene.theta;
    let divergence = |from, to| scene.family.divergence(from, to);
    let values = Span::covering([truth, null, alternative]);
    let margin =
        if values.width() > 0.0 { 0.45 * values.width() } else { 0.5 * truth.abs().max(1e-3) };
    let x = scene.tested.widen(values, margin).rounded_out(20.0);
    let heights = [
        (truth, null),
        (truth, alternative),
        (null, alternative),
        (alternative, null),
        (x.at(0.75), null),
    ];
    let top = 1.25 * Span::covering(heights.map(|(from, to)| divergence(from, to))).high;

    let x_axis = Axis::new(format!("true {}", scene.tested.symbol), x);
    let y_axis = Axis::new("", Span::up_to(top)).ticks(Ticks::None);
    let mut panel = Panel::new("divergence", Slot::Aside, x_axis, y_axis).caption("KL divergence");
    let ends = [null, alternative].map(|theta| (truth, divergence(truth, theta)));
    for (theta, name, role) in
        [(null, "K(f : f₀)", Role::Null), (alternative, "K(f : f₁)", Role::Fit)]
    {
        panel.curve(name, role, Stroke::Plain, x.graph(|from| divergence(from, theta)));
        panel.label_line(name, (if theta < null.max(alternative) { 0.7 } else { 0.2 }, 0.8));
    }
    panel.line(Role::Ink, Stroke::Bold, ends.into());
    for (end, role) in ends.into_iter().zip([Role::Null, Role::Fit]) {
        panel.marks.push(Mark::Dots { role, radius: 0.33, points: vec![end] });
    }
    panel.label("drift", Role::Ink, (truth, (ends[0].1 + ends[1].1) / 2.0));
    panel
}
