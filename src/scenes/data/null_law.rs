//! The observed statistic, placed on its law under H₀.

use super::Data;
use super::Tally;
use super::analysis::Findings;
use crate::figure::{Axis, Bar, Mark, Panel, Role, Slot, Span, Stroke, Ticks, round_up};
use crate::format;
use crate::math::law::Law;

const BIN_WIDTH: f64 = 0.25;
/// A statistic past the last bin is pointed to, off the axis.
pub const BINS: usize = 80;
const MOST_STEMS: usize = 30;

pub fn bin(statistic: f64) -> usize {
    (statistic / BIN_WIDTH) as usize
}

pub fn panel(scene: &Data, findings: &Findings, tally: &Tally) -> Panel {
    let (observed, limit, furthest) =
        (findings.statistic, scene.model.limit(), BIN_WIDTH * BINS as f64);
    let x = Span::up_to(if observed > 0.85 * furthest {
        8.0
    } else {
        round_up((1.15 * observed).max(6.0))
    });
    let y = Axis::new("", Span::up_to(0.62)).ticks(Ticks::None);
    let mut panel =
        Panel::new("null law", Slot::Aside, Axis::new("2 log Λ", x), y).caption("If H₀ is true");
    let density = |law: &dyn Law, over: Span| {
        Span::new(over.low.max(0.02), over.high).graph(|w| law.density(w))
    };

    if observed < x.high {
        panel.marks.push(Mark::Area {
            role: Role::Reject,
            opacity: 0.3,
            points: density(&limit, Span::new(observed, x.high)),
        });
    }
    let edge = |bin: usize| BIN_WIDTH * bin as f64;
    let bar = |(bin, &count): (usize, &f64)| {
        Bar::density(edge(bin), edge(bin + 1), count, tally.trials.into())
    };
    if tally.trials > 0 {
        let bars = tally.bins.iter().enumerate().map(bar).collect();
        panel.marks.insert(0, Mark::Bars { role: Role::Data, name: "simulations".into(), bars });
    }
    panel.curve("χ²(1)", Role::Null, Stroke::Plain, density(&limit, x));
    panel.label_line("χ²(1)", (0.1, 0.85));
    match scene.model.exact_law() {
        Some(law) if law.is_lattice() => add_stems(&mut panel, &*law, observed),
        Some(law) => {
            panel.curve("exact", Role::Ink, Stroke::Dashed, density(&*law, x));
            panel.label_line("exact", (0.2, 0.45));
        }
        None => {}
    }

    let at = (observed.min(x.high), 0.0);
    let beyond = if observed > x.high { " →" } else { "" };
    panel.marks.push(Mark::Pointer { role: Role::Reject, at });
    let others = std::mem::take(&mut panel.labels);
    panel.label(
        format!("these data:\n{}{beyond}", format::statistic(observed)),
        Role::Reject,
        (at.0, 0.1),
    );
    panel.labels.extend(others);
    panel
}

/// The chance of each value that counts allow, if they are few enough to tell apart.
fn add_stems(panel: &mut Panel, law: &dyn Law, observed: f64) {
    let Some(values) = law.values(0.0, panel.x.span.high, MOST_STEMS) else { return };
    let mut tallest = (0.0, 0.0);
    for value in values {
        let chance =
            law.ln_p_value(value).exp() - law.tails((value * (1.0 + 1e-9)).next_up()).above;
        let role = if value >= observed * (1.0 - 1e-9) { Role::Reject } else { Role::Ink };
        let top = (value, chance.min(panel.y.span.high));
        panel.line(role, Stroke::Thin, vec![(value, 0.0), top]);
        panel.dots(role, 0.18, vec![top]);
        tallest = if top.1 > tallest.1 { top } else { tallest };
    }
    panel.label("exact", Role::Ink, tallest);
}
