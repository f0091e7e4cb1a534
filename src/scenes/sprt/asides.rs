//! The simulation beside the formulas, and the overshoot that sets them apart.

use super::Tally;
use super::binning::OVERSHOOT_BINS;
use super::panels::{name, role};
use super::stopping::Decision;
use super::{Approximation, Sprt, SprtResult, barriers, words};
use crate::figure::{Axis, Bar, Holds, Mark, Panel, Role, Slot, Span, Ticks};
use crate::format;

pub fn panels(scene: &Sprt, tally: &Tally, result: &SprtResult) -> [Panel; 2] {
    [table(scene, tally, result), overshoot_panel(scene, tally)]
}

fn table(scene: &Sprt, tally: &Tally, result: &SprtResult) -> Panel {
    let has_one = barriers::has_one(&scene.values);
    let row = |role, name: &str, rate: String, steps: String| {
        (role, [name.into(), if has_one { String::new() } else { rate }, steps])
    };
    let formula = |role, name, Approximation { upper_rate, mean_steps }| {
        row(
            role,
            name,
            upper_rate.map_or("–".into(), format::percent),
            format::statistic(mean_steps),
        )
    };
    let mut rows = vec![
        row(Role::Muted, "", "reject".into(), "steps".into()),
        row(
            Role::Ink,
            "Simulated",
            words::upper_rate(scene, tally).value,
            words::mean_steps(tally).value,
        ),
        formula(Role::Muted, if has_one { "Bound" } else { "Wald" }, result.wald),
    ];
    rows.extend(result.siegmund.map(|corrected| formula(Role::Muted, "Siegmund", corrected)));
    let fixed = result.fixed_size.as_ref();
    rows.extend(fixed.map(|fixed| {
        row(Role::Fit, "Fixed size", String::new(), format!("≈ {}", format::count(fixed.n)))
    }));
    Panel::table("table", "Against the formulas", rows)
}

/// Each barrier's overshoots as shares of its own walks, so that the rarer one shows too.
fn overshoot_panel(scene: &Sprt, tally: &Tally) -> Panel {
    let (width, barriers) = (scene.binning.overshoot_width, scene.rule.barriers);
    let reach = |barrier: f64| {
        if barrier.is_finite() { barrier.signum() * width * OVERSHOOT_BINS as f64 } else { 0.0 }
    };
    let x = Span::new(-reach(barriers.low).abs(), reach(barriers.high).abs());
    let x = if scene.pair.walk.is_still() { Span::new(-1.0, 1.0) } else { x };
    let y = Axis::new("", Span::up_to(1.5)).ticks(Ticks::None);
    let mut panel = Panel::new("overshoot", Slot::Aside, Axis::new("past the barrier", x), y)
        .caption(if barriers::has_one(&scene.values) {
            "Overshoot"
        } else {
            "Overshoot, in equal areas"
        });

    let sides = [(Decision::Accept, -1.0), (Decision::Reject, 1.0)]
        .map(|(decision, sign)| (decision, sign, tally.stops.decided(decision)));
    let shares =
        sides.iter().flat_map(|(.., side)| side.overshoots.iter().map(|count| count / side.count));
    let (tallest, mut beyond) = (shares.fold(0.0, f64::max), 0.0);
    for (decision, sign, side) in &sides {
        let Some(mean) = side.mean_overshoot() else { continue };
        let bar = |(bin, &count): (usize, &f64)| {
            let Span { low, high } =
                Span::covering([bin, bin + 1].map(|edge| sign * width * edge as f64));
            Bar {
                low,
                high,
                height: count / side.count / tallest,
                count,
                holds: Holds::Between(low, high),
            }
        };
        let bars = side.overshoots[..OVERSHOOT_BINS].iter().enumerate().map(bar).collect();
        panel.bars(name(*decision), role(*decision), bars);
        panel.marks.push(Mark::Pointer { role: role(*decision), at: (sign * mean, 1.0) });
        panel.label(
            format!("mean\n{}", format::significant(sign * mean, 2)),
            role(*decision),
            (sign * mean, 1.1),
        );
        beyond += side.overshoots[OVERSHOOT_BINS];
    }
    if beyond > 0.0 {
        panel.x.name = "past barrier".into();
        panel.x.remark = format!("{} off", format::count(beyond));
    }
    panel
}
