//! The user's data as an input, and reading them as the settings say.

use std::rc::Rc;

use super::Values;
use crate::cache::Cache;
use crate::data::{Reading, Sample, Support};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    None,
    Text(Rc<str>),
    /// Too large for this thread. The number tells one data set from another.
    Elsewhere(u32),
    /// What the scene made of them at these very settings, on the thread that holds them.
    Digest(Rc<[u8]>),
}

impl Data {
    /// Reads `text`, unless `cache` has it as read in the same way.
    pub fn read(text: &Rc<str>, support: Support, values: &Values, cache: &Cache) -> Rc<Sample> {
        let reading = Reading::new(|name| {
            values.get(name).map(|value| value.canonical()).unwrap_or_default()
        });
        let read = || Sample::read(text, &reading, support);
        cache.get((Rc::clone(text), reading.clone(), support), read)
    }
}
