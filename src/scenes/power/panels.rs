//! The three curves: one large, and the other two beside it.

use super::GOAL;
use super::Tally;
use super::sample_size::Needed;
use super::sweep::Varied;
use super::test::Rates;
use super::{BY_N, Power, SIZE, words};
use crate::figure::{
    Axis, Drag, Mark, Panel, Point, Role, Slot, Span, Stroke, Ticks, round_up, wilson_interval,
};
use crate::format;
use crate::settings::key;

pub fn panels(scene: &Power, tally: &Tally) -> Vec<Panel> {
    let large = scene.large_sweep();
    let small = (0..scene.sweeps.len()).filter(|&index| index != large);
    [large]
        .into_iter()
        .chain(small)
        .map(|index| panel(scene, tally, index, index == large))
        .collect()
}

fn panel(scene: &Power, tally: &Tally, index: usize, is_large: bool) -> Panel {
    let (sweep, tested, alpha) =
        (&scene.sweeps[index], &scene.entry.tested, scene.values.number(key::ALPHA));
    let line = |rate: fn(&Rates) -> Option<f64>| -> Vec<Point> {
        sweep
            .computed()
            .iter()
            .filter_map(|(x, rates)| Some((sweep.place(*x), rate(rates)?)))
            .collect()
    };
    let (approximation, exact, true_limit) = (
        line(|rates| rates.approximation),
        line(|rates| rates.exact),
        line(|rates| rates.true_limit),
    );
    let counted = sweep.simulated.iter().zip(scene.rejections(index, tally));
    let dots: Vec<Point> = counted
        .filter_map(|(point, count)| Some((sweep.place(point.0), tally.per_trial(count)?)))
        .collect();

    let highest = [&exact, &true_limit, &dots]
        .into_iter()
        .flatten()
        .map(|point| point.1)
        .fold(1.5 * alpha, f64::max);
    let top = if index == SIZE { round_up(1.2 * highest).min(1.05) } else { 1.05 };
    let x = match sweep.varied {
        Varied::Truth => Axis::new(format!("true {}", tested.symbol), sweep.span),
        Varied::N => Axis::new("sample size N", sweep.span).ticks(Ticks::Log),
    };
    let y_name = match index {
        BY_N => format!("power if {}", tested.equals(scene.effect)),
        SIZE => "false alarm rate".into(),
        _ => format!("power at N = {}", format::count(scene.values.number(key::N))),
    };
    let ids = [["truth", "n", "size"], ["small truth", "small n", "small size"]];
    let mut panel = Panel::new(
        ids[usize::from(!is_large)][index],
        if is_large { Slot::Main } else { Slot::Aside },
        x,
        Axis::new(y_name, Span::up_to(top)),
    );

    if index == BY_N {
        add_goal(scene, scene.needed(tally), &mut panel, is_large);
    } else {
        panel.line(Role::Reject, Stroke::Guide, sweep.span.graph(|_| alpha));
        panel.label_line(
            if is_large { format!("α = {}", format::given(alpha)) } else { "α".into() },
            (0.9, alpha / top),
        );
    }
    // Under H₀ the approximation is α itself, unless the threshold has been repaired.
    let approximation = if index == SIZE { vec![] } else { approximation };
    // It is named where it parts from the exact law, if it does.
    let gaps = sweep.computed().iter().filter(|_| index != SIZE).filter_map(|(x, rates)| {
        let rate = rates.approximation?;
        Some(((rate - rates.exact?).abs(), (sweep.place(*x), rate)))
    });
    let (gap, (x, y)) =
        gaps.fold((0.0, (0.0, 0.0)), |widest, gap| if gap.0 > widest.0 { gap } else { widest });
    let apart = if gap > 0.04 { (sweep.span.fraction(x), y / top) } else { (0.8, 0.6) };
    let laws = [
        (
            approximation,
            "noncentral χ²",
            Role::Null,
            if is_large { Stroke::Bold } else { Stroke::Plain },
            apart,
        ),
        (
            exact,
            "exact",
            Role::Ink,
            if sweep.is_lattice { Stroke::Plain } else { Stroke::Dashed },
            (0.25, 0.55),
        ),
        (true_limit, "true limit", Role::Ink, Stroke::Dashed, (0.25, 0.55)),
    ];
    for (points, name, role, stroke, near) in laws.into_iter().filter(|law| !law.0.is_empty()) {
        panel.series(name, role, stroke, points);
        if is_large {
            panel.label_line(name, near);
        }
    }
    add_simulated(&mut panel, dots, tally.trials.into(), is_large);
    if is_large {
        add_cursor(scene, &mut panel, index);
    }
    panel
}

fn add_simulated(panel: &mut Panel, dots: Vec<Point>, trials: f64, is_large: bool) {
    for &(x, rate) in &dots {
        let (low, high) = wilson_interval(rate, trials);
        panel.line(Role::Reject, Stroke::Plain, vec![(x, low), (x, high)]);
    }
    let from_middle = |dot: &Point| (panel.y.span.fraction(dot.1) - 0.75).abs();
    if let Some(at) = dots
        .iter()
        .copied()
        .min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)))
        .filter(|_| is_large)
    {
        panel.label("simulated", Role::Reject, at);
    }
    panel.marks.push(Mark::Dots {
        role: Role::Reject,
        radius: if is_large { 0.26 } else { 0.17 },
        points: dots,
    });
}

fn add_goal(scene: &Power, needed: Option<Needed>, panel: &mut Panel, is_large: bool) {
    let goal = scene.values.number(GOAL);
    let least = needed.and_then(|needed| needed.least);
    let x = least.map_or(panel.x.span.high, f64::log10);
    panel.line(Role::Fit, Stroke::Guide, vec![(panel.x.span.low, goal), (x, goal)]);
    if is_large {
        panel.label_line(format!("{} wanted", format::given_percent(goal)), (0.1, goal));
    }
    if let Some(needed) = least.and(needed) {
        panel.line(Role::Fit, Stroke::Guide, vec![(x, 0.0), (x, goal)]);
        panel.label(words::size_text(needed), Role::Fit, (x, 0.15));
        if let Some(steady) = needed.steady.filter(|&steady| is_large && Some(steady) != least) {
            let at = (steady.log10(), goal);
            panel.line(Role::Fit, Stroke::Guide, vec![(x, goal), at, (at.0, goal - 0.25)]);
            panel.label(
                format!("stays up\nfrom {}", format::count(steady)),
                Role::Fit,
                (at.0, goal - 0.25),
            );
        }
    }
}

/// The present value of the varied setting, which can be dragged.
fn add_cursor(scene: &Power, panel: &mut Panel, index: usize) {
    let sweep = &scene.sweeps[index];
    let (setting, value) = (sweep.setting(), scene.values.number(sweep.setting()));
    let at = (sweep.place(value), panel.y.span.at(0.96));
    panel.line(Role::Muted, Stroke::Guide, vec![(at.0, 0.0), at]);
    panel.handle(setting, Role::Ink, at, Drag::Across);
    let name = if sweep.varied == Varied::N {
        format!("N = {}", format::count(value))
    } else {
        scene.entry.tested.equals(value)
    };
    panel.label(name, Role::Ink, at);
}
