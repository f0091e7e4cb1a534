//! Finding rows that sum up the others. A label alone does not tell, since SD is also a state.

use std::collections::HashMap;

use super::Entry;
use crate::data::cell::Cell;
use crate::data::table::{Kind, Record, Table};
use crate::data::{Decimal, Fault};
use crate::format::quote;

/// So many rows at the end may be summaries with no label. Only there is a median looked for.
const LAST_ROWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Statistic {
    Total,
    Mean,
    Median,
    Deviation,
    Variance,
    Error,
    Least,
    Most,
    Count,
}

use Statistic::*;

/// Each with its name, and the words by which a label names it.
const STATISTICS: [(Statistic, &str, &str); 9] = [
    (
        Total,
        "total",
        "total totals subtotal sum all overall gesamt summe somme suma totale totaal σ",
    ),
    (
        Mean,
        "mean",
        "mean average avg ave all overall mittelwert durchschnitt moyenne media promedio",
    ),
    (Median, "median", "median"),
    (
        Deviation,
        "standard deviation",
        "sd s std stdev stddev dev deviation stabw standardabweichung σ",
    ),
    (Variance, "variance", "var variance varianz"),
    (Error, "standard error", "se sem stderr error"),
    (Least, "minimum", "min minimum lowest"),
    (Most, "maximum", "max maximum highest"),
    (Count, "count", "n count anzahl"),
];

pub struct Summary {
    pub row: usize,
    name: &'static str,
}

/// Sums about the first value, which keep their digits and need no division as they grow.
#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    nonzero: f64,
    first: f64,
    sum: f64,
    squares: f64,
    least: f64,
    most: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        if self.count == 0.0 {
            (self.first, self.least, self.most) = (value, value, value);
        } else if value < self.least {
            self.least = value;
        } else if value > self.most {
            self.most = value;
        }
        let gap = value - self.first;
        self.count += 1.0;
        self.nonzero += f64::from(value != 0.0);
        self.sum += gap;
        self.squares += gap * gap;
    }

    fn of(entries: &[Entry]) -> Self {
        let mut moments = Self::default();
        entries.iter().for_each(|entry| moments.add(entry.value));
        moments
    }

    /// The statistic, over n − 1 and over n where that differs.
    fn get(&self, statistic: Statistic) -> [f64; 2] {
        let shift = self.sum / self.count;
        let (mean, squares) = (self.first + shift, (self.squares - self.sum * shift).max(0.0));
        let variances = [self.count - 1.0, self.count].map(|df| squares / df);
        match statistic {
            Total => [self.count * mean; 2],
            Mean => [mean; 2],
            Median => [f64::NAN; 2],
            Deviation => variances.map(f64::sqrt),
            Variance => variances,
            Error => variances.map(|variance| (variance / self.count).sqrt()),
            Least => [self.least; 2],
            Most => [self.most; 2],
            Count => [self.count; 2],
        }
    }
}

/// A row's value, with half a unit of its last digit.
struct Written {
    value: f64,
    rounding: f64,
    digits: usize,
}

impl Written {
    fn is(&self, values: [f64; 2], slack: f64) -> bool {
        let allowed = self.rounding.max(slack) + 1e-9 * self.value.abs();
        values.iter().any(|value| (value - self.value).abs() <= allowed)
    }
}

pub fn find(table: &Table, column: usize, entries: &[Entry], mark: Decimal) -> Vec<Summary> {
    if table.is_list_form() || entries.len() < 3 {
        return vec![];
    }
    let written = |entry: &Entry| {
        let number = Cell::new(table.record(entry.row as usize).cell(column)).number().copied();
        let significant = |digits: &str| {
            digits.bytes().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0').count()
        };
        Written {
            value: entry.value,
            rounding: 0.5 * 10f64.powi(-number.map_or(0, |number| number.decimals(mark))),
            digits: number.map_or(0, |number| significant(number.digits)),
        }
    };
    let label_columns =
        Vec::from_iter((0..table.columns.len().min(4)).filter(|&other| other != column));
    let (mut all, mut block, mut found) =
        (Moments::default(), Moments::default(), Vec::<Summary>::new());
    let (vocabulary, mut finest) = (Vocabulary::new(), f64::INFINITY);
    for (index, entry) in entries.iter().enumerate() {
        let is_last = index + LAST_ROWS >= entries.len();
        // Reading every label of a large table would be slow, and few values are near a statistic.
        let is_labelled = !label_columns.is_empty();
        if !(index < 1000 || is_last || (is_labelled && is_total_or_mean(entry.value, &block))) {
            all.add(entry.value);
            block.add(entry.value);
            continue;
        }
        let row = table.record(entry.row as usize);
        // A total may also stand first, over its parts.
        let others = || match index {
            0 => Moments::of(&entries[1..]),
            _ => all,
        };
        let mut named =
            label_columns.iter().flat_map(|&other| vocabulary.named_by(row.cell(other)));
        let median = || if is_last { median(&entries[..index], &found) } else { f64::NAN };
        let mut statistic = named.find(|&(statistic, _)| {
            // Someone called Max may well have the highest mark, but no summary comes before him.
            let is_sure = !matches!(statistic, Least | Most | Count)
                || !found.is_empty()
                || index + 2 >= entries.len();
            is_sure
                && [others(), block]
                    .iter()
                    .any(|moments| matches(statistic, &written(entry), moments, &median))
        });
        if statistic.is_none() && is_last && index > 0 {
            let is_blank = is_unlabelled(table, &row, &label_columns);
            statistic = unnamed(
                &written(entry),
                &all,
                is_blank,
                finest,
                index + 1 == entries.len() || !found.is_empty(),
            );
        }
        match statistic {
            Some((_, name)) => {
                found.push(Summary { row: row.index, name });
                block = Moments::default();
            }
            None => {
                all.add(entry.value);
                block.add(entry.value);
                finest = if index < 200 { finest.min(written(entry).rounding) } else { finest };
            }
        }
    }
    found
}

