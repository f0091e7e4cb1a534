//! Numbers as a reader should see them: no "0.00" for a tiny value, no digits that mean nothing.

use std::f64::consts::LN_10;

pub const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A whole number with thousands separators.
pub fn count(value: f64) -> String {
    let digits = format!("{:.0}", value.abs());
    let mut text = String::from(if value < 0.0 { "−" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 trial", "2,000 trials".
pub fn counted(value: f64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1.0 { "" } else { "s" })
}

/// The power of ten of the leading digit.
pub fn magnitude(value: f64) -> i32 {
    if value == 0.0 { 0 } else { (value.abs().log10() + 1e-12).floor() as i32 }
}

/// The double nearest to `value` written with this many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The nearest multiple of 10^`place`.
pub fn to_multiple(value: f64, place: i32) -> f64 {
    let step = 10f64.powi(place.max(-300));
    rounded((value / step).round() * step, 15)
}

/// A fixed number of decimals, with a true minus sign and never "−0".
pub fn fixed(value: f64, decimals: i32) -> String {
    let digits = format!("{:.*}", decimals.max(0) as usize, value.abs());
    let is_zero = digits.chars().all(|c| c == '0' || c == '.');
    if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

fn times_power(mantissa: &str, exponent: f64) -> String {
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    let power: String = format!("{exponent}").chars().map(raise).collect();
    match mantissa {
        "1" => format!("10{power}"),
        "−1" => format!("−10{power}"),
        _ => format!("{mantissa}×10{power}"),
    }
}

/// `value` down to the digit worth 10^`place`, in powers of ten when very large or small.
pub fn to_place(value: f64, place: i32) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "∞" } else { "−∞" }.into();
    }
    // Smaller powers of ten underflow.
    let place = place.max(-305);
    let steps = (value / 10f64.powi(place)).round();
    if steps == 0.0 {
        return "0".into();
    }
    let value = steps * 10f64.powi(place);
    match magnitude(value) {
        3..=6 if place >= 0 => count(value),
        -4..=6 => fixed(value, -place),
        _ => in_powers(value, place),
    }
}

/// The same in powers of ten, whatever its size.
pub fn in_powers(value: f64, place: i32) -> String {
    let power = magnitude(value);
    if value.abs() < 10f64.powi(place) / 2.0 {
        return "0".into();
    }
    times_power(&fixed(value / 10f64.powi(power), power - place), power.into())
}

/// This many significant digits.
pub fn significant(value: f64, digits: usize) -> String {
    let power = if value.is_finite() { magnitude(rounded(value, digits)) } else { 0 };
    to_place(value, power + 1 - digits as i32)
}

/// A test statistic or its threshold: three digits, and all its units while it is under 10⁵.
pub fn statistic(value: f64) -> String {
    if (1e3..1e5).contains(&value) { count(value) } else { significant(value, 3) }
}

/// A setting's value, with just the digits that it has.
pub fn given(value: f64) -> String {
    let digits = (1..15).find(|&digits| rounded(value, digits) == rounded(value, 15));
    fraction(value).unwrap_or_else(|| significant(value, digits.unwrap_or(15)))
}

/// "1/3", for a simple fraction whose decimals never end.
pub fn fraction(value: f64) -> Option<String> {
    let is_exact = |bottom: &f64| (value * bottom).round() / bottom == value;
    let bottom = (1..=30).map(f64::from).find(is_exact)?;
    let is_endless = value.abs() < 30.0 && rounded(value, 9) != value;
    is_endless.then(|| format!("{}/{bottom}", count(value * bottom)))
}

/// An estimate, to the digit at which its margin of error has two.
pub fn with_margin(value: f64, margin: f64) -> (String, String) {
    if margin == 0.0 {
        return (significant(value, 3), "0".into());
    }
    let place = (magnitude(rounded(margin, 2)) - 1).max(magnitude(value) - 12);
    (to_place(value, place), significant(margin, 2))
}

/// 10 to a power that may be far too large or small for a double.
pub fn power_of_ten(power: f64) -> String {
    if power.abs() < 1e10 {
        times_power("1", power)
    } else {
        format!("10^({})", significant(power, 3))
    }
}

/// A positive number from its logarithm, so that one beyond the range of a double still prints.
pub fn from_ln(ln_value: f64) -> String {
    with_digits_from_ln(ln_value, if ln_value.abs() < 9.2 { 3 } else { 2 })
}

/// The same with the digits that someone would copy into a report.
pub fn p_value(ln_value: f64) -> String {
    with_digits_from_ln(ln_value, 4)
}

fn with_digits_from_ln(ln_value: f64, digits: usize) -> String {
    let log10 = ln_value / LN_10;
    if log10.is_infinite() || (-4.0..6.0).contains(&log10) {
        significant(ln_value.exp(), digits)
    } else if log10.abs() < 1e6 {
        let mantissa = rounded(10f64.powf(log10 - log10.floor()), digits);
        let carry = magnitude(mantissa);
        times_power(
            &fixed(mantissa / 10f64.powi(carry), digits as i32 - 1),
            log10.floor() + f64::from(carry),
        )
    } else {
        power_of_ten(log10.round())
    }
}

/// The same without trailing zeros, for a value that the user chose.
pub fn given_ln(ln_value: f64) -> String {
    if ln_value.abs() < 700.0 { given(rounded(ln_value.exp(), 3)) } else { from_ln(ln_value) }
}

/// A probability from the logarithms of it and of its complement, never rounded to 0 or 1.
pub fn probability(ln_value: f64, ln_complement: f64) -> String {
    match ln_complement.exp() {
        ..1e-4 => format!("1 − {}", from_ln(ln_complement)),
        ..1e-2 => fixed(ln_value.exp(), 4),
        _ => from_ln(ln_value),
    }
}

/// A computed rate as a percentage, or as a plain probability when that would be all zeros.
pub fn percent(rate: f64) -> String {
    match rate {
        _ if rate > 0.9999 => "> 99.99%".into(),
        _ if rate >= 0.1 => format!("{}%", fixed(100.0 * rate, 2)),
        _ if rate >= 1e-6 || rate == 0.0 => format!("{}%", significant(100.0 * rate, 3)),
        _ if rate < 1e-300 => "< 10⁻³⁰⁰".into(),
        _ => significant(rate, 3),
    }
}

/// A rate that the user chose, likewise.
pub fn given_percent(rate: f64) -> String {
    if rate >= 1e-6 { format!("{}%", given(100.0 * rate)) } else { given(rate) }
}

/// The user's text on one line, cut short if need be, and without characters that XML forbids.
pub fn excerpt(text: &str, longest: usize) -> String {
    let tame = |c: char| if c.is_control() || c == '\u{fffe}' || c == '\u{ffff}' { ' ' } else { c };
    let start: String = text.chars().take(longest).map(tame).collect();
    if text.chars().nth(longest).is_some() { start + "…" } else { start }
}

/// The same in quotes.
pub fn quote(text: &str) -> String {
    format!("“{}”", excerpt(text, 40))
}

/// Text that stays text inside an SVG element.
pub fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
