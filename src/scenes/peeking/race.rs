//! The share of studies that each rule has stopped, and a few of those studies one by one.

use std::f64::consts::LN_10;

use super::Tally;
use super::looks::Rule;
use super::{Peeking, marks};
use crate::figure::{Axis, Drag, Panel, Point, Role, Slot, Span, Stroke, Ticks, wilson_interval};
use crate::format;
use crate::settings::key;

/// The looks of the classical table of repeated tests.
const TABLE_LOOKS: [u32; 5] = [1, 2, 5, 10, 100];

pub fn panels(scene: &Peeking, tally: &Tally) -> Vec<Panel> {
    let normal_rates = scene.normal_rates().unwrap_or_default();
    vec![
        race_panel(scene, tally, &normal_rates),
        p_value_panel(scene, tally),
        table(scene, tally, &normal_rates),
        posterior_panel(scene, tally),
    ]
}

fn steps_axis(scene: &Peeking) -> Axis {
    let [first, last] = [1, scene.looks.count].map(|look| scene.looks.n(look).log10());
    let span = Span::new(first.min(last - 0.3).max(0.0), last.max(0.3));
    Axis::new("observations n, on a log scale", span).ticks(Ticks::Log)
}

fn race_panel(scene: &Peeking, tally: &Tally, normal_rates: &[f64]) -> Panel {
    let line = |shares: &[f64]| -> Vec<Point> {
        let places = scene.marks.iter().map(|&look| scene.looks.n(look).log10());
        places.zip(shares.iter().map(|share| 100.0 * share)).collect()
    };
    let [p_values, ratios] =
        [Rule::PValue, Rule::Ratio].map(|rule| line(&scene.shares(tally, rule)));
    let (bound, is_null) =
        (100.0 / scene.values.number(key::UPPER_BOUND), scene.pair.null_is_true());
    let highest = p_values.iter().chain(&ratios).map(|point| point.1).fold(bound, f64::max);
    // Wide steps between the heights keep the axis still under most moves of a slider.
    let fits =
        |top: &f64| is_null && 1.15 * highest.max(100.0 * scene.values.number(key::ALPHA)) <= *top;
    let top = [0.1, 1.0, 5.0, 12.0, 40.0, 60.0].into_iter().find(fits).unwrap_or(100.0);
    let y = Axis::new("studies that have rejected H₀ so far, in %", Span::up_to(1.03 * top));
    let mut panel = Panel::new("race", Slot::Main, steps_axis(scene), y);

    let alpha = format::given(scene.values.number(key::ALPHA));
    for (points, role, name, up) in [
        (p_values, Role::Reject, format!("p ≤ {alpha} at some look"), 0.7),
        (
            ratios,
            Role::Fit,
            format!("λ ≥ {} at some look", format::given(scene.values.number(key::UPPER_BOUND))),
            0.0,
        ),
    ] {
        if points.is_empty() {
            continue;
        } else if points.len() <= 20 {
            panel.dots(role, 0.27, points.clone());
        }
        panel.series(&name, role, Stroke::Bold, points.clone());
        if let [only] = points[..] {
            panel.label(name, role, only);
        } else {
            panel.label_line(name, if is_null { (0.8, up) } else { (0.15, up.max(0.15) + 0.25) });
        }
    }
    if scene.pair.walk.has_normal_steps() && normal_rates.len() > 1 {
        panel.series("exact", Role::Ink, Stroke::Dashed, line(normal_rates));
        panel.label_line("exact", (0.35, 0.8));
    }
    if is_null {
        panel.level(Role::Null, Stroke::Plain, bound);
        panel.label_line("Doob’s bound 1/b", (0.3, bound / top));
        panel.handle(key::UPPER_BOUND, Role::Null, (panel.x.span.high, bound), Drag::Up);
    }
    panel
}

