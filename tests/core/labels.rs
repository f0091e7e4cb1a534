//! Labels and captions say what the marks that they name show.

use likelihood_lab::draw::{Theme, svg};
use likelihood_lab::figure::{Mark, Slot};
use likelihood_lab::format;

use crate::support::*;

/// The picture, with its words and formulas.
fn shown(link: &str) -> String {
    let run = start(link).finish();
    svg(run.figure(), 1280.0, 720.0, Theme::Light) + &format!("{:?}", run.figure().words)
}

#[test]
fn the_strip_before_a_break_counts_its_trials() {
    let figure = start("n=2&sigma=3").finish().figure();
    let strip = figure.panels.iter().find(|panel| panel.slot == Slot::Before).unwrap();
    let count = |mark: &Mark| match mark {
        Mark::Bars { bars, .. } => bars.iter().map(|bar| bar.count).sum(),
        _ => 0.0,
    };
    let trials: f64 = strip.marks.iter().map(count).sum();
    assert!(trials > 5000.0);
    assert_eq!(strip.x.name, format!("{} trials here", format::count(trials)));
}

#[test]
fn an_atom_is_labelled_with_the_trials_in_it() {
    for (link, label) in [("trials=1", "none is"), ("trials=1&mu=-9", "all are")] {
        assert!(
            shown(&format!("model=boundary&{link}")).contains(&format!("{label} exactly 0")),
            "{link}"
        );
    }
    let is_zero = |trial: &u32| {
        shown(&format!("model=boundary&trials=7&trial={trial}")).contains("has 2 log Λ = 0.\"")
    };
    let share = format::percent((1..=7).filter(is_zero).count() as f64 / 7.0);
    assert!(shown("model=boundary&trials=7").contains(&format!("{share} are exactly 0")));
}

#[test]
fn a_threshold_is_labelled_where_it_stands() {
    assert!(shown("scene=threshold&mu0=5&sigma=2").contains("threshold 8.92"));
    assert!(shown("scene=threshold&mu0=-1000&sigma=2").contains("threshold −996.08"));
}

#[test]
fn no_rule_on_the_ratio_is_stated_that_always_rejects() {
    let link = |alpha| format!("scene=threshold&model=normal-variance&n=1&alpha={alpha}");
    assert!(result(&link(0.4))["ratioThreshold"].is_null());
    assert!(
        shown(&link(0.4)).contains("Λ is 1 on both sides") && !shown(&link(0.4)).contains("Λ = 1")
    );
    assert!(shown(&link(0.31)).contains("Λ = 1.00023"));
}

#[test]
fn no_power_is_promised_outside_the_alternative() {
    let result = result("scene=power&model=boundary&mu=-0.5&trials=0");
    assert!(result["approximation"].is_null() && number(&result["exact"]) < 1e-11);
    let curve = &result["curve"];
    for (x, rate) in
        numbers(&curve["x"]).into_iter().zip(curve["approximation"].as_array().unwrap())
    {
        assert_eq!(rate.is_null(), x < 0.0);
    }
}

#[test]
fn the_numbers_beside_the_curve_against_n_lie_on_it() {
    for link in ["n=20", "n=5&model=normal-mean-unknown-sigma&mu=2"] {
        let run = start(&format!("scene=power&view=n&{link}")).finish();
        let (result, readouts) = (report(&run), run.figure().words.readouts);
        let at =
            numbers(&result["curveByN"]["x"]).iter().position(|&n| result["settings"]["n"] == n);
        let [simulated, exact] =
            ["simulated", "exact"].map(|name| number(&result["curveByN"][name][at.unwrap()]));
        assert!(readouts[0].caption.starts_with("power"));
        assert_close(
            readouts[0].value.trim_end_matches('%').parse().unwrap(),
            100.0 * simulated,
            0.002,
        );
        assert_eq!(readouts[1].value, format::percent(exact));
    }
}

#[test]
fn a_last_look_before_the_horizon_is_mentioned() {
    for view in ["race", "envelope"] {
        let says = |every| {
            shown(&format!("scene=peeking&view={view}&every={every}"))
                .contains("last look is at n = 90")
        };
        assert!(says(30) && !says(10));
    }
}

#[test]
fn siegmunds_mean_is_at_least_one_step() {
    let result = result("scene=sprt&mu1=8");
    assert_eq!(result["siegmund"]["meanSteps"], 1.0);
    assert_close(number(&result["meanSteps"]), 1.0, 1e-3);
}
