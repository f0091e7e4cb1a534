//! Which column holds the observations, and which says how often each occurred.

use std::ops::Range;

use super::Support;
use crate::data::table::{Column, Form, Kind, Table};
use crate::data::{Fault, Reading};
use crate::format::quote;

/// The name under which every column is read, row by row.
pub const ALL_COLUMNS: &str = "all";
pub const NO_COUNTS: &str = "none";

/// A column of 1, 2, 3, … under one of these headings only numbers the rows.
const ROW_NUMBERS: &str =
    "# flip student subject toss id i index no no. nr nr. obs row rownames run trial";
/// Such a column is seldom the one that was meant.
const IDENTIFIERS: [&str; 5] = ["id", "year", "jahr", "code", "zip"];
const FREQUENCIES: [&str; 11] = [
    "freq",
    "count",
    "häufigkeit",
    "anzahl",
    "effectif",
    "frecuencia",
    "observed",
    "tally",
    "number of",
    "no. of",
    "how many",
];
/// A question offers no more columns than this. The menu has the rest.
const MOST_OFFERED: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Roles {
    /// One column, or all of them.
    pub values: Range<usize>,
    pub counts: Option<usize>,
}

impl Table {
    /// Its heading or, if it has none, "column 2".
    pub fn name_of(&self, column: usize) -> String {
        match self.columns[column].heading.as_str() {
            "" if self.columns.len() == 1 => "values".into(),
            "" => format!("column {}", column + 1),
            heading => heading.into(),
        }
    }

    /// The text of `column` or `counts` that picks this column.
    pub fn setting_for(&self, column: usize) -> String {
        let place = (column + 1).to_string();
        if self.column_named(&place) == Some(column) { place } else { format!("column {place}") }
    }

    /// A heading comes before a position.
    fn column_named(&self, name: &str) -> Option<usize> {
        let headings = || self.columns.iter().map(|column| &column.heading);
        let place = name.strip_prefix("column ").unwrap_or(name).parse::<usize>().ok();
        (headings().position(|heading| heading == name))
            .or_else(|| {
                headings().position(|heading| heading.to_lowercase() == name.to_lowercase())
            })
            .or(place
                .and_then(|place| place.checked_sub(1))
                .filter(|&column| column < self.columns.len()))
    }

    fn numbers_rows(&self, index: usize) -> bool {
        let Column { heading, counts_from, .. } = &self.columns[index];
        let is_first = self.columns[..index].iter().all(|column| column.kind != Kind::Number);
        let is_blank = heading.is_empty() && self.heading.is_some();
        let is_named = ROW_NUMBERS.split(' ').any(|name| name.eq_ignore_ascii_case(heading));
        (index == 0 && self.form == Form::IndexedRows)
            || (is_first && counts_from.is_some() && (is_blank || is_named))
    }

    /// The columns that could say how often each row occurred.
    pub fn count_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len())
            .filter(|&index| self.columns[index].holds_counts && !self.numbers_rows(index))
    }
}

pub fn choose(table: &Table, reading: &Reading, support: Support) -> Result<Roles, Fault> {
    let counts = match reading.counts.as_str() {
        name if table.column_named(name).is_none() && name == NO_COUNTS => None,
        "" => None,
        name => Some(table.column_named(name).ok_or_else(|| no_such(table, "counts", name))?),
    };
    let chosen = match reading.column.as_str() {
        _ if table.columns.len() == 1 => Some(0),
        "" => None,
        name if table.column_named(name).is_none() && name == ALL_COLUMNS => {
            let both = || Fault::new("Every cell is a value, so no column can hold counts.");
            let fault = || both().answer("No counts", &[("counts", NO_COUNTS)]);
            return counts
                .map_or(Ok(Roles { values: 0..table.columns.len(), counts }), |_| Err(fault()));
        }
        name => Some(table.column_named(name).ok_or_else(|| no_such(table, "column", name))?),
    };
    let frequencies =
        reading.counts.is_empty().then(|| frequency_table(table, chosen, support)).flatten();
    let column = match (chosen, frequencies) {
        (Some(column), None) => column,
        (None, None) => only_candidate(table, counts, support)?,
        (_, Some(pair)) => return Err(about_frequencies(table, pair, chosen, support)),
    };
    if counts == Some(column) {
        let message =
            format!("{} cannot be both the column and its counts.", quote(&table.name_of(column)));
        return Err(Fault::new(message).answer("No counts", &[("counts", NO_COUNTS)]));
    }
    Ok(Roles { values: column..column + 1, counts })
}

fn candidates(table: &Table, counts: Option<usize>, support: Support) -> Vec<usize> {
    let among = |suits: &dyn Fn(&Column) -> bool| {
        let is_free = |&index: &usize| {
            Some(index) != counts && (counts.is_some() || !table.numbers_rows(index))
        };
        // A cell past the last heading is a fault of its row.
        let free = (0..table.heading_count().unwrap_or(table.columns.len())).filter(is_free);
        Vec::from_iter(free.filter(|&index| suits(&table.columns[index])))
    };
    let tiers = [
        among(&|column| support == Support::Toss && column.holds_outcomes),
        among(&|column| matches!(column.kind, Kind::Number | Kind::Other)),
        among(&|column| column.kind != Kind::Empty),
    ];
    tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or(vec![0])
}

