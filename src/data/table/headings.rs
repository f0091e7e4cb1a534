//! Telling titles and headings from data. A mistyped first value must not pass for one.

use super::rows::{Row, commonest, has_numbers, tail};
use super::top_row::{Verdict, of_labels, of_numbers};
use crate::data::Reading;
use crate::data::cell::{Cell, is_toss};
use crate::data::number::is_known_unit;

/// As indices of records.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub heading: Option<usize>,
    /// The first row of data.
    pub body: usize,
    /// A row that could be headings or data.
    pub doubt: Option<usize>,
}

pub fn find(rows: &[Row], reading: &Reading) -> Found {
    if rows.is_empty() {
        return Found::default();
    }
    let (mut heading, mut body, verdict) =
        if has_numbers(rows) { above_numbers(rows, reading) } else { above_labels(rows, reading) };
    let top = heading.filter(|_| verdict == Verdict::DoubtfulHeadings).unwrap_or(body);
    let is_doubtful = matches!(verdict, Verdict::DoubtfulData | Verdict::DoubtfulHeadings);
    let promotes = match reading.has_headings {
        Some(true) => {
            heading.is_none() || matches!(verdict, Verdict::Headings | Verdict::DoubtfulData)
        }
        Some(false) => false,
        None => verdict == Verdict::Headings,
    };
    if promotes {
        (heading, body) = (Some(body), body + 1);
    } else if reading.has_headings == Some(false) && verdict != Verdict::Headings {
        body = heading.take().unwrap_or(body);
    }
    let index = |row: usize| {
        rows.get(row)
            .map_or(rows[row.min(rows.len()).max(1) - 1].record.index + 1, |row| row.record.index)
    };
    Found {
        heading: heading.map(index),
        body: index(body),
        doubt: (is_doubtful && reading.has_headings.is_none()).then(|| index(top)),
    }
}

/// The columns that hold numbers, each with its usual unit.
pub struct Shape<'a> {
    pub columns: Vec<(usize, &'a str)>,
    pub width: usize,
}

