//! How a text is laid out, judged from its start: its delimiter, its headings and its columns.

use super::cell::{Cell, Decimal, is_mistyped};
use super::headings::{self, Row};
use super::rows::{NONE, Rows};
use super::{ALL_COLUMNS, Outline};
use crate::format::quote;

/// So much of the text is looked at.
const SAMPLE_BYTES: usize = 1 << 16;
const SAMPLE_ROWS: usize = 200;
/// A column of 1, 2, 3, … under one of these headings only numbers the rows.
const ROW_NUMBERS: [&str; 16] = [
    "", "#", "flip", "student", "subject", "toss", "id", "i", "index", "no", "no.", "obs", "row",
    "rownames", "run", "trial",
];

pub struct Layout {
    pub delimiter: u8,
    /// The first line after any titles and headings.
    pub first_line: u32,
    pub headings: Vec<String>,
    /// Whether the headings name every column, and are not just a title.
    pub is_headed: bool,
    /// A single row, all of whose cells are observations.
    pub is_list: bool,
    /// Whether there is only one row of data.
    pub is_alone: bool,
    /// Whether the value is the last cell of each row, however many there are.
    pub reads_last: bool,
    /// The columns that hold values, and the decimal mark that some cell of theirs needs.
    candidates: Vec<usize>,
    pub decimal: Option<Decimal>,
}

