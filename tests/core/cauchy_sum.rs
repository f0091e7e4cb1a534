//! The law of the Cauchy log likelihood ratio, and the numbers that rest on it.

use std::f64::consts::PI;

use likelihood_lab::math::special::Side;
use likelihood_lab::math::summand::{Level, TotalLaw};
use likelihood_lab::models::cauchy::sum::CauchySum;
use serde_json::Value;

use crate::support::*;

#[test]
fn tails_have_five_digits_for_any_gap_and_out_to_the_ends() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference/cauchy.json")).unwrap();
    for case in cases {
        let [gap, n, total] = ["gap", "n", "logRatio"].map(|name| number(&case["inputs"][name]));
        let side = if case["quantity"] == "upper" { Side::Above } else { Side::Below };
        let (ours, theirs) = (CauchySum::new(gap).ln_tail(n, total, side), number(&case["value"]));
        // Where a tail underflows, only its logarithm has digits.
        assert!((ours - theirs).abs() < 5e-6 * (theirs / -700.0).max(1.0), "{ours} for {case}");
    }
}

#[test]
fn a_critical_value_has_the_tail_that_was_asked_for() {
    for gap in [1e-10, 1.0, 4.0, 1e3] {
        let law = CauchySum::new(gap);
        for (alpha, side) in
            [(0.5, Side::Above), (0.05, Side::Above), (1e-3, Side::Below), (1e-12, Side::Above)]
        {
            let level = Level::from_ln(f64::ln(alpha));
            // A double cannot hold a sum as near to its end as the least level needs of a few steps.
            let first = if alpha < 1e-6 { 3 } else { 1 };
            for n in (first..60).chain((8..3000).step_by(7).map(|root| root * root)).map(f64::from)
            {
                let tail = law.ln_tail(n, law.critical(n, level, side), side);
                assert!((tail - level.ln).abs() < 5e-6, "gap {gap}, n = {n}, α = {alpha}: {tail}");
            }
        }
    }
}

#[test]
fn the_first_p_value_is_the_chance_of_an_interval_whatever_the_truth() {
    for (seed, gap) in (1..20).zip([4.0, -0.3, 50.0f64].into_iter().cycle()) {
        let link =
            format!("scale=2&location0=1&location1={}&location=3&seed={seed}", 1.0 + 2.0 * gap);
        let path = &result(&format!("scene=evidence&model=cauchy&n=1&trials=1&{link}"))["path"];
        // f₁/f₀ = λ at the roots of (λ − 1)x² − 2λ·gap·x + λ(1 + gap²) − 1.
        let ratio = number(&path["logRatio"][1]).exp();
        let half = (ratio * gap * gap - (ratio - 1.0).powi(2)).sqrt();
        let [low, high] = [-half, half].map(|half| ((ratio * gap + half) / (ratio - 1.0)).atan());
        let between = (high - low).abs() / PI;
        assert_close(
            number(&path["pValue"][1]),
            if ratio > 1.0 { between } else { 1.0 - between },
            1e-6,
        );
    }
}

#[test]
fn one_look_has_size_alpha_and_the_stated_power() {
    for (gap, n, alpha) in
        [(4.0, 1, 0.05), (4.0, 1, 1e-3), (-1e-12, 2, 0.05), (300.0, 3, 0.01), (0.5, 40, 0.2)]
    {
        let link = format!("model=cauchy&location1={gap}&n={n}&alpha={alpha}");
        let power =
            number(&result(&format!("scene=evidence&trials=0&{link}"))["neymanPearson"]["power"]);
        for (more, expected) in [
            ("sides=1".into(), alpha),
            ("sides=2".into(), alpha),
            (format!("location={gap}"), power),
        ] {
            let peeking = result(&format!("scene=peeking&every={n}&trials=2e5&{link}&{more}"));
            assert_rate(
                2e5 * number(&peeking["pValueRate"]),
                2e5,
                expected,
                &format!("{link}&{more}"),
            );
        }
    }
}

#[test]
fn rounding_raises_no_false_alarms_at_a_tiny_level() {
    for gap in [0.01, 1.0, 4.0] {
        let link =
            format!("scene=peeking&model=cauchy&location1={gap}&n=3&sides=2&alpha=1e-9&trials=1e6");
        assert_eq!(result(&link)["pValueRate"], 0.0, "{link}");
    }
}

#[test]
fn the_fixed_size_is_the_least_that_makes_the_sequential_tests_errors() {
    let link = "model=cauchy&location1=2";
    let fixed = &result(&format!("scene=sprt&{link}"))["fixedSize"];
    let [n, alpha, misses] = ["n", "falseAlarms", "misses"].map(|name| number(&fixed[name]));
    let missed = |n: f64| {
        let look =
            format!("scene=peeking&{link}&location=2&n={n}&every={n}&alpha={alpha}&trials=4e5");
        1.0 - number(&result(&look)["pValueRate"])
    };
    assert!(missed(n) <= misses && misses < missed(n - 1.0));
}
