//! Likelihood ratio tests, simulated and drawn.
//!
//! Each layer uses only those above it. Everything but `wasm` runs under plain `cargo test`.
//!
//! | Layer | Job |
//! |---|---|
//! | [`pause`], [`latest`], [`cache`] | Pausing long work; remembering slow answers |
//! | [`math`], [`random`], [`tally`], [`walks`] | Exact laws, random draws, counting and stopped walks |
//! | [`mod@format`], [`data`] | Numbers as text; pasted text as a table and as observations |
//! | [`settings`], [`figure`] | Settings; charts as data |
//! | [`models`] | A statistical model to a file or a folder |
//! | [`scenes`] | From settings and a tally to a result and a figure |
//! | [`catalog`] | The one table of settings, and checking against it |
//! | [`engine`], [`draw`] | Running trials; painting a figure |
//! | `wasm` | What JavaScript calls |

pub mod cache;
pub mod catalog;
pub mod data;
pub mod draw;
pub mod engine;
pub mod figure;
pub mod format;
pub mod latest;
pub mod math;
pub mod models;
pub mod pause;
pub mod random;
pub mod scenes;
pub mod settings;
pub mod tally;
pub mod walks;
#[cfg(target_arch = "wasm32")]
mod wasm;
