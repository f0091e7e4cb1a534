//! Taking off what R, knitr, NumPy, pandas and textbooks print around their numbers.
//!
//! Every line keeps its number. What is no data becomes a comment, and so stays in the table.

use super::records::Records;
use crate::data::cell::Cell;
use crate::data::{Fault, Separator};

pub enum Printed {
    /// Values between brackets, after R's indices, or as stems and leaves.
    Vector(Records),
    /// One list, over any number of lines, that follows its name.
    List {
        text: String,
        name: String,
    },
    /// An index and a column of values.
    Series {
        text: String,
        name: String,
    },
    Table(String),
}

pub fn unwrap(text: String, separator: Option<Separator>) -> Printed {
    let text = without_knitr(&text).unwrap_or(text);
    if separator == Some(Separator::StemAndLeaf) {
        stems_and_leaves(&text)
    } else if let Some(records) = bracketed(&text).or_else(|| indexed(&text)) {
        Printed::Vector(records)
    } else {
        series(&text).or_else(|| named_list(&text)).unwrap_or(Printed::Table(text))
    }
}

/// knitr starts each line of output with ## or #>, and leaves the code bare.
fn without_knitr(text: &str) -> Option<String> {
    fn output(line: &str) -> Option<&str> {
        line.strip_prefix("##").filter(|rest| !rest.starts_with('#')).or(line.strip_prefix("#>"))
    }
    output(text.trim_end().rsplit('\n').next()?).filter(|last| last.contains(char::is_numeric))?;
    let is_vector =
        text.lines().filter_map(output).any(|line| line.trim_start().starts_with("[1]"));
    let is_all = text.lines().all(|line| line.trim().is_empty() || output(line).is_some());
    let bare = |line| output(line).map_or(format!("# {line}\n"), |rest| format!("{rest}\n"));
    (is_vector || is_all).then(|| text.lines().map(bare).collect())
}

/// "[1, 2]", "x <- c(1L, 2L)", "array([1., 2.], dtype=float32)" or "{1; 2}".
fn bracketed(text: &str) -> Option<Records> {
    let end = text.trim_end().strip_suffix([']', ')', '}'])?;
    let is_prompt = |line: &&str| {
        line.starts_with(">>> ") || line.starts_with("In [") || line.trim().is_empty()
    };
    let prompts = text.split_inclusive('\n').take_while(is_prompt).map(str::len).sum::<usize>();
    let first_line = text[prompts..].lines().next()?;
    let name = ["<-", "=", ": "].into_iter().find_map(|mark| {
        let at = first_line.find(mark).filter(|&at| at < 60 && !first_line[..at].contains('('))?;
        Some(at + mark.len())
    });
    let value = end.get(prompts + name.unwrap_or(0)..)?.trim_start();
    let inside = match ["array([", "np.array([", "tensor(["]
        .iter()
        .find_map(|open| value.strip_prefix(open))
    {
        Some(rest) => rest.rsplit_once(']')?.0,
        None => ["[", "c(", "{", "("].iter().find_map(|open| value.strip_prefix(open))?,
    };
    // "(1) 5.1" and "[1] 5.1" close their bracket early.
    if inside.contains(['[', ']', '}'])
        || inside.matches('(').count() != inside.matches(')').count()
        || inside.find(')') < inside.find('(')
    {
        return None;
    }
    let items: Box<dyn Iterator<Item = &str>> =
        match [';', ','].into_iter().find(|&mark| inside.contains(mark)) {
            Some(mark) => Box::new(inside.trim_end().split_terminator(mark)),
            None => Box::new(inside.split_whitespace()),
        };
    let (mut line, mut seen) = (1, 0);
    Some(Records::of_items(items.map(|item| {
        let item = item.trim();
        let at = item.as_ptr() as usize - text.as_ptr() as usize;
        line += text[std::mem::replace(&mut seen, at)..at]
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count() as u32;
        (line, without_type(item))
    })))
}

/// Of R's 1L, and NumPy's np.float64(1.5).
fn without_type(item: &str) -> &str {
    let wrapped =
        item.strip_prefix("np.").and_then(|rest| rest.split_once('(')?.1.strip_suffix(')'));
    let whole = item.strip_suffix('L').filter(|digits| digits.parse::<i64>().is_ok());
    wrapped.or(whole).unwrap_or(item)
}

