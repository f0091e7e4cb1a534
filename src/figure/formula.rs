//! Just enough MathML for a line of live arithmetic.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::format;

/// A row of MathML. The page builds its elements one by one, so no text in it can become markup.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Formula(pub Vec<Token>);

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Token {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
}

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
                    formula.push("mn", &[], &format::statistic(*number));
                }
                "(" | ")" | "/" | "²" | "|" => formula.push(
                    "mo",
                    &[("stretchy", "false"), ("lspace", "0"), ("rspace", "0")],
                    token,
                ),
                "log" | "max" if formula.0.last().is_some_and(|last| last.tag == "mo") => {
                    formula.push("mo", &[("lspace", "0"), ("rspace", "0.25em")], token)
                }
                "log" | "max" => {
                    formula.push("mo", &[("lspace", "0.25em"), ("rspace", "0.25em")], token)
                }
                "∫" | "," => formula.push("mo", &[("lspace", "0"), ("rspace", "0.28em")], token),
                _ if token.starts_with(|c: char| c.is_ascii_digit()) => {
                    formula.push("mn", &[], token)
                }
                _ if token.chars().count() > 2 => {
                    formula.push("mtext", &[], &token.replace('~', "\u{a0}"))
                }
                // Upright, since Unicode's mathematical italics are missing from most fonts.
                _ if token.starts_with(char::is_alphabetic) => {
                    formula.push("mi", &[("mathvariant", "normal")], token)
                }
                _ => formula.push("mo", &[("lspace", "0.28em"), ("rspace", "0.28em")], token),
            }
        }
        formula
    }

    /// Ends the line in "= value", picked out. A bound such as "> 99%" brings its own sign.
    pub fn equals(self, value: &str) -> Self {
        match value.split_once(' ') {
            Some((relation @ ("<" | ">"), bound)) => self.ending(relation, bound),
            _ => self.ending("=", value),
        }
    }

    /// The same with "≈".
    pub fn about(self, value: &str) -> Self {
        self.ending("≈", value)
    }

    fn ending(mut self, relation: &str, value: &str) -> Self {
        self.push("mo", &[], relation);
        self.push("mn", &[("class", "value")], value);
        self
    }

    fn push(&mut self, tag: &str, attributes: &[(&str, &str)], text: &str) {
        let attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into()));
        self.0.push(Token { tag: tag.into(), attributes: attributes.collect(), text: text.into() });
    }
}
