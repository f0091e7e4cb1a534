//! The row type of the table of settings. A row drives the attribute, link key, API key, slider,
//! validation, TypeScript type and reference entry of one setting.

mod control;
mod parse;
pub mod shared;
mod track;
mod values;

use serde::Serialize;
use ts_rs::TS;

pub use control::{Control, DataInput, ExampleChoice, Input, Tallying};
pub use track::{Track, recorded_steps, stride_at};
pub use values::{Value, Values};

use crate::data::Answer;
use crate::format;

#[derive(Clone, Debug)]
pub struct Param {
    pub name: &'static str,
    /// Its name in words. A value carries over to another scene or model if this stays the same.
    pub label: String,
    pub symbol: String,
    pub help: &'static str,
    pub kind: Kind,
    pub default: Initial,
    pub track: Track,
    pub place: Place,
    /// Whether trials run under one value are useless under another.
    pub decides_trials: bool,
    /// Whether it has any effect at these values. If not, it has no control.
    pub applies: fn(&Values) -> bool,
    /// Whether one of its choices works at these values. If not, its menu leaves that out.
    pub offers: fn(&Values, &str) -> bool,
    /// The choices that setting it makes too, so that it takes effect.
    pub implies: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Debug)]
pub enum Kind {
    Count {
        min: f64,
        max: f64,
    },
    Real {
        min: f64,
        max: f64,
    },
    /// Strictly between 0 and 1.
    Probability,
    /// Finite and greater than 1.
    AboveOne,
    Choice(Vec<Choice>),
    Text,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
}

/// A setting's value until it is set.
#[derive(Clone, Debug)]
pub enum Initial {
    Is(Value),
    Follows(&'static str),
    /// It has no value, and these words say what happens then.
    Unset(&'static str),
}

/// Where a control sits on the page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Tabs,
    Main,
    More,
}

/// Why a setting was refused.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Problem {
    /// The settings involved, the most likely culprit first.
    pub settings: Vec<String>,
    pub message: String,
    /// The ways to settle it, if it is a question.
    pub answers: Vec<Answer>,
}

impl Problem {
    pub fn new(settings: &[&str], message: String) -> Self {
        Self {
            settings: settings.iter().map(|&name| name.into()).collect(),
            message,
            answers: vec![],
        }
    }
}

/// A setting whose value is allowed, but does not go with the others.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub setting: &'static str,
    /// The nearest value that does.
    pub nearest: Value,
    /// A clause that says why.
    pub reason: &'static str,
}

impl Param {
    fn new(name: &'static str, label: &str, symbol: &str, kind: Kind, default: Initial) -> Self {
        Self {
            name,
            label: label.into(),
            symbol: symbol.into(),
            help: "",
            kind,
            default,
            track: Track::None,
            place: Place::Main,
            decides_trials: true,
            applies: |_| true,
            offers: |_, _| true,
            implies: &[],
        }
    }

    pub fn number(name: &'static str, label: &str, symbol: &str, kind: Kind, default: f64) -> Self {
        Self::new(name, label, symbol, kind, Initial::Is(Value::Number(default)))
    }

    /// One of several `(value, label)` pairs, by default the first.
    pub fn choice(
        name: &'static str,
        label: &str,
        choices: &[(&'static str, &'static str)],
    ) -> Self {
        let kind =
            Kind::Choice(choices.iter().map(|&(value, label)| Choice { value, label }).collect());
        Self::new(name, label, "", kind, Initial::Is(Value::Choice(choices[0].0)))
    }

    pub fn text(name: &'static str, label: &str, if_unset: &'static str) -> Self {
        Self::new(name, label, "", Kind::Text, Initial::Unset(if_unset))
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub fn track(self, track: Track) -> Self {
        Self { track, ..self }
    }

    pub fn follows(self, other: &'static str) -> Self {
        Self { default: Initial::Follows(other), ..self }
    }

    pub fn starts_at(self, value: Value) -> Self {
        Self { default: Initial::Is(value), ..self }
    }

    pub fn place(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub fn keeps_trials(self) -> Self {
        Self { decides_trials: false, ..self }
    }

    pub fn applies(self, applies: fn(&Values) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub fn offers(self, offers: fn(&Values, &str) -> bool) -> Self {
        Self { offers, ..self }
    }

    pub fn implies(self, implies: &'static [(&'static str, &'static str)]) -> Self {
        Self { implies, ..self }
    }

    /// "Sample size N".
    pub fn title(&self) -> String {
        format!("{} {}", self.label, self.symbol).trim_end().into()
    }

    /// A value as its control shows it.
    pub fn shown(&self, value: &Value) -> String {
        match (&self.kind, value) {
            (Kind::Choice(choices), Value::Choice(chosen)) => {
                let choice = choices.iter().find(|choice| choice.value == *chosen);
                format!("“{}”", choice.map_or(*chosen, |choice| choice.label))
            }
            (Kind::Count { .. }, Value::Number(number)) => format::count(*number),
            (_, Value::Number(number)) => format::given(*number),
            _ => value.canonical(),
        }
    }

    /// What the setting accepts, in words.
    pub fn allowed(&self) -> String {
        match &self.kind {
            Kind::Count { min, max } => {
                format!("a whole number from {} to {}", format::count(*min), format::count(*max))
            }
            Kind::Real { min, max } => {
                format!("a number from {} to {}", format::given(*min), format::given(*max))
            }
            Kind::Probability => "a number strictly between 0 and 1".into(),
            Kind::Text => "text".into(),
            Kind::AboveOne => "a number greater than 1".into(),
            Kind::Choice(choices) => {
                let values: Vec<_> = choices.iter().map(|choice| choice.value).collect();
                format!("one of {}", values.join(", "))
            }
        }
    }
}
