//! The rows as a page needs them to build its inputs.

use super::Config;
use crate::format;
use crate::params::{Choice, Control, DataInput, Input, Kind, Param, Track, Value};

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
        let menu = |choices: &[Choice]| Input::Choice {
            value: self.values.get(param.name).map(|value| value.canonical()).unwrap_or_default(),
            choices: choices
                .iter()
                .filter(|choice| (param.offers)(&self.values, choice.value))
                .map(|choice| (choice.value.into(), choice.label.into()))
                .collect(),
        };
        match (&param.kind, param.track) {
            (Kind::Choice(choices), _) => return menu(choices),
            (_, Track::Named(choices)) => return menu(choices),
            (Kind::Text, _) => return Input::Data(DataInput::default()),
            _ => {}
        }
        let value = self.values.number(param.name);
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
