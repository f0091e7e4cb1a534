//! Honest numbers.

use likelihood_lab::figure::{Readout, Role};
use likelihood_lab::format::*;

#[test]
fn digits_are_as_many_as_asked_at_any_size() {
    let texts = [3.8415, 0.09996, -1e-9, 123456.0, 4.39e8, 0.0, f64::INFINITY]
        .map(|value| significant(value, 3));
    assert_eq!([1074.68, 3.8415].map(statistic), ["1,075", "3.84"]);
    assert_eq!(texts, ["3.84", "0.100", "−1.00×10⁻⁹", "123,000", "4.39×10⁸", "0", "∞"]);
    assert_eq!(
        [0.05, 1e-12, 1e4, 792.458, -1e6].map(given),
        ["0.05", "10⁻¹²", "10,000", "792.458", "−1,000,000"]
    );
}

#[test]
fn a_probability_is_never_rounded_to_zero_or_one() {
    assert_eq!([percent(1.6e-310), significant(1.6e-310, 3)], ["< 10⁻³⁰⁰", "0"]);
    assert_eq!(from_ln(-1000.0), "5.1×10⁻⁴³⁵");
    assert_eq!(probability(-1e-20, 1e-20f64.ln()), "1 − 1.0×10⁻²⁰");
    assert_eq!(probability(0.9991f64.ln(), 0.0009f64.ln()), "0.9991");
    assert_eq!([0.050382, 0.99996, 1.0873e-12].map(percent), ["5.04%", "> 99.99%", "1.09×10⁻¹²"]);
}

#[test]
fn a_rate_has_no_digits_beyond_its_margin_and_never_a_margin_of_zero() {
    let shown = |hits, trials| {
        let readout = Readout::rate(hits, trials, String::new(), Role::Reject);
        format!("{} {}", readout.value, readout.margin)
    };
    assert_eq!(shown(5687.0, 1e5), "5.69% ± 0.15%");
    assert_eq!(shown(7.0, 100.0), "7.0% (3.4 to 14)");
    assert_eq!(shown(0.0, 100.0), "0% (0 to 3.7)");
    assert_eq!(shown(100.0, 100.0), "100% (96.3 to 100)");
    assert_eq!(shown(9993.0, 1e4), "99.930% (99.86 to 99.966)");
}
