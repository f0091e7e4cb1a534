//! Reading the cells of a column as numbers, with one unit and one decimal mark.

use super::Entry;
use super::shape::cells;
use crate::data::cell::{Cell, is_toss};
use crate::data::number::{Number, is_known_unit};
use crate::data::table::{Form, Table};
use crate::data::{Decimal, Fault, MOST_VALUES, Reading, Separator};
use crate::format::quote;

#[derive(Default)]
pub struct Numbers {
    pub entries: Vec<Entry>,
    pub missing: Vec<u32>,
    pub unit: String,
    /// Unless every number is the same under both.
    pub decimal: Option<Decimal>,
    /// The first cell that cannot be read. The entries stop short of it.
    pub fault: Option<Fault>,
}

/// A cell that shows something about the column, with its row.
type Witness<'a> = Option<(usize, &'a str)>;

/// What can only be settled once every cell has been seen.
#[derive(Default)]
struct Marks<'a> {
    /// Each value under a decimal comma.
    with_commas: Vec<f64>,
    /// Cells that need a point and a comma, and one that is a different number under each.
    needs: [Witness<'a>; 2],
    either: Witness<'a>,
    /// Whether a cell surely marks its thousands, and whether one is a bare number in the hundreds.
    has_thousands: bool,
    has_hundreds: bool,
}

/// Leaves out the rows in `omitted`, which are in order.
pub fn read(table: &Table, columns: &[usize], omitted: &[usize], reading: &Reading) -> Numbers {
    let unit = columns.first().map_or("", |&column| &table.columns[column].unit);
    let (mut numbers, mut marks) =
        (Numbers { unit: unit.into(), ..Numbers::default() }, Marks::default());
    let expected = table.body.len().min(MOST_VALUES);
    numbers.entries.reserve(expected);
    marks.with_commas.reserve(expected);
    let (mut fraction, mut has_plain) = (None, false);
    let mut add = |row: usize, text| {
        let values = match Cell::new(text) {
            Cell::Missing => {
                numbers.missing.push(row as u32);
                return Ok(());
            }
            Cell::Ratio { part, whole, is_tally: false } => {
                fraction = fraction.or(Some((row, text)));
                [part / whole; 2]
            }
            Cell::Number(number)
                if number.unit.bytes().eq(unit.bytes()) || reading.ignores_units =>
            {
                has_plain = true;
                marks
                    .see(&number, (row, text))
                    .map_err(|problem| about(table, (row, text), problem))?
            }
            Cell::Number(number) => {
                return Err(about_units(table, (row, text), [number.unit, unit]));
            }
            cell => return Err(about(table, (row, text), why_not(cell, text))),
        };
        numbers.entries.push(Entry::new(row, values[0]));
        marks.with_commas.push(values[1]);
        Ok(())
    };
    let unreadable = cells(table, columns, omitted, &mut add).err();
    let only_fractions = fraction.filter(|_| !has_plain).map(|cell| {
        about(table, cell, "could be a fraction, a score or a date. Write it as a decimal, or choose the model of coin tosses.")
    });

    let hint = table.columns.iter().find_map(|column| column.decimal);
    match marks.decimal(table, reading.decimal, hint, unit) {
        Ok(mark) => {
            numbers.decimal = Some(mark)
                .filter(|_| marks.needs.iter().chain([&marks.either]).any(Option::is_some));
            if mark == Decimal::Comma {
                numbers
                    .entries
                    .iter_mut()
                    .zip(marks.with_commas)
                    .for_each(|(entry, value)| entry.value = value);
            }
            let beside = (!reading.ignores_units).then(|| units_beside(table, columns)).flatten();
            numbers.fault = unreadable.or(only_fractions).or(beside);
        }
        Err(fault) => (numbers.entries, numbers.fault) = (vec![], Some(fault)),
    }
    numbers
}

fn about(table: &Table, (row, text): (usize, &str), problem: &str) -> Fault {
    table.fault_at(row, &format!("{} {problem}", quote(text)))
}

fn why_not(cell: Cell, text: &str) -> &'static str {
    match cell {
        Cell::Ratio { .. } => "is a tally of tosses. Choose the model of coin tosses.",
        Cell::Date => "is a date or a time, not a number.",
        _ if is_toss(text) => "is a coin toss. Choose the model of coin tosses.",
        _ if ["...", "..", "…"].contains(&text) => {
            "stands for values that were not printed. Print them all."
        }
        _ => "is not a number.",
    }
}

