//! Lines split into cells, with the line that each record starts on.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use memchr::{memchr, memchr_iter};

use crate::data::cell::{Cell, trimmed};
use crate::data::number::is_known_unit;
use crate::data::{Fault, MOST_VALUES, Separator};
use crate::format;

/// Rows with no value count too, so there may be more of them than of values.
const MOST_ROWS: usize = 5 * MOST_VALUES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub separator: Separator,
    /// Between spaces: whether "New York" and "171 cm" are one cell each.
    pub joins_words: bool,
    /// Between tabs: the usual number of cells, for rows in which someone typed spaces instead.
    pub width: usize,
    pub has_quotes: bool,
}

impl From<Separator> for Dialect {
    fn from(separator: Separator) -> Self {
        Self { separator, joins_words: false, width: 0, has_quotes: true }
    }
}

#[derive(Default)]
pub struct Records {
    pub text: String,
    /// Every cell, end to end, and where each ends.
    cells: String,
    ends: Vec<u32>,
    entries: Vec<Entry>,
    /// What cut the splitting short.
    pub fault: Option<Fault>,
}

#[derive(Clone)]
struct Entry {
    cells: Range<u32>,
    /// In the text. It is empty for an item of a list, which is only a part of its line.
    span: Range<u32>,
    line: u32,
    is_remark: bool,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
    pub index: usize,
}

impl Records {
    /// Every line of `text` ends in a line feed.
    pub fn split(text: String, dialect: Dialect) -> Self {
        // Growing step by step would take longer than the splitting.
        let lines = memchr_iter(b'\n', text.as_bytes()).count().min(MOST_ROWS + 1);
        let mut records = Self {
            cells: String::with_capacity(text.len()),
            ends: Vec::with_capacity(lines),
            entries: Vec::with_capacity(lines),
            ..Self::default()
        };
        let outcome = match dialect.separator {
            Separator::None => records.add_lines(&text),
            Separator::Space => records.add_delimited(&text.replace('\t', " "), dialect),
            _ => records.add_delimited(&text, dialect),
        };
        // Between spaces, a quotation mark that runs past its line belongs to prose, not to a cell.
        let is_stray = outcome.as_ref().is_err_and(|fault| fault.row.is_some());
        if is_stray && dialect.separator == Separator::Space {
            return Self::split(text, Dialect { has_quotes: false, ..dialect });
        }
        Self { text, fault: outcome.err(), ..records }
    }

    pub fn refused(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// A column of values, each with its line.
    pub fn of_items<'a>(items: impl Iterator<Item = (u32, &'a str)>) -> Self {
        let mut records = Self::default();
        let mut add = |(line, item)| records.add([trimmed(item)], line, 0..0, false);
        let fault = items.map(&mut add).find_map(Result::err);
        Self { fault, ..records }
    }

    /// The same with each cell from the record `first` on as a record of its own.
    pub fn into_list(mut self, first: usize) -> Self {
        self.entries.reserve(self.ends.len().min(MOST_ROWS));
        for entry in self.entries.split_off(first) {
            if entry.is_remark {
                self.entries.push(entry);
                continue;
            }
            let item = |cell| Entry { cells: cell..cell + 1, span: 0..0, ..entry };
            self.entries.extend(entry.cells.clone().take(MOST_ROWS + 1).map(item));
            if self.entries.len() > MOST_ROWS {
                return Self { fault: Some(too_many()), ..self };
            }
        }
        self
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> Record<'_> {
        Record { records: self, entry: &self.entries[index], index }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Record<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// In a single column an empty line is a missing value, so it is kept.
    fn add_lines(&mut self, text: &str) -> Result<(), Fault> {
        let mut start = 0;
        let filled = text.trim_end().len();
        for (end, number) in memchr_iter(b'\n', text.as_bytes()).zip(1..) {
            if start >= filled {
                break;
            }
            let line = &text[start..end.min(filled)];
            let is_quoted = line.len() > 1 && line.starts_with('"') && line.ends_with('"');
            let unquoted = is_quoted.then(|| line[1..line.len() - 1].replace("\"\"", "\""));
            let cell = trimmed(unquoted.as_deref().unwrap_or(line));
            self.add([cell], number, start..start + line.len(), is_remark(line, Separator::None))?;
            start = end + 1;
        }
        Ok(())
    }

    fn add_delimited(&mut self, text: &str, dialect: Dialect) -> Result<(), Fault> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(dialect.separator.byte()).has_headers(false).flexible(true);
        builder.quoting(dialect.has_quotes);
        let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), StringRecord::new());
        while reader.read_record(&mut record).map_err(|error| Fault::new(format!("{error}.")))? {
            let (from, to) = (record.position().expect("a record was read"), reader.position());
            // The reader's position is before any empty lines.
            let written = text[from.byte() as usize..to.byte() as usize].trim_start_matches('\n');
            let start = to.byte() as usize - written.len();
            let line = (from.line() + start as u64 - from.byte()) as u32;
            let raw = written.strip_suffix('\n').unwrap_or(written);

            let (span, is_remark) = (start..start + raw.len(), is_remark(raw, dialect.separator));
            if has_stray_quote(&record, written) {
                self.add([raw.lines().next().unwrap_or_default()], line, span, false)?;
                let message = format!("Line {line}: a quotation mark is never closed.");
                return Err(Fault { row: Some(self.len() - 1), ..Fault::new(message) });
            } else if record.iter().all(|cell| trimmed(cell).is_empty()) {
                continue;
            }
            match respaced(&record, raw, dialect) {
                Some(cells) => self.add(cells.iter().map(String::as_str), line, span, is_remark),
                None => self.add(record.iter().map(trimmed), line, span, is_remark),
            }?;
        }
        Ok(())
    }

    /// Empty cells at the end are not kept.
    fn add<'a>(
        &mut self,
        cells: impl IntoIterator<Item = &'a str>,
        line: u32,
        span: Range<usize>,
        is_remark: bool,
    ) -> Result<(), Fault> {
        let (first, mut filled) = (self.ends.len(), self.ends.len());
        for cell in cells {
            self.cells.push_str(cell);
            self.ends.push(self.cells.len() as u32);
            filled = if cell.is_empty() { filled } else { self.ends.len() };
        }
        self.ends.truncate(filled);
        let [cells, span] = [first..filled, span].map(|range| range.start as u32..range.end as u32);
        self.entries.push(Entry { cells, span, line, is_remark });
        if self.len() > MOST_ROWS { Err(too_many()) } else { Ok(()) }
    }

    fn cell(&self, index: u32) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.cells[start as usize..self.ends[index as usize] as usize]
    }
}

