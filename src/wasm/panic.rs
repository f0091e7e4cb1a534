//! Passing a panic's message to JavaScript, which would otherwise see only a bare trap.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../engine/failure.js")]
extern "C" {
    /// Throws, and so never returns.
    #[wasm_bindgen(js_name = throwPanic)]
    fn throw_panic(message: &str);
}

#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| throw_panic(&panic.to_string())));
}
