//! The two ways to draw a trial.

use serde::Serialize;
use ts_rs::TS;

use crate::format;
use crate::params::shared::{AUTO_OBSERVATIONS, MOST_OBSERVATIONS};
use crate::params::{Problem, Values};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sampler {
    Observations,
    Sufficient,
}

impl Sampler {
    pub fn choose(values: &Values) -> Result<Self, Problem> {
        let n = values.number("n");
        match values.choice("sampler") {
            "observations" if n > MOST_OBSERVATIONS => {
                let message = format!(
                    "With sampler set to observations, n can be at most {}, not {}. Set sampler to auto for more.",
                    format::count(MOST_OBSERVATIONS),
                    format::count(n)
                );
                Err(Problem::new(&["sampler", "n"], message))
            }
            "observations" => Ok(Self::Observations),
            "auto" if n <= AUTO_OBSERVATIONS => Ok(Self::Observations),
            _ => Ok(Self::Sufficient),
        }
    }

    /// Roughly the nanoseconds that a trial of `n` observations takes.
    pub fn cost(self, n: f64) -> f64 {
        20.0 + if self == Self::Observations { 2.0 * n } else { 0.0 }
    }
}