impl<'a> Record<'a> {
    /// Counted from 1.
    pub fn line(&self) -> u32 {
        self.entry.line
    }

    /// A comment, a program's prompt, a rule or a code fence, which is no part of the table.
    pub fn is_remark(&self) -> bool {
        self.entry.is_remark
    }

    pub fn width(&self) -> usize {
        self.entry.cells.len()
    }

    /// Empty past the end of the record.
    pub fn cell(&self, column: usize) -> &'a str {
        self.entry.cells.clone().nth(column).map_or("", |index| self.records.cell(index))
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let records = self.records;
        self.entry.cells.clone().map(|index| records.cell(index))
    }

    pub fn span(&self) -> Range<usize> {
        self.entry.span.start as usize..self.entry.span.end as usize
    }

    /// As it was written.
    pub fn raw(&self) -> &'a str {
        if self.span().is_empty() { self.cell(0) } else { &self.records.text[self.span()] }
    }
}

pub fn too_many() -> Fault {
    let most = format::count(MOST_VALUES as f64);
    Fault::new(format!("There are more than {most} values, which is the most that can be tested."))
}

fn is_remark(line: &str, separator: Separator) -> bool {
    let line = line.trim_start();
    match line.as_bytes() {
        [b'0'..=b'9' | b'"', ..] => false,
        // "#12", "#N/A" and "#DIV/0!" are cells, and so is a heading of "#".
        [b'#', second, ..] if *second == separator.byte() && *second != b' ' => false,
        [b'#', ..] => {
            let rest = line[1..].split(char::from(separator.byte())).next().unwrap_or_default();
            let is_error = rest.trim_end().ends_with(['!', '?']) && !rest.contains(' ');
            !(rest.starts_with(char::is_numeric) || rest.starts_with("N/A") || is_error)
        }
        [b'>', ..] => line.trim_start_matches(['>', ' ']).starts_with(char::is_alphabetic),
        [b'-' | b'=' | b'|' | b'+' | b':' | b'_', _, _, ..] => {
            line.bytes().all(|byte| b"-=|+:_ \t".contains(&byte))
                && ["---", "===", "___"].iter().any(|rule| line.contains(rule))
        }
        _ => line.starts_with("```") || (line.starts_with("sep=") && line.len() == 5),
    }
}

/// A quote that is not closed swallows the lines after it, up to the next quote or to the end.
fn has_stray_quote(record: &StringRecord, written: &str) -> bool {
    let is_stray = |cell: &str| {
        cell.contains('\n') && !written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
    };
    memchr(b'\n', record.as_slice().as_bytes()).is_some() && record.iter().take(1000).any(is_stray)
}

/// The cells of a record in which spaces count.
fn respaced(record: &StringRecord, raw: &str, dialect: Dialect) -> Option<Vec<String>> {
    if dialect.separator == Separator::Space {
        let words = record.iter().map(trimmed).filter(|word| !word.is_empty());
        return Some(if dialect.joins_words {
            joined(words)
        } else {
            words.map(Into::into).collect()
        });
    }
    let is_short = dialect.separator == Separator::Tab && record.len() < dialect.width;
    let words =
        is_short.then(|| Vec::from_iter(raw.split_whitespace().map(|word| trimmed(word).into())));
    words.filter(|words| words.len() == dialect.width)
}

/// Puts the words of a name together, and a number with its unit. Headings stay apart.
fn joined<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let has_number = words.clone().any(|word| Cell::new(word) != Cell::Label);
    let (mut cells, mut last) = (Vec::<String>::new(), Cell::Missing);
    for word in words {
        let cell = Cell::new(word);
        let is_unit = last.is_numeric() && is_known_unit(word);
        let goes_on = has_number && last == Cell::Label && cell == Cell::Label;
        match cells.last_mut().filter(|_| is_unit || goes_on) {
            Some(start) => start.extend([" ", word]),
            None => cells.push(word.into()),
        }
        last = if is_unit { Cell::Missing } else { cell };
    }
    cells
}