/// The statistics that a label could name.
struct Vocabulary(HashMap<&'static str, Vec<(Statistic, &'static str)>>);

impl Vocabulary {
    fn new() -> Self {
        let mut meanings = HashMap::<_, Vec<_>>::new();
        for (statistic, name, words) in STATISTICS {
            words
                .split(' ')
                .for_each(|word| meanings.entry(word).or_default().push((statistic, name)));
        }
        Self(meanings)
    }

    fn named_by(&self, label: &str) -> Vec<(Statistic, &'static str)> {
        if label.len() > 24 || !label.starts_with(char::is_alphabetic) {
            return vec![];
        }
        let label = label.to_lowercase();
        // A single letter names something only on its own.
        let words = label
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.len() > 1 || label.len() == 1);
        words.filter_map(|word| self.0.get(word)).flatten().copied().collect()
    }
}

/// Far down a table, only close subtotals and means are looked for.
fn is_total_or_mean(value: f64, others: &Moments) -> bool {
    let total = others.count * others.first + others.sum;
    [value, value * others.count].iter().any(|own| (own - total).abs() <= 0.005 * total.abs())
}

fn matches(
    statistic: Statistic,
    written: &Written,
    others: &Moments,
    median: &dyn Fn() -> f64,
) -> bool {
    let spread = others.get(Deviation)[0];
    // A published total or mean may be of unrounded or weighted values.
    let slack = match statistic {
        Total => 0.05 * written.value.abs(),
        Mean => spread / 4.0,
        _ => 0.0,
    };
    let values = if statistic == Median { [median(); 2] } else { others.get(statistic) };
    others.count >= 2.0 && written.is(values, slack)
}

/// With no label to go by, the match must be too close for chance.
fn unnamed(
    written: &Written,
    others: &Moments,
    is_blank: bool,
    finest: f64,
    is_at_end: bool,
) -> Option<(Statistic, &'static str)> {
    let is_finer = written.rounding < finest / 2.0 && written.digits >= 4;
    let is_large = others.nonzero >= 3.0
        && written.value > others.most
        && (written.digits >= 3 || others.nonzero >= 6.0);
    let is_sure = |statistic| match statistic {
        Total => is_blank || (is_large && is_at_end),
        Mean => is_blank || is_finer,
        Deviation | Variance => (is_blank && written.digits >= 2) || is_finer,
        _ => false,
    };
    let fits = |&&(statistic, ..): &&(Statistic, &str, &str)| {
        let exact = Written {
            rounding: if statistic == Total && !is_blank { 0.0 } else { written.rounding },
            ..*written
        };
        others.count >= 2.0 && is_sure(statistic) && exact.is(others.get(statistic), 0.0)
    };
    STATISTICS.iter().find(fits).map(|&(statistic, name, _)| (statistic, name))
}

/// Whether it has no label where the rows at the top have one.
fn is_unlabelled(table: &Table, row: &Record, label_columns: &[usize]) -> bool {
    let is_key = |&&column: &&usize| {
        let described = &table.columns[column];
        described.is_key && (described.kind != Kind::Number || described.counts_from.is_some())
    };
    let key = label_columns
        .iter()
        .find(is_key)
        .filter(|&&column| table.columns[column].kind != Kind::Empty);
    key.is_some_and(|&column| {
        row.cell(column).is_empty() && table.rows().take(2).all(|top| !top.cell(column).is_empty())
    })
}

fn median(entries: &[Entry], summaries: &[Summary]) -> f64 {
    let is_value = |entry: &&Entry| {
        summaries.binary_search_by_key(&(entry.row as usize), |summary| summary.row).is_err()
    };
    let mut values = Vec::from_iter(entries.iter().filter(is_value).map(|entry| entry.value));
    values.sort_unstable_by(f64::total_cmp);
    let middle = |index: usize| values.get(index / 2).copied().unwrap_or(f64::NAN);
    (middle(values.len().saturating_sub(1)) + middle(values.len())) / 2.0
}

pub fn question(table: &Table, summaries: &[Summary]) -> Option<Fault> {
    let (first, more) = summaries.split_first()?;
    let others = match more.len() {
        0 => String::new(),
        1 => format!(", and {} is a summary too", table.place(more[0].row).to_lowercase()),
        count => format!(", and {count} more rows are summaries too"),
    };
    let message = format!(
        "{} looks like a summary: it is the {} of the other rows{others}. Set summaries to omit or keep.",
        quote(table.record(first.row).raw().trim()),
        first.name
    );
    let them = if more.is_empty() { "it" } else { "them" };
    let question = table.fault_at(first.row, &message);
    Some(
        question
            .answer(format!("Leave {them} out"), &[("summaries", "omit")])
            .answer(format!("Keep {them} as data"), &[("summaries", "keep")]),
    )
}
