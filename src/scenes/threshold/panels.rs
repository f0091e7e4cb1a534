//! The two densities, the same threshold on 2 log Λ and on Λ, and the ROC curve.

use super::Threshold;
use crate::figure::{Axis, Drag, Mark, Panel, Point, Role, Slot, Span, Stroke, round_up};
use crate::models::Density;
use crate::scenes::densities::graph;
use crate::settings::key;

pub const ROC: &str = "roc";

pub fn panels(scene: &Threshold) -> Vec<Panel> {
    let (densities, accepted) =
        (scene.test.densities(), scene.test.accepted(scene.result.threshold));
    let cuts: Vec<_> =
        [accepted.high, accepted.low].into_iter().filter(|cut| cut.is_finite()).collect();
    let null = densities[0].span;
    // The null's range, stretched where need be to leave room past each cut.
    let past =
        |&cut: &f64| cut + 0.16 * cuts.len() as f64 * null.width() * (cut - null.at(0.5)).signum();
    let near = Span::covering([null.low, null.high].into_iter().chain(cuts.iter().map(past)));
    // A two-tailed test keeps room for most moves of its sliders, so that H₀ holds still.
    let room = if cuts.len() > 1 { Span::new(null.at(-0.3), null.at(1.57)) } else { null };
    let x = Span::covering(
        [near, room, densities[1].span].into_iter().flat_map(|span| [span.low, span.high]),
    )
    .rounded_out(10.0);
    vec![
        density_panel(scene, &densities, x, accepted, &cuts),
        scale_panel(scene, Slot::Under, x, &cuts, "2 log Λ", |w| w),
        roc_panel(scene),
        scale_panel(scene, Slot::Aside, near.rounded_out(10.0), &cuts, "Λ", |w| (w / 2.0).exp()),
    ]
}

fn density_panel(
    scene: &Threshold,
    densities: &[Density; 2],
    x: Span,
    accepted: Span,
    cuts: &[f64],
) -> Panel {
    let peaks = densities.iter().flat_map(|density| density.span.graph(&density.at));
    let top = round_up(1.2 * Span::covering(peaks.map(|point| point.1)).high);
    let mut panel = Panel::new(
        "densities",
        Slot::Main,
        Axis::new(scene.test.names().0, x),
        Axis::new("density", Span::up_to(top)),
    );
    let [null, alternative] = densities;
    let kept = Span::new(accepted.low.max(x.low), accepted.high);
    let shades = [
        (alternative, kept, Role::Fit),
        (null, Span::new(kept.high, x.high), Role::Reject),
        (null, Span::new(x.low, kept.low), Role::Reject),
    ];
    for (density, region, role) in shades.into_iter().filter(|shade| shade.1.width() > 0.0) {
        let points = graph(density, region).into_iter().filter(|point| !point.1.is_nan()).collect();
        panel.marks.push(Mark::Area {
            role,
            opacity: if role == Role::Fit { 0.25 } else { 0.6 },
            points,
        });
    }
    for &cut in cuts {
        panel.line(Role::Reject, Stroke::Plain, vec![(cut, 0.0), (cut, 0.93 * top)]);
        panel.handle(key::ALPHA, Role::Reject, (cut, 0.93 * top), Drag::Across);
    }
    panel.label(
        format!("threshold {}", scene.cutoff_text(cuts[0])),
        Role::Reject,
        (cuts[0], 0.93 * top),
    );
    for (density, name, role, side) in
        [(null, "H₀", Role::Null, 0.38), (alternative, "H₁", Role::Fit, 0.62)]
    {
        let at = density.span.at(side);
        panel.curve(name, role, Stroke::Bold, graph(density, x));
        panel.label_line(name, (x.fraction(at), (density.at)(at) / top));
    }

    // With two cuts, misses are named at the one on H₁'s side, and false alarms at the other.
    let (step, last) = (0.025 * null.span.width(), cuts.len() - 1);
    let outwards = |index: usize, by: f64| cuts[index] + if index == 0 { by } else { -by };
    let facing = if alternative.span.at(0.5) < null.span.at(0.5) { last } else { 0 };
    let (alarm, miss) = (outwards(last - facing, step), outwards(facing, -4.0 * step));
    panel.label("false alarms", Role::Reject, (alarm, (null.at)(alarm) / 2.0));
    if (alternative.at)(miss) > 0.02 * top {
        panel.label("misses", Role::Fit, (miss, (alternative.at)(miss) / 2.0));
    }
    panel
}

/// A rising function of 2 log Λ against the statistic, with the threshold carried across to it.
fn scale_panel(
    scene: &Threshold,
    slot: Slot,
    x: Span,
    cuts: &[f64],
    name: &'static str,
    scale: fn(f64) -> f64,
) -> Panel {
    let level = scale(scene.result.statistic_threshold.unwrap_or(0.0));
    // An axis that followed the level would hide its rise.
    let top = if slot == Slot::Under {
        round_up(1.1 * level.max(11.0))
    } else {
        10f64.powf((1.3 * level).log10().ceil().min(300.0))
    };
    let y = Axis::new(name, Span::up_to(top));
    let x_name = if slot == Slot::Under {
        scene.test.names().0
    } else {
        scene.test.names().0.split(" =").next().unwrap_or_default()
    };
    let mut panel = Panel::new(name, slot, Axis::new(x_name, x), y);
    let null = scene.test.densities()[0].span;
    let mut xs: Vec<_> =
        x.divide(80).chain(Span::new(null.at(-1.0), null.at(2.0)).divide(160)).collect();
    xs.sort_by(f64::total_cmp);
    panel.curve(
        name,
        Role::Ink,
        Stroke::Plain,
        xs.into_iter().map(|x| (x, scale(scene.test.log_ratio(x)))).collect(),
    );
    for &cut in cuts {
        let top = if slot == Slot::Under { panel.y.span.high } else { level };
        panel.line(Role::Reject, Stroke::Guide, vec![(cut, 0.0), (cut, top)]);
    }
    panel.marks.push(Mark::Dots {
        role: Role::Reject,
        radius: 0.3,
        points: cuts.iter().map(|&cut| (cut, level)).collect(),
    });
    if let Some(texts) = scene.scale_texts() {
        panel.line(Role::Reject, Stroke::Guide, x.graph(|_| level));
        let (across, text) = if slot == Slot::Under { (0.85, &texts[0]) } else { (0.5, &texts[1]) };
        panel.label_line(format!("{name} = {text}"), (across, panel.y.span.fraction(level) + 0.1));
    }
    panel
}

fn roc_panel(scene: &Threshold) -> Panel {
    let unit = Span::up_to(1.0);
    let mut panel = Panel::new(
        ROC,
        Slot::Aside,
        Axis::new("false alarm rate", unit),
        Axis::new("power: the ROC curve", Span::up_to(1.06)),
    );
    let cutoffs = Span::new(scene.test.cutoff(1e-12), scene.test.cutoff(1.0 - 1e-6));
    // Closest together at the lowest cutoffs, where a density may have a pole.
    let rates =
        unit.divide(120).map(|along| scene.roc_point(cutoffs.at(1.0 - (1.0 - along).powi(2))));
    let curve: Vec<Point> = [(0.0, 0.0)].into_iter().chain(rates).chain([(1.0, 1.0)]).collect();
    panel.line(Role::Muted, Stroke::Guide, unit.graph(|rate| rate));
    panel.label_line("guessing", (0.75, 0.5));
    panel.curve("power", Role::Ink, Stroke::Plain, curve);
    panel.handle(key::ALPHA, Role::Reject, (scene.alpha, scene.result.power), Drag::Freely);
    panel
}
