//! The user's data, kept for all the queries that are made of them.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::{Run, to_js};
use crate::data::Sample;
use crate::engine;

#[wasm_bindgen]
pub struct Sheet(engine::Sheet);

impl Sheet {
    fn sample(&self, Run { run, .. }: &Run) -> Rc<Sample> {
        self.0.sample(&run.config)
    }
}

/// Each method reads the text as the run's settings say.
#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(utf8: &[u8]) -> Self {
        Self(engine::Sheet::new(str::from_utf8(utf8).expect("text in UTF-8")))
    }

    /// The digest for `Run.accept`.
    pub fn digest(&self, run: &Run) -> Vec<u8> {
        self.0.digest(&run.run.config).expect("a scene that takes data")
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
        to_js(&self.sample(run).excerpt(&self.0.text))
    }
}

/// The name of a text file's encoding.
#[wasm_bindgen(js_name = encodingOf)]
pub fn encoding_of(start: &[u8], is_whole: bool) -> String {
    crate::data::encoding_of(start, is_whole).name().into()
}
