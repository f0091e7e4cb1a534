//! One trial opened up: its observations, the two densities and the log-likelihood.

use super::Wilks;
use crate::figure::{Axis, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks, round_up};
use crate::format;
use crate::models::{Fit, Fitted, Sampler};
use crate::random::{Batch, Streams};
use crate::scenes::densities::{self, Curve};
use crate::settings::key;

pub struct Trial {
    /// Counted from 1.
    pub number: u32,
    pub fit: Fitted,
    /// Built once, since they may summarise 10⁵ observations.
    panels: Vec<Panel>,
}

impl Trial {
    pub fn replay(scene: &Wilks, number: u32) -> Self {
        let mut streams = Streams::new(Batch::single(scene.values.count(key::SEED), number - 1));
        let (observations, fit) = match scene.sampler {
            Sampler::Observations => {
                let observations = scene.model.observe(&mut streams);
                let fit = scene.model.fit(&observations);
                (observations, fit)
            }
            Sampler::Sufficient => (vec![], scene.model.fit_sufficient(&mut streams)),
        };
        let caption = format!("Trial {}", format::count(number.into()));
        let panels = match &fit {
            Ok(fit) => vec![
                sample_panel(scene, &observations, fit).caption(caption),
                likelihood_panel(scene, fit, observations.len()),
            ],
            Err(reason) => vec![Panel::blank(Slot::Aside, &caption, reason)],
        };
        Self { number, fit, panels }
    }

    /// Points down at the bar that holds `x`, or at the end of the axis that it lies past.
    pub fn point_out(&self, panel: &mut Panel, x: f64) {
        let tops = panel.marks.iter().filter_map(|mark| mark.height_at(x));
        let top = tops.fold(0.0, f64::max).min(panel.y.span.at(0.92));
        self.point_at(panel, (x.clamp(panel.x.span.low, panel.x.span.high), top));
    }

    pub fn point_at(&self, panel: &mut Panel, at: Point) {
        panel.marks.push(Mark::Pointer { role: Role::Fit, at });
        if panel.slot != Slot::Inset {
            panel.label(format!("trial {}", format::count(self.number.into())), Role::Fit, at);
        }
    }
}

pub fn panels(scene: &Wilks) -> Vec<Panel> {
    match scene.opened() {
        Some(trial) => trial.panels.clone(),
        None => vec![Panel::blank(
            Slot::Aside,
            "One trial",
            "Add a trial to see its\ndata and its likelihood.",
        )],
    }
}

fn sample_panel(scene: &Wilks, observations: &[f64], fit: &Fit) -> Panel {
    let curves = [
        Curve { name: "H₀", role: Role::Null, stroke: Stroke::Plain, density: &fit.null },
        Curve { name: "best fit", role: Role::Fit, stroke: Stroke::Plain, density: &fit.fitted },
    ];
    let mut panel = densities::panel("sample", &curves, observations);
    if observations.is_empty() {
        panel.x.name = "no observations drawn:\nonly the sufficient statistic".into();
    } else if scene.model.dimension() > 1 {
        panel.x.name = "x, along the fitted signal".into();
    }
    panel
}

fn likelihood_panel(scene: &Wilks, fit: &Fit, observations: usize) -> Panel {
    let (tested, drop) = (&scene.entry.tested, fit.statistic / 2.0);
    let null = tested.null(&scene.values);
    let between =
        Span::covering([null, fit.estimate].into_iter().chain(fit.landmarks.iter().copied()));
    let x = tested
        .widen(between, (2.6 * fit.standard_error).max(0.2 * between.width()))
        .rounded_out(20.0);
    let drops = fit
        .landmarks
        .iter()
        .map(|&theta| (fit.drop)(theta))
        .chain([drop, scene.rule.threshold.clamp(3.0, 12.0) / 2.0]);
    let depth = round_up(1.3 * Span::covering(drops).high);
    let name = if fit.is_profile { "profile log-likelihood" } else { "log-likelihood" };
    let y = Axis::new(name, Span::new(-depth, 0.3 * depth)).ticks(Ticks::None);
    let mut panel = Panel::new("likelihood", Slot::Aside, Axis::new(tested.symbol, x), y);

    // A point of the curve may take a pass over the sample. A large sample's curve is smooth.
    let parts = if observations > 1000 { 16 } else { 90 };
    let peak = tested.widen(Span::covering([fit.estimate]), 4.0 * fit.standard_error);
    let mut thetas: Vec<_> =
        x.divide(parts).chain(peak.divide(parts / 2)).chain([null, fit.estimate]).collect();
    thetas.extend(&fit.landmarks);
    thetas.sort_by(f64::total_cmp);
    panel.curve(
        name,
        Role::Ink,
        Stroke::Plain,
        thetas.into_iter().map(|theta| (theta, -(fit.drop)(theta))).collect(),
    );

    let (role, foot) = (
        if fit.statistic >= scene.rule.threshold { Role::Reject } else { Role::Fit },
        (null, -drop.min(depth)),
    );
    panel.line(Role::Muted, Stroke::Guide, vec![(null, 0.0), (fit.estimate, 0.0)]);
    panel.line(role, Stroke::Bold, vec![(null, 0.0), foot]);
    panel.marks.push(Mark::Dots {
        role: Role::Fit,
        radius: 0.33,
        points: vec![(fit.estimate, 0.0)],
    });
    panel.marks.push(Mark::Dots { role: Role::Null, radius: 0.33, points: vec![foot] });
    panel.label(format!("log Λ = {}", format::statistic(drop)), role, (null, foot.1 / 2.0));
    panel.label(format!("{}₀", tested.symbol), Role::Null, foot);
    panel.label("best fit", Role::Fit, (fit.estimate, 0.0));
    panel
}
