//! The divergence against H₁'s value, with the two approximations that it meets at H₀'s.

use super::{DivergenceResult, Line};
use crate::figure::{Axis, Drag, Panel, Role, Slot, Span, Stroke, round_up};
use crate::format;

pub const ID: &str = "curvature";

type Reading = fn(&DivergenceResult) -> f64;

const CURVES: [(&str, Role, Stroke, Reading); 4] = [
    ("K(f₀ : f₁)", Role::Null, Stroke::Bold, |result| result.kl01),
    ("K(f₁ : f₀)", Role::Fit, Stroke::Bold, |result| result.kl10),
    ("Iε²/2", Role::Muted, Stroke::Dashed, |result| result.quadratic),
    ("d²/2", Role::Ink, Stroke::Thin, |result| result.distance.powi(2) / 2.0),
];

pub fn panel(line: &Line) -> Panel {
    let ([null, alternative], is_large) = (line.theta, !line.shows_areas);
    // The window closes in on H₀ as H₁ does, which is when the curves merge.
    let gap = (alternative - null).abs();
    let gap = if gap > 0.0 {
        gap.max(1e-12 * null.abs()).max(1e-40)
    } else {
        0.7 / line.family.information(null).sqrt()
    };
    let x = line.tested.widen(Span::new(null, null), round_up(1.3 * gap));
    let here = line.result_at(alternative);
    let edge =
        line.result_at(if null + gap < x.high { null + gap } else { null - gap.min(null / 2.0) });
    let lesser = |result: &DivergenceResult| result.kl01.min(result.kl10);
    let top = round_up(
        (1.25 * here.kl01.max(here.kl10))
            .max(if here.distance > 0.0 { 0.0 } else { lesser(&edge) })
            .max(1e-90),
    );

    let x_axis = Axis::new(format!("{0} {1}₁ = {1}₀ + ε", line.tested.noun, line.tested.symbol), x);
    let slot = if is_large { Slot::Main } else { Slot::Aside };
    let mut panel = Panel::new(ID, slot, x_axis, Axis::new("divergence", Span::up_to(top)));
    let places = x.divide(240).map(|theta| theta.clamp(x.at(1e-4), x.at(1.0 - 1e-4)));
    let results: Vec<_> = places.map(|theta| (theta, line.result_at(theta))).collect();
    let coincide = |first: Reading, second: Reading| {
        results
            .iter()
            .all(|(_, result)| (first(result) - second(result)).abs() <= 1e-9 * first(result))
    };
    let shown: Vec<_> = CURVES.into_iter().step_by(if is_large { 1 } else { 2 }).collect();
    for (index, &(name, role, stroke, reading)) in shown.iter().enumerate() {
        if shown[..index].iter().any(|earlier| coincide(earlier.3, reading)) {
            continue;
        }
        let points = results.iter().map(|(theta, result)| (*theta, reading(result))).collect();
        panel.curve(name, role, stroke, points);
        let names = shown.iter().filter(|curve| coincide(curve.3, reading)).map(|curve| curve.0);
        let near = [(0.9, 0.5), (0.1, 0.5), (0.75, 0.95), (0.25, 0.9)][index];
        let text = if is_large || index == 0 {
            Vec::from_iter(names).join("\n= ")
        } else {
            format!("Fisher’s\n{name}")
        };
        panel.label_line(text, near);
    }
    if is_large {
        panel.upright(Role::Muted, Stroke::Guide, alternative);
        panel.dots(Role::Null, 0.33, vec![(alternative, here.kl01)]);
        panel.dots(Role::Fit, 0.33, vec![(alternative, here.kl10)]);
        let curvature = format::significant(here.fisher_information, 3);
        let text = format!("curvature at {}₀:\ninformation\nI = {curvature}", line.tested.symbol);
        panel.note(text, (x.fraction(null), 0.55));
    } else {
        panel.caption = Some("As H₁ moves".into());
    }
    let knob = (alternative, if is_large { 0.0 } else { here.kl01 });
    panel.handle(line.tested.keys[2], Role::Fit, knob, Drag::Across);
    panel
}
