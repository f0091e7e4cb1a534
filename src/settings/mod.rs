//! The row type of the table of settings. A row drives the attribute, link key, API key, slider,
//! validation, TypeScript type and reference entry of one setting.

mod control;
mod data;
mod domain;
pub mod key;
mod parse;
pub mod shared;
mod track;
mod values;

use serde::Serialize;
use ts_rs::TS;

pub use control::{Control, DataInput, ExampleChoice, Input, Tallying};
pub use data::Data;
pub use domain::{Domain, Numbers};
pub use key::Key;
pub use track::{Track, recorded_steps, stride_at};
pub use values::{Value, Values};

use crate::data::Answer;
use crate::format;

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub meaning: Meaning,
    /// Its name in words.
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
    pub implies: &'static [Implied],
    /// Makes the rows that follow it from the values of the fixed rows, such as a slider for each
    /// name in a formula.
    pub brings: fn(&Values) -> Vec<Param>,
}

pub type Implied = (Key<'static, Choice>, &'static str);

/// What a row stands for. A value carries over to a row with the same name and the same meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// The name says it all.
    Usual,
    /// Something else in each scene.
    OfScene,
    /// Something else in each model.
    OfModel,
    /// The last step of a walk, rather than the size of a sample.
    Horizon,
    /// A value of the parameter that is tested.
    Tested,
    /// A parameter that both hypotheses take as known.
    Known,
    /// A parameter that both hypotheses estimate.
    Nuisance,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Number(Numbers),
    List {
        items: Numbers,
        /// The fewest and the most items.
        lengths: (usize, usize),
    },
    Choice(Vec<Choice>),
    Text,
    Data,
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
    fn new(name: &str, label: &str, symbol: &str, kind: Kind, default: Initial) -> Self {
        Self {
            name: name.into(),
            meaning: Meaning::Usual,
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
            brings: |_| vec![],
        }
    }

    pub fn number(
        key: Key<f64>,
        label: &str,
        symbol: &str,
        numbers: Numbers,
        default: f64,
    ) -> Self {
        Self::new(
            key.name,
            label,
            symbol,
            Kind::Number(numbers),
            Initial::Is(Value::Number(default)),
        )
    }

    /// A list with at least one item. `lengths` are the fewest and the most.
    pub fn list(
        key: Key<[f64]>,
        label: &str,
        items: Numbers,
        lengths: (usize, usize),
        default: &[f64],
    ) -> Self {
        Self::new(
            key.name,
            label,
            "",
            Kind::List { items, lengths },
            Initial::Is(Value::List(default.into())),
        )
    }

    /// One of several `(value, label)` pairs, by default the first.
    pub fn choice(key: Key<Choice>, label: &str, choices: &[(&'static str, &'static str)]) -> Self {
        let kind =
            Kind::Choice(choices.iter().map(|&(value, label)| Choice { value, label }).collect());
        Self::new(key.name, label, "", kind, Initial::Is(Value::Choice(choices[0].0)))
    }

    pub fn text(key: Key<str>, label: &str, if_unset: &'static str) -> Self {
        Self::new(key.name, label, "", Kind::Text, Initial::Unset(if_unset))
    }

    /// The row of a scene that takes the user's data.
    pub fn data(label: &str, if_unset: &'static str) -> Self {
        Self::new(key::DATA.name, label, "", Kind::Data, Initial::Unset(if_unset))
    }

    pub fn meaning(self, meaning: Meaning) -> Self {
        Self { meaning, ..self }
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub fn track(self, track: Track) -> Self {
        Self { track, ..self }
    }

    pub fn follows(self, other: Key<'static, f64>) -> Self {
        Self { default: Initial::Follows(other.name), ..self }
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

    pub fn implies(self, implies: &'static [Implied]) -> Self {
        Self { implies, ..self }
    }

    pub fn brings(self, brings: fn(&Values) -> Vec<Param>) -> Self {
        Self { brings, ..self }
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
            (Kind::Number(numbers), Value::Number(number)) if numbers.domain.is_whole() => {
                format::count(*number)
            }
            (_, Value::Number(number)) => format::given(*number),
            _ => value.canonical(),
        }
    }

    /// What the setting accepts, in words.
    pub fn allowed(&self) -> String {
        match &self.kind {
            Kind::Number(numbers) => numbers.in_words(),
            Kind::List { items, lengths: (fewest, most) } => {
                let length =
                    if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
                format!("{length} numbers with spaces between, each {}", items.in_words())
            }
            Kind::Text | Kind::Data => "text".into(),
            Kind::Choice(choices) => {
                let values: Vec<_> = choices.iter().map(|choice| choice.value).collect();
                format!("one of {}", values.join(", "))
            }
        }
    }
}
