//! Tests of the Rust core. Statistical ones are seeded, so each passes or fails every time.

mod cauchy;
mod data;
mod divergence;
mod engine;
mod evidence;
mod format;
mod kernels;
mod models;
mod observations;
mod peeking;
mod pictures;
mod power;
mod properties;
mod reference;
mod sampling;
mod settings;
mod sprt;
mod support;
mod walks;
