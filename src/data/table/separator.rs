//! Finding what stands between the cells, from the start of the text.

use super::headings;
use super::records::{Dialect, Records};
use super::rows::{Row, commonest, first_rows, has_numbers, tail};
use crate::data::cell::{Cell, is_toss};
use crate::data::number::{is_currency, is_grouped, is_known_unit};
use crate::data::{Decimal, Fault, Reading, Separator};
use crate::format::quote;

const SAMPLE_BYTES: usize = 1 << 16;

/// With a question, the dialect is only a guess under which to show the table.
pub fn dialect(text: &str, reading: &Reading) -> (Dialect, Option<Fault>) {
    let sample = start_of(text);
    let split = |dialect: Dialect| Records::split(sample.clone(), dialect);
    let (separator, question) = match reading.separator {
        Some(separator) => (separator, None),
        None => match guess(&sample, &|separator| split(separator.into())) {
            (separator @ (Separator::Comma | Separator::Space), None) => {
                within_numbers(&split(separator.into()), separator, reading)
            }
            settled => settled,
        },
    };
    let mut dialect = Dialect::from(separator);
    if separator == Separator::Tab {
        let lines = sample.lines().rev().take(50).filter(|line| line.contains('\t'));
        let widths = Vec::from_iter(lines.map(|line| line.split('\t').count()));
        dialect.width = commonest(&widths).unwrap_or(0);
    } else if separator == Separator::Space {
        let joined = Dialect { joins_words: true, ..dialect };
        dialect.joins_words = regularity(&split(joined)) > regularity(&split(dialect));
    }
    (dialect, question)
}

/// Whole lines, or whole cells of a first line that is very long.
fn start_of(text: &str) -> String {
    if text.len() <= SAMPLE_BYTES {
        return text.into();
    }
    let start = &text.as_bytes()[..SAMPLE_BYTES];
    let line_end =
        start.iter().rposition(|&byte| byte == b'\n').filter(|&at| at > SAMPLE_BYTES / 2);
    let end = line_end.or(start.iter().rposition(|byte| b" \t;|,\n".contains(byte)));
    format!("{}\n", &text[..end.unwrap_or(0)])
}

