//! The walks as each school sees them: log ratios, posteriors and p-values, up to the cursor.

use std::f64::consts::LN_10;

use super::Evidence;
use super::Tally;
use crate::figure::{Axis, Drag, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks, Z95};
use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::scenes::pair::steps_axis;
use crate::settings::{key, stride_at};

/// The faint walks, and the threshold, are drawn through about this many stops.
const FEW_STOPS: usize = 100;
/// A p-value is slow to work out, so fewer walks show theirs.
const WALKS_WITH_P_VALUES: usize = 12;

pub fn panels(scene: &Evidence, tally: &Tally) -> Vec<Panel> {
    vec![ratio_panel(scene, tally), posterior_panel(scene, tally), p_value_panel(scene, tally)]
}

/// The indices of about `most` stops, with the cursor's.
fn thinned(scene: &Evidence, most: usize) -> impl Iterator<Item = usize> {
    let (last, stride) = (scene.stops.len() - 1, stride_at(scene.n));
    let spacing = stride * scene.n.div_ceil(stride * most as u32);
    // The first stops are all kept, because the posterior often settles within them.
    (0..=last).filter(move |&index| {
        index < 25
            || (scene.stops[index] as u32).is_multiple_of(spacing)
            || index == last
            || index == scene.cursor
    })
}

/// A line for each of the first `count` walks, from its n and its total there.
fn lines(
    scene: &Evidence,
    tally: &Tally,
    count: usize,
    height: impl Fn(f64, f64) -> f64,
) -> Vec<Vec<Point>> {
    let line = |(rank, totals): (usize, &[f64])| {
        let stops = thinned(scene, if rank == 0 { 5 * FEW_STOPS } else { FEW_STOPS });
        stops.map(|index| (scene.stops[index], height(scene.stops[index], totals[index]))).collect()
    };
    scene.walks(tally).take(count).enumerate().map(line).collect()
}

fn so_far(scene: &Evidence, line: &[Point]) -> Vec<Point> {
    line.iter().copied().take_while(|point| point.0 <= scene.stops[scene.cursor]).collect()
}

fn add_crowd(scene: &Evidence, panel: &mut Panel, lines: &[Vec<Point>]) {
    panel.upright(Role::Muted, Stroke::Guide, scene.stops[scene.cursor]);
    for line in lines.iter().skip(1) {
        panel.line(Role::Muted, Stroke::Hair, so_far(scene, line));
    }
}

fn add_bold(scene: &Evidence, panel: &mut Panel, lines: &[Vec<Point>]) {
    if let Some(line) = lines.first().map(|line| so_far(scene, line)) {
        panel.dots(Role::Ink, 0.3, line[line.len() - 1..].into());
        panel.series("one walk", Role::Ink, Stroke::Plain, line);
    }
}

