//! What hovering reads off a chart, against the result.

use likelihood_lab::draw::{Rect, Surface, Theme, View};
use likelihood_lab::format::{count, from_ln, significant};
use serde_json::Value;

use crate::support::*;

/// The result, and the lines that are read at `x` halfway up a panel.
fn hover(link: &str, id: &str, x: f64) -> (Value, Vec<String>) {
    let (run, mut view) = (start(link).finish(), View::default());
    let panels = run.figure().panels;
    let y = panels.iter().find(|panel| panel.id == id).unwrap().y.span.at(0.2);
    let area = Rect::sized(0.0, 0.0, 940.0, 505.0);
    view.show(panels, &Surface { area, em: 16.5, pixel: 1.0, theme: Theme::Light }, 1.0);
    (report(&run), view.read(view.locate(id, (x, y)).unwrap()))
}

#[test]
fn each_bar_of_two_laws_is_named() {
    for x in [1.85, 2.15] {
        let (_, lines) = hover("scene=divergence&model=poisson", "densities", x);
        // e⁻¹/2 and 2e⁻².
        assert_eq!(lines, ["at 2", "f₀: 0.184", "f₁: 0.271"]);
    }
}

#[test]
fn peeking_reads_the_nearest_look() {
    for (link, n, look) in [
        ("sides=2", 1.7, 1),
        ("sides=2", 2.3, 1),
        ("n=1000&every=111", 340.0, 2),
        ("every=100", 100.0, 0),
    ] {
        let (result, lines) = hover(&format!("scene=peeking&{link}"), "race", f64::log10(n));
        let [n, rate] = ["n", "pValueRate"].map(|name| number(&result["curve"][name][look]));
        assert_eq!(lines[0], format!("at {}", count(n)));
        assert_eq!(lines[1], format!("p ≤ 0.05 at some look: {}", significant(100.0 * rate, 3)));
    }
}

#[test]
fn evidence_reads_a_recorded_step_up_to_and_at_the_cursor() {
    for (link, x, n) in [
        ("cursor=40", 40.0, 40.0),
        ("cursor=40", 17.4, 17.0),
        ("", 100.0, 100.0),
        ("n=2e4", 12_330.0, 12_300.0),
    ] {
        let link = format!("scene=evidence&{link}");
        let (result, lines) = hover(&link, "ratio", x);
        let step = numbers(&result["path"]["n"]).iter().position(|&step| step == n).unwrap();
        let at = |name: &str| number(&result["path"][name][step]);
        assert_eq!(lines[0], format!("at {}", count(n)));
        assert!(
            lines.contains(&format!("one walk: {}", significant(at("logRatio"), 3))),
            "{lines:?}"
        );
        assert_eq!(
            hover(&link, "p-value", x).1[1],
            format!("one walk: {}", from_ln(at("logPValue")))
        );
    }
    assert!(hover("scene=evidence&cursor=40", "posterior", 60.0).1.is_empty());
}

#[test]
fn stopping_times_are_whole_numbers_of_a_named_decision() {
    for (link, x, bin, range) in [("", 2.2, 1, ""), ("mu1=0.4&n=150", 20.0, 6, " from 19 to 21")] {
        let (result, lines) = hover(&format!("scene=sprt&{link}"), "times", x);
        let [upper, lower] =
            ["upper", "lower"].map(|side| count(number(&result["histogram"][side][bin])));
        let heading = format!("at {}", x.round());
        assert_eq!(
            lines,
            [heading, format!("reject H₀: {upper}{range}"), format!("accept H₀: {lower}{range}")]
        );
    }
}

#[test]
fn an_atom_is_read_at_its_own_value() {
    let (result, lines) = hover("model=bernoulli&n=10", "histogram", 0.01);
    let zeros = count(number(&result["histogram"]["counts"][0]));
    assert_eq!(lines[..2], ["at 0".into(), format!("trials: {zeros}")]);
    assert_eq!(hover("model=boundary&mu=-9", "histogram", -0.2).1, ["at 0", "trials: 10,000"]);
}

#[test]
fn power_is_read_at_a_size_that_was_computed() {
    let link = "model=bernoulli&p=0.7";
    let (_, lines) = hover(&format!("scene=power&view=n&{link}"), "n", 12.3f64.log10());
    let exact = significant(exact_rate(&format!("{link}&n=12&rule=exact")), 3);
    assert_eq!([&lines[0], &lines[2]], ["at 12", &format!("exact: {exact}")]);
}
