//! The densities behind the walks, and the divergences that set their drift.

use crate::figure::{Axis, Panel, Role, Slot, Span, Stroke};
use crate::models::Hypotheses;
use crate::scenes::densities::{self, Curve};
use crate::scenes::pair::Pair;

pub fn panels(pair: &Pair) -> [Panel; 2] {
    [density_panel(pair), divergence_panel(pair)]
}

fn density_panel(pair: &Pair) -> Panel {
    let Hypotheses { truth, null, alternative } = pair.walk.theta;
    let [f, f0, f1] = pair.walk.theta.map(|theta| pair.family.density(theta));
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

fn divergence_panel(pair: &Pair) -> Panel {
    let Hypotheses { truth, null, alternative } = pair.walk.theta;
    let divergence = |from, to| pair.family.divergence(from, to);
    let values = Span::covering([truth, null, alternative]);
    let margin = if values.width() > 0.0 {
        0.45 * values.width()
    } else {
        0.7 / pair.family.information(truth).sqrt()
    };
    let x = pair.tested.widen(values, margin).rounded_out(20.0);
    let heights = [
        (truth, null),
        (truth, alternative),
        (null, alternative),
        (alternative, null),
        (x.at(0.75), null),
    ];
    let top = 1.25 * Span::covering(heights.map(|(from, to)| divergence(from, to))).high;

    let x_axis = Axis::new(format!("true {}", pair.tested.symbol), x);
    let y_axis = Axis::new("", Span::up_to(top));
    let mut panel = Panel::new("divergence", Slot::Aside, x_axis, y_axis)
        .caption("drift = K(f : f₀) − K(f : f₁)");
    let ends = [null, alternative].map(|theta| (truth, divergence(truth, theta)));
    for (theta, name, role) in
        [(null, "K(f : f₀)", Role::Null), (alternative, "K(f : f₁)", Role::Fit)]
    {
        panel.curve(name, role, Stroke::Plain, x.graph(|from| divergence(from, theta)));
        panel.label_line(name, (if theta < null.max(alternative) { 0.7 } else { 0.2 }, 0.8));
    }
    panel.line(Role::Ink, Stroke::Bold, ends.into());
    for (end, role) in ends.into_iter().zip([Role::Null, Role::Fit]) {
        panel.dots(role, 0.33, vec![end]);
    }
    panel.label("drift", Role::Ink, (truth, (ends[0].1 + ends[1].1) / 2.0));
    panel
}