fn sample(text: &str, delimiter: u8) -> Vec<Row> {
    let end = (0..=SAMPLE_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    let (mut rows, mut sampled) = (Rows::new(&text[..end.unwrap_or(0)], delimiter), vec![]);
    while sampled.len() < SAMPLE_ROWS && rows.advance() {
        let mut texts: Vec<_> = rows.cells().map(String::from).collect();
        // The sample may have cut the last cell short.
        texts.truncate(texts.len() - usize::from(rows.is_open && texts.len() > 1));
        if !texts.is_empty() && !rows.is_comment() {
            let cells = texts.iter().map(|text| Cell::new(text)).collect();
            sampled.push(Row { line: rows.line, texts, cells });
        }
    }
    sampled
}

/// The delimiter that splits most rows of values, and splits them most cleanly.
fn delimiter(text: &str) -> u8 {
    let lines: Vec<_> = text.lines().take(SAMPLE_ROWS).collect();
    let fit = |delimiter: u8| {
        let rows: Vec<_> =
            sample(text, delimiter).into_iter().filter(|row| row.values() > 0).collect();
        let is_split = |row: &&Row| {
            let ends_in_one = lines
                .get(row.line as usize - 1)
                .is_some_and(|line| line.trim_end_matches(' ').ends_with(char::from(delimiter)));
            row.cells.len() > 1 || ends_in_one
        };
        let cleanness: f64 = rows.iter().map(|row| row.values() as f64 / row.filled() as f64).sum();
        (2 * rows.iter().filter(is_split).count() > rows.len()).then_some(cleanness)
    };
    let plain = [b'\t', b';', b'|'].into_iter().find(|&delimiter| fit(delimiter).is_some());
    plain.unwrap_or_else(|| match (fit(b','), fit(b' ')) {
        (None, None) => NONE,
        (commas, spaces) if commas >= spaces => b',',
        _ => b' ',
    })
}

impl Layout {
    pub fn find(
        text: &str,
        decimal: Option<Decimal>,
        outline: &mut Outline,
    ) -> Result<Self, String> {
        let delimiter = delimiter(text);
        let rows = sample(text, delimiter);
        let layout = Self::of(delimiter, &rows);
        // Names of more than one word leave no columns, but each line still ends in its value.
        let labelled: Vec<_> = rows.iter().filter(|row| row.values() > 0).collect();
        let ends_in_value = |row: &&Row| {
            row.values() == 1 && matches!(row.cells[..], [Cell::Text, .., Cell::Number(_)])
        };
        if delimiter == b' '
            && labelled.len() > 1
            && labelled.iter().all(ends_in_value)
            && labelled.iter().any(|row| row.cells.len() != labelled[0].cells.len())
        {
            let first_line = rows
                .iter()
                .find(|row| {
                    row.cells.last() != Some(&Cell::Text)
                        || row.texts.last().is_some_and(|text| is_mistyped(text))
                })
                .map_or(0, |row| row.line);
            return Ok(Self {
                first_line,
                headings: vec![],
                is_headed: false,
                reads_last: true,
                candidates: vec![0],
                ..layout
            });
        }
        let body = &rows[rows.partition_point(|row| row.line < layout.first_line)..];
        let lines: Vec<_> =
            text.lines().take(body.last().map_or(0, |row| row.line as usize)).collect();
        let line = |row: &Row| lines[row.line as usize - 1].trim();

        let is_one_number =
            |row: &Row| row.cells.len() == 1 || matches!(Cell::new(line(row)), Cell::Number(_));
        let in_one_column = || Ok(Self::of(NONE, &sample(text, NONE)));

        // From here on, the delimiter may instead be a mark within numbers.
        let split = body.iter().find(|row| row.cells.len() > 1);
        let Some(split) = split.filter(|_| b", ".contains(&delimiter)) else { return Ok(layout) };
        if delimiter == b',' && layout.is_list && line(split).len() < SAMPLE_BYTES {
            let items: Vec<_> =
                line(split).split(", ").map(|item| Cell::new(item.trim())).collect();
            if (2..split.cells.len()).contains(&items.len())
                && items.iter().all(|item| item.is_value())
            {
                return Err(format!(
                    "Line {}: some commas have a space after them and some do not, so it is unclear \
                     which separate numbers. Put semicolons between the numbers.",
                    split.line
                ));
            }
        }
        // "Height, cm" is spaced as a phrase, where the numbers under it are not.
        let heading = rows.iter().rfind(|row| row.line < layout.first_line);
        let has_columns = layout.is_headed && !heading.is_some_and(|row| line(row).contains(", "));
        if !body.iter().all(is_one_number) || (has_columns && decimal != Some(Decimal::Comma)) {
            return Ok(layout);
        }
        let is_fragment =
            |text: &String| text.len() > 1 && text.starts_with('0') && !text.starts_with("0.");
        let has_fragments = body.iter().any(|row| row.texts[1..].iter().any(is_fragment));
        let has_one_heading = layout.headings.len() == 1 && !layout.is_list;
        let is_ragged = body.iter().any(|row| row.cells.len() != split.cells.len());
        let suits = |mark| {
            body.iter().all(|row| Cell::new(line(row)).needs().is_none_or(|needed| needed == mark))
        };
        match decimal {
            _ if delimiter == b' ' && !has_one_heading && !has_fragments => Ok(layout),
            Some(mark) if !suits(mark) => Ok(layout),
            _ if has_one_heading || has_fragments || is_ragged => in_one_column(),
            Some(Decimal::Comma) => in_one_column(),
            None if split.cells.len() == 2 => {
                outline.is_ambiguous = true;
                Err(format!(
                    "Line {}: the comma in {} could be part of one number, or separate two. Set the \
                     decimal mark to comma or point.",
                    split.line,
                    quote(line(split))
                ))
            }
            _ => Ok(layout),
        }
    }

    fn of(delimiter: u8, rows: &[Row]) -> Self {
        let with_values: Vec<_> = rows.iter().filter(|row| row.values() > 0).collect();
        let width = with_values.iter().map(|row| row.cells.len()).max().unwrap_or(1);
        let count = |column: usize, is: fn(&Cell) -> bool| {
            with_values.iter().filter(|row| row.cells.get(column).is_some_and(is)).count()
        };
        let holds_values = |&column: &usize| {
            count(column, |cell| cell.is_value())
                >= count(column, |cell| *cell == Cell::Text).max(1)
        };
        let mut candidates: Vec<_> = (0..width).filter(holds_values).collect();
        if candidates.is_empty() {
            candidates.push(0);
        }

        let (heading, body) = headings::split(rows, &candidates, width);
        let mut headings = heading.map(|row| row.texts.clone()).unwrap_or_default();
        let counts_rows = |column: usize| {
            let number = |row: &Row| row.texts.get(column)?.parse::<usize>().ok();
            body.len() > 1
                && (0..=1).any(|first| {
                    body.iter().zip(first..).all(|(row, index)| number(row) == Some(index))
                })
        };
        // R leaves out the heading of its row numbers.
        if headings.len() + 1 == width
            && heading.is_some()
            && delimiter != b','
            && counts_rows(0)
            && !body.iter().all(|row| matches!(Cell::new(&row.texts.join(" ")), Cell::Number(_)))
        {
            headings.insert(0, String::new());
        }
        let names_rows = |column: usize| {
            headings
                .get(column)
                .is_some_and(|name| ROW_NUMBERS.contains(&&*name.to_ascii_lowercase()))
        };
        if candidates.len() > 1 && names_rows(candidates[0]) && counts_rows(candidates[0]) {
            candidates.remove(0);
        }
        let is_list = match body {
            [only] => {
                only.cells.len() != headings.len()
                    && (delimiter == b' ' || headings.len() < only.cells.len())
                    && only.cells.len() > 1
            }
            _ => false,
        };
        // Between spaces, the words of a title could pass for headings.
        let matching = body.iter().filter(|row| row.cells.len() == headings.len()).count();
        let is_headed = headings.len() > 1 && (delimiter != b' ' || 2 * matching >= body.len());
        if is_headed && !is_list && candidates[0] < headings.len() {
            candidates.retain(|&column| column < headings.len());
        }
        let cells = body
            .iter()
            .flat_map(|row| candidates.iter().filter_map(|&column| row.cells.get(column)));
        Self {
            delimiter,
            first_line: body.first().map_or(0, |row| row.line),
            decimal: cells.into_iter().find_map(|cell| cell.needs()),
            headings,
            is_headed,
            is_list,
            is_alone: body.len() == 1,
            reads_last: false,
            candidates,
        }
    }

    /// What goes before a value that is added to `text`, unless that is a table or in brackets.
    pub fn separator(&self, text: &str) -> Option<String> {
        let text = text.trim();
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        match self.delimiter {
            _ if text.ends_with([']', ')', '}']) => None,
            NONE => Some(if last_line == text { " " } else { "\n" }.into()),
            b',' if self.is_list && last_line.contains(", ") => Some(", ".into()),
            delimiter => self.is_list.then(|| char::from(delimiter).into()),
        }
    }

    /// The index of the column to read, or None for every cell.
    pub fn choose(&self, asked: &str, outline: &mut Outline) -> Result<Option<usize>, String> {
        let heading = |column: usize| self.headings.get(column).cloned().unwrap_or_default();

        if self.is_list {
            outline.name = self.headings.join(" ");
            return Ok(None);
        }
        let name = |column: usize| {
            Some(heading(column))
                .filter(|name| !name.is_empty())
                .unwrap_or(format!("column {}", column + 1))
        };
        if self.candidates.len() > 1 {
            outline.columns = self
                .candidates
                .iter()
                .map(|&column| ((column + 1).to_string(), name(column)))
                .collect();
            outline.columns.push((ALL_COLUMNS.into(), "every cell, row by row".into()));
        }
        let width = self.headings.len().max(self.candidates[self.candidates.len() - 1] + 1);
        let numbered = asked
            .parse()
            .ok()
            .filter(|number| (1..=width).contains(number))
            .map(|number: usize| number - 1);
        let named = self
            .headings
            .iter()
            .position(|name| !asked.is_empty() && name.eq_ignore_ascii_case(asked));
        let column = match (numbered.or(named), &self.candidates[..]) {
            (Some(column), _) => column,
            (None, &[only]) if asked.is_empty() || width == 1 => only,
            _ if asked == ALL_COLUMNS => {
                outline.column = asked.into();
                return Ok(None);
            }
            (None, candidates) => {
                let names: Vec<_> =
                    candidates.iter().take(8).map(|&column| quote(&name(column))).collect();
                let problem = if asked.is_empty() {
                    "There are several columns of data".into()
                } else {
                    format!("There is no column {}", quote(asked))
                };
                let more = if candidates.len() > names.len() { ", …" } else { "" };
                return Err(format!(
                    "{problem}. Choose the column: {}{more}, or all.",
                    names.join(", ")
                ));
            }
        };
        (outline.column, outline.name) = ((column + 1).to_string(), heading(column));
        Ok(Some(column))
    }
}
