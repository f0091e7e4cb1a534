//! A number as people write it: with either decimal mark, thousands, a unit or a currency.

use super::Decimal;

/// Between thousands, whatever marks the decimals.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const CURRENCIES: [char; 10] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '¢'];
const CURRENCY_CODES: &str = "US$ A$ C$ R$ USD EUR GBP CHF JPY CNY INR CAD AUD SEK NOK DKK Rs kr";
/// Any word after a number can be a column's unit. Only these are taken for one when they differ.
const UNITS: &str = "% ‰ ° °C °F mm cm m km in ft yd mi mg g kg t lb lbs oz ml mL cl dl l ms s sec \
                     min h hr hrs days weeks months years mph kph km/h m/s kcal kJ kW Hz kHz bpm k";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a> {
    /// Under a decimal point and under a decimal comma. NaN where it is then no number.
    pub values: [f64; 2],
    /// Its digits and marks, as they are written.
    pub digits: &'a str,
    /// Or its currency.
    pub unit: &'a str,
}

impl<'a> Number<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        // Most cells of a large file have nothing but digits and a mark.
        let is_bare = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
        if is_bare && !text.ends_with(',') {
            return Self::new(1.0, text, "");
        }
        let start = text.find(|c| matches!(to_ascii(c), '0'..='9' | '.' | ','))?;
        let (before, rest) = text.split_at(start);
        let (digits, after) = rest.split_at(length_of_digits(rest));
        let (sign, currency) = sign_and_currency(before)?;
        let unit = match after.trim_start() {
            "" => currency,
            unit if currency.is_empty() && could_be_unit(unit) => unit,
            _ => return None,
        };
        Self::new(sign, digits, unit)
    }

    fn new(sign: f64, digits: &'a str, unit: &'a str) -> Option<Self> {
        let values = values(digits).map(|value| sign * value);
        values.iter().any(|value| !value.is_nan()).then_some(Self { values, digits, unit })
    }

    /// With a point if it can be read so.
    pub fn value(&self) -> f64 {
        if self.values[0].is_nan() { self.values[1] } else { self.values[0] }
    }

    /// The only decimal mark under which it is a number.
    pub fn needs(&self) -> Option<Decimal> {
        match self.values.map(f64::is_nan) {
            [false, true] => Some(Decimal::Point),
            [true, false] => Some(Decimal::Comma),
            _ => None,
        }
    }

    /// Whether it is a different number under each mark, as 1,234 is.
    pub fn is_ambiguous(&self) -> bool {
        self.needs().is_none() && self.values[0] != self.values[1]
    }

    /// The digits after this decimal mark.
    pub fn decimals(&self, mark: Decimal) -> i32 {
        let decimals =
            self.digits.split_once(['.', ','][mark as usize]).map_or("", |parts| parts.1);
        decimals.bytes().take_while(u8::is_ascii_digit).count() as i32
    }
}

pub fn is_known_unit(text: &str) -> bool {
    is_currency(text) || UNITS.split_whitespace().any(|unit| unit == text)
}

pub fn is_currency(text: &str) -> bool {
    text.strip_prefix(CURRENCIES) == Some("") || CURRENCY_CODES.split(' ').any(|code| code == text)
}

fn could_be_unit(text: &str) -> bool {
    let word = text.strip_suffix(['2', '3']).filter(|word| word.ends_with('m')).unwrap_or(text);
    let is_symbol = |c: char| c.is_alphabetic() || "%‰°".contains(c) || CURRENCIES.contains(&c);
    let is_ordinal = ["st", "nd", "rd", "th"].contains(&word);
    word.starts_with(is_symbol)
        && word.chars().all(|c| is_symbol(c) || "/²³·.".contains(c))
        && !is_ordinal
}

/// Of what stands before the digits: "-", "$", "-$" or "$ -".
fn sign_and_currency(before: &str) -> Option<(f64, &str)> {
    let is_sign = |c| matches!(to_ascii(c), '-' | '+');
    let currency = before.strip_prefix(is_sign).or(before.strip_suffix(is_sign)).unwrap_or(before);
    let sign = if before.chars().any(|c| to_ascii(c) == '-') { -1.0 } else { 1.0 };
    (currency.is_empty() || is_currency(currency.trim())).then(|| (sign, currency.trim()))
}

/// Other minus signs, and the wide digits and marks of East Asian keyboards.
fn to_ascii(c: char) -> char {
    match c {
        '−' | '–' | '‒' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// Up to the last digit of the number that `text` starts with, its exponent included.
fn length_of_digits(text: &str) -> usize {
    let (mut length, mut last) = (0, ' ');
    for (at, written) in text.char_indices() {
        let c = to_ascii(written);
        match c {
            '0'..='9' | '.' => length = at + written.len_utf8(),
            ',' | 'e' | 'E' => {}
            '-' | '+' if matches!(last, 'e' | 'E') => {}
            _ if GAPS.contains(&c) => {}
            _ => break,
        }
        last = c;
    }
    length
}

fn values(digits: &str) -> [f64; 2] {
    // A mark with other than three digits after it cannot be that of thousands.
    let mark = digits.bytes().position(|byte| byte == b'.' || byte == b',');
    let plain = match mark.map(|at| (digits.as_bytes()[at], digits.len() - at - 1)) {
        None => digits.parse().ok().map(|value| [value; 2]),
        Some((_, 3)) => None,
        Some((b'.', _)) => digits.parse().ok().map(|value| [value, f64::NAN]),
        Some(_) => digits.replace(',', ".").parse().ok().map(|value| [f64::NAN, value]),
    };
    if let Some(values) = plain {
        return values;
    }
    let digits: String = digits.chars().map(to_ascii).collect();
    [('.', ','), (',', '.')].map(|(mark, thousands)| {
        let (whole, decimals) = digits.split_once(mark).unwrap_or((&digits, ""));
        let is_gap = |c: char| c == thousands || GAPS.contains(&c);
        if decimals.contains(is_gap) {
            f64::NAN
        } else if !whole.contains(is_gap) {
            digits.replacen(mark, ".", 1).parse().unwrap_or(f64::NAN)
        } else if is_grouped(whole, &[thousands]) || is_grouped(whole, &GAPS) {
            format!("{}.{decimals}", whole.replace(is_gap, "")).parse().unwrap_or(f64::NAN)
        } else {
            f64::NAN
        }
    })
}

/// Whether `text` is digits in groups of three, like 12,345.
pub fn is_grouped(text: &str, separators: &[char]) -> bool {
    let mut groups = text.trim_start_matches(['-', '+']).split(separators);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().unwrap_or_default();
    let mut rest = groups.peekable();
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && rest.peek().is_some()
        && rest.all(|group| group.len() == 3 && is_digits(group))
}
