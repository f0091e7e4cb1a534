//! What one cell says.

use super::number::{Number, is_known_unit};

const MISSING: [&str; 9] = ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "."];
/// Words for 1 and for 0 that go together. T is in two pairs, so its neighbours say which it is.
const TOSSES: [[&str; 2]; 9] = [
    ["h", "t"],
    ["t", "f"],
    ["heads", "tails"],
    ["head", "tail"],
    ["y", "n"],
    ["yes", "no"],
    ["true", "false"],
    ["success", "failure"],
    ["pass", "fail"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Missing,
    Number(Number<'a>),
    /// "19 of 20", or "19/20", which may also be a fraction.
    Ratio {
        part: f64,
        whole: f64,
        is_tally: bool,
    },
    /// Or a time.
    Date,
    Label,
    /// No number, though it seems to have been meant as one.
    Other,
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

impl<'a> Cell<'a> {
    pub fn new(text: &'a str) -> Self {
        if let Some(number) = Number::parse(text) {
            Self::Number(number)
        } else if is_missing(text) {
            Self::Missing
        } else if let Some(cell) = with_fraction(text) {
            cell
        } else if is_date(text) {
            Self::Date
        } else if is_mistyped(text) {
            Self::Other
        } else {
            Self::Label
        }
    }

    pub fn number(&self) -> Option<&Number<'a>> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Ratio { .. })
    }

    /// Whether it could name a column, as "2024 results" could and "5 kg" could not.
    pub fn is_name(&self) -> bool {
        match self {
            Self::Number(Number { digits, unit, .. }) => {
                unit.chars().count() > digits.len().max(2) && !is_known_unit(unit)
            }
            cell => matches!(cell, Self::Label | Self::Date),
        }
    }
}

pub fn is_missing(text: &str) -> bool {
    text.len() <= 4 && MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The pairs of words for 1 and 0 that this word is in.
pub fn toss_pairs(text: &str) -> impl Iterator<Item = [&'static str; 2]> {
    TOSSES.into_iter().filter(|pair| pair.iter().any(|word| word.eq_ignore_ascii_case(text)))
}

/// A word such as "heads", or a run such as HTTH.
pub fn is_toss(text: &str) -> bool {
    toss_pairs(text).next().is_some() || is_run(text)
}

pub fn is_run(text: &str) -> bool {
    text.len() > 1 && text.bytes().all(|letter| b"HTFhtf".contains(&letter))
}

/// "19 of 20", "19/20" or "6 1/8".
fn with_fraction(text: &str) -> Option<Cell<'_>> {
    let count = |text: &str| {
        let number = Number::parse(text.trim()).filter(|number| number.unit.is_empty())?;
        Some(number.value()).filter(|value| value.fract() == 0.0)
    };
    if let Some((part, whole)) = text.split_once(" out of ").or(text.split_once(" of ")) {
        return Some(Cell::Ratio { part: count(part)?, whole: count(whole)?, is_tally: true });
    }
    let (before, whole) = text.split_once('/')?;
    let whole = count(whole).filter(|&whole| whole > 0.0)?;
    let Some((units, part)) = before.trim_end().split_once(' ') else {
        return Some(Cell::Ratio { part: count(before)?, whole, is_tally: false });
    };
    let (units, part) = (count(units)?, count(part).filter(|part| (1.0..whole).contains(part))?);
    let values = [units + (part / whole).copysign(units); 2];
    Some(Cell::Number(Number { values, digits: "", unit: "" }))
}

/// "2024-01-31", "31.1.2024", "31-Jan-24", "2024-1" or "9:30 am", but not "1.2.3" or "1.5-2".
fn is_date(text: &str) -> bool {
    let day = if text.contains(':') { text.split([' ', 'T']).next().unwrap_or(text) } else { text };
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| part.len() == 3 && part.chars().all(char::is_alphabetic);
    let [dashed, dotted] = [&['-', '/'][..], &['.']].map(|marks| Vec::from_iter(day.split(marks)));
    match (&dashed[..], &dotted[..]) {
        (&[first, month, last], _) => {
            is_digits(first) && is_digits(last) && (is_digits(month) || is_month(month))
        }
        (&[year, month], _) => year.len() == 4 && is_digits(year) && is_digits(month),
        (_, &[first, month, year]) => {
            year.len() >= 2 && [first, month, year].into_iter().all(is_digits)
        }
        _ => day.split_once(':').is_some_and(|(hours, rest)| {
            let after = text[day.len()..].trim_start();
            is_digits(hours)
                && rest.starts_with(|c: char| c.is_ascii_digit())
                && !after.starts_with(char::is_numeric)
        }),
    }
}

/// Whether text that is no number was more likely meant as a value than as a word.
fn is_mistyped(text: &str) -> bool {
    let [digits, letters] =
        [char::is_numeric, char::is_alphabetic].map(|is| text.matches(is).count());
    let starts_like_one = text.starts_with(|c: char| c.is_numeric() || "+-−.,(<>~≈$€£".contains(c));
    let is_failure = text.starts_with('#') && text.ends_with(['!', '?']);
    let is_infinite = text.contains('∞') || text.parse::<f64>().is_ok();
    let is_absence = ["absent", "missing", "unknown", "?", "-"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    let is_run = text.len() > 3 && text.matches(['H', 'T']).count() + 1 == text.len();
    let has_o_for_zero = || text.replace(['O', 'o'], "0").parse::<f64>().is_ok();
    is_absence
        || is_run
        || is_failure
        || is_infinite
        || digits > 0 && ((starts_like_one && digits >= letters) || has_o_for_zero())
}
