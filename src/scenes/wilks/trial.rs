//! One trial opened up: its observations, the two densities and the log-likelihood.

use super::Wilks;
use crate::figure::{Axis, Bar, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks, round_up};
use crate::format;
use crate::models::{Fit, Sampler};
use crate::random::{Batch, Streams};
use crate::scenes::densities::{self, Curve};

/// More observations than this are too crowded for dots alone, and also get bars.
const MOST_DOTS: usize = 30;

pub struct Trial {
    /// Counted from 1.
    pub number: u32,
    pub fit: Fit,
    /// Built once, since it may summarise 10⁵ observations.
    sample: Panel,
}

impl Trial {
    pub fn replay(scene: &Wilks, number: u32) -> Self {
        let mut streams = Streams::new(Batch::single(scene.values.count("seed"), number - 1));
        let (observations, fit) = match scene.sampler {
            Sampler::Observations => {
                let observations = scene.model.observe(&mut streams);
                let fit = scene.model.fit(&observations);
                (observations, fit)
            }
            Sampler::Sufficient => (vec![], scene.model.fit_sufficient(&mut streams)),
        };
        let sample = sample_panel(&observations, &fit)
            .caption(format!("Trial {}", format::count(number.into())));
        Self { number, fit, sample }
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
        Some(trial) => vec![trial.sample.clone(), likelihood_panel(scene, &trial.fit)],
        None => {
            let blank = || Axis::new("", Span::up_to(1.0)).ticks(Ticks::None);
            let mut panel =
                Panel::new("no trial", Slot::Aside, blank(), blank()).caption("One trial");
            panel.note("Add a trial to see its\ndata and its likelihood.", (0.5, 0.6));
            vec![panel]
        }
    }
}

fn sample_panel(observations: &[f64], fit: &Fit) -> Panel {
    let curves = [
        Curve { name: "H₀", role: Role::Null, stroke: Stroke::Plain, density: &fit.null },
        Curve { name: "best fit", role: Role::Fit, stroke: Stroke::Plain, density: &fit.fitted },
    ];
    let mut panel = densities::panel("sample", &curves, observations);
    if observations.is_empty() {
        panel.x.name = "no observations drawn:\nonly the sufficient statistic".into();
    }
    if observations.len() > MOST_DOTS {
        let bars = sample_bars(observations);
        panel.y.span.high =
            bars.iter().map(|bar| 1.05 * bar.height).fold(panel.y.span.high, f64::max);
        panel.marks.insert(0, Mark::Bars { role: Role::Data, bars });
    }
    if observations.len() <= MOST_DOTS {
        panel.marks.push(Mark::Dots {
            role: Role::Ink,
            radius: 0.27,
            points: stacked(observations, &panel),
        });
    } else if observations.len() <= 10 * MOST_DOTS {
        let points = observations.iter().map(|&x| (x, 0.0)).collect();
        panel.marks.push(Mark::Dots { role: Role::Ink, radius: 0.16, points });
    }
    panel
}

/// Each dot goes in the lowest row where it hides no other, so that a class can count them.
fn stacked(observations: &[f64], panel: &Panel) -> Vec<Point> {
    let mut placed: Vec<(f64, u32)> = vec![];
    for &x in observations {
        let is_taken = |row| {
            placed
                .iter()
                .any(|other| other.1 == row && (other.0 - x).abs() < 0.03 * panel.x.span.width())
        };
        placed.push((x, (0..).find(|&row| !is_taken(row)).unwrap_or(0)));
    }
    let rows = placed.iter().map(|dot| dot.1 + 1).max().unwrap_or(1);
    let rise = (0.9 / f64::from(rows)).min(0.055);
    placed.into_iter().map(|(x, row)| (x, panel.y.span.at(rise * f64::from(row)))).collect()
}

fn sample_bars(observations: &[f64]) -> Vec<Bar> {
    let total = observations.len() as f64;
    let span = Span::covering(observations.iter().copied());
    let mut counts = vec![0.0; (2.0 * total.cbrt()).min(30.0) as usize];
    let bins = counts.len();
    for &x in observations {
        counts[((span.fraction(x) * bins as f64) as usize).min(bins - 1)] += 1.0;
    }
    let edges: Vec<_> = span.divide(bins).collect();
    edges
        .windows(2)
        .zip(counts)
        .map(|(bin, count)| Bar::density(bin[0], bin[1], count, total))
        .collect()
}

fn likelihood_panel(scene: &Wilks, fit: &Fit) -> Panel {
    let (null, drop) = (scene.tested.null(&scene.values), fit.statistic / 2.0);
    let between = Span::covering([null, fit.estimate]);
    let x = scene
        .tested
        .widen(between, (2.6 * fit.standard_error).max(0.2 * between.width()))
        .rounded_out(20.0);
    let depth = round_up(1.3 * drop.max(scene.threshold / 2.0));
    let y = Axis::new("log-likelihood", Span::new(-depth, 0.3 * depth)).ticks(Ticks::None);
    let mut panel = Panel::new("likelihood", Slot::Aside, Axis::new(scene.tested.symbol, x), y);

    let peak = scene.tested.widen(Span::covering([fit.estimate]), 4.0 * fit.standard_error);
    let mut thetas: Vec<_> = x.divide(100).chain(peak.divide(60)).chain([null]).collect();
    thetas.sort_by(f64::total_cmp);
    let curve = thetas.into_iter().map(|theta| (theta, -(fit.drop)(theta))).collect();
    panel.curve("log-likelihood", Role::Ink, Stroke::Plain, curve);

    let role = if fit.statistic >= scene.threshold { Role::Reject } else { Role::Fit };
    panel.line(Role::Muted, Stroke::Guide, vec![(null, 0.0), (fit.estimate, 0.0)]);
    panel.line(role, Stroke::Bold, vec![(null, 0.0), (null, -drop)]);
    panel.marks.push(Mark::Dots {
        role: Role::Fit,
        radius: 0.33,
        points: vec![(fit.estimate, 0.0)],
    });
    panel.marks.push(Mark::Dots { role: Role::Null, radius: 0.33, points: vec![(null, -drop)] });
    panel.label(format!("log Λ = {}", format::significant(drop, 3)), role, (null, -drop / 2.0));
    panel.label(format!("{}₀", scene.tested.symbol), Role::Null, (null, -drop));
    panel.label("best fit", Role::Fit, (fit.estimate, 0.0));
    panel
}
