//! The rows as a page needs them to build its inputs.

use serde::Serialize;
use ts_rs::TS;

use super::Config;
use crate::format;
use crate::params::{Choice, Kind, Param, Place, Track, Value};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub name: &'static str,
    pub label: String,
    pub symbol: String,
    pub help: &'static str,
    pub place: Place,
    /// A remark on the present value, or nothing.
    pub note: String,
    /// Whether Play moves it, rather than adding trials.
    pub is_played: bool,
    pub input: Input,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Input {
    Choice {
        value: &'static str,
        choices: Vec<Choice>,
    },
    Number {
        value: f64,
        /// The value for the number box, which reads it back unchanged.
        text: String,
        /// The slider's positions. With none, there is no slider.
        stops: Vec<f64>,
        /// The stops that attract a pointer.
        snaps: Vec<f64>,
    },
}

impl Config {
    pub fn controls(&self) -> Vec<Control> {
        let tested = &self.model.tested;
        let control = |param: &Param| Control {
            name: param.name,
            label: param.label.clone(),
            symbol: param.symbol.clone(),
            help: param.help,
            place: param.place,
            note: if param.name == tested.names[0] {
                tested.verdict(&self.values)
            } else {
                String::new()
            },
            is_played: matches!(param.track, Track::Steps { .. }),
            input: self.input(param),
        };
        self.params.iter().filter(|param| (param.applies)(&self.values)).map(control).collect()
    }

    fn input(&self, param: &Param) -> Input {
        if let Kind::Choice(choices) = &param.kind {
            return Input::Choice {
                value: self.values.choice(param.name),
                choices: choices.clone(),
            };
        }
        let value = self.values.number(param.name);
        if let Track::Named(choices) = param.track {
            let text = Value::Number(value).canonical();
            let chosen = choices.iter().find(|choice| choice.value == text);
            return Input::Choice {
                value: chosen.expect("a name for each value").value,
                choices: choices.into(),
            };
        }
        let is_quantity = matches!(param.kind, Kind::Count { .. }) && param.name != "seed";
        let text = if is_quantity {
            format::count(value)
        } else {
            format::fraction(value).unwrap_or_else(|| Value::Number(value).canonical())
        };
        let snaps = self.model.tested.snaps(param.name, &self.values);
        Input::Number { value, text, stops: param.stops(&self.values, &snaps), snaps }
    }
}
