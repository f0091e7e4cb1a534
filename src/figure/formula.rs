//! Just enough MathML for a line of live arithmetic.

use crate::format;

/// A row of MathML. Everything put into it is escaped.
#[derive(Clone, Debug, Default)]
pub struct Formula(String);

impl Formula {
    /// Typesets `source`, whose tokens are separated by spaces: a letter is a variable, a longer
    /// word a name in which `~` is a space, and `#` the next of `numbers`.
    pub fn new(source: &str, numbers: &[f64]) -> Self {
        let mut numbers = numbers.iter();
        let mut formula = Self::default();
        for token in source.split_whitespace() {
            match token {
                "#" => {
                    let number = numbers.next().expect("a number for each #");
                    formula.push("mn", "", &format::statistic(*number));
                }
                "(" | ")" | "/" | "²" | "|" => {
                    formula.push("mo", r#" stretchy="false" lspace="0" rspace="0""#, token)
                }
                "log" | "max" if formula.0.ends_with("</mo>") => {
                    formula.push("mo", r#" lspace="0" rspace="0.25em""#, token)
                }
                "log" | "max" => formula.push("mo", r#" lspace="0.25em" rspace="0.25em""#, token),
                "∫" | "," => formula.push("mo", r#" lspace="0" rspace="0.28em""#, token),
                _ if token.starts_with(|c: char| c.is_ascii_digit()) => {
                    formula.push("mn", "", token)
                }
                _ if token.chars().count() > 2 => {
                    formula.push("mtext", "", &token.replace('~', "\u{a0}"))
                }
                // Upright, since Unicode's mathematical italics are missing from most fonts.
                _ if token.starts_with(char::is_alphabetic) => {
                    formula.push("mi", r#" mathvariant="normal""#, token)
                }
                _ => formula.push("mo", r#" lspace="0.28em" rspace="0.28em""#, token),
            }
        }
        formula
    }

    /// Ends the line in "= value", picked out. A bound such as "> 99%" brings its own sign.
    pub fn equals(self, value: &str) -> String {
        match value.split_once(' ') {
            Some((relation @ ("<" | ">"), bound)) => self.ending(relation, bound),
            _ => self.ending("=", value),
        }
    }

    /// The same with "≈".
    pub fn about(self, value: &str) -> String {
        self.ending("≈", value)
    }

    fn ending(mut self, relation: &str, value: &str) -> String {
        self.push("mo", "", relation);
        self.push("mn", r#" class="value""#, value);
        self.finish()
    }

    pub fn finish(self) -> String {
        format!("<math>{}</math>", self.0)
    }

    fn push(&mut self, tag: &str, attributes: &str, text: &str) {
        self.0 += &format!("<{tag}{attributes}>{}</{tag}>", format::escape_markup(text));
    }
}