fn only_candidate(table: &Table, counts: Option<usize>, support: Support) -> Result<usize, Fault> {
    let mut candidates = candidates(table, counts, support);
    if let [only] = candidates[..] {
        let heading = table.columns[only].heading.to_lowercase();
        let is_identifier = heading.split([' ', '_', '.']).any(|word| IDENTIFIERS.contains(&word));
        let is_rival = |&index: &usize| index != only && table.columns[index].kind == Kind::Date;
        let rivals = Vec::from_iter((0..table.columns.len()).filter(is_rival));
        if counts.is_some() || !(is_identifier && table.columns.len() > 1) {
            return Ok(only);
        }
        candidates.extend(rivals);
    }
    Err(which(
        table,
        "column",
        &candidates,
        "There is more than one column, and it is not plain which holds the data",
    ))
}

fn no_such(table: &Table, setting: &str, name: &str) -> Fault {
    let all = Vec::from_iter(
        (0..table.columns.len()).filter(|&index| table.columns[index].kind != Kind::Empty),
    );
    which(table, setting, &all, &format!("There is no column {}", quote(name)))
}

fn which(table: &Table, setting: &str, columns: &[usize], problem: &str) -> Fault {
    let offered = &columns[..columns.len().min(MOST_OFFERED)];
    let names = Vec::from_iter(offered.iter().map(|&column| quote(&table.name_of(column))));
    let more = if columns.len() > offered.len() { ", …" } else { "" };
    let (last, label) = if setting == "column" {
        (ALL_COLUMNS, "Every cell, as one list")
    } else {
        (NO_COUNTS, "No counts")
    };
    let question = Fault::new(format!(
        "{problem}. Choose the {setting}: {}{more}, or {last}.",
        names.join(", ")
    ));
    let offer = |question: Fault, &column: &usize| {
        question.answer(table.name_of(column), &[(setting, &table.setting_for(column))])
    };
    offered.iter().fold(question, offer).answer(label, &[(setting, last)])
}

/// The columns of values and of counts, if the table looks like one of frequencies.
fn frequency_table(table: &Table, chosen: Option<usize>, support: Support) -> Option<[usize; 2]> {
    let is_pair = table.columns.len() == 2;
    let goes_with = |index: usize, counts: usize| {
        let (values, heading) =
            (&table.columns[index], table.columns[counts].heading.to_lowercase());
        let is_named = FREQUENCIES
            .iter()
            .any(|word| heading.starts_with(word) && !heading.starts_with("countr"))
            || ["f", "n"].contains(&&*heading);
        let is_identifier = !values.heading.is_empty() && table.numbers_rows(index)
            || IDENTIFIERS.contains(&&*values.heading.to_lowercase());
        let is_listed = values.is_key || heading.starts_with("freq");
        !is_identifier
            && match (support, values.kind) {
                (Support::Toss, _) => values.holds_outcomes && is_listed,
                (_, Kind::Number) if is_named => is_listed,
                (Support::Count, Kind::Number) => {
                    is_pair && values.counts_from == Some(0) && !table.numbers_rows(index)
                }
                (_, Kind::Other) => is_named,
                _ => false,
            }
    };
    let values = Vec::from_iter(
        (0..table.columns.len().min(50)).filter(|&index| chosen.is_none_or(|own| own == index)),
    );
    let pairs =
        table.count_columns().flat_map(|counts| values.iter().map(move |&index| [index, counts]));
    pairs
        .take(2500)
        .find(|&[index, counts]| index != counts && goes_with(index, counts))
        .filter(|_| table.rows().nth(1).is_some())
}

fn about_frequencies(
    table: &Table,
    [values, counts]: [usize; 2],
    chosen: Option<usize>,
    support: Support,
) -> Fault {
    let [what, how_often] = [values, counts].map(|column| quote(&table.name_of(column)));
    let message = format!(
        "This looks like a table of frequencies, in which {how_often} says how often each value of {what} \
         occurred. Set counts to that column, or to none."
    );
    let (column, counted) = (table.setting_for(values), table.setting_for(counts));
    let question = Fault::new(message).answer(
        format!("{what}, counted by {how_often}"),
        &[("column", &column), ("counts", &counted)],
    );
    let alone = chosen.map_or_else(|| candidates(table, None, support), |column| vec![column]);
    alone.into_iter().take(MOST_OFFERED).fold(question, |question, column| {
        let label = format!("{}, once a row", quote(&table.name_of(column)));
        question.answer(label, &[("column", &table.setting_for(column)), ("counts", NO_COUNTS)])
    })
}
