//! Checked values of settings.

use std::rc::Rc;

use serde::ser::{Serialize, Serializer};

use super::{Choice, Data, Key, key};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    List(Rc<[f64]>),
    Choice(&'static str),
    Text(Rc<str>),
    Data(Data),
}

impl Value {
    /// The text for links and attributes, which parses back to exactly this value. Data
    /// that are held elsewhere have none.
    pub fn canonical(&self) -> String {
        match *self {
            Self::Choice(choice) => choice.into(),
            Self::Text(ref text) | Self::Data(Data::Text(ref text)) => text.to_string(),
            Self::Data(_) => String::new(),
            Self::List(ref items) => {
                Vec::from_iter(items.iter().map(|&item| Self::Number(item).canonical())).join(" ")
            }
            Self::Number(number) if number != 0.0 && !(1e-4..1e12).contains(&number.abs()) => {
                format!("{number:e}")
            }
            Self::Number(number) => format!("{number}"),
        }
    }
}

/// A value for each of some rows. Asking for one that the scene and model lack is a bug, and panics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<(Rc<str>, Value)>);

/// By name, for code that treats all rows alike.
impl Values {
    pub fn get(&self, name: &str) -> Option<Value> {
        self.find(name).cloned()
    }

    fn find(&self, name: &str) -> Option<&Value> {
        self.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        match self.0.iter_mut().find(|entry| *entry.0 == *name) {
            Some(entry) => entry.1 = value,
            None => self.0.push((name.into(), value)),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|entry| *entry.0 != *name);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }
}

/// By key.
impl Values {
    pub fn has<T: ?Sized>(&self, key: Key<T>) -> bool {
        self.find(key.name).is_some()
    }

    pub fn number(&self, key: Key<f64>) -> f64 {
        match self.find(key.name) {
            Some(&Value::Number(number)) => number,
            _ => panic!("no numeric setting {}", key.name),
        }
    }

    pub fn count(&self, key: Key<f64>) -> u32 {
        self.number(key) as u32
    }

    pub fn list(&self, key: Key<[f64]>) -> Rc<[f64]> {
        match self.find(key.name) {
            Some(Value::List(items)) => Rc::clone(items),
            _ => panic!("no list {}", key.name),
        }
    }

    pub fn choice(&self, key: Key<Choice>) -> &'static str {
        match self.find(key.name) {
            Some(&Value::Choice(choice)) => choice,
            _ => panic!("no choice {}", key.name),
        }
    }

    /// None until it is set.
    pub fn text(&self, key: Key<str>) -> Option<Rc<str>> {
        if let Value::Text(text) = self.find(key.name)? { Some(Rc::clone(text)) } else { None }
    }

    pub fn data(&self) -> Data {
        if let Some(Value::Data(data)) = self.find(key::DATA.name) {
            data.clone()
        } else {
            Data::None
        }
    }

    pub fn with(&self, key: Key<f64>, number: f64) -> Self {
        let mut values = self.clone();
        values.set(key.name, Value::Number(number));
        values
    }

    pub fn choose(&mut self, key: Key<Choice>, choice: &'static str) {
        self.set(key.name, Value::Choice(choice));
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::List(items) => serializer.collect_seq(items.iter()),
            _ => serializer.serialize_str(&self.canonical()),
        }
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
