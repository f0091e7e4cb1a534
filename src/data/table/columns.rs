//! What each column holds, judged from rows all along the table.

use serde::Serialize;
use ts_rs::TS;

use super::Table;
use super::records::Record;
use super::rows::commonest;
use crate::data::Decimal;
use crate::data::cell::{Cell, is_toss};
use crate::data::number::is_known_unit;

const SAMPLED_CELLS: usize = 20_000;
const SAMPLED_ROWS: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    Label,
    /// Or a time.
    Date,
    /// Neither numbers nor words, or too much of both.
    Other,
    #[default]
    Empty,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub heading: String,
    pub kind: Kind,
    /// That of most of its numbers.
    pub unit: String,
    /// The decimal mark that one of its numbers needs.
    pub decimal: Option<Decimal>,
    /// Whether its numbers are whole, and none is negative.
    pub holds_counts: bool,
    /// Whether it holds tosses, tallies, or two different cells at most.
    pub holds_outcomes: bool,
    /// The number of its first row, if it goes 0, 1, 2 or 1, 2, 3.
    pub counts_from: Option<u8>,
    /// Whether no label comes twice, or its numbers only rise or only fall.
    pub is_key: bool,
}

pub fn describe(table: &Table, headings: Vec<String>, width: usize) -> Vec<Column> {
    let most = (SAMPLED_CELLS / width.max(1)).clamp(2, SAMPLED_ROWS);
    let first = Vec::from_iter(table.rows().take(most));
    let stride = (table.records.len() / most) | 1;
    let spread = table.body.clone().step_by(stride).map(|index| table.record(index));
    let mut along = Vec::from_iter(spread.filter(|row| table.is_data(row)));
    if along.is_empty() {
        along.clone_from(&first);
    }
    let mut headings = headings.into_iter();
    let column = |index| Column::new(headings.next().unwrap_or_default(), index, &first, &along);
    (0..width).map(column).collect()
}

impl Column {
    fn new(heading: String, index: usize, first: &[Record], along: &[Record]) -> Self {
        let read = along.iter().map(|row| (row.cell(index), Cell::new(row.cell(index))));
        let (texts, cells): (Vec<_>, Vec<_>) =
            read.filter(|(_, cell)| *cell != Cell::Missing).unzip();
        let numbers = Vec::from_iter(cells.iter().filter_map(Cell::number));
        let units = Vec::from_iter(numbers.iter().take(50).map(|number| number.unit));
        let unit = commonest(&units).unwrap_or_default();
        let mut distinct = Vec::from_iter(texts.iter().map(|text| text.to_lowercase()));
        distinct.sort_unstable();
        distinct.dedup();

        let is_mistyped = |(text, cell): &(&&str, &Cell)| {
            **cell == Cell::Other && text.contains(char::is_numeric)
        };
        let kind = kind(&cells, texts.iter().zip(&cells).filter(is_mistyped).count(), unit);
        let values = Vec::from_iter(numbers.iter().map(|number| number.value()));
        let is_tally =
            |cell: &Cell| matches!(cell, Cell::Ratio { part, whole, .. } if part <= whole);
        let is_outcome = |(text, cell): &(&&str, &Cell)| {
            is_toss(text) || is_tally(cell) || ["0", "1"].contains(text)
        };
        let is_count = |value: &f64| *value >= 0.0 && value.fract() == 0.0;
        // A last row may be a total, with no number of its own.
        let numbered = first.iter().map(|row| row.cell(index).parse::<usize>().ok());
        let numbered = Vec::from_iter(numbered.take_while(Option::is_some).flatten());
        let counts_from =
            |start: &u8| numbered.iter().zip(usize::from(*start)..).all(|(&own, next)| own == next);
        Self {
            heading,
            kind,
            unit: if kind == Kind::Number { unit.into() } else { String::new() },
            decimal: numbers
                .iter()
                .find_map(|number| number.needs())
                .filter(|_| kind == Kind::Number),
            holds_counts: kind == Kind::Number
                && numbers
                    .iter()
                    .all(|number| number.unit.is_empty() && number.values.iter().any(is_count)),
            holds_outcomes: kind != Kind::Empty
                && ((kind == Kind::Label && distinct.len() <= 2)
                    || 4 * texts.iter().zip(&cells).filter(is_outcome).count() >= 3 * texts.len()),
            counts_from: [0, 1]
                .into_iter()
                .find(counts_from)
                .filter(|_| numbered.len() > 1 && 2 * numbered.len() > first.len()),
            is_key: match kind {
                Kind::Number => {
                    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
                }
                _ => distinct.len() == texts.len(),
            },
        }
    }
}

/// `mistyped` cells have digits, and are neither numbers nor labels.
fn kind(cells: &[Cell], mistyped: usize, unit: &str) -> Kind {
    // Codes such as 10a and 10b have no unit in common.
    let is_strange = |own: &str| !own.is_empty() && own != unit && !is_known_unit(own);
    let are_codes = !unit.is_empty()
        && cells.iter().filter_map(Cell::number).any(|number| is_strange(number.unit));
    let count = |is: &dyn Fn(&Cell) -> bool| cells.iter().filter(|cell| is(cell)).count();
    let numbers =
        if are_codes && !is_known_unit(unit) { 0 } else { count(&|cell| cell.is_numeric()) };
    let days = count(&|cell| {
        matches!(
            cell,
            Cell::Date | Cell::Ratio { is_tally: false, part: 1.0..=31.0, whole: 1.0..=31.0 }
        )
    });
    match cells.len() {
        0 => Kind::Empty,
        all if 2 * days > all => Kind::Date,
        all if 2 * numbers >= all => Kind::Number,
        all if 4 * (numbers + mistyped) > all => Kind::Other,
        _ => Kind::Label,
    }
}
