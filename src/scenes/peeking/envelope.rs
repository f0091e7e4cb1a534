//! Standardised paths out to n = 10⁷, inside the envelope of the law of the iterated logarithm.

use super::{Peeking, marks};
use crate::figure::{Axis, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks};
use crate::format;
use crate::math::lanes::Row;
use crate::models::{Increment, Sampler};
use crate::pause::{self, Budget};
use crate::random::{Batch, Streams};
use crate::settings::key;
use crate::settings::shared::MOST_STEPS;

const PATHS: u32 = 12;
/// With no sufficient statistic, a longer increment is drawn from its normal approximation.
pub const LONGEST_DRAWN_INCREMENT: u32 = 100;

/// √(2 ln ln n), for n of at least e.
pub fn envelope(n: f64) -> f64 {
    (2.0 * n.ln().ln()).max(0.0).sqrt()
}

/// The logarithm of the n at which the envelope is `z`.
pub fn ln_reaching(z: f64) -> f64 {
    (z * z / 2.0).exp()
}

/// Pictures only: they jump from mark to mark, and decide no reported number.
fn paths(scene: &Peeking) -> Vec<Vec<Point>> {
    let walk = &scene.pair.walk;
    let len = if walk.is_still() { 0 } else { scene.values.count(key::TRIALS).min(PATHS) as usize };
    let mut streams = Streams::new(Batch { seed: scene.values.count(key::SEED), first: 0, len });
    let (mut paths, mut totals) = (vec![vec![]; len], vec![0.0; len]);
    let (mut increment, mut reached) = (Increment::new(1, Sampler::Observations), 0);
    for mark in marks::up_to(MOST_STEPS as u32) {
        let (steps, n, term) = (mark - reached, f64::from(mark), walk.laws.term);
        if steps != increment.steps {
            let is_drawn = !walk.has_sufficient_statistic() && steps <= LONGEST_DRAWN_INCREMENT;
            increment = Increment::new(
                steps,
                if is_drawn { Sampler::Observations } else { Sampler::Sufficient },
            );
        }
        let mut further = Row::default();
        pause::finish(walk.draw_totals(&increment, &mut streams, &mut further, &Budget::default()));
        for ((path, total), further) in paths.iter_mut().zip(&mut totals).zip(further.0) {
            *total += further;
            let deviations = (*total - n * term.mean()) / (n * term.variance()).sqrt();
            path.push((n.log10(), walk.side().sign() * deviations));
        }
        reached = mark;
    }
    paths
}

pub fn panel(scene: &Peeking) -> Panel {
    let x = Axis::new("observations n, on a log scale", Span::up_to(MOST_STEPS.log10()));
    let (z, span) = (scene.looks.level.z, x.span);
    let reach = (z + 0.6).max(4.0).ceil();
    let y =
        Axis::new("log λₙ, in standard deviations from its drift line", Span::new(-reach, reach));
    let mut panel = Panel::new("envelope", Slot::Main, x.ticks(Ticks::Log), y);

    let places = Span::up_to(1.0)
        .divide(80)
        .map(|root| Span::new(1f64.exp().log10(), span.high).at(root * root));
    let upper: Vec<_> = places.map(|place| (place, envelope(10f64.powf(place)))).collect();
    let outline: Vec<_> =
        upper.iter().rev().copied().chain(upper.iter().map(|&(x, y)| (x, -y))).collect();
    panel.marks.push(Mark::Region { role: Role::Null, opacity: 0.09, outline: outline.clone() });
    let mut paths = paths(scene).into_iter();
    let bold = paths.next();
    paths.for_each(|path| panel.line(Role::Muted, Stroke::Hair, path));
    panel.line(Role::Null, Stroke::Bold, outline);
    panel.label_line("envelope ±√(2 log log n)", (0.85, 0.85));

    if scene.pair.null_is_true() {
        if scene.looks.is_two_sided {
            panel.level(Role::Reject, Stroke::Dashed, -z);
        }
        panel.level(Role::Reject, Stroke::Dashed, z);
        let about = if scene.pair.walk.has_normal_steps() { "=" } else { "≈" };
        let alpha = format::given(scene.values.number(key::ALPHA));
        panel.label_line(format!("p {about} {alpha}"), (0.05, 0.8));
    }
    panel.upright(Role::Muted, Stroke::Guide, scene.values.number(key::N).log10());
    panel.label_line("horizon", (0.5, 0.03));
    if let Some(path) = bold {
        panel.series("one study", Role::Ink, Stroke::Thin, path);
    }
    panel
}
