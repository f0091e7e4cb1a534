//! Changes that are made in the table, written back into its text.

use csv::{QuoteStyle, WriterBuilder};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::table::{Record, Table};
use super::{Sample, Separator};

/// Larger texts have too many rows for one of them to change how they are read.
const MOST_REREAD: usize = 1 << 16;

/// Rows are counted as they are shown.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(rename = "TableEdit")]
pub struct Edit {
    /// One past the last adds a row.
    pub row: usize,
    /// A column with its new text. With none, the row is left out, or taken back in.
    pub cell: Option<(usize, String)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Edited {
    pub text: String,
    /// The row that was changed or added.
    pub row: usize,
    /// Those that keep the text from being read another way than before.
    pub settings: Vec<(&'static str, &'static str)>,
}

impl Sample {
    pub fn edited(&self, edit: &Edit) -> Edited {
        let table = &self.table;
        let headings = usize::from(table.heading.is_some());
        let row_count = table.records().len() - headings;
        let record = (edit.row < row_count).then(|| self.record_at(edit.row));
        // A list has no lines of its own to change, so it is written as a column.
        let separator = if table.is_list_form() { Separator::None } else { table.separator };
        let line = match (&edit.cell, record) {
            (Some((column, text)), _) => {
                let mut cells = Vec::from_iter(record.iter().flat_map(Record::cells));
                cells.resize(table.columns.len().max(cells.len()).max(column + 1), "");
                cells[*column] = text.trim();
                write_row(&cells, separator)
            }
            (None, Some(record)) if record.is_remark() => {
                record.raw().trim_start_matches("# ").into()
            }
            (None, record) => {
                format!("# {}", record.map_or("", |row| row.raw()).replace('\n', " "))
            }
        };
        let text = match table.is_list_form() {
            true => as_column(table, record.map(|record| record.index), &line),
            false => with_line(table, record, &line),
        };

        let row = if record.is_some() { edit.row } else { end_of_rows(table) - headings };
        Edited { settings: self.settings_to_keep(&text, separator), text, row }
    }

    /// What was judged from the old text, and would be judged otherwise or asked about now.
    fn settings_to_keep(
        &self,
        text: &str,
        separator: Separator,
    ) -> Vec<(&'static str, &'static str)> {
        let table = &self.table;
        let has_headings = table.heading.is_some()
            || (table.is_list_form() && !table.columns[0].heading.is_empty());
        let is_same = |again: Sample| {
            let is_asked =
                again.values.is_err_and(|fault| !fault.answers.is_empty()) && self.values.is_ok();
            (again.table.separator, again.table.heading.is_some()) == (separator, has_headings)
                && !again.table.is_list_form()
                && !is_asked
        };
        let stays = match text.len() {
            ..=MOST_REREAD => is_same(Sample::read(text, &self.reading, self.support)),
            _ => !table.is_list_form(),
        };
        let layout =
            [("separator", separator.name()), ("header", if has_headings { "yes" } else { "no" })];
        let decimal = self.decimal.map(|mark| ("decimal", mark.name()));
        layout.into_iter().chain(decimal).filter(|_| !stays).collect()
    }
}

/// The record after the last row, counting those that are left out, but not notes under the table.
fn end_of_rows(table: &Table) -> usize {
    table.body.end + table.records().skip(table.body.end).take_while(Record::is_remark).count()
}

/// Replaces a record, or adds a line after the last row of data.
fn with_line(table: &Table, record: Option<Record>, line: &str) -> String {
    let text = table.text().trim_end_matches('\n');
    let last =
        end_of_rows(table).checked_sub(1).map(|last| table.record(last).span().end.min(text.len()));
    match (record, last) {
        (Some(record), _) => {
            [&text[..record.span().start], line, &text[record.span().end.min(text.len())..]]
                .concat()
        }
        (None, Some(end)) => [&text[..end], "\n", line, &text[end..]].concat(),
        (None, None) => [text, if text.is_empty() { "" } else { "\n" }, line].concat(),
    }
}

fn as_column(table: &Table, replaced: Option<usize>, new_line: &str) -> String {
    let heading = Some(&table.columns[0].heading).filter(|heading| !heading.is_empty());
    let line = |record: Record| match table.is_data(&record) {
        _ if replaced == Some(record.index) => new_line.to_owned(),
        true => write_row(&[record.cell(0)], Separator::None),
        false => format!("# {}", record.raw().trim_start_matches("# ")),
    };
    let rows = table.records().filter(|record| Some(record.index) != table.heading).map(line);
    let added = replaced.is_none().then(|| new_line.to_owned());
    Vec::from_iter(heading.cloned().into_iter().chain(rows).chain(added)).join("\n")
}

/// Without its line feed. Where an empty cell would vanish, it is written as NA.
pub fn write_row(cells: &[&str], separator: Separator) -> String {
    let vanishes = cells.iter().all(|cell| cell.is_empty()) || separator == Separator::Space;
    let cells = Vec::from_iter(
        cells.iter().map(|&cell| if cell.is_empty() && vanishes { "NA" } else { cell }),
    );
    if separator == Separator::None {
        return cells[0].replace('\n', " ");
    }
    // Without its quotes, a first cell such as "# 1" would make the row a comment.
    let style =
        if cells[0].starts_with(['#', '>']) { QuoteStyle::Always } else { QuoteStyle::Necessary };
    let mut writer =
        WriterBuilder::new().delimiter(separator.byte()).quote_style(style).from_writer(vec![]);
    writer.write_record(cells).expect("writing to memory");
    let line = writer.into_inner().expect("writing to memory");
    String::from_utf8_lossy(&line[..line.len() - 1]).into()
}