fn has_digits(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// How well a separator suits the rows of data.
struct Fit {
    splits_most: bool,
    /// The share of cells with digits that are no number or date, such as "5 -2".
    dirt: f64,
}

fn fit(records: &Records, separator: Separator) -> Fit {
    let rows = first_rows(records);
    let is_data = |row: &Row| has_digits(row.record.raw());
    let of_numbers =
        rows.iter().rev().take(5).filter(|row| is_data(row)).count() > rows.len().min(5) / 3;
    let data = tail(&rows, |row| !of_numbers || is_data(row));
    let mark = char::from(separator.byte());
    // The other cells may be empty.
    let is_split = |row: &&&Row| {
        row.cells.len() > 1
            || (row.record.raw().trim_matches(' ').contains(mark)
                && !row.record.cell(0).contains(mark))
    };
    let goes_on = data.len() > 1
        && data[1..].iter().all(|row| row.record.raw().ends_with(mark) && mark != ' ');
    let is_cut_short =
        records.fault.is_some() && rows.len() > 1 && rows[rows.len() - 2].cells.len() > 1;
    let cells = data.iter().flat_map(|row| row.record.cells().zip(&row.cells));
    let with_digits = Vec::from_iter(cells.filter(|(text, _)| has_digits(text)).map(|pair| pair.1));
    let dirty = with_digits.iter().filter(|cell| matches!(cell, Cell::Label | Cell::Other)).count();
    // Spaces are common within labels, so they must split those evenly.
    let is_even = of_numbers
        || separator != Separator::Space
        || data.iter().all(|row| row.cells.len() == data[0].cells.len())
        || data.iter().take(2).all(|row| row.record.cells().all(is_toss));
    Fit {
        splits_most: goes_on
            || is_cut_short
            || (is_even && 2 * data.iter().filter(is_split).count() > data.len()),
        dirt: dirty as f64 / with_digits.len().max(1) as f64,
    }
}

fn guess(sample: &str, split: &dyn Fn(Separator) -> Records) -> (Separator, Option<Fault>) {
    let fit = |separator: Separator| {
        let is_there = sample.as_bytes().contains(&separator.byte());
        is_there.then(|| fit(&split(separator), separator)).filter(|fit| fit.splits_most)
    };
    let sure = [Separator::Tab, Separator::Semicolon, Separator::Bar];
    if let Some(separator) = sure.into_iter().find(|&separator| fit(separator).is_some()) {
        return (separator, None);
    }
    match (fit(Separator::Comma), fit(Separator::Space)) {
        (None, None) => (Separator::None, None),
        (None, Some(_)) => (Separator::Space, None),
        (Some(commas), Some(spaces)) if spaces.dirt < commas.dirt => {
            after_labels(&split(Separator::Comma))
        }
        (Some(_), _) => (Separator::Comma, None),
    }
}

/// "Ann 1,5" is a name and 1.5, but "Room 1,5" may be a room and 5. A heading tells which.
fn after_labels(with_commas: &Records) -> (Separator, Option<Fault>) {
    let rows = first_rows(with_commas);
    let data = tail(&rows, |row| has_digits(row.record.raw()));
    let heading = rows.iter().rfind(|row| !has_digits(row.record.raw()));
    let starts_with_label = |row: &&Row| {
        !row.record.raw().split_whitespace().take(1).any(|word| Cell::new(word).is_numeric())
    };
    match (heading, data.last()) {
        (Some(heading), _) if heading.cells.len() > 1 => (Separator::Comma, None),
        (None, Some(first)) if data.len() > 1 && data.iter().all(starts_with_label) => {
            let question = about_comma(first, "Set the separator to comma or space.")
                .answer("Commas separate the cells", &[("separator", "comma")])
                .answer("Spaces do", &[("separator", "space")]);
            (Separator::Comma, Some(question))
        }
        _ => (Separator::Space, None),
    }
}

fn about_comma(row: &Row, advice: &str) -> Fault {
    let (line, text) = (row.record.line(), quote(row.record.raw().trim()));
    let message = format!(
        "Line {line}: the comma in {text} could be part of a number, or separate two cells."
    );
    Fault { row: Some(row.record.index), ..Fault::new(format!("{message} {advice}")) }
}

/// Its whole line as one cell.
fn whole<'a>(row: &Row<'a>) -> Cell<'a> {
    Cell::new(row.record.raw().trim())
}

/// A comma or a space may instead lie within one number on each line: 1,5 or 1 200 or 72 kg.
fn within_numbers(
    records: &Records,
    separator: Separator,
    reading: &Reading,
) -> (Separator, Option<Fault>) {
    let (as_split, one_column) = ((separator, None), (Separator::None, None));
    let rows = first_rows(records);
    let found = headings::find(&rows, &Reading::default());
    let (above, body) = rows.split_at(rows.partition_point(|row| row.record.index < found.body));
    let Some(first) = body.iter().find(|row| row.cells.len() > 1) else { return as_split };
    let is_one_value = |row: &&Row| row.cells.len() == 1 || whole(row).is_numeric();
    // One line with a typo must not turn a column of decimals into two.
    let values = body.iter().filter(is_one_value).count();
    if values < body.len() - body.len() / 4
        || body.iter().all(|row| !whole(row).is_numeric() || row.cells.len() == 1)
    {
        return (separator, uneven_commas(body, separator));
    }

    let numbers = Vec::from_iter(body.iter().filter_map(|row| whole(row).number().copied()));
    let heading = above.last().map(|row| (row.cells.len(), row.record.raw()));
    // "Height, cm" is spaced as a phrase, where the numbers under it are not.
    let names_columns =
        heading.is_some_and(|(width, text)| width == first.cells.len() && !text.contains(", "));
    let is_title = above.last().is_some_and(|row| {
        row.record.line() + 1 < body[0].record.line() && row.record.raw().trim().contains(' ')
    });
    let names_one = heading.is_some_and(|(width, _)| width == 1) && !is_title && body.len() > 1;
    let has_fragments = body.iter().flat_map(|row| row.record.cells().skip(1)).any(is_fragment);
    let units =
        Vec::from_iter(numbers.iter().map(|number| number.unit).filter(|unit| !unit.is_empty()));
    let suits =
        |mark| numbers.iter().all(|number| number.needs().is_none_or(|needed| needed == mark));

    if separator == Separator::Space {
        let are_units =
            units.iter().all(|&unit| is_known_unit(unit) || (unit == units[0] && !names_columns));
        let is_tally =
            matches!(whole(first), Cell::Ratio { .. }) || first.record.raw().contains('/');
        let is_one = match units.is_empty() {
            true => names_one || (!names_columns && (has_fragments || is_tally)),
            false => are_units,
        };
        return if is_one { one_column } else { as_split };
    }
    let is_ragged = body.iter().any(|row| row.cells.len() != first.cells.len());
    let has_thousands = body.len() > 1 && numbers.iter().all(|number| !number.values[0].is_nan());
    let has_currency = first.cell(0).number().is_some_and(|number| is_currency(number.unit))
        && (has_thousands || reading.column.is_empty());
    match reading.decimal {
        Some(mark) if !suits(mark) => as_split,
        Some(Decimal::Comma) => one_column,
        _ if names_columns => as_split,
        _ if names_one || has_fragments || is_ragged || has_currency => one_column,
        Some(_) if has_thousands && (reading.column.is_empty() || !units.is_empty()) => one_column,
        None if first.cells.len() == 2 || (has_thousands && reading.column.is_empty()) => {
            (Separator::None, Some(about_decimal_comma(first)))
        }
        _ => as_split,
    }
}

