//! The only parser and validator of a setting's text.

use super::{Data, Kind, Numbers, Param, Problem, Value};
use crate::data::is_grouped;
use crate::format::quote;

impl Param {
    pub fn parse(&self, text: &str) -> Result<Value, Problem> {
        let (whole, text) = (text, text.trim());
        let value = match &self.kind {
            Kind::Text => Ok(Value::Text(whole.into())),
            Kind::Data => Ok(Value::Data(Data::Text(whole.into()))),
            Kind::Choice(choices) => choices
                .iter()
                .find(|choice| choice.value.eq_ignore_ascii_case(text))
                .map(|choice| Value::Choice(choice.value))
                .ok_or(""),
            Kind::Number(numbers) => {
                read_number(text, numbers.domain.is_whole()).map(Value::Number)
            }
            Kind::List { items, .. } => {
                read_list(text, items).map(|items| Value::List(items.into()))
            }
        };
        value.and_then(|value| if self.accepts(&value) { Ok(value) } else { Err("") }).map_err(
            |hint| {
                let message = format!(
                    "{} must be {}, not {}.{hint}",
                    self.mention(),
                    self.allowed(),
                    quote(text)
                );
                Problem::new(&[&self.name], message)
            },
        )
    }

    pub fn accepts(&self, value: &Value) -> bool {
        match (&self.kind, value) {
            (Kind::Text, Value::Text(_)) | (Kind::Data, Value::Data(_)) => true,
            (Kind::Number(numbers), &Value::Number(x)) => numbers.contains(x),
            (&Kind::List { items, lengths: (fewest, most) }, Value::List(list)) => {
                (fewest..=most).contains(&list.len()) && list.iter().all(|&x| items.contains(x))
            }
            (Kind::Choice(choices), &Value::Choice(value)) => {
                choices.iter().any(|choice| choice.value == value)
            }
            _ => false,
        }
    }

    /// Where a drag to `value` ends up.
    pub fn nearest_allowed(&self, value: f64) -> f64 {
        if let Kind::Number(numbers) = self.kind { numbers.nearest(value) } else { value }
    }

    /// Both names, since a message may be read beside a slider or beside code.
    pub fn mention(&self) -> String {
        if self.label.eq_ignore_ascii_case(&self.name) && self.symbol.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.title())
        }
    }
}

/// Spaces part the items, with or without a comma before them. In brackets, which is how the API
/// passes an array, every comma does too.
fn read_list(text: &str, items: &Numbers) -> Result<Vec<f64>, &'static str> {
    let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let spaced = bracketed.map_or_else(|| text.into(), |inside| inside.replace(',', ", "));
    let read =
        |word: &str| read_number(word.strip_suffix(',').unwrap_or(word), items.domain.is_whole());
    spaced.split_whitespace().map(read).collect()
}

/// A number as people type it. The error is a hint to add to the refusal, possibly empty.
fn read_number(text: &str, is_count: bool) -> Result<f64, &'static str> {
    let text = text.replace('−', "-");
    let number = if let Some(percentage) = text.strip_suffix('%') {
        // Moving the exponent keeps "5.1%" equal to 0.051 to the last bit.
        format!("{}e-2", read_decimal(percentage.trim_end(), false)?).parse::<f64>().or(Err(""))?
    } else if let Some((top, bottom)) = text.split_once('/') {
        read_decimal(top.trim(), false)? / read_decimal(bottom.trim(), false)?
    } else {
        read_decimal(&text, is_count)?
    };
    // Adding zero turns −0 into 0.
    Ok(number + 0.0)
}

fn read_decimal(text: &str, is_count: bool) -> Result<f64, &'static str> {
    const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];
    let plain = if is_grouped(text, &SPACES) {
        text.replace(SPACES, "")
    } else if is_grouped(text, &[',']) {
        if !is_count && text.matches(',').count() == 1 {
            return Err(
                " That comma could mark thousands or decimals: leave it out, or use a point.",
            );
        }
        text.replace(',', "")
    } else if is_count && is_grouped(text, &['.']) {
        return Err(" That point could mark thousands or decimals: leave it out.");
    } else {
        text.replacen(',', ".", 1)
    };
    plain.parse().or(Err(""))
}
