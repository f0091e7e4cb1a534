//! Refusing what is not text, and removing what programs print around a list.

use super::MOST_BYTES;

/// The text with each line ended by a line feed.
pub fn text(text: &str) -> Result<String, String> {
    // The starts of a zip file, and of an older Office file once it has been decoded.
    if text.starts_with("PK\u{3}\u{4}") || text.chars().take(8).any(|c| c == '\u{11}') {
        return Err("This is a workbook, not text: paste the column or save as CSV.".into());
    } else if text.len() > MOST_BYTES {
        return Err(
            "There are more than 100 MB of text, which is the most that can be read.".into()
        );
    } else if text.contains('\0') {
        return Err("This is not plain text: paste the column or save as CSV (UTF-8).".into());
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(bare_list(text.trim()).unwrap_or(text) + "\n")
}

/// The row in "x <- c(1, 2)", "[1, 2]", R's "[1] 1 2" or "Sample 1: 1 2".
fn bare_list(text: &str) -> Option<String> {
    let first_line = text.lines().next()?;
    let after = |mark: &str| {
        first_line.find(mark).filter(|&at| at < 60).map(|at| text[at + mark.len()..].trim())
    };
    let value = after("<-").or_else(|| after("=")).unwrap_or(text);
    let brackets = [("[", ']'), ("c(", ')'), ("{", '}')];
    if let Some(inside) =
        brackets.iter().find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(*close))
    {
        Some(inside.replace(',', "|").replace('\n', " "))
    } else if text.starts_with("[1] ") {
        Some(text.lines().map(|line| line.split_once(']').map_or(line, |parts| parts.1)).collect())
    } else {
        let is_named = first_line == text && text.starts_with(char::is_alphabetic);
        after(": ").or_else(|| after("= ")).filter(|_| is_named).map(String::from)
    }
}

/// One line of 0s and 1s, such as 0110 1001, with its tosses set apart.
pub fn spaced_tosses(text: &str) -> Option<String> {
    let is_binary = text.trim().bytes().all(|byte| b"01 ".contains(&byte));
    (is_binary && text.split(' ').any(|run| run.trim().len() > 2))
        .then(|| text.chars().flat_map(|c| [c, ' ']).collect())
}
