//! Checked values of settings.

use std::rc::Rc;

use serde::ser::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Choice(&'static str),
    Text(Rc<str>),
}

impl Value {
    /// The text for links and attributes, which parses back to exactly this value.
    pub fn canonical(&self) -> String {
        match *self {
            Self::Choice(choice) => choice.into(),
            Self::Text(ref text) => text.to_string(),
            Self::Number(number) if number != 0.0 && !(1e-4..1e12).contains(&number.abs()) => {
                format!("{number:e}")
            }
            Self::Number(number) => format!("{number}"),
        }
    }
}

/// Values by name. Asking for one that the scene and model lack is a bug, and panics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<(&'static str, Value)>);

impl Values {
    pub fn get(&self, name: &str) -> Option<Value> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &'static str, value: Value) {
        match self.0.iter_mut().find(|(key, _)| *key == name) {
            Some(entry) => entry.1 = value,
            None => self.0.push((name, value)),
        }
    }

    pub fn with(&self, name: &'static str, number: f64) -> Self {
        let mut values = self.clone();
        values.set(name, Value::Number(number));
        values
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(key, _)| *key != name);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Value)> {
        self.0.iter().cloned()
    }

    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Some(Value::Number(number)) => number,
            _ => panic!("no numeric setting {name}"),
        }
    }

    pub fn count(&self, name: &str) -> u32 {
        self.number(name) as u32
    }

    /// None until it is set.
    pub fn text(&self, name: &str) -> Option<Rc<str>> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    pub fn choice(&self, name: &str) -> &'static str {
        match self.get(name) {
            Some(Value::Choice(choice)) => choice,
            _ => panic!("no choice {name}"),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Choice(choice) => serializer.serialize_str(choice),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
