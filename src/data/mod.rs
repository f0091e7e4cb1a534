//! From text, as people type it and programs save it, to observations, in two steps.
//!
//! 1. [`Table`] splits the text into columns. Every line and every cell stays in it.
//! 2. [`Sample`] gives columns their roles, and reads those as a model's observations.
//!
//! Where two readings are plausible and give different numbers, either step ends in a [`Fault`]
//! whose answers are the settings that decide.

mod cell;
mod edit;
mod excerpt;
mod fault;
mod file;
mod number;
mod reading;
mod sample;
mod table;
mod view;

pub use edit::{Edit, Edited};
pub use excerpt::Excerpt;
pub use fault::{Answer, Fault};
pub use file::encoding_of;
pub use number::is_grouped;
pub use reading::{Decimal, Reading, SETTINGS as READING_NAMES, Separator};
pub use sample::{NO_COUNTS, Outline, Sample, Support};
pub use table::{Kind, Table};
pub use view::View;

pub const MOST_VALUES: usize = 1_000_000;
pub const MOST_BYTES: usize = 100_000_000;