fn ratio_panel(scene: &Evidence, tally: &Tally) -> Panel {
    let (walk, x, role) = (&scene.pair.walk, steps_axis(scene.n.into()), scene.pair.drift_role());
    let lines = lines(scene, tally, usize::MAX, |n, total| walk.log_ratio(n, total));
    let edge = |deviations: f64| {
        let steps = Span::up_to(1.0).divide(40).map(move |root| x.span.high * root * root);
        steps.map(move |n| (n, n * walk.drift + deviations * (n * walk.step_variance()).sqrt()))
    };
    let threshold: Vec<_> = thinned(scene, FEW_STOPS)
        .map(|index| (scene.stops[index], walk.log_threshold(scene.stops[index], scene.level)))
        .map(|(n, height)| (n, if height.is_finite() { height } else { f64::NAN }))
        .collect();
    let walks = edge(2.5).chain(edge(-2.5)).chain(lines.iter().flatten().copied());
    let reach = Span::covering(walks.map(|point| point.1));
    // A distant threshold would flatten the walks.
    let near = threshold.iter().map(|point| point.1).filter(|&y| reach.padded(0.6).contains(y));
    // Its label needs room under it.
    let near = near.flat_map(|y| [y, y - 0.15 * reach.width()]);
    let y = Span::covering(near.chain([reach.low, reach.high])).padded(0.04);
    let y = Span::new(y.low, y.at(1.1)).rounded_out(25.0);
    let band = edge(Z95).chain(Vec::from_iter(edge(-Z95)).into_iter().rev()).collect();

    let y = Axis::new("log likelihood ratio log λₙ (above 0 favours H₁)", y);
    let mut panel = Panel::new("ratio", Slot::Main, steps_axis(scene.n.into()), y);
    panel.marks.push(Mark::Region { role, opacity: 0.11, outline: band });
    panel.level(Role::Muted, Stroke::Guide, 0.0);
    add_crowd(scene, &mut panel, &lines);
    let knob = (scene.stops[scene.cursor], panel.y.span.high);
    panel.handle(key::CURSOR, Role::Ink, knob, Drag::Across);
    panel.label("seen so far", Role::Muted, knob);
    add_threshold(scene, &mut panel, threshold);
    panel.curve("drift line", role, Stroke::Bold, x.span.graph(|n| n * walk.drift));
    if !walk.is_still() {
        let clear_side = if walk.drift > 0.0 { 0.8 } else { 0.2 };
        panel.label_line("drift line, in its 95% band", (0.3, clear_side));
    }
    add_bold(scene, &mut panel, &lines);
    panel
}

fn add_threshold(scene: &Evidence, panel: &mut Panel, curve: Vec<Point>) {
    let test = scene.neyman_pearson();
    panel.series("threshold", Role::Reject, Stroke::Dashed, curve);
    if test.log_threshold.is_finite() {
        let at = (test.n, test.log_threshold);
        panel.dots(Role::Reject, 0.3, vec![at]);
        panel.label(format!("p ≤ α above {}", format::significant(at.1, 3)), Role::Reject, at);
    } else if !scene.pair.walk.is_still() {
        panel.label("too few observations\nto reject at level α", Role::Reject, (test.n, 0.0));
    }
}

fn posterior_panel(scene: &Evidence, tally: &Tally) -> Panel {
    let walk = &scene.pair.walk;
    let posterior = |n, total| ln_posteriors(scene.prior, walk.log_ratio(n, total))[0].exp();
    let lines = lines(scene, tally, usize::MAX, posterior);
    let y = Axis::new("posterior P(H₀ | x)", Span::new(-0.05, 1.05));
    let mut panel = Panel::new("posterior", Slot::Under, steps_axis(scene.n.into()), y);
    add_crowd(scene, &mut panel, &lines);
    add_bold(scene, &mut panel, &lines);
    panel.handle(key::PRIOR, Role::Null, (0.0, scene.prior), Drag::Up);
    panel.label("prior", Role::Null, (0.0, scene.prior));
    panel
}

fn p_value_panel(scene: &Evidence, tally: &Tally) -> Panel {
    let height = |n, total| scene.pair.walk.ln_p_value(n, total) / LN_10;
    let (lines, level) = (lines(scene, tally, WALKS_WITH_P_VALUES, height), scene.alpha.log10());
    let lowest = lines.iter().take(1).flatten().map(|point| point.1).fold(level - 0.5, f64::min);
    let y = Span::new(lowest, 0.0).rounded_out(6.0);
    let y = Span::new(y.low.floor(), -0.05 * y.low);
    let y = Axis::new("p-value", y).ticks(Ticks::Log);
    let mut panel = Panel::new("p-value", Slot::Under, steps_axis(scene.n.into()), y);
    add_crowd(scene, &mut panel, &lines);
    panel.level(Role::Reject, Stroke::Dashed, level);
    panel.label_line(format!("α = {}", format::given(scene.alpha)), (0.85, 0.0));
    add_bold(scene, &mut panel, &lines);
    panel
}
