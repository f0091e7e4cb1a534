//! Reading the chosen cells of every row as numbers or as coin tosses.

use super::cell::{Cell, Decimal, is_mistyped};
use super::layout::Layout;
use super::rows::{NONE, Rows};
use super::{MOST_VALUES, Outline};
use crate::format::{self, quote};

/// A row with such a label sums up the others.
const SUMMARIES: [&str; 8] =
    ["total", "totals", "sum", "mean", "average", "median", "sd", "grand total"];

#[derive(Default)]
pub struct Column {
    pub values: Vec<f64>,
    /// The line of each value, or in a list its number.
    places: Vec<u32>,
    /// The line of the list, if it is one.
    list_line: Option<u32>,
    /// The place and text of the first value that was a word.
    pub first_toss: Option<String>,
}

/// What can only be settled once every cell has been seen. Each witness is a place and a text.
#[derive(Default)]
struct Doubts {
    /// Each value under a decimal comma.
    with_commas: Vec<f64>,
    /// Cells that need a point and a comma, and one that is a different number under each.
    needs: [Option<String>; 2],
    either: Option<String>,
    /// Whether that one holds a comma, and whether any cell surely marks its thousands.
    has_comma: bool,
    has_thousands: bool,
    /// Where the Ts are, and cells that make them tails and true.
    tees: Vec<usize>,
    meanings: [Option<String>; 2],
}

impl Column {
    pub fn read(
        text: &str,
        layout: &Layout,
        chosen: Option<usize>,
        decimal: Option<Decimal>,
        outline: &mut Outline,
    ) -> Result<Self, String> {
        let mut column =
            Self { list_line: layout.is_list.then_some(layout.first_line), ..Self::default() };
        let (mut rows, mut doubts, mut last_line) =
            (Rows::new(text, layout.delimiter), Doubts::default(), None);
        let mut first_unit = None;
        while rows.advance() {
            let (line, width) = (rows.line, rows.cells().len());
            if width == 0 {
                continue;
            } else if rows.is_open {
                return Err(format!("Line {line}: a quotation mark is never closed."));
            } else if line < layout.first_line || rows.is_comment() {
                outline.other_lines += 1;
                last_line = last_line.map(|last| last + 1);
                continue;
            }
            check_shape(layout, &rows, width)?;
            // In a single column, an empty cell is an empty line.
            if let (NONE, Some(last)) = (layout.delimiter, last_line.replace(line)) {
                outline.missing += line - last - 1;
            }
            match chosen {
                Some(_) if layout.reads_last => column.add(
                    rows.cells().last().unwrap_or_default(),
                    line,
                    &mut doubts,
                    outline,
                )?,
                Some(index) if layout.delimiter == b' ' && !layout.is_headed => {
                    let mut cells = rows.cells().skip(index);
                    column.add(cells.next().unwrap_or_default(), line, &mut doubts, outline)?;
                    let is_unit = |cell: &&str| {
                        cell.len() <= 3 && cell.bytes().all(|byte| byte.is_ascii_lowercase())
                    };
                    if let Some(unit) = cells.next().filter(is_unit)
                        && *first_unit.get_or_insert_with(|| unit.to_owned()) != unit
                    {
                        return Err(format!(
                            "Line {line}: the unit {} is not that of the lines above.",
                            quote(unit)
                        ));
                    }
                }
                Some(index) => column.add(
                    rows.cells().nth(index).unwrap_or_default(),
                    line,
                    &mut doubts,
                    outline,
                )?,
                None => {
                    // A row of a spreadsheet may start with its name.
                    let is_name = |cell: &str| {
                        layout.delimiter == b'\t'
                            && Cell::new(cell) == Cell::Text
                            && !is_mistyped(cell)
                    };
                    let name = rows.cells().next().filter(|first| layout.is_list && is_name(first));
                    outline.name.extend(name);
                    for (cell, number) in rows.cells().zip(1..).skip(name.iter().len()) {
                        if layout.delimiter == b',' && cell.contains(' ') {
                            return Err(format!(
                                "{}: {} needs a comma, or one less space.",
                                column.describe(if layout.is_list { number } else { line }),
                                quote(cell)
                            ));
                        }
                        column.add(
                            cell,
                            if layout.is_list { number } else { line },
                            &mut doubts,
                            outline,
                        )?;
                    }
                }
            }
        }
        column.settle(doubts, layout, decimal, outline)
    }

    pub fn place(&self, index: usize) -> String {
        self.describe(self.places[index])
    }

    fn describe(&self, place: u32) -> String {
        match self.list_line {
            Some(line) => format!("Line {line}, item {place}"),
            None => format!("Line {place}"),
        }
    }

