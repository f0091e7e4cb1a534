//! Tests of the Rust core. Statistical ones are seeded, so each passes or fails every time.

mod cases;
mod cauchy;
mod cauchy_sum;
mod data;
mod divergence;
mod engine;
mod evidence;
mod format;
mod kernels;
mod labels;
mod layouts;
mod models;
mod peeking;
mod pictures;
mod power;
mod properties;
mod reading;
mod readings;
mod reference;
mod sample_size;
mod sampling;
mod settings;
mod sprt;
mod support;
mod tables;
mod walks;
