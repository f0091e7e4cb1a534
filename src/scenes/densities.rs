//! A small panel that overlays densities of one observation.

use crate::figure::{Axis, Panel, Point, Role, Slot, Span, Stroke, Ticks};
use crate::models::Density;

pub struct Curve<'a> {
    pub name: &'a str,
    pub role: Role,
    pub stroke: Stroke,
    pub density: &'a Density,
}

/// The panel, wide enough for `observations` too, with room under its baseline for their dots.
pub fn panel(id: &'static str, curves: &[Curve], observations: &[f64]) -> Panel {
    let ends = curves.iter().flat_map(|curve| [curve.density.span.low, curve.density.span.high]);
    let x = Span::covering(ends.chain(observations.iter().copied())).rounded_out(20.0);
    let graphs: Vec<_> = curves.iter().map(|curve| graph(curve.density, x)).collect();
    let peak = Span::covering(graphs.iter().flatten().map(|point| point.1)).high;
    let y = Axis::new("density", Span::up_to(1.25 * peak)).ticks(Ticks::None);
    let mut panel = Panel::new(id, Slot::Aside, Axis::new("observation x", x), y);
    for (index, (curve, points)) in curves.iter().zip(graphs).enumerate() {
        panel.curve(curve.name, curve.role, curve.stroke, points);
        panel.label_line(curve.name, (if index == 0 { 0.25 } else { 0.8 }, 0.55));
    }
    panel
}

/// Sampled over its own span as well, since it may be a mere spike on the panel's.
fn graph(density: &Density, over: Span) -> Vec<Point> {
    let mut xs: Vec<_> = over.divide(60).chain(density.span.divide(80)).collect();
    xs.sort_by(f64::total_cmp);
    xs.into_iter().map(|x| (x, (density.at)(x))).collect()
}
