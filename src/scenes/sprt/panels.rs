//! The walks between their barriers, and under them the times at which they stop.

use super::Tally;
use super::barriers::{self, Barriers};
use super::binning::OVERSHOOT_BINS;
use super::stopping::Decision;
use super::{SHOWN_WALKS, Sprt, SprtResult};
use crate::figure::{Axis, Bar, Drag, Mark, Panel, Role, Slot, Span, Stroke, Ticks};
use crate::format;
use crate::scenes::pair::steps_axis;
use crate::settings::key;

pub fn panels(scene: &Sprt, tally: &Tally, result: &SprtResult) -> [Panel; 2] {
    [walks_panel(scene, tally), times_panel(scene, result)]
}

pub fn role(decision: Decision) -> Role {
    if decision == Decision::Reject { Role::Reject } else { Role::Null }
}

pub fn name(decision: Decision) -> &'static str {
    if decision == Decision::Reject { "reject H₀" } else { "accept H₀" }
}

fn x_axis(scene: &Sprt) -> Axis {
    steps_axis(scene.binning.last_step + 0.5)
}

/// With room past each barrier for the overshoot, and for a drag.
fn heights(scene: &Sprt) -> Span {
    let (Barriers { low, high }, walk) = (scene.rule.barriers, &scene.pair.walk);
    let mut between = Span::covering([low, high, 0.0]);
    if barriers::has_one(&scene.values) {
        // A walk strays about v/2m against its drift.
        let stray = (walk.step_variance() / walk.drift.abs()).min(between.width());
        between = Span::covering([low, high, 0.0, if low.is_finite() { stray } else { -stray }]);
    }
    let overshoot = 0.7 * scene.binning.overshoot_width * OVERSHOOT_BINS as f64;
    between.padded((overshoot / between.width()).clamp(0.2, 0.5)).rounded_out(14.0)
}

fn walks_panel(scene: &Sprt, tally: &Tally) -> Panel {
    let y = Axis::new("log likelihood ratio log λₙ", heights(scene));
    let mut panel = Panel::new("walks", Slot::Main, x_axis(scene), y);
    let (Barriers { low, high }, Span { high: right, .. }) = (scene.rule.barriers, panel.x.span);
    let sides = [
        (Decision::Reject, high, panel.y.span.high, key::UPPER_BOUND),
        (Decision::Accept, low, panel.y.span.low, super::barriers::LOWER_BOUND),
    ];
    let sides = sides.into_iter().filter(|side| side.1.is_finite());
    for (decision, barrier, edge, ..) in sides.clone() {
        let outline = vec![(0.0, barrier), (right, barrier), (right, edge), (0.0, edge)];
        panel.marks.push(Mark::Region { role: role(decision), opacity: 0.08, outline });
    }
    panel.level(Role::Muted, Stroke::Guide, 0.0);
    let mut walks = scene.shown_walks(tally);
    // While walks are added one by one, the bold one is the newest.
    if tally.trials <= SHOWN_WALKS {
        walks.reverse();
    }
    for (points, _) in walks.iter().skip(1) {
        panel.line(Role::Muted, Stroke::Hair, points.clone());
    }
    for (decision, barrier, edge, setting) in sides {
        let ends = walks.iter().filter(|walk| walk.1 == Some(decision));
        let ends: Vec<_> = ends.filter_map(|walk| walk.0.last().copied()).collect();
        for &(steps, log_ratio) in &ends {
            panel.line(role(decision), Stroke::Thin, vec![(steps, barrier), (steps, log_ratio)]);
        }
        panel.dots(role(decision), 0.2, ends);
        panel.level(role(decision), Stroke::Plain, barrier);
        let up = panel.y.span.fraction(edge);
        let (bound, height) = (format::given_ln(barrier), format::significant(barrier, 3));
        panel.label_line(format!("{} at log {bound} = {height}", name(decision)), (0.8, up));
        panel.handle(setting, role(decision), (right, barrier), Drag::Up);
    }
    if let Some((points, _)) = walks.first() {
        panel.series("one walk", Role::Ink, Stroke::Plain, points.clone());
    }
    panel
}

fn times_panel(scene: &Sprt, result: &SprtResult) -> Panel {
    let times = &result.histogram;
    let highest = |counts: &[f64]| counts.iter().copied().fold(0.0, f64::max);
    let [up, down] = [&times.upper, &times.lower].map(|counts| highest(counts));
    let tallest = up.max(down).max(1.0);
    // Each side keeps room for a label, clear of the last bars.
    let clear = |counts: &[f64]| highest(&counts[counts.len() * 3 / 5..]) / tallest;
    let room = |counts: &[f64]| (highest(counts) / tallest).max(1.6 * clear(counts) + 0.55);
    let y = Span::new(-room(&times.lower), room(&times.upper)).padded(0.02);
    let mut x = x_axis(scene);
    x.remark = match (result.unfinished, times.overflow) {
        (0.0, 0.0) => String::new(),
        (0.0, later) => format!("{} later →", format::count(later)),
        (unfinished, _) => format!("{} unfinished →", format::count(unfinished)),
    };
    let mut panel =
        Panel::new("times", Slot::Under, x, Axis::new("when they stop", y).ticks(Ticks::None));

    for (decision, counts, rate, barrier) in [
        (Decision::Reject, &times.upper, result.upper_rate, result.log_upper),
        (Decision::Accept, &times.lower, result.lower_rate, result.log_lower),
    ] {
        let sign = if decision == Decision::Reject { 1.0 } else { -1.0 };
        let shift = if scene.rule.barriers.hold_the_start() { 0.5 } else { -0.5 };
        let bar = |(edges, &count): (&[f64], &f64)| {
            let bar = Bar::density(edges[0] + shift, edges[1] + shift, count, 1.0);
            Bar { height: sign * count / tallest, ..bar.of_whole_numbers() }
        };
        let bars = times.edges.windows(2).zip(counts).map(bar).collect();
        panel.bars(name(decision), role(decision), bars);
        if let Some(rate) = rate.filter(|_| barrier.is_finite()) {
            let text =
                format!("{} {}", format::count(rate * f64::from(result.trials)), name(decision));
            panel.label(
                text,
                role(decision),
                (panel.x.span.high, sign * (1.3 * clear(counts) + 0.3)),
            );
        }
    }
    panel.level(Role::Muted, Stroke::Hair, 0.0);
    let fixed = result.fixed_size.as_ref().map(|fixed| (fixed.n, "fixed size"));
    let bound = barriers::has_one(&scene.values).then_some((result.wald.mean_steps, "bound"));
    let mean = result.mean_steps.filter(|_| result.is_nearly_whole()).map(|mean| (mean, "mean"));
    for (marker, role) in [(mean, Role::Ink), (fixed.or(bound), Role::Fit)] {
        if let Some((steps, name)) = marker.filter(|marker| panel.x.span.contains(marker.0)) {
            panel.upright(role, Stroke::Dashed, steps);
            panel.label_line(
                name,
                (panel.x.span.fraction(steps), if up > down { 0.0 } else { 1.0 }),
            );
        }
    }
    panel
}