/// Each shown study up to where the rule stops it.
fn add_studies(
    scene: &Peeking,
    tally: &Tally,
    rule: Rule,
    panel: &mut Panel,
    height: impl Fn(f64, f64) -> f64,
) {
    let role = if rule == Rule::PValue { Role::Reject } else { Role::Fit };
    let studies = scene.shown_studies(tally, rule);
    let those = |has_stopped| studies.iter().filter(move |study| study.has_stopped == has_stopped);
    let mut ends = vec![];
    for study in those(false).chain(those(true)) {
        // Past the first hundred, marks are closer together than a picture needs.
        let (last, stride) = (study.points.len() - 1, scene.marks.len().div_ceil(150));
        let drawn = (0..=last).filter(|&index| index < 30 || index % stride == 0 || index == last);
        let points: Vec<_> = drawn
            .map(|index| study.points[index])
            .map(|(n, total)| (n.log10(), height(n, total)))
            .collect();
        if study.has_stopped {
            ends.extend(points.last().map(|&(x, y)| (x, y.max(panel.y.span.low))));
            panel.line(role, Stroke::Thin, points);
        } else if points.len() == 1 {
            panel.dots(Role::Muted, 0.15, points);
        } else {
            panel.line(Role::Muted, Stroke::Hair, points);
        }
    }
    panel.dots(role, 0.27, ends);
}

fn p_value_panel(scene: &Peeking, tally: &Tally) -> Panel {
    let (walk, level) = (&scene.pair.walk, scene.values.number(key::ALPHA).log10());
    let name = "the first studies’ p-value";
    let y = Span::new((level - 0.6).floor(), -0.05 * level);
    let mut panel = Panel::new(
        "p-values",
        Slot::Under,
        steps_axis(scene),
        Axis::new(name, y).ticks(Ticks::Log),
    );
    panel.level(Role::Reject, Stroke::Dashed, level);
    panel.label_line("stop at α", (0.9, 0.0));
    let height = |n, total| match scene.looks.is_two_sided {
        true => walk.ln_two_sided_p_value(n, total) / LN_10,
        false => walk.ln_p_value(n, total) / LN_10,
    };
    add_studies(scene, tally, Rule::PValue, &mut panel, height);
    panel.handle(key::ALPHA, Role::Reject, (panel.x.span.high, level), Drag::Up);
    panel
}

fn posterior_panel(scene: &Peeking, tally: &Tally) -> Panel {
    let x = Axis { name: "observations n".into(), ..steps_axis(scene) };
    let y = Axis::new("", Span::new(-0.04, 1.04));
    let mut panel = Panel::new("posteriors", Slot::Aside, x, y).caption("Posterior P(H₀ | x)");
    let [for_null, against] = scene.ln_posteriors(scene.looks.ln_bound);
    panel.level(Role::Fit, Stroke::Dashed, for_null.exp());
    panel.label_line(format!("stop at {}", format::probability(for_null, against)), (0.8, 0.2));
    let posterior = |n, total| scene.ln_posteriors(scene.pair.walk.log_ratio(n, total))[0].exp();
    add_studies(scene, tally, Rule::Ratio, &mut panel, posterior);
    panel
}

fn table(scene: &Peeking, tally: &Tally, normal_rates: &[f64]) -> Panel {
    let shares = scene.shares(tally, Rule::PValue);
    let simulated = |&share: &f64| {
        let (low, high) = wilson_interval(share, tally.trials.into());
        let finest = if share < 0.01 { format::magnitude(tally.trials.into()).max(3) } else { 3 };
        format::fixed(share, (1 - format::magnitude((high - low) / 2.0)).min(finest))
    };
    let exact = |&rate: &f64| {
        if rate < 0.01 { format::significant(rate, 2) } else { format::fixed(rate, 3) }
    };
    let theory = match normal_rates {
        [] => "",
        _ if scene.pair.walk.has_normal_steps() => "exact",
        _ => "normal",
    };
    let row = |looks: u32| {
        let seen = shares.get(marks::index(looks)).map_or("–".into(), simulated);
        let theory = normal_rates.get(looks as usize - 1).map(exact).unwrap_or_default();
        (Role::Ink, [format::count(looks.into()), seen, theory])
    };
    let earlier = TABLE_LOOKS.into_iter().filter(|&looks| looks < scene.looks.count);
    let rows = earlier.chain([scene.looks.count]).map(row);
    let heading = (Role::Muted, ["looks", "seen", theory].map(String::from));
    Panel::table("table", "Chance of p ≤ α", [heading].into_iter().chain(rows).collect())
}
