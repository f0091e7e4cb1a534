//! The rows of delimited text, each with the line that it starts on.

use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use super::cell::trimmed;

/// The delimiter of text that has one cell to a line. No text that gets here holds it.
pub const NONE: u8 = 0;

pub struct Rows<'a> {
    reader: Reader,
    rest: &'a [u8],
    delimiter: u8,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The present row's trimmed cells end to end, and where each lies.
    text: String,
    cells: Vec<Range<usize>>,
    /// Of the present row, counted from 1.
    pub line: u32,
    /// Whether a quote in it is never closed, so that it has swallowed the rest of the text.
    pub is_open: bool,
}

impl<'a> Rows<'a> {
    /// Lines end in a line feed, the last one too.
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let reader =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let (bytes, ends) = (vec![0; 256], vec![0; 16]);
        Self {
            reader,
            rest: text.as_bytes(),
            delimiter,
            bytes,
            ends,
            text: String::new(),
            cells: vec![],
            line: 0,
            is_open: false,
        }
    }

    /// Moves on to the next row that is not an empty line, if there is one.
    pub fn advance(&mut self) -> bool {
        let empty_lines = self.rest.iter().take_while(|&&byte| byte == b'\n').count();
        self.line = self.reader.line() as u32 + empty_lines as u32;
        let (mut filled, mut width) = (0, 0);
        loop {
            self.is_open = self.rest.is_empty();
            let (bytes, ends) = (&mut self.bytes[filled..], &mut self.ends[width..]);
            let (result, read, written, ended) = self.reader.read_record(self.rest, bytes, ends);
            (self.rest, filled, width) = (&self.rest[read..], filled + written, width + ended);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => break,
                ReadRecordResult::End => return false,
            }
        }
        self.text.clear();
        self.cells.clear();
        let mut start = 0;
        for &end in &self.ends[..width] {
            let cell = trimmed(str::from_utf8(&self.bytes[start..end]).unwrap_or_default());
            if self.delimiter != b' ' || !cell.is_empty() {
                self.cells.push(self.text.len()..self.text.len() + cell.len());
                self.text.push_str(cell);
            }
            start = end;
        }
        while self.cells.pop_if(|cell| cell.start == cell.end).is_some() {}
        true
    }

    /// Its cells, without any empty ones at the end. A run of spaces is one delimiter.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// "#N/A", "#DIV/0!" and "#12" are cells.
    pub fn is_comment(&self) -> bool {
        let is_cell = |rest: &str| {
            rest == "N/A"
                || rest.starts_with(char::is_numeric)
                || rest.ends_with(['!', '?']) && !rest.contains(' ')
        };
        matches!(self.cells().next(), Some(first) if first.as_bytes().first() == Some(&b'#') && !is_cell(&first[1..]))
    }
}
