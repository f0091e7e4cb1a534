//! Typed names of settings, and those that several scenes or models have.

use std::fmt;
use std::marker::PhantomData;

use super::{Choice, Data};

/// The name of a setting that holds a `T`: `f64`, `[f64]`, `str`, [`Choice`] or [`Data`].
///
/// A row and its readers share one constant, so a misspelt or mistyped lookup does not compile.
/// The key of a row that is made at run time borrows its name.
pub struct Key<'a, T: ?Sized> {
    pub name: &'a str,
    holds: PhantomData<fn(&T)>,
}

impl<'a, T: ?Sized> Key<'a, T> {
    pub const fn new(name: &'a str) -> Self {
        Self { name, holds: PhantomData }
    }
}

// Deriving these would ask the same of `T`.
impl<T: ?Sized> Copy for Key<'_, T> {}

impl<T: ?Sized> Clone for Key<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> PartialEq for Key<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T: ?Sized> fmt::Debug for Key<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

pub const SCENE: Key<Choice> = Key::new("scene");
pub const MODEL: Key<Choice> = Key::new("model");
pub const VIEW: Key<Choice> = Key::new("view");
pub const RULE: Key<Choice> = Key::new("rule");
pub const SAMPLER: Key<Choice> = Key::new("sampler");
pub const DATA: Key<Data> = Key::new("data");

pub const N: Key<f64> = Key::new("n");
pub const TRIALS: Key<f64> = Key::new("trials");
pub const SEED: Key<f64> = Key::new("seed");
pub const CURSOR: Key<f64> = Key::new("cursor");
pub const ALPHA: Key<f64> = Key::new("alpha");
pub const PRIOR: Key<f64> = Key::new("prior");
pub const UPPER_BOUND: Key<f64> = Key::new("b");

pub const MU: Key<f64> = Key::new("mu");
pub const SIGMA: Key<f64> = Key::new("sigma");
pub const SCALE: Key<f64> = Key::new("scale");
