//! The histogram of χ² p-values: flat if the theorem holds and H₀ is true.

use super::Wilks;
use crate::figure::{Axis, Bar, Drag, Panel, Role, Slot, Span, Stroke, round_up};
use crate::format;
use crate::math::law::Law;
use crate::settings::key;
use crate::tally::Counts;

pub fn panel(scene: &Wilks, counts: &Counts) -> Panel {
    let (mut bars, mut rejected, mut exact) = (vec![], vec![], vec![]);
    for bin in scene.edges.p_values.windows(2) {
        let [(low, largest), (high, smallest)] = [bin[0], bin[1]];
        // The bar next to p = 0 is closed, so that it holds infinite statistics too.
        let count_from =
            |w: f64| counts.at_least(w) - if low == 0.0 { 0.0 } else { counts.at_least(largest) };
        let rejections = count_from(smallest.max(scene.rule.threshold)).max(0.0);
        if smallest < scene.rule.threshold {
            bars.push(Bar::density(low, high, count_from(smallest), counts.total()));
        }
        if largest > scene.rule.threshold {
            rejected.push(Bar::density(low, high, rejections, counts.total()));
        }
        if let Some(theory) = scene.theory() {
            let above = |w| theory.law.tails(w).above;
            let height =
                (above(smallest) - if low == 0.0 { 0.0 } else { above(largest) }) / (high - low);
            exact.extend([(low, height), (high, height)]);
        }
    }

    let heights =
        bars.iter().chain(&rejected).map(|bar| bar.height).chain(exact.iter().map(|step| step.1));
    let top = round_up(1.12 * heights.fold(1.5, f64::max));
    let x = Axis::new(format!("p-value from {}", scene.limit.name()), Span::up_to(1.0));
    let mut panel = Panel::new("p-values", Slot::Main, x, Axis::new("density", Span::up_to(top)));
    panel.bars("trials", Role::Data, bars);
    panel.bars("reject H₀", Role::Reject, rejected);

    // This is α, unless the threshold has been repaired.
    let alpha = scene.limit.tails(scene.rule.threshold).above;
    let knob = (alpha, 0.95 * top);
    panel.line(Role::Reject, Stroke::Plain, vec![(alpha, 0.0), knob]);
    panel.handle(key::ALPHA, Role::Reject, knob, Drag::Across);
    panel.label(
        format!("reject H₀ below {}", format::given(format::rounded(alpha, 3))),
        Role::Reject,
        knob,
    );
    panel.curve("uniform", Role::Null, Stroke::Bold, Span::up_to(1.0).graph(|_| 1.0));
    panel.label_line("uniform, by Wilks", (0.8, 1.0 / top));
    if let Some(theory) = scene.theory() {
        panel.curve(&theory.name, Role::Ink, Stroke::Dashed, exact);
        panel.label_line(theory.name, (0.25, 0.6));
    }
    if let Some((trial, w)) = scene.opened_statistic() {
        // A p-value of exactly 1 belongs to the last bar.
        trial.point_out(&mut panel, scene.limit.tails(w).above.min(0.99));
    }
    panel
}
