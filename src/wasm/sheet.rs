//! Large data, kept for all the surveys that are made of them.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::Run;
use crate::scenes::data::{self, Survey};

#[wasm_bindgen]
pub struct Sheet(Rc<str>);

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    /// Packed for `Run.accept`.
    pub fn survey(&self, run: &Run) -> Vec<u8> {
        let config = &run.run.config;
        let sample = data::read(self.0.clone(), config.model, &config.values);
        postcard::to_allocvec(&Survey::new(config.model, &config.values, &sample)).unwrap_throw()
    }

    #[wasm_bindgen(unchecked_return_type = "Excerpt")]
    pub fn excerpt(&self, run: &Run) -> JsValue {
        let config = &run.run.config;
        let sample = data::read(self.0.clone(), config.model, &config.values);
        super::to_js(&sample.excerpt(config.model.support))
    }
}
