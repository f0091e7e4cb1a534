//! The histogram of 2 log Λ against the limit and the true law: its panels and what is marked on them.

use super::edges::{ABOVE_ZERO, Stretch};
use super::piece::Piece;
use super::{Seen, Wilks};
use crate::figure::{Bar, Drag, Holds, Mark, Panel, Role, Slot, Span, Stroke, round_up};
use crate::format;
use crate::math::law::Law;
use crate::settings::key;

/// The share of the height that the rejection region takes when the magnified tail is above it.
const LOW_REGION: f64 = 0.3;
/// An atom's bar is this share of the axis wide, and its area is its probability.
const ATOM_WIDTH: f64 = 0.04;

pub fn panels(scene: &Wilks, seen: &Seen) -> Vec<Panel> {
    let (mut panels, shown) = match &scene.edges.far {
        None => one_axis(scene, seen),
        Some(far) => broken_axis(scene, seen, far),
    };
    let hidden = seen.total() - seen.infinite - shown;
    if hidden > 0.0 {
        let is_beyond = hidden + seen.infinite == seen.at_least(scene.edges.axis_end());
        panels[0].x.remark = format!(
            "{} {}",
            format::count(hidden),
            if is_beyond { "beyond →" } else { "off the axis" }
        );
    }
    if let Some((trial, w)) = scene.opened_statistic() {
        let is_drawn = panels.iter().any(|panel| panel.x.span.contains(w));
        for panel in &mut panels {
            if panel.x.span.contains(w) || (!is_drawn && panel.slot == Slot::Main) {
                trial.point_out(
                    panel,
                    match w {
                        f64::INFINITY => panel.x.span.at(1.0 - ATOM_WIDTH / 2.0),
                        0.0 if scene.has_atom_at_zero() => panel.x.span.low / 2.0,
                        _ => w,
                    },
                );
            }
        }
    }
    panels
}

/// The panels, and the finite trials that they show.
fn one_axis(scene: &Wilks, seen: &Seen) -> (Vec<Panel>, f64) {
    let (near, threshold) = (&scene.edges.near, scene.rule.threshold);
    let whole = Piece::new(scene, seen, near, 0.0);
    let mut main = whole.panel("histogram", Slot::Main);
    let zeros = add_atoms(scene, seen, &mut main);
    let tail_peak = whole.peak_past(threshold.min(near.span().at(0.4)));
    let is_sliver =
        tail_peak > 0.0 && tail_peak < 0.2 * main.y.span.high && scene.infinite_share() == 0.0;

    add_threshold(scene, &mut main, if is_sliver { LOW_REGION } else { 1.0 });
    let limit_name = whole.add_limit(&mut main);
    main.label_line(limit_name, (0.1, 0.6));
    whole
        .add_theory(&mut main, Some(if scene.null_is_true() { (0.15, 0.3) } else { (0.65, 0.55) }));
    let mut panels = vec![main];
    let tail = Piece::new(scene, seen, near, threshold);
    if is_sliver && tail.peak_past(threshold) > 0.0 {
        let mut inset = tail.panel("tail", Slot::Inset).caption("The tail, magnified");
        inset.x.name.clear();
        if scene.model.broken_condition().is_some() {
            inset.y.span.high =
                inset.y.span.high.max(round_up(scene.limit.density(threshold.max(1.0))));
        }
        tail.add_limit(&mut inset);
        tail.add_theory(&mut inset, None);
        panels.push(inset);
    }
    (panels, whole.count() + zeros)
}

fn broken_axis(scene: &Wilks, seen: &Seen, far: &Stretch) -> (Vec<Panel>, f64) {
    let (near, far) =
        (Piece::new(scene, seen, &scene.edges.near, 0.0), Piece::new(scene, seen, far, 0.0));
    let mut before = near.panel("near", Slot::Before);
    before.x.name = if near.count() > 0.0 {
        format::counted(near.count(), "trial") + " here"
    } else {
        "no trials here".into()
    };
    before.y.span = Span::up_to(round_up(
        scene.limit.tails(1.0).below.max(scene.limit.density(scene.limit.df) * 1.3),
    ));
    add_threshold(scene, &mut before, 0.6);
    near.add_limit(&mut before);
    let condition = if scene.null_is_true() { "by Wilks" } else { "if H₀ held" };
    before.label_line(format!("{},\n{condition}", scene.limit.name()), (0.3, 0.85));

    let mut main = far.panel("far", Slot::Main);
    main.y.name += ", on its own scale";
    far.add_theory(&mut main, Some((0.7, 0.6)));
    (vec![main, before], near.count() + far.count())
}

/// Gives trials at exactly 0 or at infinity a bar off that end of the axis. Returns those at 0.
fn add_atoms(scene: &Wilks, seen: &Seen, panel: &mut Panel) -> f64 {
    let (span, zeros) =
        (panel.x.span, if scene.has_atom_at_zero() { seen.below(ABOVE_ZERO) } else { 0.0 });
    let width = ATOM_WIDTH * span.width();
    let atoms = [
        (scene.zero_share(), zeros, span.low - width, Role::Muted, 0.0),
        (scene.infinite_share(), seen.infinite, span.high, Role::Reject, f64::INFINITY),
    ];
    for (share, count, low, role, value) in atoms.into_iter().filter(|atom| atom.0 > 0.0) {
        let bar = Bar {
            holds: Holds::Only(value),
            ..Bar::density(low, low + width, count, seen.trials())
        };
        panel.x.span = Span::covering([panel.x.span.low, panel.x.span.high, bar.low, bar.high]);
        panel.y.span.high = panel.y.span.high.max(round_up((1.15 * share / width).max(bar.height)));
        let at = (low + width / 2.0, bar.height);
        panel.bars("trials", role, vec![bar]);
        let words = if value == 0.0 { "exactly 0" } else { "infinite" };
        let how_many = match count {
            0.0 => "none is".into(),
            _ if count == seen.trials() => "all are".into(),
            _ => format!("{} are", format::percent(count / seen.trials())),
        };
        panel.label(
            format!("{how_many} {words}"),
            if role == Role::Muted { Role::Ink } else { role },
            at,
        );
    }
    zeros
}

fn add_threshold(scene: &Wilks, panel: &mut Panel, height: f64) {
    let (c, top) = (scene.rule.threshold, panel.y.span.at(height));
    // The region runs past the axis, which holds still during a drag.
    let region = vec![(c, top), (c + 100.0 * panel.x.span.high, top)];
    panel.marks.insert(0, Mark::Area { role: Role::Reject, opacity: 0.08, points: region });
    panel.line(Role::Reject, Stroke::Plain, vec![(c, 0.0), (c, top)]);
    let knob = (c, top - 0.09 * panel.y.span.high);
    panel.handle(key::ALPHA, Role::Reject, knob, Drag::Across);
    let words = if panel.slot == Slot::Before { "reject\n≥" } else { "reject H₀ above" };
    panel.label(format!("{words} {}", format::statistic(c)), Role::Reject, knob);
}