fn about_decimal_comma(row: &Row) -> Fault {
    let advice = "Set the decimal mark (decimal) to comma or point, or the separator to comma.";
    let (mut question, text) = (about_comma(row, advice), row.record.raw().trim());
    if let Some(number) = Cell::new(text).number() {
        for (mark, value) in
            Decimal::ALL.into_iter().zip(number.values).filter(|pair| !pair.1.is_nan())
        {
            let settings = [("decimal", mark.name()), ("separator", "none")];
            question = question.answer(format!("It is {value}"), &settings);
        }
    }
    question.answer("Separate cells", &[("separator", "comma")])
}

/// Such as the 05 of 1,05, which no cell of its own would start with.
fn is_fragment(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// "1,5, 2,3" has commas of two kinds.
fn uneven_commas(body: &[Row], separator: Separator) -> Option<Fault> {
    let is_uneven = |row: &&Row| {
        let items = Vec::from_iter(row.record.raw().split(", ").map(str::trim));
        (2..row.record.width()).contains(&items.len())
            && items.iter().all(|item| Cell::new(item).is_numeric())
    };
    let is_list = separator == Separator::Comma && body.len() == 1;
    let row = body
        .iter()
        .find(is_uneven)
        .filter(|row| is_list || row.record.cells().any(is_fragment) || is_thousands(row))?;
    let message = format!(
        "Line {}: some commas have a space after them and some do not, so it is unclear which \
         separate numbers. Put semicolons between the numbers, or set the separator.",
        row.record.line()
    );
    Some(Fault::new(message).answer("Every comma separates", &[("separator", "comma")]))
}

fn is_thousands(row: &Row) -> bool {
    row.record.raw().split(", ").all(|item| is_grouped(item.trim(), &[',']))
}

/// Higher for even rows of data, and higher still if a heading has as many cells.
fn regularity(records: &Records) -> u8 {
    let rows = first_rows(records);
    let is_data = |row: &Row| row.numbers() > 0 || row.cells.contains(&Cell::Missing);
    let data = tail(&rows, is_data);
    let Some(first) = data.last().filter(|_| has_numbers(&rows)) else { return 0 };
    if let [only] = data[..] {
        return u8::from(only.numbers() == only.cells.len());
    }
    let heading = rows.iter().rfind(|row| !is_data(row));
    let is_even = data.iter().all(|row| row.cells.len() == first.cells.len());
    u8::from(is_even)
        + u8::from(is_even && heading.is_some_and(|row| row.cells.len() == first.cells.len()))
}
