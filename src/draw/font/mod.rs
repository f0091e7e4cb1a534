//! The width of text in the embedded Inter. It needs no browser, so layout is the same everywhere.
//!
//! Kerning is left out: it narrows most text, by a percent or two.

#[rustfmt::skip]
mod advances;

use advances::{BOLD, REGULAR, UNITS_PER_EM};

/// Runs of consecutive characters: the code point of the first, and each one's advance.
type Advances = &'static [(u32, &'static [u16])];

pub fn text_width(text: &str, size: f64) -> f64 {
    width(REGULAR, text, size)
}

pub fn bold_width(text: &str, size: f64) -> f64 {
    width(BOLD, text, size)
}

fn width(advances: Advances, text: &str, size: f64) -> f64 {
    let advance = |character: char| {
        let code = u32::from(character);
        let (first, run) = advances[..advances.partition_point(|run| run.0 <= code)].last()?;
        run.get((code - first) as usize).copied()
    };
    // Some other font draws what Inter lacks, and seldom wider than an em.
    let units = text.chars().map(|character| advance(character).map_or(UNITS_PER_EM, f64::from));
    size * units.sum::<f64>() / UNITS_PER_EM
}

/// The text, or as much of it as fits in `room` with an ellipsis.
pub fn shortened(text: &str, room: f64, size: f64) -> String {
    if text_width(text, size) <= room {
        return text.into();
    }
    let mut left = room - text_width("…", size);
    let fits = |character: &char| {
        left -= text_width(character.encode_utf8(&mut [0; 4]), size);
        left >= 0.0
    };
    format!("{}…", String::from_iter(text.chars().take_while(fits)).trim_end())
}
