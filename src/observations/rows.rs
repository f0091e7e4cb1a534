//! The rows of delimited text, each with the line that it starts on.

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
    width: usize,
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
            width: 0,
            line: 0,
            is_open: false,
        }
    }

    /// Moves on to the next row that is not an empty line, if there is one.
    pub fn advance(&mut self) -> bool {
        let empty_lines = self.rest.iter().take_while(|&&byte| byte == b'\n').count();
        (self.line, self.width) = (self.reader.line() as u32 + empty_lines as u32, 0);
        let mut filled = 0;
        loop {
            self.is_open = self.rest.is_empty();
            let (bytes, ends) = (&mut self.bytes[filled..], &mut self.ends[self.width..]);
            let (result, read, written, ended) = self.reader.read_record(self.rest, bytes, ends);
            (self.rest, filled, self.width) =
                (&self.rest[read..], filled + written, self.width + ended);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => return true,
                ReadRecordResult::End => return false,
            }
        }
    }

    /// Its cells, without any empty ones at the end. A run of spaces is one delimiter.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let cell = |index: usize| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
            trimmed(str::from_utf8(&self.bytes[start..self.ends[index]]).unwrap_or_default())
        };
        let width =
            (0..self.width).rfind(|&index| !cell(index).is_empty()).map_or(0, |last| last + 1);
        (0..width).map(cell).filter(|cell| self.delimiter != b' ' || !cell.is_empty())
    }

    /// "#N/A", "#DIV/0!" and "#12" are cells.
    pub fn is_comment(&self) -> bool {
        let is_cell = |rest: &str| {
            rest == "N/A"
                || rest.starts_with(char::is_numeric)
                || rest.ends_with(['!', '?']) && !rest.contains(' ')
        };
        self.cells()
            .next()
            .is_some_and(|first| first.strip_prefix('#').is_some_and(|rest| !is_cell(rest)))
    }
}
