//! Some rows of the table as the page shows them, with what became of each cell.

use serde::Serialize;
use ts_rs::TS;

use super::cell::Cell;
use super::table::{Kind, Record};
use super::{Decimal, Sample, Support};
use crate::format::excerpt;

const MOST_COLUMNS: usize = 60;
/// A cell is cut to this many characters, and can then be mended only in the text.
const LONGEST_CELL: usize = 500;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TableView")]
pub struct View {
    pub columns: Vec<ColumnView>,
    /// Those that did not fit.
    pub more_columns: usize,
    /// Every row but that of the headings, counted from 0.
    pub row_count: usize,
    pub first: usize,
    pub rows: Vec<RowView>,
    /// Where the data start, and where their fault is.
    pub start: usize,
    pub fault: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ColumnView {
    pub index: usize,
    pub name: String,
    pub kind: Kind,
    pub unit: String,
    /// The value of `column` that chooses it.
    pub setting: String,
    #[ts(type = r#""values" | "counts" | null"#)]
    pub role: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RowView {
    pub line: u32,
    pub state: RowState,
    /// A row that is set aside as text has just one.
    pub cells: Vec<CellView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RowState {
    Data,
    /// It sums up the others.
    Summary,
    /// It starts with #, and can be taken back in.
    Comment,
    /// A title, a description or a note.
    Text,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CellView {
    pub text: String,
    pub is_cut: bool,
    pub is_missing: bool,
    pub is_faulty: bool,
}

impl CellView {
    fn new(text: &str) -> Self {
        let shown = excerpt(text, LONGEST_CELL);
        Self {
            is_cut: text.chars().nth(LONGEST_CELL).is_some(),
            text: shown,
            is_missing: false,
            is_faulty: false,
        }
    }
}

impl Sample {
    pub fn view(&self, first: usize, count: usize) -> View {
        let table = &self.table;
        let row_count = table.records().len() - usize::from(table.heading.is_some());
        let row_of = |index: usize| {
            index - usize::from(table.heading.is_some_and(|heading| heading < index))
        };
        let used = self.columns();
        let role = |index: usize| match used.binary_search(&index) {
            Ok(_) => Some("values"),
            Err(_) => (self.roles.counts == Some(index)).then_some("counts"),
        };
        let is_shown =
            |&index: &usize| index < MOST_COLUMNS || (used.len() == 1 && role(index).is_some());
        let column = |index: usize| ColumnView {
            index,
            name: excerpt(&table.name_of(index), 60),
            kind: table.columns[index].kind,
            unit: table.columns[index].unit.clone(),
            setting: table.setting_for(index),
            role: role(index),
        };
        let columns = Vec::from_iter((0..table.columns.len()).filter(is_shown).map(column));
        let first = first.min(row_count.saturating_sub(count));
        let rows = (first..row_count.min(first + count))
            .map(|row| self.row_view(self.record_at(row), &columns));
        View {
            rows: rows.collect(),
            more_columns: table.columns.len() - columns.len(),
            columns,
            row_count,
            first,
            start: row_of(table.body.start),
            fault: self.values.as_ref().err().and_then(|fault| fault.row).map(row_of),
        }
    }

    /// The record that is shown as this row.
    pub(super) fn record_at(&self, row: usize) -> Record<'_> {
        self.table
            .record(row + usize::from(self.table.heading.is_some_and(|heading| heading <= row)))
    }

    fn row_view(&self, record: Record, columns: &[ColumnView]) -> RowView {
        let is_blamed = self.values.as_ref().is_err_and(|fault| fault.row == Some(record.index));
        let state = match self.table.is_data(&record) {
            true if self.summaries.binary_search(&record.index).is_ok() => RowState::Summary,
            true => RowState::Data,
            false if record.is_remark() && record.raw().starts_with("# ") => RowState::Comment,
            false => RowState::Text,
        };
        let cell = |column: &ColumnView| {
            let (text, is_used) = (record.cell(column.index), column.role.is_some());
            let is_faulty = is_used && state == RowState::Data && self.is_faulty(text, column);
            let is_suspect = is_blamed && (is_used || self.roles.values.is_empty());
            CellView {
                is_missing: is_used && Cell::new(text) == Cell::Missing,
                is_faulty: is_faulty || is_suspect,
                ..CellView::new(text)
            }
        };
        let cells = match state {
            RowState::Data | RowState::Summary => columns.iter().map(cell).collect(),
            _ => vec![CellView::new(record.raw().trim_start_matches("# "))],
        };
        RowView { line: record.line(), state, cells }
    }

    /// A message names only the first fault, but the table marks them all.
    fn is_faulty(&self, text: &str, column: &ColumnView) -> bool {
        let support = if column.role == Some("counts") { Support::Count } else { self.support };
        match Cell::new(text) {
            _ if self.values.is_ok() || support == Support::Toss => false,
            Cell::Number(number) => {
                let value = self
                    .decimal
                    .map_or(number.value(), |mark: Decimal| number.values[mark as usize]);
                let has_own_unit = number.unit != column.unit && !self.reading.ignores_units;
                has_own_unit || support.objection(value).is_some()
            }
            cell => !matches!(cell, Cell::Missing | Cell::Ratio { is_tally: false, .. }),
        }
    }
}
