//! Simulated quantiles against those of the limit: on the diagonal if the theorem holds.

use super::Wilks;
use crate::figure::{Axis, Drag, Mark, Panel, Point, Role, Slot, Span, Stroke, round_up};
use crate::format;
use crate::math::law::{ChiSquared, Law};
use crate::settings::key;
use crate::tally::Counts;

pub fn panel(scene: &Wilks, counts: &Counts) -> Panel {
    let quantiles = Quantiles::new(scene.limit);
    let total = counts.total();
    let filled = counts.edges.windows(2).filter(|bin| counts.between(bin[0], bin[1]) > 0.0);
    let dots: Vec<Point> = filled
        .map(|bin| {
            let middle_rank = (counts.at_least(bin[0]) + counts.at_least(bin[1])) / 2.0;
            (quantiles.upper_point(middle_rank / total), (bin[0] + bin[1]) / 2.0)
        })
        .collect();

    let rarest = 0.4 / scene.values.number(key::TRIALS).max(100.0);
    let x_end = round_up(scene.limit.upper_point(rarest).max(1.15 * scene.rule.threshold));
    let highest = dots.last().map_or(0.0, |dot| 1.02 * dot.1);
    let y_end = round_up(scene.model.reach(rarest).1.max(highest).max(x_end));
    let mut panel = Panel::new(
        "qq",
        Slot::Main,
        Axis::new(format!("quantile of {}", scene.limit.name()), Span::up_to(x_end)),
        Axis::new("quantile of 2 log Λ", Span::up_to(y_end)),
    );

    let c = scene.rule.threshold;
    panel.line(Role::Reject, Stroke::Guide, vec![(0.0, c), (x_end, c)]);
    panel.label_line(format!("reject H₀ above {}", format::statistic(c)), (0.9, c / y_end));
    let (rejected, kept) = dots.into_iter().partition(|dot| dot.1 >= c);
    panel.marks.push(Mark::Dots { role: Role::Data, radius: 0.3, points: kept });
    panel.marks.push(Mark::Dots { role: Role::Reject, radius: 0.3, points: rejected });
    panel.curve(
        &scene.limit.name(),
        Role::Null,
        Stroke::Bold,
        vec![(0.0, 0.0), (100.0 * x_end, 100.0 * x_end)],
    );
    panel.label_line(scene.limit.name(), (0.8, 0.65 * x_end / y_end));
    if let Some(theory) = scene.theory() {
        let points = counts
            .edges
            .iter()
            .step_by(5)
            .map(|&w| (quantiles.upper_point(theory.law.tails(w).above), w));
        panel.curve(
            &theory.name,
            Role::Ink,
            Stroke::Dashed,
            points.filter(|point| point.0 > 0.0).collect(),
        );
        panel.label_line(theory.name, (0.55, 0.75));
    }
    panel.handle(key::ALPHA, Role::Reject, (c, c), Drag::Across);

    let beyond = counts.at_least(counts.edges[counts.edges.len() - 1]);
    if beyond > 0.0 {
        panel.note(format!("↑ {} higher still", format::counted(beyond, "trial")), (1.0, 1.0));
    }
    if let Some((trial, w)) = scene.opened_statistic().filter(|_| total > 0.0) {
        let bin = counts.edges.partition_point(|&edge| edge <= w);
        let above = counts.edges.get(bin).map_or(0.0, |&edge| counts.at_least(edge));
        let middle_rank = (counts.at_least(counts.edges[bin - 1]) + above) / 2.0;
        trial.point_at(
            &mut panel,
            (quantiles.upper_point(middle_rank / total).min(x_end), w.min(y_end)),
        );
    }
    panel
}

/// χ² quantiles by interpolation: a frame has no time to solve for a thousand of them.
struct Quantiles {
    /// √w against −ln P(W ≥ w), both increasing.
    table: Vec<Point>,
}

impl Quantiles {
    fn new(limit: ChiSquared) -> Self {
        let roots = Span::new(limit.lower_point(1e-10).sqrt(), limit.upper_point(1e-10).sqrt());
        Self {
            table: roots.divide(400).map(|root| (root, -limit.ln_p_value(root * root))).collect(),
        }
    }

    fn upper_point(&self, probability: f64) -> f64 {
        let depth = -probability.ln();
        let next = self.table.partition_point(|row| row.1 < depth).clamp(1, self.table.len() - 1);
        let (from, to) = (self.table[next - 1], self.table[next]);
        let fraction = Span::new(from.1, to.1).fraction(depth).clamp(0.0, 1.0);
        if depth <= 0.0 { 0.0 } else { Span::new(from.0, to.0).at(fraction).powi(2) }
    }
}