/// R starts each line of a vector with the index of its first value.
fn indexed(text: &str) -> Option<Records> {
    fn values(line: &str) -> Option<(usize, &str)> {
        let (index, rest) = line.trim_start().strip_prefix('[')?.split_once(']')?;
        Some((index.parse().ok()?, rest))
    }
    let is_other = |line: &str| {
        line.trim().is_empty() || line.starts_with(['>', '#']) || line.contains("Levels:")
    };
    let lines = || text.lines().zip(1..).filter(|(line, _)| !is_other(line));
    values(lines().next()?.0)?;
    let (mut items, mut fault) = (vec![], None);
    for (line, number) in lines() {
        let (index, rest) = values(line).unwrap_or((0, line));
        if index != items.len() + 1 && fault.is_none() {
            let message = format!(
                "Line {number} does not go on from the line above. Paste one whole vector."
            );
            fault = Some(Fault { row: Some(items.len()), ..Fault::new(message) });
        }
        items.extend(rest.split_whitespace().map(|item| (number, item)));
    }
    let mut records = Records::of_items(items.into_iter());
    records.fault = records.fault.take().or(fault);
    Some(records)
}

/// pandas ends a column with "Name: x, dtype: float64".
fn series(text: &str) -> Option<Printed> {
    let (rows, footer) =
        text.trim_end().rsplit_once('\n').filter(|(_, last)| last.contains("dtype: "))?;
    let name = footer.split(", ").find_map(|part| part.strip_prefix("Name: ")).unwrap_or_default();
    Some(Printed::Series { text: format!("{rows}\n# {footer}\n"), name: name.into() })
}

/// "Heights: 1.5 1.6", perhaps with more lines of numbers.
fn named_list(text: &str) -> Option<Printed> {
    let (first, more) = text.trim_start_matches(' ').split_once('\n')?;
    let (name, values) = first.split_once(": ").or(first.split_once("= "))?;
    let items = || values.split([' ', ',', ';', '\t']).filter(|item| !item.is_empty());
    let is_year = |item: &str| item.parse().is_ok_and(|year: u32| (1800..=2200).contains(&year));
    let goes_on = || {
        items().count() > 1
            && items().all(|item| Cell::new(item).is_numeric())
            && !items().all(is_year)
            && !more.contains(char::is_alphabetic)
    };
    let is_named = name.len() < 60 && name.starts_with(char::is_alphabetic);
    (is_named && (more.trim().is_empty() || goes_on()))
        .then(|| Printed::List { text: format!("{values}\n{more}"), name: name.trim().into() })
}

fn stem_and_leaves(line: &str) -> Option<(&str, &str)> {
    let (stem, leaves) = line.split_once('|').map(|(stem, leaves)| (stem.trim(), leaves.trim()))?;
    let are_digits = leaves.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    (stem.parse::<i32>().is_ok() && are_digits).then_some((stem, leaves))
}

/// Whether the text looks like a stem-and-leaf plot, which does not say its own scale.
pub fn stem_and_leaf_question(text: &str) -> Option<Fault> {
    let lines = || {
        text.lines()
            .zip(1..)
            .take(100)
            .filter(|(line, _)| line.contains('|') && !line.contains(char::is_alphabetic))
    };
    let has_several =
        |leaves: &str| leaves.len() > 1 && leaves.split(' ').all(|leaf| leaf.len() <= 1);
    let rows: Option<Vec<_>> =
        lines().map(|(line, number)| Some((stem_and_leaves(line)?, number))).collect();
    let ((stem, leaves), number) =
        rows?.into_iter().find(|((_, leaves), _)| has_several(leaves))?;
    let message = format!(
        "Line {number} looks like a stem-and-leaf plot, whose scale is not written in it. If its \
         leaves are units, set the separator to stem-and-leaf."
    );
    let label = format!("{stem} | {0} is {stem}{0}", &leaves[..1]);
    Some(Fault::new(message).answer(label, &[("separator", "stem-and-leaf")]))
}

fn stems_and_leaves(text: &str) -> Printed {
    let values = |line: &str| match stem_and_leaves(line) {
        Some((stem, leaves)) => leaves
            .chars()
            .filter(char::is_ascii_digit)
            .map(|leaf| format!("{stem}{leaf};"))
            .collect(),
        None if line.contains(char::is_alphabetic) => format!("# {line}"),
        None => line.to_owned(),
    };
    let text: String = text.lines().map(|line| values(line) + "\n").collect();
    Printed::Vector(Records::split(text, Separator::Semicolon.into()).into_list(0))
}
