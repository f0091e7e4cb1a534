//! Large data, kept and read once for all the surveys that are made of them.

use wasm_bindgen::prelude::*;

use super::Run;
use crate::observations::{Sample, Support};
use crate::params::Value;
use crate::scenes::data::{self, Survey};

/// The column, the decimal mark, and whether the values are tosses.
type Way = ([Option<Value>; 2], bool);

#[wasm_bindgen]
pub struct Sheet {
    text: String,
    /// The last reading, with the settings that decided it.
    read: Option<(Way, Sample)>,
}

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String) -> Self {
        Self { text, read: None }
    }

    /// Packed for `Run.accept`.
    pub fn survey(&mut self, run: &Run) -> Vec<u8> {
        let config = &run.run.config;
        let is_coin = config.model.support == Support::Toss;
        let way = (["column", "decimal"].map(|name| config.values.get(name)), is_coin);
        self.read.take_if(|(known, _)| *known != way);
        let (_, sample) = self
            .read
            .get_or_insert_with(|| (way, data::read(&self.text, config.model, &config.values)));
        postcard::to_allocvec(&Survey::new(config.model, &config.values, sample)).unwrap_throw()
    }
}
