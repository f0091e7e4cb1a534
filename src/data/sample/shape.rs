//! Walking down the columns in use, and refusing a row whose cells would land in the wrong one.

use crate::data::table::{Kind, Record, Table, too_many};
use crate::data::{Fault, MOST_VALUES, Separator};
use crate::format::{counted, quote};

/// Hands `visit` each cell with its row, up to the first fault. `omitted` rows are in order.
pub fn cells<'a>(
    table: &'a Table,
    columns: &[usize],
    omitted: &[usize],
    visit: &mut impl FnMut(usize, &'a str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (shape, mut filled) = (Shape::of(table, columns), 0);
    for row in table.rows().filter(|row| omitted.binary_search(&row.index).is_err()) {
        shape.check(&row)?;
        // When every cell is read, a short row has no missing values: the list just ends there.
        for &column in
            columns.iter().take_while(|&&column| columns.len() == 1 || column < row.width())
        {
            let text = row.cell(column);
            filled += usize::from(!text.is_empty());
            if filled > 5 * MOST_VALUES {
                return Err(too_many());
            }
            visit(row.index, text)?;
        }
    }
    Ok(())
}

struct Shape<'a> {
    table: &'a Table,
    /// The one column in use.
    column: Option<usize>,
    /// How many headings there are, if they name the columns.
    named: Option<usize>,
    /// The cells that most rows have.
    usual: usize,
    has_labels: bool,
}

impl<'a> Shape<'a> {
    fn of(table: &'a Table, columns: &[usize]) -> Self {
        let mut widths = Vec::from_iter(table.rows().take(200).map(|row| row.width()));
        widths.sort_unstable();
        Self {
            table,
            column: if let [only] = columns { Some(*only) } else { None },
            named: table.heading_count(),
            usual: widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(0),
            has_labels: table.columns.iter().any(|column| column.kind == Kind::Label),
        }
    }

    fn check(&self, row: &Record) -> Result<(), Fault> {
        let (table, width) = (self.table, row.width());
        if table.separator == Separator::None && table.body.len() > 1 {
            return Ok(());
        }
        let is_spaced = table.separator == Separator::Space;
        let fault = |message: String| Err(table.fault_at(row.index, &message));
        if is_spaced && row.cells().any(|cell| matches!(cell, "-" | "−" | "–")) {
            return fault("a dash stands alone. Join it to its number, or delete it.".into());
        } else if table.columns.len() == 1 {
            return self.check_item(row);
        }
        let Some(column) = self.column else { return Ok(()) };

        let cells = || counted(width as f64, "cell");
        match self.named {
            Some(named) if width > named || (is_spaced && width < named) => {
                fault(format!("it has {}, but there are {named} headings.", cells()))
            }
            None if (width > self.usual && column + 1 == self.usual)
                || (is_spaced && self.has_labels && width != self.usual) =>
            {
                fault(format!("it has {}, where other lines have {}.", cells(), self.usual))
            }
            _ if width < self.usual && !is_spaced && splits_otherwise(row, table.separator) => {
                let separator = table.separator.name();
                fault(format!(
                    "{} is not split by a {separator}, as other lines are.",
                    quote(row.raw())
                ))
            }
            _ => Ok(()),
        }
    }

    fn check_item(&self, row: &Record) -> Result<(), Fault> {
        let (table, text) = (self.table, row.cell(0));
        let problem = if table.body.len() == 1 && text.matches('\u{a0}').count() > 1 {
            "could be one number or several. Retype its spaces."
        } else if table.is_list_form()
            && table.separator == Separator::Comma
            && has_spaced_digits(text)
        {
            "needs a comma, or one less space."
        } else {
            return Ok(());
        };
        Err(table.fault_at(row.index, &format!("{} {problem}", quote(text))))
    }
}

fn has_spaced_digits(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b' ', b'0'..=b'9']))
}

/// Whether a short row holds a number behind some other separator, as "b;6" does among commas.
fn splits_otherwise(row: &Record, separator: Separator) -> bool {
    let is_cut_short = !row.raw().trim_end_matches(' ').ends_with(char::from(separator.byte()));
    let marks: &[char] =
        if row.width() == 1 { &[';', '\t', '|', ',', ' '] } else { &[';', '\t', '|'] };
    let is_split = |cell: &str| {
        let is_number = crate::data::cell::Cell::new(cell).is_numeric();
        !is_number && cell.split(marks).skip(1).any(|part| part.contains(char::is_numeric))
    };
    is_cut_short && row.cells().any(is_split)
}
