//! From text, as people type it and spreadsheets save it, to observations.
//!
//! Whatever is left out is counted, and whatever could mean two things is refused with its line.

mod cell;
mod column;
mod headings;
mod layout;
mod plain;
mod rows;
mod support;

use serde::{Deserialize, Serialize};

pub use cell::{Decimal, is_grouped};
pub use plain::spaced_tosses;
pub use support::Support;

use crate::format;
use column::Column;
use layout::Layout;

pub const MOST_VALUES: usize = 1_000_000;
pub const MOST_BYTES: usize = 100_000_000;
/// The name under which every column is read, row by row.
pub const ALL_COLUMNS: &str = "all";

/// What the text turned out to hold, as far as that is known.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    /// If there is a choice: each column's setting, and its name.
    pub columns: Vec<(String, String)>,
    /// The setting of the column that was read.
    pub column: String,
    /// Its heading, if it has one.
    pub name: String,
    pub missing: u32,
    /// Titles, headings and comments.
    pub other_lines: u32,
    pub has_decimal_commas: bool,
    /// Whether an H or a T that was added would be read as heads or tails.
    pub takes_letters: bool,
    /// Whether the `decimal` setting would settle a fault.
    pub is_ambiguous: bool,
    /// What goes before a value that is added at the end. None for a table.
    pub separator: Option<String>,
}

/// The part of a text that is tested, and nothing else of it.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Excerpt {
    /// `data`, and the settings that read it.
    pub settings: Vec<(&'static str, String)>,
    /// What it holds, in words.
    pub contents: String,
}

pub struct Sample {
    pub outline: Outline,
    column: Result<Column, String>,
}

impl Sample {
    /// Reads the column with this name or number. With none, it must be plain which is meant.
    pub fn read(text: &str, column: &str, decimal: Option<Decimal>) -> Self {
        let mut outline = Outline::default();
        let column = plain::text(text).and_then(|plain| {
            let layout = Layout::find(&plain, decimal, &mut outline)?;
            outline.separator = layout.separator(text);
            let chosen = layout.choose(column, &mut outline)?;
            Column::read(&plain, &layout, chosen, decimal, &mut outline)
        });
        Self { outline, column }
    }

    pub fn excerpt(&self, support: Support) -> Excerpt {
        let (values, name) = (self.values(support).unwrap_or_default(), &self.outline.name);
        let heading = (!name.is_empty()).then(|| format!("\"{}\"", name.replace('"', "\"\"")));
        let missing = (0..self.outline.missing).map(|_| "NA".into());
        let lines = heading.into_iter().chain(values.iter().map(f64::to_string)).chain(missing);
        let under =
            if name.is_empty() { String::new() } else { format!(" of {}", format::quote(name)) };
        Excerpt {
            settings: vec![("data", Vec::from_iter(lines).join("\n"))],
            contents: format::counted(values.len() as f64, "value") + &under,
        }
    }

    /// The observations, or the first thing that is wrong with them.
    pub fn values(&self, support: Support) -> Result<&[f64], String> {
        let column = self.column.as_ref().map_err(String::clone)?;
        if let Some(place) = column.first_toss.as_ref().filter(|_| support != Support::Toss) {
            return Err(format!("{place} is a coin toss. Choose the model of coin tosses."));
        }
        for (index, &value) in column.values.iter().enumerate() {
            if let Some(objection) = support.objection(value) {
                return Err(format!(
                    "{}: {} {objection}",
                    column.place(index),
                    format::given(value)
                ));
            }
        }
        Ok(&column.values)
    }
}
