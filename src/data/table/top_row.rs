//! Whether a first row that looks like data is headings after all: years over marks, say.

use super::headings::Shape;
use super::rows::Row;
use crate::data::Reading;
use crate::data::cell::{Cell, is_toss, toss_pairs};
use crate::data::number::Number;

/// Headings that often stand over the names of rows.
const CORNERS: &str =
    "name names id subject student group country state city town label item sample";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Data,
    Headings,
    /// Shown as data, until the user says.
    DoubtfulData,
    /// Shown as headings, likewise.
    DoubtfulHeadings,
}

pub fn is_corner(text: &str) -> bool {
    CORNERS.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

/// A column's first number, beside those under it.
struct Top {
    is_year: bool,
    is_among_years: bool,
    /// A whole number that lies well outside the others.
    is_odd: bool,
    /// The same, with the others five times as large or as small, or not whole.
    is_very_odd: bool,
    is_over_decimals: bool,
    has_own_unit: bool,
    value: f64,
}

impl Top {
    fn new(first: &Number, under: &[f64], unit: &str) -> Self {
        let is_year = |value: f64| value.fract() == 0.0 && (1800.0..=2200.0).contains(&value);
        let (value, low, high) = (
            first.value(),
            under.iter().copied().fold(f64::INFINITY, f64::min),
            under.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        );
        let size = high.abs().max(low.abs());
        let reach = (high - low).max(size / 2.0);
        let is_whole = first.digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_odd =
            is_whole && !under.is_empty() && !(low - reach..=high + reach).contains(&value);
        let is_over_decimals = under.iter().any(|value| value.fract() != 0.0);
        let is_far = !under.is_empty() && (value > 5.0 * size || 5.0 * value < low);
        Self {
            is_year: is_whole && is_year(value) && first.unit.is_empty(),
            is_among_years: under.iter().all(|&value| is_year(value)),
            is_odd: is_odd || (is_whole && is_far),
            is_very_odd: is_whole && (is_far || (is_odd && is_over_decimals)),
            is_over_decimals,
            has_own_unit: first.unit != unit,
            value,
        }
    }
}

pub fn of_numbers(rows: &[Row], shape: &Shape, reading: &Reading) -> Verdict {
    let Some((first, rest)) = rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
        return Verdict::Data;
    };
    // Between spaces, headings over row labels stand one cell to the left.
    let shift =
        usize::from(first.cells.len() + 1 == shape.width && first.record.raw().starts_with(' '));
    let top = |&(column, unit): &(usize, &str)| {
        let under = rest.iter().filter_map(|row| row.cell(column).number().map(Number::value));
        Some(Top::new(
            first.cell(column.checked_sub(shift)?).number()?,
            &Vec::from_iter(under),
            unit,
        ))
    };
    let tops = Vec::from_iter(shape.columns.iter().filter_map(top));
    let (all, any) = (
        |is: fn(&Top) -> bool| !tops.is_empty() && tops.iter().all(is),
        |is: fn(&Top) -> bool| tops.iter().any(is),
    );

    let has_labels = rest.iter().all(|row| matches!(row.cell(0), Cell::Label | Cell::Date));
    let is_position = reading.column.parse().is_ok_and(|place: usize| place <= shape.width);
    let is_named =
        !reading.column.is_empty() && first.record.cells().any(|text| text == reading.column);
    let are_years = tops.len() > 1
        && all(|top| top.is_year && !top.is_among_years)
        && tops.windows(2).all(|pair| pair[0].value < pair[1].value);
    let is_cornered =
        has_labels && (is_corner(first.record.cell(0)) || first.record.cell(0).is_empty());

    if (is_named && !is_position)
        || (are_years && (has_labels || all(|top| top.is_odd)))
        || (has_labels && all(|top| top.is_odd && top.has_own_unit))
    {
        Verdict::Headings
    } else if is_cornered
        || are_years
        || (shift == 1 && rest.iter().all(|row| row.cells.len() == shape.width))
        || any(|top| top.is_year && top.is_very_odd)
        || (has_labels && any(|top| top.is_year && top.is_odd))
        || (tops.len() > 1 && all(|top| top.is_odd && top.is_over_decimals))
    {
        Verdict::DoubtfulData
    } else {
        Verdict::Data
    }
}

pub fn of_labels(rows: &[Row], reading: &Reading) -> Verdict {
    let Some((first, rest)) = rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
        return Verdict::Data;
    };
    let (text, width) = (first.record.cell(0), rest[rest.len() - 1].cells.len());
    let recurs = |(column, text): (usize, &str)| {
        rest.iter().any(|row| row.record.cell(column).eq_ignore_ascii_case(text))
    };
    let are_tosses = |row: &Row| row.record.cells().all(is_toss);
    if first.record.cells().take(first.cells.len()).enumerate().any(recurs) {
        return Verdict::Data;
    } else if width > 1 || first.cells.len() > 1 {
        return if are_tosses(first) { Verdict::Data } else { Verdict::Headings };
    }

    let labels = Vec::from_iter(
        rest.iter().filter(|row| row.cell(0) != Cell::Missing).map(|row| row.record.cell(0)),
    );
    let is_alone = labels.iter().all(|label| label.eq_ignore_ascii_case(labels[0]));
    let is_pair =
        |pair: [&str; 2]| labels.iter().all(|label| toss_pairs(label).any(|other| other == pair));
    // A lone capital among tosses is one of them, or one that was misspelt.
    let is_letter =
        matches!(text.as_bytes(), [b'A'..=b'W' | b'h' | b't']) && rest.iter().any(are_tosses);
    if is_letter || !first.cell(0).is_name() || text.eq_ignore_ascii_case(&reading.success) {
        Verdict::Data
    } else if is_toss(text) {
        // "success" over TRUE and FALSE is of another pair than they are.
        let has_own_pair =
            !is_alone && labels.iter().take(1).flat_map(|label| toss_pairs(label)).any(is_pair);
        let is_foreign = toss_pairs(text).next().is_some() && !toss_pairs(text).any(is_pair);
        if has_own_pair && is_foreign { Verdict::Headings } else { Verdict::Data }
    } else if is_alone && !rest.iter().all(are_tosses) {
        Verdict::DoubtfulData
    } else {
        Verdict::Headings
    }
}