fn about_units(table: &Table, cell: (usize, &str), [own, usual]: [&str; 2]) -> Fault {
    if usual.is_empty() && !is_known_unit(own) {
        return about(table, cell, "is not a number.");
    }
    let name = |unit: &str| if unit.is_empty() { "none".into() } else { quote(unit) };
    let problem = format!(
        "has a unit of its own, {}, where the others have {}. Mend it, or set units to ignore.",
        name(own),
        name(usual)
    );
    about(table, cell, &problem).answer("Take the numbers as they are", &[("units", "ignore")])
}

/// The next column may hold each value's unit.
fn units_beside(table: &Table, columns: &[usize]) -> Option<Fault> {
    let &[column] = columns else { return None };
    let units =
        || table.rows().map(|row| (row, row.cell(column + 1))).filter(|(_, unit)| !unit.is_empty());
    let first = units().next().filter(|_| units().take(20).all(|(_, unit)| is_known_unit(unit)))?.1;
    let (row, own) =
        units().find(|&(_, unit)| unit != first).filter(|(_, unit)| is_known_unit(unit))?;
    Some(about_units(table, (row.index, row.cell(column)), [own, first]))
}

impl<'a> Marks<'a> {
    fn see(&mut self, number: &Number, cell: (usize, &'a str)) -> Result<[f64; 2], &'static str> {
        let Number { values, digits, .. } = *number;
        let mantissa = || digits.split(['e', 'E']).next().unwrap_or_default();
        let is_lost =
            |value: f64| value.abs() < 1e-300 && mantissa().contains(|c| ('1'..='9').contains(&c));
        if values.iter().any(|&value| value.abs() > 1e300 || is_lost(value)) {
            return Err("is out of range.");
        }
        if let Some(mark) = number.needs() {
            self.needs[mark as usize].get_or_insert(cell);
            self.has_thousands |= digits.as_bytes().contains(&b",."[mark as usize]);
        } else if !number.is_ambiguous() {
            self.has_hundreds |= (100.0..1000.0).contains(&values[0].abs());
        } else if self.either.is_none_or(|(_, text)| !text.contains(',') && digits.contains(',')) {
            self.either = Some(cell);
        }
        Ok(values)
    }

    /// `hint` is the mark that another column needs.
    fn decimal(
        &self,
        table: &Table,
        asked: Option<Decimal>,
        hint: Option<Decimal>,
        unit: &str,
    ) -> Result<Decimal, Fault> {
        let needed = match self.needs {
            [Some(point), Some(comma)] => {
                let ((_, first), later) = (point.min(comma), point.max(comma));
                let problem = format!("and {} above it have mixed decimal marks.", quote(first));
                return Err(about(table, later, &problem));
            }
            [point, comma] => point
                .map(|cell| (Decimal::Point, cell))
                .or(comma.map(|cell| (Decimal::Comma, cell))),
        };
        let mark = match (asked, needed) {
            (Some(asked), Some((needed, cell))) if asked != needed => {
                let fault = about(table, cell, "does not have the decimal mark that was chosen.");
                return Err(fault.answer(
                    format!("Use a decimal {}", needed.name()),
                    &[("decimal", needed.name())],
                ));
            }
            (Some(asked), _) => return Ok(asked),
            (None, needed) => needed.map(|needed| needed.0).or(hint),
        };
        let Some(cell) = self.either else { return Ok(mark.unwrap_or(Decimal::Point)) };
        let own = if cell.1.contains(',') { Decimal::Comma } else { Decimal::Point };
        // Semicolons go with decimal commas. But 1.200 beside 980 may well be in the thousands.
        let is_usual = (own == Decimal::Comma) == (table.separator == Separator::Semicolon);
        match mark {
            None if table.form == Form::Vector && own == Decimal::Point => Ok(own),
            None if ["$", "£"].contains(&unit) && own == Decimal::Comma => Ok(Decimal::Point),
            None if is_usual && !self.has_hundreds && unit != "€" => Ok(own),
            // Among decimals, bare thousands may be a slip.
            Some(mark)
                if mark == own
                    || self.has_thousands
                    || needed.is_none()
                    || ["$", "£"].contains(&unit) =>
            {
                Ok(mark)
            }
            _ => Err(about_thousands(table, cell)),
        }
    }
}

fn about_thousands(table: &Table, cell: (usize, &str)) -> Fault {
    let problem =
        "could have decimals or thousands. Set the decimal mark (decimal) to point or comma.";
    let values = Number::parse(cell.1).map_or([f64::NAN; 2], |number| number.values);
    Decimal::ALL.into_iter().zip(values).fold(
        about(table, cell, problem),
        |question, (mark, value)| {
            question.answer(format!("It is {value}"), &[("decimal", mark.name())])
        },
    )
}
