//! The log-likelihood curve, with the three tests as heights on it.

use super::survey::Findings;
use super::{Data, DataResult};
use crate::data::Support;
use crate::figure::{Axis, Drag, Mark, Panel, Role, Slot, Span, Stroke, round_up};
use crate::format;
use crate::settings::key;

/// A value of the parameter, to the digits that the data decide.
pub fn theta_text(scene: &Data, theta: f64) -> String {
    let error = scene.survey.findings.as_ref().map_or(1.0, |findings| findings.standard_error);
    let is_small = theta != 0.0 && theta.abs() < error && scene.entry.tested.domain().low == 0.0;
    let place = format::magnitude(if is_small { theta } else { error }) - 1;
    format::to_place(theta, place.max(format::magnitude(theta) - 14))
}

pub fn panel(scene: &Data, findings: &Findings, result: &DataResult) -> Panel {
    let (tested, null, drop) = (&scene.entry.tested, scene.null(), findings.statistic / 2.0);
    let wald_drop = result.wald.map_or(0.0, |wald| (wald.statistic / 2.0).min(1.6 * drop));
    let depth = round_up(1.2 * Span::covering([drop, wald_drop, 2.0 * findings.cutoff]).high);
    let score_peak = result.score.map_or(0.0, |score| score.statistic / 2.0 - drop);
    let y = Span::new(-depth, (1.2 * score_peak).clamp(0.2 * depth, 0.5 * depth));
    let name = if findings.is_profile { "profile log-likelihood" } else { "log-likelihood" };
    // A rate or a shape does not have the unit of the data.
    let unit = match scene.survey.outline.unit.as_str() {
        unit if !unit.is_empty() && scene.entry.support == Support::Real => {
            format!(" ({})", format::excerpt(unit, 12))
        }
        _ => String::new(),
    };
    let x = Axis::new(format!("{} {}{unit}", tested.noun, tested.symbol), findings.window);
    let mut panel =
        Panel::new("likelihood", Slot::Main, x, Axis::new(format!("{name}, from its peak"), y));

    let [low, high] = findings.interval;
    let outline =
        vec![(low, y.low), (low, -findings.cutoff), (high, -findings.cutoff), (high, y.low)];
    panel.marks.push(Mark::Region { role: Role::Fit, opacity: 0.12, outline });
    panel.line(Role::Fit, Stroke::Plain, vec![(low, -findings.cutoff), (high, -findings.cutoff)]);
    add_parabolas(&mut panel, null, findings, result);
    let parabola_labels = std::mem::take(&mut panel.labels);
    panel.curve(name, Role::Ink, Stroke::Bold, findings.curve.clone());

    let foot = (null, -drop.min(depth));
    panel.line(Role::Muted, Stroke::Guide, vec![(null, 0.0), (findings.estimate, 0.0)]);
    panel.line(Role::Null, Stroke::Bold, vec![(null, 0.0), foot]);
    panel.dots(Role::Fit, 0.36, vec![(findings.estimate, 0.0)]);
    panel.handle(tested.keys[1], Role::Null, foot, Drag::Across);
    panel.label(format!("log Λ = {}", format::statistic(drop)), Role::Null, (null, foot.1 / 2.0));
    panel.label(format!("{}₀", tested.symbol), Role::Null, foot);
    panel.label(
        format!("best fit {}", theta_text(scene, findings.estimate)),
        Role::Fit,
        (findings.estimate, 0.0),
    );
    let alpha = scene.values.number(key::ALPHA);
    let level = if alpha < 1e-4 {
        format!("α = {}", format::given(alpha))
    } else {
        format::given_percent(1.0 - alpha)
    };
    let about = if findings.is_exact { "" } else { "≈ " };
    let [from, to] = findings.interval.map(|end| theta_text(scene, end));
    let middle = (findings.window.at(0.0).max(low) + findings.window.at(1.0).min(high)) / 2.0;
    panel.label_region(
        format!("{about}{level} interval\n{from} to {to}"),
        Role::Fit,
        (middle, y.at(0.1)),
    );
    panel.labels.extend(parabola_labels);
    panel
}

/// Wald's parabola hangs from the peak, and the score's touches the curve at H₀. Each statistic is
/// twice its parabola's rise from H₀.
fn add_parabolas(panel: &mut Panel, null: f64, findings: &Findings, result: &DataResult) {
    let Some(slopes) = findings.slopes else { return };
    let ([at_null, at_estimate], span) = (slopes.information, panel.x.span.padded(0.5));
    let score_peak = (
        null + slopes.score / at_null,
        result.score.map_or(0.0, |score| score.statistic - findings.statistic) / 2.0,
    );
    let is_exact = |test: &super::result::OtherTest| {
        (test.statistic - findings.statistic).abs() <= 1e-9 * findings.statistic
    };
    if [result.wald, result.score].iter().all(|test| test.as_ref().is_some_and(is_exact))
        && at_null == at_estimate
    {
        return panel.note(
            "The curve is a parabola, so Wald’s\nand the score statistic equal 2 log Λ.",
            (0.5, 0.97),
        );
    }
    for (test, name, peak, information, role) in [
        (result.wald, "Wald", (findings.estimate, 0.0), at_estimate, Role::Fit),
        (result.score, "score", score_peak, at_null, Role::Null),
    ] {
        let Some(test) = test else { continue };
        let reach = (2.0 * (peak.1 - panel.y.span.low) / information).sqrt() * 1.5;
        let over = Span::new(span.low.max(peak.0 - reach), span.high.min(peak.0 + reach));
        panel.curve(
            name,
            role,
            Stroke::Dashed,
            over.graph(|theta| peak.1 - information * (theta - peak.0).powi(2) / 2.0),
        );
        let far_side = if null < findings.estimate { 0.9 } else { 0.1 };
        let near =
            if name == "Wald" { (far_side, 0.45) } else { (panel.x.span.fraction(peak.0), 0.6) };
        panel.label_line(format!("{name} statistic {}", format::statistic(test.statistic)), near);
    }
}
