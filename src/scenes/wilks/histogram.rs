//! The histogram of 2 log Λ on a density scale, against the limit and the exact law.

use super::Wilks;
use crate::figure::{Axis, Bar, Handle, Mark, Panel, Point, Role, Slot, Span, Stroke, round_up};
use crate::format;
use crate::math::law::Law;
use crate::tally::Counts;

const STATISTIC: &str = "test statistic 2 log Λ";
/// The share of the height that the threshold's pole takes when the magnified tail is above it.
const SHORT_POLE: f64 = 0.3;

pub fn panels(scene: &Wilks, counts: &Counts) -> Vec<Panel> {
    let mut panels = match &scene.edges.far {
        None => one_axis(scene, counts),
        Some(far) => broken_axis(scene, counts, far),
    };
    let shown = |panel: &Panel| counts.between(panel.x.span.low, panel.x.span.high);
    let hidden = counts.total()
        - panels.iter().filter(|panel| panel.slot != Slot::Inset).map(shown).sum::<f64>();
    if hidden > 0.0 {
        let place = if hidden == counts.at_least(scene.edges.axis_end()) {
            "beyond →"
        } else {
            "off the axis"
        };
        panels[0].x.remark = format!("{} {place}", format::count(hidden));
    }
    if let Some(trial) = scene.opened() {
        let w = trial.fit.statistic;
        let is_drawn = panels.iter().any(|panel| panel.x.span.contains(w));
        for panel in &mut panels {
            if panel.x.span.contains(w) || (!is_drawn && panel.slot == Slot::Main) {
                trial.point_out(panel, w);
            }
        }
    }
    panels
}

fn one_axis(scene: &Wilks, counts: &Counts) -> Vec<Panel> {
    let edges = &scene.edges.near;
    let mut main = Piece::new(scene, counts, edges).panel("histogram", Slot::Main);
    let tail = Piece::new(scene, counts, &edges[edges.partition_point(|&w| w < scene.threshold)..]);
    let right_half = Piece::new(scene, counts, &edges[edges.len() * 2 / 5..]);
    let is_sliver = tail.expected_peak().max(right_half.expected_peak()) < 0.16 * main.y.span.high;

    add_threshold(scene, &mut main, if is_sliver { SHORT_POLE } else { 1.0 });
    add_limit(scene, &mut main);
    main.label_line(format!("{}, the limit", scene.limit.name()), (0.1, 0.62));
    add_exact(scene, &mut main);
    main.label_line(
        scene.exact_name(),
        if scene.null_is_true() { (0.12, 0.33) } else { (0.65, 0.55) },
    );
    if !is_sliver {
        return vec![main];
    }
    let mut inset = tail.panel("tail", Slot::Inset).caption("The tail, magnified");
    inset.x.name.clear();
    add_limit(scene, &mut inset);
    add_exact(scene, &mut inset);
    vec![main, inset]
}

fn broken_axis(scene: &Wilks, counts: &Counts, far: &[f64]) -> Vec<Panel> {
    let mut before = Piece::new(scene, counts, &scene.edges.near).panel("near", Slot::Before);
    before.x.name = "if H₀ were true".into();
    before.y.span = Span::up_to(round_up(
        scene.limit.tails(1.0).below.max(scene.limit.density(scene.limit.df) * 1.3),
    ));
    add_threshold(scene, &mut before, 0.6);
    add_limit(scene, &mut before);
    before.label_line(scene.limit.name(), (0.3, 0.85));

    let mut main = Piece::new(scene, counts, far).panel("far", Slot::Main);
    main.y.name = "density, on its own scale".into();
    add_exact(scene, &mut main);
    main.label_line(scene.exact_name(), (0.7, 0.6));
    vec![main, before]
}

/// A run of neighbouring bins.
struct Piece<'a> {
    scene: &'a Wilks,
    bars: Vec<Bar>,
}

impl<'a> Piece<'a> {
    fn new(scene: &'a Wilks, counts: &Counts, edges: &[f64]) -> Self {
        let bar = |bin: &[f64]| {
            Bar::density(bin[0], bin[1], counts.between(bin[0], bin[1]), counts.total())
        };
        Self { scene, bars: edges.windows(2).map(bar).collect() }
    }

    /// The tallest bar that endless trials would give.
    fn expected_peak(&self) -> f64 {
        let above = |w| self.scene.exact.tails(w).above;
        self.bars
            .iter()
            .map(|bar| (above(bar.low) - above(bar.high)) / (bar.high - bar.low))
            .fold(0.0, f64::max)
    }

    fn panel(self, id: &'static str, slot: Slot) -> Panel {
        let x = Span::new(self.bars[0].low, self.bars[self.bars.len() - 1].high);
        let tallest = self.bars.iter().map(|bar| bar.height).fold(0.0, f64::max);
        let y =
            Span::up_to(round_up((1.15 * self.expected_peak()).max(1.02 * tallest).max(1e-200)));
        let mut panel = Panel::new(id, slot, Axis::new(STATISTIC, x), Axis::new("density", y));
        let (kept, rejected) =
            self.bars.into_iter().partition(|bar| bar.low < self.scene.threshold);
        panel.marks.push(Mark::Bars { role: Role::Data, bars: kept });
        panel.marks.push(Mark::Bars { role: Role::Reject, bars: rejected });
        panel
    }
}

fn add_threshold(scene: &Wilks, panel: &mut Panel, height: f64) {
    let (c, top) = (scene.threshold, panel.y.span.at(height));
    // The region and the curves run past the axis, which holds still during a drag.
    let region = vec![(c, top), (c + 100.0 * panel.x.span.high, top)];
    panel.marks.insert(0, Mark::Area { role: Role::Reject, points: region });
    panel.line(Role::Reject, Stroke::Plain, vec![(c, 0.0), (c, top)]);
    let knob = (c, top - 0.09 * panel.y.span.high);
    panel.handles.push(Handle { setting: "alpha", role: Role::Reject, at: knob });
    let words = if panel.slot == Slot::Before { "reject\n≥" } else { "reject H₀ above" };
    panel.label(format!("{words} {}", format::significant(c, 3)), Role::Reject, knob);
}

fn add_limit(scene: &Wilks, panel: &mut Panel) {
    panel.curve(&scene.limit.name(), Role::Null, Stroke::Bold, graph(&scene.limit, panel.x.span));
}

fn add_exact(scene: &Wilks, panel: &mut Panel) {
    panel.curve("exact", Role::Ink, Stroke::Dashed, graph(scene.exact.as_ref(), panel.x.span));
}

/// A density, sampled most closely on the left, where it may have a pole.
fn graph(law: &dyn Law, span: Span) -> Vec<Point> {
    let roots = Span::new(1e-3, 1.0).divide(140).chain([1.1, 1.25, 1.5, 2.0, 3.0]);
    roots.map(|root| span.at(root * root)).map(|w| (w, law.density(w))).collect()
}
