//! The user's data, kept for all the queries that are made of them.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::{Run, to_js};
use crate::data::Sample;
use crate::scenes::data::{self, Survey};

#[wasm_bindgen]
pub struct Sheet(Rc<str>);

impl Sheet {
    fn sample(&self, Run { run, .. }: &Run) -> Rc<Sample> {
        data::read(self.0.clone(), run.config.model, &run.config.values)
    }
}

/// Each method reads the text as the run's settings say.
#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    /// Packed for `Run.accept`.
    pub fn survey(&self, run: &Run) -> Vec<u8> {
        let config = &run.run.config;
        let survey = Survey::new(config.model, &config.values, &self.sample(run));
        postcard::to_allocvec(&survey).unwrap_throw()
    }

    #[wasm_bindgen(unchecked_return_type = "TableView")]
    pub fn view(&self, run: &Run, first: usize, count: usize) -> JsValue {
        to_js(&self.sample(run).view(first, count))
    }

    #[wasm_bindgen(unchecked_return_type = "Edited")]
    pub fn edited(
        &self,
        run: &Run,
        #[wasm_bindgen(unchecked_param_type = "TableEdit")] edit: JsValue,
    ) -> JsValue {
        to_js(&self.sample(run).edited(&serde_wasm_bindgen::from_value(edit).unwrap_throw()))
    }

    #[wasm_bindgen(unchecked_return_type = "Excerpt")]
    pub fn excerpt(&self, run: &Run) -> JsValue {
        to_js(&self.sample(run).excerpt(&self.0))
    }
}

/// The name of a text file's encoding.
#[wasm_bindgen(js_name = encodingOf)]
pub fn encoding_of(bytes: &[u8]) -> String {
    crate::data::encoding_of(bytes).name().into()
}
