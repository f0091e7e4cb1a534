//! Reading the cells of a column as successes and failures.

use super::Entry;
use super::shape::cells;
use crate::data::Fault;
use crate::data::cell::{Cell, is_missing, is_run, toss_pairs};
use crate::data::table::Table;
use crate::format::quote;

const NOT_A_TOSS: &str = "is not a coin toss: H or T, yes or no, 1 or 0, or one of two labels.";

#[derive(Default)]
pub struct Tosses {
    pub entries: Vec<Entry>,
    pub missing: Vec<u32>,
    /// The labels for 1 and for 0, as a toss that is added would have to be written.
    pub words: [String; 2],
    /// The different labels, if there are just two.
    pub labels: Vec<String>,
    pub success: String,
    pub has_tallies: bool,
}

/// The different labels of a column, each with its first row.
#[derive(Default)]
struct Labels<'a>(Vec<(usize, &'a str)>);

/// Past this many, the column surely holds no tosses.
const MOST_LABELS: usize = 24;

impl<'a> Labels<'a> {
    fn index(&mut self, row: usize, text: &'a str) -> usize {
        let is_same = |&(_, own): &(usize, &str)| {
            own.eq_ignore_ascii_case(text) || (!text.is_ascii() && is_alike(own, text))
        };
        self.0.iter().position(is_same).unwrap_or_else(|| {
            self.0.push((row, text));
            self.0.len() - 1
        })
    }

    fn find(&self, word: &str) -> Option<(usize, &'a str)> {
        self.0.iter().copied().find(|(_, own)| is_alike(own, word))
    }

    /// What a label means with no `success` to say. T is tails, or true beside F.
    fn meaning(&self, text: &str) -> Option<bool> {
        match Cell::new(text).number() {
            Some(number) if number.unit.is_empty() => {
                [0.0, 1.0].contains(&number.value()).then(|| number.value() == 1.0)
            }
            _ if is_alike(text, "t") => Some(self.find("f").is_some()),
            _ => toss_pairs(text).next().map(|[one, _]| is_alike(one, text)),
        }
    }
}

fn is_alike(first: &str, second: &str) -> bool {
    first.to_lowercase() == second.to_lowercase()
}

pub fn read(
    table: &Table,
    columns: &[usize],
    omitted: &[usize],
    success: &str,
) -> Result<Tosses, Fault> {
    let (mut tosses, mut labels) = (Tosses::default(), Labels::default());
    // In one line of digits, such as 0110 1001, each is a toss.
    let is_digits = |text: &str| text.bytes().all(|byte| b"01 ".contains(&byte));
    let is_one_line = table.is_list_form() || table.body.len() == 1;
    let has_digit_runs = is_one_line
        && table.rows().all(|row| is_digits(row.cell(0)))
        && table.rows().any(|row| row.cell(0).len() > 2);
    let mut tallies = vec![];
    let mut add = |row: usize, text| {
        let mut toss = |text| tosses.entries.push(Entry::new(row, labels.index(row, text) as f64));
        if is_missing(text) && !is_alike(text, success) {
            tosses.missing.push(row as u32);
        } else if success.is_empty() && (has_digit_runs || is_run(text)) {
            text.split_inclusive(|_| true)
                .filter(|&letter| letter != " ")
                .take(crate::data::MOST_VALUES + 1)
                .for_each(toss);
        } else if let Some(Cell::Ratio { part, whole, .. }) =
            text.contains([' ', '/']).then(|| Cell::new(text))
        {
            if !(0.0..=whole).contains(&part) {
                return Err(
                    table.fault_at(row, &format!("{} has more successes than tries.", quote(text)))
                );
            }
            tallies.extend(
                [(1.0, part), (0.0, whole - part)]
                    .map(|(value, times)| Entry { times: times as f32, ..Entry::new(row, value) }),
            );
        } else {
            toss(text);
        }
        match labels.0.len() > MOST_LABELS || tosses.entries.len() > crate::data::MOST_VALUES {
            true => Err(crate::data::table::too_many()),
            false => Ok(()),
        }
    };
    let outcome = cells(table, columns, omitted, &mut add);
    let meanings = meanings(table, &labels, success)?;
    outcome?;

    for entry in &mut tosses.entries {
        entry.value = meanings[entry.value as usize].into();
    }
    tosses.has_tallies = !tallies.is_empty();
    tosses.entries.extend(tallies);
    tosses.words = words(&labels, &meanings, success);
    if labels.0.len() == 2 || !success.is_empty() {
        tosses.labels = labels.0.iter().map(|&(_, text)| text.into()).collect();
        let one = meanings.iter().position(|&is_one| is_one);
        tosses.success = one.map(|index| tosses.labels[index].clone()).unwrap_or_default();
    }
    Ok(tosses)
}

/// Whether each label is a success.
fn meanings(table: &Table, labels: &Labels, success: &str) -> Result<Vec<bool>, Fault> {
    let about = |(row, text): (usize, &str), problem: &str| {
        table.fault_at(row, &format!("{} {problem}", quote(text)))
    };
    let offer = |question: Fault| {
        let answer = |question: Fault, &(_, text): &(usize, &str)| {
            question.answer(format!("{} counts as 1", quote(text)), &[("success", text)])
        };
        labels.0.iter().take(2).fold(question, answer)
    };
    if !success.is_empty() {
        let mut others = labels.0.iter().filter(|(_, text)| !is_alike(text, success));
        return match (labels.find(success), others.nth(1)) {
            (None, Some(_)) => Err(offer(Fault::new(format!(
                "No cell says {}, which success names.",
                quote(success)
            )))),
            (Some(_), Some(&third)) => {
                Err(about(third, "is a third label, where a coin has two sides."))
            }
            _ => Ok(labels.0.iter().map(|(_, text)| is_alike(text, success)).collect()),
        };
    }
    if let [Some(heads), Some(falsity), Some(_)] = ["h", "f", "t"].map(|word| labels.find(word)) {
        let other = quote(heads.min(falsity).1);
        return Err(about(
            heads.max(falsity),
            &format!("and {other} are both here, so T could mean tails or true."),
        ));
    }
    let meaning = |&label: &(usize, &str)| {
        labels.meaning(label.1).ok_or_else(|| match labels.0.len() {
            1 | 2 => offer(about(
                label,
                "is not a coin toss as it stands. Set success to the label that counts as 1.",
            )),
            _ => about(label, NOT_A_TOSS),
        })
    };
    labels.0.iter().map(meaning).collect()
}

fn words(labels: &Labels, meanings: &[bool], success: &str) -> [String; 2] {
    let written = |is_one: bool| {
        labels.0.iter().zip(meanings).find(|pair| *pair.1 == is_one).map(|pair| pair.0.1)
    };
    let has_letters = labels.0.iter().any(|(_, text)| text.starts_with(char::is_alphabetic));
    match (success, labels.0.is_empty() || (has_letters && labels.find("f").is_none())) {
        ("", true) => ["H", "T"],
        ("", false) => ["1", "0"],
        _ => [success, written(false).unwrap_or("other")],
    }
    .map(String::from)
}
