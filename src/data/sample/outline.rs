//! What the controls and the captions need to know of a text, however large it is.

use serde::{Deserialize, Serialize};

use super::roles::ALL_COLUMNS;
use super::{Sample, Support};
use crate::data::cell::Cell;
use crate::data::table::{Form, Kind};
use crate::data::{Decimal, Separator};

/// A menu lists no more columns than this, and the one in use.
const MOST_LISTED: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    /// The text of each column's setting, and its name.
    pub columns: Vec<(String, String)>,
    /// The same of those that could hold counts.
    pub count_columns: Vec<(String, String)>,
    /// The settings of the columns in use, or nothing.
    pub column: String,
    pub counts: String,
    /// The heading of the observations, if they have one.
    pub name: String,
    pub unit: String,
    pub missing: u32,
    /// Titles, comments, summaries and rows that were left out.
    pub set_aside: u32,
    pub has_headings: bool,
    pub has_decimal_commas: bool,
    /// Whether only totals were given, so that the observations have no order.
    pub is_tallied: bool,
    /// The labels among which `success` chooses.
    pub labels: Vec<String>,
    /// The one that counts as 1, or nothing.
    pub success: String,
    /// What to write for a success and for a failure.
    pub toss_words: Option<[String; 2]>,
    /// What goes before a value that is added at the end. None for a table.
    pub separator: Option<String>,
}

impl Sample {
    pub(super) fn complete_outline(&mut self) {
        let (table, values) = (&self.table, self.roles.values.clone());
        let entry = |column: usize| (table.setting_for(column), table.name_of(column));
        let is_listed = |&column: &usize| {
            values.len() == 1 && values.start == column
                || column < MOST_LISTED
                    && (column == 0 || table.columns[column].kind != Kind::Empty)
        };
        let mut columns = Vec::from_iter((0..table.columns.len()).filter(is_listed).map(entry));
        if table.columns.len() != 1 {
            columns.push((ALL_COLUMNS.into(), "every cell, row by row".into()));
        }
        let could_count =
            |&column: &usize| table.columns.len() > 1 && values != (column..column + 1);
        let mut counting =
            Vec::from_iter(table.count_columns().take(MOST_LISTED).filter(could_count));
        counting.extend(self.roles.counts.filter(|column| !counting.contains(column)));
        let is_aside = |row: &crate::data::table::Record| {
            row.width() > 0 && Some(row.index) != table.heading && !table.is_data(row)
        };

        self.outline = Outline {
            columns,
            count_columns: counting.into_iter().map(entry).collect(),
            column: match values.len() {
                0 => String::new(),
                1 => table.setting_for(values.start),
                _ => ALL_COLUMNS.into(),
            },
            counts: self.roles.counts.map(|column| table.setting_for(column)).unwrap_or_default(),
            name: if values.len() == 1 {
                table.columns[values.start].heading.clone()
            } else {
                String::new()
            },
            set_aside: (table.records().filter(is_aside).count() + self.summaries.len()) as u32,
            has_headings: table.heading.is_some(),
            has_decimal_commas: self.decimal == Some(Decimal::Comma)
                && self.support != Support::Toss,
            separator: self.next_separator(),
            ..self.outline.clone()
        };
    }

    fn next_separator(&self) -> Option<String> {
        let table = &self.table;
        let last_line = table.text().trim_end().rsplit('\n').next().unwrap_or_default();
        // A lone value may start a list, unless a space is part of it.
        let is_lone = table.records().len() == 1
            && !last_line.contains(' ')
            && !matches!(Cell::new(last_line), Cell::Ratio { .. });
        match (table.form, table.separator) {
            _ if self.values.is_err() => None,
            (Form::Rows, _) if table.rows().next().is_none() => Some("\n".into()),
            (Form::Rows, Separator::None) => Some(if is_lone { " " } else { "\n" }.into()),
            (Form::List, Separator::Comma) if last_line.contains(", ") => Some(", ".into()),
            (Form::List, Separator::None) => Some(" ".into()),
            (Form::List, separator) => Some(char::from(separator.byte()).into()),
            _ => None,
        }
    }
}