impl<'a> Shape<'a> {
    fn of(data: &[&Row<'a>]) -> Self {
        let width = data.iter().map(|row| row.cells.len()).max().unwrap_or(1);
        let numeric = |column: usize| {
            let cells =
                || data.iter().map(|row| row.cell(column)).filter(|cell| *cell != Cell::Missing);
            let units =
                cells().filter(Cell::is_numeric).map(|cell| cell.number().map_or("", |n| n.unit));
            let units = Vec::from_iter(units);
            commonest(&units)
                .filter(|_| 2 * units.len() >= cells().count())
                .map(|unit| (column, unit))
        };
        Self { columns: (0..width).filter_map(numeric).collect(), width }
    }

    fn numbers_in(&self, row: &Row) -> usize {
        let fits = |&&(column, unit): &&(usize, &str)| {
            let cell = row.cell(column);
            cell.is_numeric() && cell.number().is_none_or(|number| number.unit == unit)
        };
        self.columns.iter().filter(fits).count()
    }

    fn names_in(&self, row: &Row) -> usize {
        let is_name = |&&(column, unit): &&(usize, &str)| {
            let cell = row.cell(column);
            cell.is_name() && cell.number().is_none_or(|number| number.unit != unit)
        };
        self.columns.iter().filter(is_name).count()
    }
}

/// The heading and the first row of data, as places in `rows`, and how sure that is.
type Top = (Option<usize>, usize, Verdict);

fn above_numbers(rows: &[Row], reading: &Reading) -> Top {
    let data = tail(rows, |row| row.numbers() > 0);
    let shape = Shape::of(&data);
    let least_filled = data.iter().take(3).map(|row| row.filled()).min().unwrap_or(0);
    let is_whole =
        |row: &Row| shape.numbers_in(row) == shape.columns.len() && row.filled() >= least_filled;
    let first_whole =
        rows.iter().position(is_whole).or(rows.iter().position(|row| row.numbers() > 0));
    // Coins may be written both ways, but a lone "heads" names a column of numbers.
    let has_tosses =
        shape.width == 1 && rows.iter().filter(|row| is_toss(row.record.cell(0))).count() > 1;
    let is_text = |row: &Row| match has_tosses && is_toss(row.record.cell(0)) {
        true => false,
        false => shape.names_in(row) > 0 || (row.filled() == 1 && row.cells.contains(&Cell::Label)),
    };
    let text_rows =
        rows[..first_whole.unwrap_or(0)].iter().rposition(is_text).map_or(0, |last| last + 1);

    let (heading, body) = match shape.width {
        1 => single_heading(&rows[..text_rows]),
        _ => heading_among(&rows[..text_rows], &shape),
    };
    let verdict = match heading {
        Some(row) if rows[row].cells.len() >= shape.width => {
            let is_like_data = shape.numbers_in(&rows[row]) > 0 && rows.len() > body + 1;
            let as_data = is_like_data.then(|| of_numbers(&rows[row..], &shape, reading));
            match as_data {
                Some(Verdict::Data) if !is_wordy(&rows[row], &shape) => Verdict::DoubtfulHeadings,
                _ => Verdict::Data,
            }
        }
        _ => of_numbers(&rows[body..], &shape, reading),
    };
    (heading, body, verdict)
}

/// Whether it has more names than numbers over the columns of numbers.
fn is_wordy(row: &Row, shape: &Shape) -> bool {
    shape.names_in(row) > shape.numbers_in(row)
}

/// The last line of text, unless that is "about 170" straight under another.
fn single_heading(text: &[Row]) -> (Option<usize>, usize) {
    let is_value = |index: usize| {
        let words = Vec::from_iter(text[index].record.cell(0).split(' ').map(Cell::new));
        let is_adjacent =
            index > 0 && text[index - 1].record.line() + 1 == text[index].record.line();
        is_adjacent && words.len() <= 2 && words.iter().any(Cell::is_numeric)
    };
    let heading = (0..text.len()).rfind(|&index| !is_value(index));
    (heading, heading.map_or(0, |row| row + 1))
}

/// Of the rows of text straight above the data, one is the headings. Under it there may be
/// descriptions, or data with a typo.
fn heading_among(text: &[Row], shape: &Shape) -> (Option<usize>, usize) {
    let mut start = text.len().saturating_sub(1);
    let widest = |rows: &[Row]| rows.iter().map(Row::filled).max().unwrap_or(0);
    while start > 0 && text[start - 1].record.line() + 1 == text[start].record.line() {
        let (above, below) = (&text[start - 1], &text[start]);
        let has_lost_tabs = below.record.raw().contains('\t') && !above.record.raw().contains('\t');
        let is_full = above.filled() + 1 >= shape.width
            && above.filled() + usize::from(above.record.cell(0).is_empty())
                >= widest(&text[start..]).min(shape.width);
        if !is_full || (has_lost_tabs && shape.numbers_in(below) == 0) {
            break;
        }
        start -= 1;
    }
    let block = &text[start..];
    let wordy = block.iter().skip(1).take_while(|row| shape.numbers_in(row) == 0);
    match 1 + wordy.clone().count() {
        _ if block.is_empty() => (None, 0),
        length if wordy.clone().all(|row| is_description(row, shape)) => {
            (Some(start), start + length)
        }
        2 => (Some(start), start + 1),
        length => (Some(start + length - 1), start + length),
    }
}

/// Units, or a survey's questions. A label beside one plain word is more likely a typo.
fn is_description(row: &Row, shape: &Shape) -> bool {
    let is_phrase = |&(column, _): &(usize, &str)| {
        let text = row.record.cell(column);
        let has_digits = text.contains(char::is_numeric) && !text.starts_with('{');
        is_known_unit(text)
            || (text.contains([' ', '(', '[', '{', '<']) && !(has_digits && text.len() < 12))
    };
    let names = shape.names_in(row);
    names > 1 || names == row.filled() || shape.columns.iter().any(is_phrase)
}

fn above_labels(rows: &[Row], reading: &Reading) -> Top {
    let widths = Vec::from_iter(tail(rows, |_| true).iter().map(|row| row.cells.len()));
    let width = commonest(&widths).unwrap_or(1);
    let is_tosses = |row: &Row| row.record.cells().all(is_toss);
    let first = match width {
        1 => first_label(rows).saturating_sub(1),
        _ => rows
            .iter()
            .position(|row| row.cells.len() + 1 >= width.max(3) || is_tosses(row))
            .unwrap_or(0),
    };
    (None, first, of_labels(&rows[first..], reading))
}

/// Of one column: the first row with a label that comes again, or with a toss.
fn first_label(rows: &[Row]) -> usize {
    let text = |row: usize| rows[row].record.cell(0);
    let recurs =
        |row: usize| (row + 1..rows.len()).any(|later| text(later).eq_ignore_ascii_case(text(row)));
    let is_data = |&row: &usize| recurs(row) || is_toss(text(row)) || !rows[row].cell(0).is_name();
    let first = (0..rows.len().min(100)).find(is_data).unwrap_or(0);
    // If only one label follows, the row above may hold the other, and the heading be above that.
    let is_alone = (first..rows.len()).all(|row| text(row).eq_ignore_ascii_case(text(first)));
    if is_alone && !is_toss(text(first)) { first.saturating_sub(1) } else { first }
}
