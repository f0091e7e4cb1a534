//! The first rows of a text with their cells read, from which its layout is judged.

use super::records::{Record, Records};
use crate::data::cell::Cell;

/// A preamble may be this long.
const MOST_ROWS: usize = 1000;
const MOST_CELLS: usize = 200;
const LONGEST_TAIL: usize = 50;

pub struct Row<'a> {
    pub record: Record<'a>,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    pub fn cell(&self, column: usize) -> Cell<'a> {
        self.cells.get(column).copied().unwrap_or(Cell::Missing)
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_numeric()).count()
    }

    pub fn filled(&self) -> usize {
        self.record.cells().take(MOST_CELLS).filter(|text| !text.is_empty()).count()
    }
}

/// Without remarks and empty lines.
pub fn first_rows(records: &Records) -> Vec<Row<'_>> {
    let written = records.iter().filter(|record| record.width() > 0 && !record.is_remark());
    let row =
        |record| Row { record, cells: record.cells().take(MOST_CELLS).map(Cell::new).collect() };
    written.take(MOST_ROWS).map(row).collect()
}

/// The last rows that pass a test, back to a gap. Unlike the first, they are surely no preamble.
pub fn tail<'r, 'a>(rows: &'r [Row<'a>], passes: impl Fn(&Row) -> bool) -> Vec<&'r Row<'a>> {
    let (mut tail, mut below) = (vec![], None);
    for row in rows.iter().rev() {
        let is_past_gap =
            below.replace(row.record.line()).is_some_and(|line| line > row.record.line() + 1);
        if tail.len() == LONGEST_TAIL || (is_past_gap && tail.len() >= 3) {
            break;
        }
        tail.extend(passes(row).then_some(row));
    }
    tail
}

/// Whether the text ends in rows of numbers. If not, it holds only labels, but for a title.
pub fn has_numbers(rows: &[Row]) -> bool {
    let last = &rows[rows.len().saturating_sub(LONGEST_TAIL)..];
    let is_data = |row: &&Row| row.cells.iter().any(|cell| cell.is_numeric() && !cell.is_name());
    let with_numbers = last.iter().filter(is_data).count();
    with_numbers > 1 || last.iter().rev().take(2).any(|row| row.numbers() > 0)
}

/// The most frequent item, and the first of those that tie.
pub fn commonest<T: PartialEq + Copy>(items: &[T]) -> Option<T> {
    items
        .iter()
        .rev()
        .max_by_key(|item| items.iter().filter(|other| other == item).count())
        .copied()
}
