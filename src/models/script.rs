//! A model's trial as lines of Python and of R, with its settings as variables.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    R,
}

/// Each part is in Python and then in R. Python has NumPy's `exp`, `log`, `log1p`, `sqrt`, `inf` and
/// a generator `rng`.
#[derive(Clone, Copy)]
pub struct Script {
    /// Two ways to set the variables that `statistic` reads.
    pub observations: [&'static str; 2],
    pub sufficient: [&'static str; 2],
    /// Ends by returning 2 log Λ.
    pub statistic: [&'static str; 2],
}
