//! The part of a text that is tested, for sharing with nothing else of it.

use serde::Serialize;
use ts_rs::TS;

use super::edit::write_row;
use super::table::{Form, Record};
use super::{Decimal, Reading, Sample, Separator};
use crate::format::{counted, quote};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Excerpt {
    /// `data`, and the settings that read it.
    pub settings: Vec<(&'static str, String)>,
    /// What it holds, in words.
    pub contents: String,
}

impl Sample {
    /// `text` is the one that was read.
    pub fn excerpt(&self, text: &str) -> Excerpt {
        let (table, outline) = (&self.table, &self.outline);
        // A program's output may hold its prompts, which the table does not keep.
        let is_bare = table.form != Form::Vector || text.trim_start().starts_with('[');
        let is_all = table.columns.len() == 1 && outline.set_aside == 0 && is_bare;
        let (text, reading) =
            if is_all { (text.into(), self.reading.clone()) } else { self.used_part() };
        let has_counts = self.roles.counts.is_some();
        let settings = [
            ("data", Some(text.as_str())),
            ("counts", has_counts.then_some("column 2")),
            ("column", has_counts.then_some("column 1")),
            ("success", Some(reading.success.as_str()).filter(|label| !label.is_empty())),
            ("header", reading.has_headings.map(|has| if has { "yes" } else { "no" })),
            ("decimal", reading.decimal.map(Decimal::name)),
            ("separator", reading.separator.map(Separator::name)),
            ("summaries", reading.keeps_summaries.map(|_| "keep")),
            ("units", reading.ignores_units.then_some("ignore")),
        ];
        let values = counted(self.values.as_ref().map_or(0, Vec::len) as f64, "value");
        let name = if outline.name.is_empty() {
            String::new()
        } else {
            format!(" of {}", quote(&outline.name))
        };
        Excerpt {
            settings: settings
                .into_iter()
                .filter_map(|(name, text)| Some((name, text?.into())))
                .collect(),
            contents: format!(
                "{values}{name}{}",
                if has_counts { ", as a table of counts" } else { "" }
            ),
        }
    }

    /// The columns in use, with settings that leave nothing to be judged.
    fn used_part(&self) -> (String, Reading) {
        let (table, columns, name) = (&self.table, self.columns(), self.outline.name.as_str());
        let counts = self.roles.counts;
        let separator = if counts.is_some() { Separator::Tab } else { Separator::None };
        let line = |value: &str, count: Option<&str>| {
            write_row(&Vec::from_iter([value].into_iter().chain(count)), separator)
        };
        let lines_of = |row: Record<'_>| {
            let filled =
                columns.iter().filter(|&&column| columns.len() == 1 || column < row.width());
            Vec::from_iter(
                filled.map(|&column| line(row.cell(column), counts.map(|counts| row.cell(counts)))),
            )
        };
        let heading = (!name.is_empty()).then(|| {
            format!(
                "\"{}\"{}",
                name.replace('"', "\"\"").replace('\n', " "),
                if counts.is_some() { "\tcount" } else { "" }
            )
        });
        let rows = table.rows().filter(|row| self.summaries.binary_search(&row.index).is_err());
        let reading = Reading {
            has_headings: Some(heading.is_some()),
            decimal: self.decimal,
            separator: Some(separator),
            keeps_summaries: Some(true),
            ..self.reading.clone()
        };
        (Vec::from_iter(heading.into_iter().chain(rows.flat_map(lines_of))).join("\n"), reading)
    }
}
