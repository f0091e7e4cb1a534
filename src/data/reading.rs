//! The settings that say how a text is read.

/// They belong to one text, and say nothing about the next.
pub const SETTINGS: [&str; 8] =
    ["column", "counts", "success", "header", "decimal", "separator", "summaries", "units"];

/// Whatever is empty or `None` is judged from the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub column: String,
    pub counts: String,
    pub success: String,
    pub has_headings: Option<bool>,
    pub decimal: Option<Decimal>,
    pub separator: Option<Separator>,
    pub keeps_summaries: Option<bool>,
    pub ignores_units: bool,
}

impl Reading {
    /// From the text of each of [`SETTINGS`].
    pub fn new(setting: impl Fn(&str) -> String) -> Self {
        let [column, counts, success, header, decimal, separator, summaries, units] =
            SETTINGS.map(|name| setting(name).trim().to_owned());
        let either = |text: &str, yes, no| [yes, no].contains(&text).then_some(text == yes);
        Self {
            column,
            counts,
            success,
            has_headings: either(&header, "yes", "no"),
            decimal: Decimal::ALL.into_iter().find(|mark| mark.name() == decimal),
            separator: Separator::ALL.into_iter().find(|one| one.name() == separator),
            keeps_summaries: either(&summaries, "keep", "omit"),
            ignores_units: units == "ignore",
        }
    }
}

/// The mark before the decimals. The other one may then mark thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub const ALL: [Self; 2] = [Self::Point, Self::Comma];

    pub fn name(self) -> &'static str {
        ["point", "comma"][self as usize]
    }
}

/// What stands between the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Tab,
    Semicolon,
    Bar,
    Comma,
    Space,
    /// A line is one cell.
    None,
    /// A line is the tens of some values, a bar, and the last digit of each.
    StemAndLeaf,
}

impl Separator {
    pub const ALL: [Self; 7] = [
        Self::Tab,
        Self::Semicolon,
        Self::Bar,
        Self::Comma,
        Self::Space,
        Self::None,
        Self::StemAndLeaf,
    ];

    pub fn name(self) -> &'static str {
        ["tab", "semicolon", "bar", "comma", "space", "none", "stem-and-leaf"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Tab", "Semicolon", "Bar", "Comma", "Space", "None", "Stem and leaf"][self as usize]
    }

    /// No text that is read holds a NUL, so that splits nothing.
    pub fn byte(self) -> u8 {
        b"\t;|, \0 "[self as usize]
    }
}
