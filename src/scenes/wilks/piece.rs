//! The trials over one stretch of the axis, as bars of a density or as stems of a lattice.

use super::edges::{ABOVE_ZERO, Drawn, Stretch, just_above};
use super::{Seen, Wilks};
use crate::figure::{Axis, Bar, Holds, Mark, Panel, Point, Role, Slot, Span, Stroke, round_up};
use crate::math::law::Law;

/// A stem's half-width, as a share of the axis.
const STEM: f64 = 0.005;

struct Cell {
    /// The values that it counts.
    values: Span,
    /// Where it is drawn.
    place: Span,
    /// Its height for each unit of probability.
    scale: f64,
    /// The height that endless trials would give it, where that is known.
    expected: f64,
}

pub struct Piece<'a> {
    scene: &'a Wilks,
    seen: &'a Seen<'a>,
    stretch: &'a Stretch,
    span: Span,
    cells: Vec<Cell>,
}

impl<'a> Piece<'a> {
    /// The part of `stretch` from `start` on.
    pub fn new(scene: &'a Wilks, seen: &'a Seen, stretch: &'a Stretch, start: f64) -> Self {
        let mut span = Span::new(start.max(stretch.span().low), stretch.span().high);
        let cell = |values, place, scale| Cell { values, place, scale, expected: 0.0 };
        let mut cells: Vec<_> = match &stretch.drawn {
            Drawn::Stems(values) => {
                let half = STEM * span.width();
                span.low -= 2.0 * half;
                let stem = |&w: &f64| {
                    cell(Span::new(w, just_above(w)), Span::new(w - half, w + half), 1.0)
                };
                values.iter().filter(|&&w| w >= start).map(stem).collect()
            }
            Drawn::Bars(edges) => {
                let first = if scene.has_atom_at_zero() { ABOVE_ZERO } else { 0.0 };
                let bar = |bin: &[f64]| {
                    cell(
                        Span::new(bin[0].max(first), bin[1]),
                        Span::new(bin[0], bin[1]),
                        1.0 / (bin[1] - bin[0]),
                    )
                };
                edges.windows(2).filter(|bin| bin[1] > start).map(bar).collect()
            }
        };
        let guide = scene
            .theory()
            .map(|theory| theory.law)
            .or(scene.null_is_true().then_some(&scene.limit as _));
        let mut last = (f64::NAN, 0.0);
        for cell in &mut cells {
            let mut above = |w: f64| {
                last = (
                    w,
                    if w == last.0 { last.1 } else { guide.map_or(0.0, |law| law.tails(w).above) },
                );
                last.1
            };
            cell.expected = cell.scale * (above(cell.values.low) - above(cell.values.high));
        }
        Self { scene, seen, stretch, span, cells }
    }

    /// The trials that it holds.
    pub fn count(&self) -> f64 {
        self.cells.iter().map(|cell| self.seen.between(cell.values.low, cell.values.high)).sum()
    }

    /// The tallest expected height past `w`.
    pub fn peak_past(&self, w: f64) -> f64 {
        self.cells
            .iter()
            .filter(|cell| cell.values.high > w)
            .map(|cell| cell.expected)
            .fold(0.0, f64::max)
    }

    fn is_stems(&self) -> bool {
        matches!(self.stretch.drawn, Drawn::Stems(_))
    }

