//! Links the WebAssembly module, whose exports are in `likelihood_lab::wasm`.
//!
//! Loops are vectorised at link time, and only if the last crate is compiled for speed. So that
//! crate is this tiny one, and `likelihood-lab` is free to be compiled for size.

use likelihood_lab as _;

/// Smaller and quicker than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
