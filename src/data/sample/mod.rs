//! A table's columns in their roles, read as the observations of a model.

mod numbers;
mod outline;
mod roles;
mod shape;
mod summaries;
mod support;
mod tosses;

pub use outline::Outline;
pub use roles::{NO_COUNTS, Roles};
pub use support::Support;

use super::table::{Kind, Table, too_many};
use super::{Decimal, Fault, MOST_VALUES, Reading};
use crate::format;

pub struct Sample {
    pub table: Table,
    pub reading: Reading,
    pub support: Support,
    /// Empty until it is plain which column is meant.
    pub roles: Roles,
    /// The rows that sum up the others, unless they are kept as data.
    pub summaries: Vec<usize>,
    pub decimal: Option<Decimal>,
    pub outline: Outline,
    pub values: Result<Vec<f64>, Fault>,
}

/// A value with its row, and how often it occurred.
#[derive(Clone, Copy, Debug)]
struct Entry {
    row: u32,
    value: f64,
    /// Exact far past the most values that there may be.
    times: f32,
}

impl Entry {
    fn new(row: usize, value: f64) -> Self {
        Self { row: row as u32, value, times: 1.0 }
    }
}

impl Sample {
    pub fn read(text: &str, reading: &Reading, support: Support) -> Self {
        let mut sample = Self {
            table: Table::read(text, reading),
            reading: reading.clone(),
            support,
            roles: Roles::default(),
            summaries: vec![],
            decimal: None,
            outline: Outline::default(),
            values: Ok(vec![]),
        };
        sample.values = sample.observations().map_err(|fault| sample.with_headings_offered(fault));
        sample.complete_outline();
        sample
    }

    /// The columns whose cells are observations. Names beside them are none.
    pub fn columns(&self) -> Vec<usize> {
        let is_name = |&column: &usize| {
            let column = &self.table.columns[column];
            match column.kind {
                Kind::Label => self.support != Support::Toss || !column.holds_outcomes,
                kind => kind == Kind::Empty,
            }
        };
        let values = Vec::from_iter(self.roles.values.clone().filter(|column| !is_name(column)));
        if values.is_empty() { self.roles.values.clone().take(1).collect() } else { values }
    }

    fn observations(&mut self) -> Result<Vec<f64>, Fault> {
        if let Some(fault) = self.table.fault.clone() {
            return Err(fault);
        } else if self.table.rows().next().is_none() {
            return Ok(vec![]);
        }
        self.roles = roles::choose(&self.table, &self.reading, self.support)?;
        let counts = self.roles.counts.map(|column| self.counts(column)).transpose()?;
        let (mut entries, missing) = match self.support {
            Support::Toss => self.tosses()?,
            _ => self.numbers()?,
        };
        let times = |row: u32| match &counts {
            Some(counts) => counts
                .binary_search_by_key(&row, |count| count.row)
                .map_or(0.0, |at| counts[at].value),
            None => 1.0,
        };
        entries.iter_mut().for_each(|entry| entry.times *= times(entry.row) as f32);
        self.outline.missing = missing.into_iter().map(times).sum::<f64>() as u32;
        self.outline.is_tallied |= counts.is_some();
        let count: f64 = entries.iter().map(|entry| f64::from(entry.times)).sum();
        if count > MOST_VALUES as f64 {
            return Err(too_many());
        }
        let mut values = Vec::with_capacity(count as usize);
        for Entry { value, times, .. } in entries {
            values.extend(std::iter::repeat_n(value, times as usize));
        }
        Ok(values)
    }

    fn counts(&mut self, column: usize) -> Result<Vec<Entry>, Fault> {
        let counts = self.without_summaries(&[column])?;
        let has_value =
            |&row: &u32| !self.table.record(row as usize).cell(self.roles.values.start).is_empty();
        let uncounted = counts.missing.iter().copied().find(has_value);
        let uncounted =
            uncounted.map(|row| self.table.fault_at(row as usize, "the count is missing."));
        self.check(&counts.entries, Support::Count)?;
        counts.fault.or(uncounted).map_or(Ok(counts.entries), Err)
    }

    fn numbers(&mut self) -> Result<(Vec<Entry>, Vec<u32>), Fault> {
        let numbers = match self.roles.counts {
            Some(_) => numbers::read(&self.table, &self.columns(), &self.summaries, &self.reading),
            None => self.without_summaries(&self.columns())?,
        };
        self.decimal = numbers.decimal.or(self.decimal);
        if !self.reading.ignores_units {
            self.outline.unit = numbers.unit;
        }
        self.check(&numbers.entries, self.support)?;
        numbers.fault.map_or(Ok((numbers.entries, numbers.missing)), Err)
    }

    fn tosses(&mut self) -> Result<(Vec<Entry>, Vec<u32>), Fault> {
        let columns = self.columns();
        if self.roles.counts.is_none()
            && self.table.columns.len() > 1
            && self.table.columns[columns[0]].kind == Kind::Number
        {
            self.without_summaries(&columns)?;
        }
        let tosses = tosses::read(&self.table, &columns, &self.summaries, &self.reading.success)?;
        let outline = &mut self.outline;
        (outline.toss_words, outline.labels) = (Some(tosses.words), tosses.labels);
        (outline.success, outline.is_tallied) = (tosses.success, tosses.has_tallies);
        Ok((tosses.entries, tosses.missing))
    }

    /// Reads columns of numbers, and asks about any rows that sum up the first of them.
    fn without_summaries(&mut self, columns: &[usize]) -> Result<numbers::Numbers, Fault> {
        let mut numbers = numbers::read(&self.table, columns, &[], &self.reading);
        self.decimal = numbers.decimal;
        if self.reading.keeps_summaries == Some(true) {
            return Ok(numbers);
        }
        let first = (columns.len() > 1)
            .then(|| numbers::read(&self.table, &columns[..1], &[], &self.reading));
        let entries = &first.as_ref().unwrap_or(&numbers).entries;
        let found = summaries::find(
            &self.table,
            columns[0],
            entries,
            self.decimal.unwrap_or(Decimal::Point),
        );
        self.summaries = found.iter().map(|summary| summary.row).collect();
        match summaries::question(&self.table, &found) {
            Some(question) if self.reading.keeps_summaries.is_none() => return Err(question),
            Some(_) => {
                numbers = numbers::read(&self.table, columns, &self.summaries, &self.reading)
            }
            None => {}
        }
        Ok(numbers)
    }

    fn check(&self, entries: &[Entry], support: Support) -> Result<(), Fault> {
        entries.iter().try_for_each(|entry| match support.objection(entry.value) {
            Some(objection) => {
                let message = format!("{} {objection}", format::given(entry.value));
                Err(self.table.fault_at(entry.row as usize, &message))
            }
            None => Ok(()),
        })
    }

    /// A first row that cannot be read may be headings after all.
    fn with_headings_offered(&self, fault: Fault) -> Fault {
        let is_first = fault.row == Some(self.table.body.start) && self.table.heading.is_none();
        let could_be = is_first && self.table.fault.is_none() && self.table.body.len() > 1;
        let is_number = fault
            .answers
            .iter()
            .any(|answer| answer.settings[0].0 != "units" && answer.settings[0].0 != "success");
        match could_be && !is_number && self.reading.has_headings.is_none() {
            true => fault.answer("It is a heading", &[("header", "yes")]),
            false => fault,
        }
    }
}
