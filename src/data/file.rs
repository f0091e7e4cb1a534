//! From a file's bytes to text.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use serde::Serialize;
use ts_rs::TS;

use super::edit::write_row;
use super::{MOST_BYTES, Separator};

/// After the first byte that is not ASCII, so many more tell the encoding.
const SAMPLE_BYTES: usize = 1 << 14;

/// A workbook has a text for each sheet that is not empty.
#[derive(Clone, Debug, Serialize, TS)]
pub struct NamedText {
    pub name: String,
    pub text: String,
}

pub fn texts_in(bytes: &[u8]) -> Result<Vec<NamedText>, String> {
    if bytes.starts_with(b"PK\x03\x04") {
        return sheets(bytes).map_err(|error| {
            format!("It is no .xlsx workbook that can be read ({error}): paste the column or save as CSV.")
        });
    }
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    Ok(vec![NamedText { name: String::new(), text: text.into() }])
}

fn sheets(bytes: &[u8]) -> Result<Vec<NamedText>, XlsxError> {
    let (mut workbook, mut sheets, mut room) = (Xlsx::new(Cursor::new(bytes))?, vec![], MOST_BYTES);
    let is_table = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names = Vec::from_iter(
        workbook.sheets_metadata().iter().filter(is_table).map(|sheet| sheet.name.clone()),
    );
    for name in names {
        // Cell by cell, since one stray cell far out would make the whole grid too large to hold.
        let (mut cells, mut sheet) = (workbook.worksheet_cells_reader(&name)?, Lines::default());
        while let Some(cell) = cells.next_cell()?.filter(|_| sheet.text.len() <= room) {
            sheet.add(cell.get_position(), written(cell.get_value()));
        }
        let text = sheet.finish();
        room = room
            .checked_sub(text.len())
            .ok_or(XlsxError::Unexpected("it holds more than 100 MB of text"))?;
        sheets.extend((!text.trim().is_empty()).then_some(NamedText { name, text }));
    }
    Ok(sheets)
}

fn written(value: &DataRef) -> String {
    match value {
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 86_400.0).round() as u64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        // With a fourth decimal, 1.234 cannot be taken for thousands.
        DataRef::Float(number) => match number.to_string() {
            text if text.rfind('.').is_some_and(|point| text.len() - point == 4) => text + "0",
            text => text,
        },
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// A sheet's rows as lines of the same numbers, with tabs between the cells.
#[derive(Default)]
struct Lines {
    text: String,
    row: u32,
    cells: Vec<String>,
}

impl Lines {
    fn add(&mut self, (row, column): (u32, u32), text: String) {
        if text.is_empty() {
            return;
        } else if row != self.row {
            self.end_row(row.saturating_sub(self.row).clamp(1, 1 << 20) as usize);
            self.row = row;
        }
        self.cells.resize(self.cells.len().max(column.min(1 << 14) as usize), String::new());
        self.cells.push(text);
    }

    fn end_row(&mut self, line_feeds: usize) {
        if !self.cells.is_empty() {
            self.text +=
                &write_row(&Vec::from_iter(self.cells.iter().map(String::as_str)), Separator::Tab);
        }
        self.text += &"\n".repeat(line_feeds);
        self.cells.clear();
    }

    fn finish(mut self) -> String {
        self.end_row(0);
        self.text
    }
}
