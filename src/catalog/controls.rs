//! The rows as a page needs them to build its inputs.

use super::Config;
use crate::format;
use crate::settings::{Choice, Control, DataInput, Domain, Input, Key, Kind, Param, Track, Value};

impl Config {
    pub fn controls(&self) -> Vec<Control> {
        let tested = &self.model.tested;
        let control = |param: &Param| Control {
            name: param.name.clone(),
            label: param.label.clone(),
            symbol: param.symbol.clone(),
            help: param.help,
            place: param.place,
            note: if param.name == tested.keys[0].name {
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
            value: self.values.get(&param.name).map(|value| value.canonical()).unwrap_or_default(),
            choices: choices
                .iter()
                .filter(|choice| (param.offers)(&self.values, choice.value))
                .map(|choice| (choice.value.into(), choice.label.into()))
                .collect(),
        };
        match (&param.kind, param.track) {
            (Kind::Choice(choices), _) => menu(choices),
            (_, Track::Named(choices)) => menu(choices),
            // Its scene knows what there is to choose from.
            (Kind::Text, _) => menu(&[]),
            (Kind::Data, _) => Input::Data(DataInput::default()),
            (Kind::List { .. }, _) => {
                let items = self.values.list(Key::new(&param.name));
                let (value, text) = (items[0], Value::List(items).canonical());
                Input::Number { value, text, stops: vec![], snaps: vec![] }
            }
            (Kind::Number(numbers), _) => self.number_input(param, numbers.domain),
        }
    }

    fn number_input(&self, param: &Param, domain: Domain) -> Input {
        let value = self.values.number(Key::new(&param.name));
        let text = if domain == Domain::Count {
            format::count(value)
        } else {
            format::fraction(value).unwrap_or_else(|| Value::Number(value).canonical())
        };
        let snaps = self.model.tested.snaps(&param.name, &self.values);
        Input::Number { value, text, stops: param.stops(&self.values, &snaps), snaps }
    }
}
