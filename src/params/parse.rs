//! The only parser and validator of a setting's text.

use super::{Kind, Param, Problem, Value};
use crate::data::is_grouped;
use crate::format::quote;

impl Param {
    pub fn parse(&self, text: &str) -> Result<Value, Problem> {
        if let Kind::Text = self.kind {
            return Ok(Value::Text(text.into()));
        }
        let text = text.trim();
        let value = match &self.kind {
            Kind::Choice(choices) => choices
                .iter()
                .find(|choice| choice.value.eq_ignore_ascii_case(text))
                .map(|choice| Value::Choice(choice.value))
                .ok_or(""),
            kind => read_number(text, matches!(kind, Kind::Count { .. })).map(Value::Number),
        };
        value.and_then(|value| if self.accepts(&value) { Ok(value) } else { Err("") }).map_err(
            |hint| {
                let message = format!(
                    "{} must be {}, not {}.{hint}",
                    self.mention(),
                    self.allowed(),
                    quote(text)
                );
                Problem::new(&[self.name], message)
            },
        )
    }

    pub fn accepts(&self, value: &Value) -> bool {
        match (&self.kind, value.clone()) {
            (Kind::Text, Value::Text(_)) => true,
            (Kind::Count { min, max }, Value::Number(x)) => {
                (*min..=*max).contains(&x) && x.fract() == 0.0
            }
            (Kind::Real { min, max }, Value::Number(x)) => (*min..=*max).contains(&x),
            (Kind::Probability, Value::Number(x)) => 0.0 < x && x < 1.0,
            (Kind::AboveOne, Value::Number(x)) => 1.0 < x && x.is_finite(),
            (Kind::Choice(choices), Value::Choice(value)) => {
                choices.iter().any(|c| c.value == value)
            }
            _ => false,
        }
    }

    /// Where a drag to `value` ends up.
    pub fn nearest_allowed(&self, value: f64) -> f64 {
        match self.kind {
            Kind::Count { min, max } => value.round().clamp(min, max),
            Kind::Real { min, max } => value.clamp(min, max),
            Kind::Probability => value.clamp(f64::MIN_POSITIVE, 1f64.next_down()),
            Kind::AboveOne => value.clamp(1f64.next_up(), f64::MAX),
            Kind::Choice(_) | Kind::Text => value,
        }
    }

    /// Both names, since a message may be read beside a slider or beside code.
    pub fn mention(&self) -> String {
        if self.label.eq_ignore_ascii_case(self.name) && self.symbol.is_empty() {
            self.name.into()
        } else {
            format!("{} ({})", self.name, self.title())
        }
    }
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