    fn add(
        &mut self,
        text: &str,
        place: u32,
        doubts: &mut Doubts,
        outline: &mut Outline,
    ) -> Result<(), String> {
        let (cell, witness) =
            (Cell::new(text), || format!("{}: {}", self.describe(place), quote(text)));
        let [value, with_comma] = match cell {
            Cell::Missing => {
                outline.missing += 1;
                return Ok(());
            }
            Cell::Tosses => {
                return (0..text.len())
                    .try_for_each(|at| self.add(&text[at..=at], place, doubts, outline));
            }
            Cell::Text => return Err(format!("{} is not a number.", witness())),
            Cell::Toss(is_one) => {
                if let Some(meaning) =
                    ["h", "f"].iter().position(|letter| letter.eq_ignore_ascii_case(text))
                {
                    doubts.meanings[meaning].get_or_insert_with(witness);
                }
                doubts.tees.extend(is_one.is_none().then_some(self.values.len()));
                if self.first_toss.is_none() {
                    self.first_toss = Some(witness());
                }
                [f64::from(is_one == Some(true)); 2]
            }
            Cell::Number(values) => {
                let is_lost = |value: f64| {
                    value.abs() < 1e-300
                        && text
                            .split(['e', 'E'])
                            .next()
                            .is_some_and(|digits| digits.contains(|c| ('1'..='9').contains(&c)))
                };
                if values.iter().any(|&value| is_lost(value) || value.abs() > 1e300) {
                    return Err(format!("{} is out of range.", witness()));
                }
                if let Some(mark) = cell.needs() {
                    doubts.needs[mark as usize].get_or_insert_with(witness);
                    doubts.has_thousands |= text.as_bytes().contains(&b",."[mark as usize]);
                } else if values[0] != values[1]
                    && (doubts.either.is_none() || !doubts.has_comma && text.contains(','))
                {
                    (doubts.either, doubts.has_comma) = (Some(witness()), text.contains(','));
                }
                values
            }
        };
        if self.values.len() == MOST_VALUES {
            let most = format::count(MOST_VALUES as f64);
            return Err(format!(
                "There are more than {most} values, which is the most that can be tested."
            ));
        }
        self.values.push(value);
        self.places.push(place);
        doubts.with_commas.push(with_comma);
        Ok(())
    }

    fn settle(
        mut self,
        doubts: Doubts,
        layout: &Layout,
        asked: Option<Decimal>,
        outline: &mut Outline,
    ) -> Result<Self, String> {
        let mark = doubts.decimal_mark(layout, asked).map_err(|(message, is_ambiguous)| {
            outline.is_ambiguous = is_ambiguous;
            message
        })?;
        if mark == Decimal::Comma {
            outline.has_decimal_commas = doubts.needs[1].is_some() || doubts.has_comma;
            self.values = doubts.with_commas;
        }
        outline.takes_letters =
            self.values.is_empty() || (self.first_toss.is_some() && doubts.meanings[1].is_none());
        match &doubts.meanings {
            [Some(heads), Some(falsity)] if !doubts.tees.is_empty() => {
                return Err(format!(
                    "T could mean tails or true. {heads} is heads. {falsity} is false."
                ));
            }
            [None, Some(_)] => doubts.tees.iter().for_each(|&index| self.values[index] = 1.0),
            _ => {}
        }
        Ok(self)
    }
}

impl Doubts {
    /// The error is a message, and whether choosing the mark would settle it.
    fn decimal_mark(
        &self,
        layout: &Layout,
        asked: Option<Decimal>,
    ) -> Result<Decimal, (String, bool)> {
        let needed = match &self.needs {
            [Some(point), Some(comma)] => {
                return Err((
                    format!("Decimal marks are mixed. {point} has a point. {comma} has a comma."),
                    false,
                ));
            }
            [Some(cell), None] => Some((Decimal::Point, cell)),
            [None, Some(cell)] => Some((Decimal::Comma, cell)),
            [None, None] => None,
        };
        let mark = match (asked, needed) {
            (Some(asked), Some((needed, cell))) if asked != needed => {
                return Err((
                    format!("{cell} does not have the decimal mark that was chosen."),
                    true,
                ));
            }
            (Some(asked), _) => return Ok(asked),
            (None, needed) => needed.map(|needed| needed.0).or(layout.decimal),
        };
        let Some(cell) = &self.either else { return Ok(mark.unwrap_or(Decimal::Point)) };
        let own = if self.has_comma { Decimal::Comma } else { Decimal::Point };
        // Semicolons go with decimal commas. Among decimals, bare thousands may be a slip.
        let is_usual = self.has_comma == (layout.delimiter == b';');
        match mark {
            None if is_usual => Ok(own),
            Some(mark) if mark == own || self.has_thousands || needed.is_none() => Ok(mark),
            _ => Err((
                format!(
                    "{cell} could have decimals or thousands. Set the decimal mark to point or comma."
                ),
                true,
            )),
        }
    }
}

/// Refuses a row whose cells would land in the wrong column, or that is not an observation.
fn check_shape(layout: &Layout, rows: &Rows, width: usize) -> Result<(), String> {
    let (line, named) = (rows.line, layout.headings.len());
    if let (NONE, Some(cell)) = (
        layout.delimiter,
        rows.cells().next().filter(|cell| layout.is_alone && cell.matches('\u{a0}').count() > 1),
    ) {
        return Err(format!(
            "Line {line}: {} could be one number or several. Retype its spaces.",
            quote(cell)
        ));
    } else if layout.is_list {
        let more = || {
            format!("Line {line}: the rows are too long for a table. Give one row or one column.")
        };
        return if line == layout.first_line { Ok(()) } else { Err(more()) };
    }
    let is_summary = |cell: &&str| {
        cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) && {
            let label = cell.trim_end_matches(':');
            SUMMARIES.iter().any(|word| word.eq_ignore_ascii_case(label))
        }
    };
    if layout.delimiter == b' ' && rows.cells().any(|cell| matches!(cell, "-" | "−" | "–")) {
        Err(format!("Line {line}: a dash stands alone. Join it to its number, or delete it."))
    } else if let Some(label) = rows.cells().take(2).find(is_summary) {
        Err(format!(
            "Line {line}: {} looks like a summary, not an observation. Delete that line.",
            quote(label)
        ))
    } else if layout.is_headed && (width > named || width < named && layout.delimiter == b' ') {
        Err(format!(
            "Line {line} has {}, but there are {named} headings.",
            format::counted(width as f64, "cell")
        ))
    } else {
        Ok(())
    }
}
