//! Text as a table: every column with its heading and kind, and every row with its line.

mod columns;
mod headings;
mod printed;
mod records;
mod rows;
mod separator;
mod top_row;

pub use columns::{Column, Kind};
pub use records::{Record, too_many};

use memchr::{memchr, memchr_iter};

use super::cell::Cell;
use super::{Fault, MOST_BYTES, Reading, Separator};
use crate::format::quote;
use printed::Printed;
use records::Records;

/// More than a spreadsheet has.
const MOST_COLUMNS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A line is a row.
    Rows,
    /// The same as R and pandas print them, with the rows' numbers or names first.
    IndexedRows,
    /// Values that follow each other along lines, and make one column.
    List,
    /// A list that a program printed.
    Vector,
}

pub struct Table {
    records: Records,
    pub separator: Separator,
    pub form: Form,
    pub columns: Vec<Column>,
    /// The record that holds the headings.
    pub heading: Option<usize>,
    /// The records among which the rows of data are.
    pub body: std::ops::Range<usize>,
    /// What is wrong with the text whichever column is read, or must be asked about it.
    pub fault: Option<Fault>,
}

impl Table {
    pub fn read(text: &str, reading: &Reading) -> Self {
        match plain(text).map(|text| printed::unwrap(text, reading.separator)) {
            Err(fault) => Self::of_vector(Records::refused(fault), reading),
            Ok(Printed::Vector(records)) => Self::of_vector(records, reading),
            Ok(Printed::Table(text)) => Self::of_text(text, Form::Rows, reading),
            Ok(Printed::List { text, name }) => {
                Self::of_text(text, Form::List, reading).named(name)
            }
            Ok(Printed::Series { text, name }) => {
                Self::of_text(text, Form::IndexedRows, reading).named(name)
            }
        }
    }

    fn new(
        records: Records,
        separator: Separator,
        form: Form,
        heading: Option<usize>,
        body: usize,
    ) -> Self {
        let (fault, body) = (records.fault.clone(), body..records.len());
        Self { records, separator, form, columns: vec![], heading, body, fault }
    }

    fn of_vector(records: Records, reading: &Reading) -> Self {
        Self::new(records, Separator::None, Form::Vector, None, 0).with_one_column(reading)
    }

    fn of_text(text: String, form: Form, reading: &Reading) -> Self {
        let plot =
            reading.separator.is_none().then(|| printed::stem_and_leaf_question(&text)).flatten();
        let (dialect, question) = separator::dialect(&text, reading);
        let records = Records::split(text, dialect);
        // In a list, the first row is its first item.
        let is_one_line =
            dialect.separator != Separator::None && rows::first_rows(&records).len() == 1;
        let found = match form == Form::List || is_one_line {
            true => headings::Found::default(),
            false => headings::find(&rows::first_rows(&records), reading),
        };
        let mut table = Self::new(records, dialect.separator, form, found.heading, found.body);
        table.body.end = table.end_of_body();
        let doubt = found.doubt.map(|row| table.about_headings(row));
        table.fault = table.fault.take().or(plot).or(question).or(doubt);
        if form == Form::List || table.is_list(reading) {
            table.records = table.records.into_list(table.body.start);
            table.fault = table.fault.take().or(table.records.fault.clone());
            Self { form: Form::List, ..table }.with_one_column(reading)
        } else {
            table.with_columns()
        }
    }

    fn named(mut self, name: String) -> Self {
        if let Some(last) = self.columns.last_mut().filter(|last| last.heading.is_empty()) {
            last.heading = name;
        }
        self
    }

    /// One row with no headings to match, or lines that end in a comma and go on.
    fn is_list(&self, reading: &Reading) -> bool {
        let first = Vec::from_iter(self.rows().take(3));
        let headings = self.heading.map_or(0, |row| self.record(row).width());
        let goes_on =
            |row: &Record| row.raw().trim_end().ends_with(',') && row.raw().contains(", ");
        match first[..] {
            [] => false,
            [only] if self.separator == Separator::Space => {
                only.width() > 1 && only.width() != headings
            }
            [only] => only.width() > headings.max(1),
            [top, ..] if top.width() > MOST_COLUMNS => reading.column == "all",
            _ => headings <= 1 && self.rows().take(self.body.len() - 1).all(|row| goes_on(&row)),
        }
    }

