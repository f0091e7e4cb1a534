//! Tests of the Rust core. Statistical ones are seeded, so each passes or fails every time.

mod cauchy;
mod engine;
mod evidence;
mod format;
mod kernels;
mod models;
mod pictures;
mod power;
mod reference;
mod sampling;
mod settings;
mod support;
