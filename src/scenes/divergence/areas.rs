//! The two densities, and the integrands whose signed areas are their divergences.

use super::{DivergenceResult, Line};
use crate::figure::{Axis, Bar, Drag, Holds, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks};
use crate::format;
use crate::math::order;
use crate::models::Density;
use crate::scenes::densities::{self, Curve};

const NAMES: [&str; 2] = ["f₀", "f₁"];
const ROLES: [Role; 2] = [Role::Null, Role::Fit];
/// A count with more values in view is drawn as a curve.
const MOST_BARS: f64 = 50.0;

fn laws(line: &Line) -> [Density; 2] {
    line.theta.map(|theta| line.family.density(theta))
}

pub fn small_panel(line: &Line) -> Panel {
    let laws = laws(line);
    let curves = [0, 1].map(|i| Curve {
        name: NAMES[i],
        role: ROLES[i],
        stroke: Stroke::Plain,
        density: &laws[i],
    });
    densities::panel("densities", &curves, &[]).caption("The two laws")
}

pub fn panels(line: &Line, result: &DivergenceResult) -> Vec<Panel> {
    let laws = laws(line);
    let integrand = |index: usize, x: f64| {
        let log_ratio = line.family.log_ratio(line.theta[0], line.theta[1], x);
        (laws[index].at)(x) * if index == 0 { -log_ratio } else { log_ratio }
    };
    let reach = reach(&laws, |x| integrand(0, x).abs().max(integrand(1, x).abs()));
    let x = match laws[0].is_discrete {
        true => Axis::new("observation x", Span::new(reach.low - 0.6, reach.high + 0.6))
            .ticks(Ticks::Whole),
        false => Axis::new("observation x", reach.rounded_out(12.0)),
    };
    let graphs = laws.each_ref().map(|law| densities::graph(law, x.span));
    let mut places: Vec<_> = graphs.iter().flatten().map(|point| point.0).collect();
    order::make_distinct(&mut places);
    let integrands =
        [0, 1].map(|index| Vec::from_iter(places.iter().map(|&x| (x, integrand(index, x)))));
    // One scale for both, so that the eye can compare their areas.
    let y =
        Span::covering(integrands.iter().flatten().map(|point| point.1).chain([0.0])).padded(0.06);

    let mut panels = vec![density_panel(line, &laws, graphs, x.clone())];
    for (index, points) in integrands.into_iter().enumerate() {
        let (own, other) = (NAMES[index], NAMES[1 - index]);
        let y = Axis::new(format!("{own} log({own}/{other})"), y);
        let mut panel = Panel::new(["area01", "area10"][index], Slot::Under, x.clone(), y);
        add_area(&mut panel, ROLES[index], points);
        let area = format::significant([result.kl01, result.kl10][index], 3);
        panel.label(format!("net area {area}"), ROLES[index], panel.at(1.0, 0.85));
        panels.push(panel);
    }
    panels
}

/// Both laws, and more of the right tail while an integrand of this `size` is still to be seen.
fn reach(laws: &[Density; 2], size: impl Fn(f64) -> f64) -> Span {
    let laws_reach = Span::covering(laws.iter().flat_map(|law| [law.span.low, law.span.high]));
    if laws[0].is_discrete || laws_reach.low != 0.0 {
        return laws_reach;
    }
    let peak = laws_reach.divide(20).map(&size).fold(0.0, f64::max);
    let mut ends = (0..8).map(|step| laws_reach.at(1.0 + 0.15 * f64::from(step)));
    Span::up_to(ends.find(|&end| size(end) <= 0.004 * peak).unwrap_or(laws_reach.at(2.0)))
}

fn has_bars(x: &Axis) -> bool {
    x.ticks == Ticks::Whole && x.span.width() <= MOST_BARS
}

/// Bars from this far left of each value to this far right of it.
fn bars(points: &[Point], [left, right]: [f64; 2]) -> Vec<Bar> {
    let bar = |&(x, height): &Point| Bar {
        low: x + left,
        high: x + right,
        height,
        count: f64::NAN,
        holds: Holds::Only(x),
    };
    points.iter().map(bar).collect()
}

fn density_panel(line: &Line, laws: &[Density; 2], graphs: [Vec<Point>; 2], x: Axis) -> Panel {
    let top = Span::covering(graphs.iter().flatten().map(|point| point.1)).high;
    let is_discrete = laws[0].is_discrete;
    let name = if is_discrete { "probability (drag a mean)" } else { "density (drag a knob)" };
    let y = Span::up_to(1.12 * top).rounded_out(10.0);
    let mut panel = Panel::new("densities", Slot::Main, x, Axis::new(name, y));
    for (index, points) in graphs.into_iter().enumerate() {
        let (role, position) = (ROLES[index], line.family.handle_position(line.theta[index]));
        if has_bars(&panel.x) {
            panel.bars(NAMES[index], role, bars(&points, [[-0.3, 0.0], [0.0, 0.3]][index]));
        } else {
            panel.marks.push(Mark::Area { role, opacity: 0.08, points: points.clone() });
            densities::add_law(&mut panel, is_discrete, (NAMES[index], role, Stroke::Bold), points);
        }
        let knob = (position, if is_discrete { 0.0 } else { (laws[index].at)(position) });
        panel.line(role, Stroke::Guide, vec![(position, 0.0), knob]);
        panel.handle(line.tested.keys[1 + index], role, knob, Drag::Across);
        panel.label(
            NAMES[index],
            role,
            if is_discrete { (position, (laws[index].at)(position.round())) } else { knob },
        );
    }
    panel
}

/// What counts against the area is paler.
fn add_area(panel: &mut Panel, role: Role, points: Vec<Point>) {
    let (name, is_discrete) = (panel.y.name.clone(), panel.x.ticks == Ticks::Whole);
    if has_bars(&panel.x) {
        let (above, below): (Vec<_>, Vec<_>) = points.into_iter().partition(|point| point.1 > 0.0);
        panel.bars(&name, role, bars(&above, [-0.5, 0.5]));
        panel.bars(&name, Role::Data, bars(&below, [-0.5, 0.5]));
    } else {
        for (sign, role, opacity) in [(1.0, role, 0.4), (-1.0, Role::Muted, 0.2)] {
            let part = points.iter().map(|&(x, y)| (x, if y * sign > 0.0 { y } else { 0.0 }));
            let outline = part.chain([(panel.x.span.high, 0.0), (panel.x.span.low, 0.0)]).collect();
            panel.marks.push(Mark::Region { role, opacity, outline });
        }
        densities::add_law(panel, is_discrete, (&name, role, Stroke::Plain), points);
    }
    panel.level(Role::Muted, Stroke::Guide, 0.0);
}