    fn with_one_column(mut self, reading: &Reading) -> Self {
        self.body.end = self.records.len();
        let first = self.rows().next().filter(|_| self.heading.is_none());
        // A row of a spreadsheet may start with its name.
        let is_name = |row: &Record| {
            let next = self.rows().nth(1).map(|next| Cell::new(next.cell(0)));
            self.separator == Separator::Tab
                && Cell::new(row.cell(0)) == Cell::Label
                && next.is_some_and(|cell| cell.is_numeric())
        };
        if let Some(index) = first
            .filter(|row| reading.has_headings.unwrap_or_else(|| is_name(row)))
            .map(|row| row.index)
        {
            (self.heading, self.body.start) = (Some(index), index + 1);
        }
        let name = self.heading.map(|row| Vec::from_iter(self.record(row).cells()).join(" "));
        self.columns = columns::describe(&self, name.into_iter().collect(), 1);
        self
    }

    fn with_columns(mut self) -> Self {
        let width = match self.separator {
            Separator::None => 1,
            _ => self.rows().map(|row| row.width()).max().unwrap_or(0),
        };
        if width > MOST_COLUMNS {
            let message = "The rows are too long for a table. Give one row or one column, or set column to all.";
            let fault = Fault::new(message).answer("Every cell", &[("column", "all")]);
            return Self { fault: Some(fault), ..self };
        }
        let mut headings = self.headings(width);
        if self.lacks_corner(&headings, width) {
            headings.insert(0, String::new());
            self.form = Form::IndexedRows;
        } else if self.separator == Separator::Space
            && !self.rows().any(|row| row.width() == headings.len())
        {
            // The words of a title name no columns.
            (headings, self.heading) = (vec![], None);
        }
        let width = width.max(headings.len().min(MOST_COLUMNS)).max(1);
        self.columns = columns::describe(&self, headings, width);
        self
    }

    fn headings(&mut self, width: usize) -> Vec<String> {
        let Some(row) = self.heading.map(|row| self.record(row)) else {
            return self.commented_headings(width).unwrap_or_default();
        };
        // Names of several words may be set apart by wider gaps, or end in a unit in brackets.
        let spaced = || {
            row.raw()
                .split("  ")
                .map(str::trim)
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect()
        };
        let bracketed = || {
            row.raw()
                .replace(" (", "\0(")
                .split_whitespace()
                .map(|name| name.replace('\0', " "))
                .collect()
        };
        let cells = Vec::from_iter(row.cells().map(String::from));
        let is_loose =
            cells.len() != width && (self.separator == Separator::Space || cells.len() == 1);
        let others: [Vec<String>; 2] =
            if is_loose { [spaced(), bracketed()] } else { Default::default() };
        others.into_iter().find(|names| width > 1 && names.len() == width).unwrap_or(cells)
    }

    /// As NumPy writes them: "# x,y".
    fn commented_headings(&mut self, width: usize) -> Option<Vec<String>> {
        let row = self.record(self.body.start.checked_sub(1)?);
        let mut names = Vec::from_iter(row.cells().map(String::from));
        if names.len() == width + 1 && names[0] == "#" {
            names.remove(0);
        }
        let are_names =
            row.raw().starts_with('#') && names.iter().all(|name| Cell::new(name) == Cell::Label);
        if width < 2 || names.len() != width || !are_names {
            return None;
        }
        self.heading = Some(row.index);
        if names[0].len() > 1 {
            names[0] = names[0].trim_start_matches(['#', ' ']).into();
        }
        Some(names)
    }

    /// R and pandas write no heading over the names or numbers of rows.
    fn lacks_corner(&self, headings: &[String], width: usize) -> bool {
        let Some(heading) = self.heading.filter(|_| headings.len() + 1 == width) else {
            return false;
        };
        let rows = Vec::from_iter(self.rows().take(200));
        let are_numbers = (0..=1).any(|first| {
            rows.iter().zip(first..).all(|(row, number)| row.cell(0).parse() == Ok(number))
        });
        let are_names = rows.iter().all(|row| Cell::new(row.cell(0)) == Cell::Label);
        let is_indented =
            self.separator == Separator::Space && self.record(heading).raw().starts_with(' ');
        // With commas, one cell too many is more likely half of a number.
        self.separator != Separator::Comma
            && self.form == Form::Rows
            && rows.iter().all(|row| row.width() == width)
            && (are_numbers || is_indented || (are_names && !top_row::is_corner(&headings[0])))
    }

