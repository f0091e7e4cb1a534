//! Likelihood ratio tests, simulated and drawn.
//!
//! Each layer uses only those above it. Everything but `wasm` runs under plain `cargo test`.
//!
//! | Layer | Job |
//! |---|---|
//! | [`math`], [`random`], [`tally`], [`walks`], [`latest`] | The kernel, a crate of its own |
//! | [`mod@format`], [`data`] | Numbers as text; pasted text as a table and as observations |
//! | [`params`], [`figure`] | Settings; charts as data |
//! | [`models`] | A statistical model to a file |
//! | [`scenes`] | From settings and a tally to a result and a figure |
//! | [`catalog`] | The one table of settings, and checking against it |
//! | [`engine`], [`draw`] | Running trials; painting a figure |
//! | `wasm` | What JavaScript calls |

pub mod catalog;
pub mod data;
pub mod draw;
pub mod engine;
pub mod figure;
pub mod format;
pub mod models;
pub mod params;
pub mod scenes;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use likelihood_kernel::{latest, math, random, tally, walks};
