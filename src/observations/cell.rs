//! What one cell says.

use std::borrow::Cow;

use crate::format::parse;

const MISSING: [&str; 8] = ["", "na", "n/a", "#n/a", "nan", "null", "none", "."];
/// T is tails beside H, and true beside F, so it is in neither list.
const ONES: [&str; 7] = ["h", "head", "heads", "y", "yes", "true", "success"];
const ZEROS: [&str; 7] = ["f", "tail", "tails", "n", "no", "false", "failure"];
/// Between thousands, whatever marks the decimals.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The mark before the decimals. The other one may then mark thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    /// Its value with a decimal point and with a decimal comma. NaN where it is then no number.
    Number([f64; 2]),
    /// None for T.
    Toss(Option<bool>),
    /// A run such as HTTH.
    Tosses,
    Text,
}

/// Without the spaces and stray quotes around it.
pub fn trimmed(text: &str) -> &str {
    let is_bare = |end: Option<&u8>| matches!(end, Some(b'('..=b'z'));
    if is_bare(text.as_bytes().first()) && is_bare(text.as_bytes().last()) {
        return text;
    }
    let text = text.trim_matches(|c: char| {
        c.is_whitespace()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}')
    });
    text.trim_matches(['"', '\'', '“', '”']).trim()
}

impl Cell {
    pub fn new(text: &str) -> Self {
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if let Some(values) = plain_readings(text) {
            Self::Number(values)
        } else if text.contains(char::is_numeric) {
            let values = readings(text);
            if values.iter().all(|value| value.is_nan()) {
                Self::Text
            } else {
                Self::Number(values)
            }
        } else if is_any(&MISSING) {
            Self::Missing
        } else if is_any(&ONES) || is_any(&ZEROS) {
            Self::Toss(Some(is_any(&ONES)))
        } else if is_any(&["t"]) {
            Self::Toss(None)
        } else if text.bytes().all(|letter| b"HTFhtf".contains(&letter)) {
            Self::Tosses
        } else {
            Self::Text
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number(_) | Self::Toss(_) | Self::Tosses)
    }

    /// The only decimal mark under which it is a number.
    pub fn needs(self) -> Option<Decimal> {
        match self {
            Self::Number([_, with_comma]) if with_comma.is_nan() => Some(Decimal::Point),
            Self::Number([with_point, _]) if with_point.is_nan() => Some(Decimal::Comma),
            _ => None,
        }
    }
}

/// Other minus signs, and the wide digits and marks of East Asian keyboards.
fn to_ascii(c: char) -> char {
    match c {
        '−' | '–' | '‒' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// [`readings`] for the bulk of a large file: digits, with at most one mark that cannot be
/// between thousands.
fn plain_readings(text: &str) -> Option<[f64; 2]> {
    let (mut digits, mut mark) = ([0; 32], None);
    let digits = digits.get_mut(..text.len())?;
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        digits[at] = match (byte, mark) {
            (b'0'..=b'9', _) => byte,
            (b'-', _) if at == 0 => byte,
            (b'.' | b',', None) if !matches!(text.len() - at, 1 | 4) => {
                mark = Some(byte);
                b'.'
            }
            _ => return None,
        };
    }
    let value = parse(str::from_utf8(digits).ok()?)?;
    Some([b',', b'.'].map(|other| if mark == Some(other) { f64::NAN } else { value }))
}

fn readings(text: &str) -> [f64; 2] {
    let text: Cow<str> =
        if text.is_ascii() { text.into() } else { text.chars().map(to_ascii).collect() };
    [('.', ','), (',', '.')].map(|(mark, thousands)| {
        let (whole, decimals) =
            text.split_once(mark).map_or((&*text, None), |parts| (parts.0, Some(parts.1)));
        // A comma with nothing after it belongs to a list.
        let is_cut_short = mark == ','
            && decimals.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_plain = !whole.contains(|c: char| c == thousands || GAPS.contains(&c));
        let number = match (is_plain, decimals) {
            _ if is_cut_short => None,
            (true, _) if mark == '.' || decimals.is_none() => parse(&text),
            _ if is_plain || is_grouped(whole, &[thousands]) || is_grouped(whole, &GAPS) => {
                let whole = whole.replace(|c: char| c == thousands || GAPS.contains(&c), "");
                parse(&format!("{whole}.{}", decimals.unwrap_or("0")))
            }
            _ => None,
        };
        number.unwrap_or(f64::NAN)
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

/// Whether text that is no number was more likely meant as one than as a heading.
pub fn is_mistyped(text: &str) -> bool {
    let [digits, letters] =
        [char::is_numeric, char::is_alphabetic].map(|is| text.matches(is).count());
    let starts_like_one = text.starts_with(|c: char| c.is_numeric() || "+-−.,(<>~≈$€£".contains(c));
    let is_date = text.matches(['-', '/']).count() == 2;
    let with_zeros = text.replace(['O', 'o'], "0");
    let is_failure = text.starts_with('#') && text.ends_with(['!', '?']);
    let is_infinite = text.contains('∞') || parse(text).is_some();
    let is_absence = ["absent", "missing", "unknown", "?", "-"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    let is_run = text.len() > 3 && text.matches(['H', 'T']).count() + 1 == text.len();
    is_absence
        || is_run
        || is_failure
        || is_infinite
        || digits > 0
            && !is_date
            && ((starts_like_one && digits >= letters) || Cell::new(&with_zeros).is_value())
}

#[test]
fn plain_readings_are_the_full_ones() {
    let spelt =
        |code: usize| (0..7).filter_map(move |place| b"07.,-".get(code / 6usize.pow(place) % 6));
    let mut plain = 0;
    for code in 0..6usize.pow(7) {
        let text = String::from_iter(spelt(code).map(|&byte| char::from(byte)));
        if let Some(values) = plain_readings(&text) {
            assert_eq!(format!("{values:?}"), format!("{:?}", readings(&text)), "{text}");
            plain += 1;
        }
    }
    assert!(plain > 1000);
}
