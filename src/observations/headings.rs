//! Telling titles and headings from data. A mistyped first value must not pass for one.

use super::cell::{Cell, is_mistyped};

/// A row from the start of the text.
pub struct Row {
    pub line: u32,
    pub texts: Vec<String>,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn values(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_value()).count()
    }

    pub fn filled(&self) -> usize {
        self.texts.iter().filter(|text| !text.is_empty()).count()
    }
}

/// The row that names the columns, and the rows of data. `columns` are those that hold values.
pub fn split<'a>(rows: &'a [Row], columns: &[usize], width: usize) -> (Option<&'a Row>, &'a [Row]) {
    let is_toss = |row: &Row, column: usize| {
        matches!(row.cells.get(column), Some(Cell::Toss(_) | Cell::Tosses))
    };
    let has_numbers = |column: usize| {
        rows[1..].iter().any(|row| matches!(row.cells.get(column), Some(Cell::Number(_))))
    };
    let is_name = |row: &Row, column: usize| match row.cells.get(column) {
        // Among letters that are tosses, another capital is a toss that was misspelt.
        Some(Cell::Text)
            if matches!(row.texts[column].as_bytes(), [b'A'..=b'W']) && !has_numbers(column) =>
        {
            false
        }
        Some(Cell::Text) => !is_mistyped(&row.texts[column]),
        // A lone word such as "heads" or "y" names a column of numbers.
        _ => {
            is_toss(row, column)
                && has_numbers(column)
                && rows.iter().filter(|row| is_toss(row, column)).count() == 1
        }
    };
    let names = |row: &Row| columns.iter().filter(|&&column| is_name(row, column)).count();
    let is_title =
        |row: &Row| row.filled() == 1 && (0..row.cells.len()).any(|column| is_name(row, column));
    let mut above =
        rows.iter().take_while(|row| names(row) > 0 || is_title(row) || is_years(row)).count();
    // Short notes such as "Samples, 20" may stand above a full row of names.
    let full = rows.iter().position(|row| row.filled() >= width);
    if let Some(full) =
        full.filter(|&index| width > 2 && rows[index].values() == 0 && names(&rows[index]) > 0)
    {
        above = above.max(full + 1);
    }
    if above == rows.len() {
        // With nothing under them, the last of these was meant as data.
        above = above.saturating_sub(1);
    }

    let best = if width > 1 {
        (0..above)
            .rev()
            .max_by_key(|&index| (rows[index].cells.len().min(width), rows[index].filled()))
    } else {
        // "about 170", straight under another line of text, is more likely a value.
        let is_value = |index: usize| {
            let words: Vec<_> = rows[index].texts[0].split(' ').map(Cell::new).collect();
            index > 0
                && rows[index - 1].line + 1 == rows[index].line
                && words.len() <= 2
                && words.iter().any(|word| matches!(word, Cell::Number(_)))
        };
        (0..above).rfind(|&index| !is_value(index))
    };
    let Some(best) = best else { return (None, rows) };
    // Under the names there may be units, which have no label or value beside them.
    let is_units = |row: &&Row| {
        width > 1 && names(row) == row.filled() && (width > columns.len() || names(row) > 1)
    };
    (
        Some(&rows[best]),
        &rows[best + 1 + rows[best + 1..above].iter().take_while(is_units).count()..],
    )
}

/// Such as "town, 2023, 2024".
fn is_years(row: &Row) -> bool {
    let years: Vec<u32> = row.texts.iter().filter_map(|text| text.parse().ok()).collect();
    let follow = |pair: &[u32]| (1800..2200).contains(&pair[0]) && pair[1] == pair[0] + 1;
    row.cells[0] == Cell::Text && years.len() > 1 && years.windows(2).all(follow)
}