    pub fn panel(&self, id: &'static str, slot: Slot) -> Panel {
        let bar = |cell: &Cell, from: f64| {
            let count = self.seen.between(from, cell.values.high);
            Bar {
                low: cell.place.low,
                high: cell.place.high,
                count,
                holds: if self.is_stems() {
                    Holds::Only(cell.values.low)
                } else {
                    Holds::Between(from, cell.values.high)
                },
                height: cell.scale * count / self.seen.trials().max(1.0),
            }
        };
        // A bar that straddles the threshold has its rejected trials painted over it.
        let threshold = self.scene.rule.threshold;
        let kept = self.cells.iter().filter(|cell| cell.values.low < threshold);
        let rejected = self.cells.iter().filter(|cell| cell.values.high > threshold);
        let kept: Vec<_> = kept.map(|cell| bar(cell, cell.values.low)).collect();
        let rejected: Vec<_> =
            rejected.map(|cell| bar(cell, cell.values.low.max(threshold))).collect();

        // A bar that the threshold has squeezed against the pole must not set the scale.
        let is_fair = |width: f64| self.is_stems() || width > self.span.width() / 400.0;
        let tallest = kept
            .iter()
            .chain(&rejected)
            .filter(|bar| is_fair(bar.high - bar.low))
            .map(|bar| 1.02 * bar.height);
        let expected = self
            .cells
            .iter()
            .filter(|cell| is_fair(cell.place.width()))
            .map(|cell| 1.15 * cell.expected);
        let top = tallest.chain(expected).fold(0.0, f64::max);
        let top = if top > 1e-100 { top } else { 1.0 / self.span.width() };
        let y = Axis::new(
            if self.is_stems() { "probability" } else { "density" },
            Span::up_to(round_up(top)),
        );
        let mut panel = Panel::new(id, slot, Axis::new("test statistic 2 log Λ", self.span), y);
        panel.bars("trials", Role::Data, kept);
        panel.bars("reject H₀", Role::Reject, rejected);
        panel
    }

    /// Draws the χ², and returns how to name it.
    pub fn add_limit(&self, panel: &mut Panel) -> String {
        let limit = self.scene.limit;
        let Drawn::Stems(values) = &self.stretch.drawn else {
            panel.curve(&limit.name(), Role::Null, Stroke::Bold, graph(&limit, self.span));
            return format!(
                "{}, {}",
                limit.name(),
                if !self.scene.null_is_true() {
                    "if H₀ held"
                } else if self.scene.model.broken_condition().is_some() {
                    "by Wilks"
                } else {
                    "the limit"
                }
            );
        };
        // Each value gets the χ² mass of the points whose roots are nearer to its root than to another's.
        let roots: Vec<_> = values.iter().map(|w| w.sqrt()).collect();
        let share = |(index, &root): (usize, &f64)| {
            let low = if index == 0 { 0.0 } else { (roots[index - 1] + root) / 2.0 };
            let high = roots.get(index + 1).map_or(2.0 * root - low, |next| (root + next) / 2.0);
            (values[index], limit.tails(low * low).above - limit.tails(high * high).above)
        };
        let points: Vec<Point> = roots.iter().enumerate().map(share).collect();
        panel.marks.push(Mark::Dots { role: Role::Null, radius: 0.2, points: points.clone() });
        panel.series(&limit.name(), Role::Null, Stroke::Plain, points);
        format!("{}, rounded", limit.name())
    }

    /// Draws the true law, and labels it near these fractions of the panel.
    pub fn add_theory(&self, panel: &mut Panel, near: Option<(f64, f64)>) {
        let Some(theory) = self.scene.theory() else { return };
        if self.is_stems() {
            let points: Vec<Point> =
                self.cells.iter().map(|cell| (cell.values.low, cell.expected)).collect();
            let tallest = points.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1));
            panel.marks.push(Mark::Dots { role: Role::Ink, radius: 0.22, points });
            if let Some(at) = tallest.filter(|_| near.is_some()) {
                panel.label(theory.name, Role::Ink, at);
            }
            return;
        }
        let steps = self
            .cells
            .iter()
            .flat_map(|cell| [(cell.place.low, cell.expected), (cell.place.high, cell.expected)]);
        let points =
            if theory.law.is_lattice() { steps.collect() } else { graph(theory.law, self.span) };
        panel.curve(&theory.name, Role::Ink, Stroke::Dashed, points);
        if let Some(near) = near {
            panel.label_line(theory.name, near);
        }
    }
}

/// A density, sampled most closely on the left, where it may have a pole. It runs past the axis,
/// which holds still during a drag.
fn graph(law: &dyn Law, span: Span) -> Vec<Point> {
    let roots = Span::new(1e-3, 1.0).divide(140).chain([1.1, 1.25, 1.5, 2.0, 3.0]);
    roots.map(|root| span.at(root * root)).map(|w| (w, law.density(w))).collect()
}