    /// Notes under a table start with a word that says so.
    fn end_of_body(&self) -> usize {
        let is_note = |row: &Record| {
            let start = row.cell(0).get(..4).unwrap_or_default().to_ascii_lowercase();
            row.is_remark()
                || row.width() == 0
                || (["sour", "note", "quel"].contains(&&*start) && row.cell(0).contains(':'))
                || row
                    .raw()
                    .trim()
                    .strip_prefix('[')
                    .is_some_and(|rest| rest.ends_with(" columns]"))
        };
        let notes = self.records.iter().skip(self.body.start).rev().take_while(is_note).count();
        self.records.len() - notes
    }

    fn about_headings(&self, row: usize) -> Fault {
        let message = format!(
            "{} could be headings or data. Set header (First row is headings) to yes or no.",
            quote(self.record(row).raw().trim())
        );
        self.fault_at(row, &message)
            .answer("It is headings", &[("header", "yes")])
            .answer("It is data", &[("header", "no")])
    }

    /// How many headings there are, if they name several columns.
    pub fn heading_count(&self) -> Option<usize> {
        let last = self.columns.iter().rposition(|column| !column.heading.is_empty());
        last.map(|last| last + 1).filter(|&count| count > 1)
    }

    /// The rows of data.
    pub fn rows(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        self.body.clone().map(|index| self.record(index)).filter(|row| self.is_data(row))
    }

    /// A second paste may have brought the headings again.
    pub fn is_data(&self, row: &Record) -> bool {
        let is_heading = || {
            self.heading.is_some_and(|heading| {
                self.record(heading).raw() == row.raw()
                    && self.columns.iter().any(|column| column.kind == Kind::Number)
                    && !Cell::new(row.cell(0)).is_numeric()
            })
        };
        self.body.contains(&row.index) && !row.is_remark() && !is_heading()
    }

    pub fn records(
        &self,
    ) -> impl DoubleEndedIterator<Item = Record<'_>> + ExactSizeIterator + Clone {
        self.records.iter()
    }

    pub fn record(&self, index: usize) -> Record<'_> {
        self.records.get(index)
    }

    /// With each line ended by a line feed.
    pub fn text(&self) -> &str {
        &self.records.text
    }

    pub fn is_list_form(&self) -> bool {
        matches!(self.form, Form::List | Form::Vector)
    }

    /// "Line 3", or "Line 1, item 3" where a line holds several.
    pub fn place(&self, row: usize) -> String {
        let line = self.record(row).line();
        let is_on_line = |other: &Record| other.line() == line;
        let before = self.records().take(row).rev().take_while(is_on_line).count();
        match before > 0 || self.records().nth(row + 1).as_ref().is_some_and(is_on_line) {
            true => format!("Line {line}, item {}", before + 1),
            false => format!("Line {line}"),
        }
    }

    pub fn fault_at(&self, row: usize, message: &str) -> Fault {
        Fault { row: Some(row), ..Fault::new(format!("{}: {message}", self.place(row))) }
    }
}

/// The text with each line ended by a line feed.
fn plain(text: &str) -> Result<String, Fault> {
    // The starts of a zip file, and of an older Office file once it has been decoded.
    if text.starts_with("PK\u{3}\u{4}") || text.chars().take(8).any(|c| c == '\u{11}') {
        return Err(Fault::new("This is a workbook, not text: paste the column or save as CSV."));
    } else if text.len() > MOST_BYTES {
        return Err(Fault::new(
            "There are more than 100 MB of text, which is the most that can be read.",
        ));
    } else if memchr(0, text.as_bytes()).is_some() {
        return Err(Fault::new("This is not plain text: paste the column or save as CSV (UTF-8)."));
    }
    let mut plain = String::with_capacity(text.len() + 1);
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    for at in memchr_iter(b'\r', text.as_bytes()) {
        plain.push_str(&text[start..at]);
        start = at + 1;
        if text.as_bytes().get(start) != Some(&b'\n') {
            plain.push('\n');
        }
    }
    plain.push_str(&text[start..]);
    plain.truncate(plain.trim_end_matches('\n').len());
    Ok(plain + "\n")
}
