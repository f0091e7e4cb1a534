//! What a model makes of one sample, seen along the tested parameter.

use super::{Density, Slopes};
use crate::figure::Formula;
use crate::format;

/// A fit, or a sentence on why there is none.
pub type Fitted = Result<Fit, &'static str>;

pub const ALL_EQUAL: &str = "No fit: the observations\nare all equal.";

pub const ONLY_ONE: &str = "No fit: this model needs\nat least two observations.";

pub struct Fit {
    pub estimate: f64,
    /// Roughly how far the parameter moves before the log-likelihood falls by ½.
    pub standard_error: f64,
    /// 2 log Λ.
    pub statistic: f64,
    /// How far the log-likelihood at a value lies under its peak. NaN where H₁ forbids the value.
    pub drop: Box<dyn Fn(f64) -> f64>,
    /// Whether the log-likelihood is maximised over a nuisance parameter at each value.
    pub is_profile: bool,
    /// Other values that a picture of the log-likelihood should show, such as lesser peaks.
    pub landmarks: Vec<f64>,
    /// The estimate if H₁ allowed every value.
    pub free_estimate: f64,
    /// None where the model is not regular.
    pub slopes: Option<Slopes>,
    /// The nuisance parameters under H₀. Empty if the law of 2 log Λ does not depend on them.
    pub null_nuisance: Vec<f64>,
    pub null: Density,
    pub fitted: Density,
    /// How the statistic comes about, as lines of MathML.
    pub formulas: Vec<Formula>,
}

impl Fit {
    /// The fit whose statistic is twice the drop at H₀, with no formulas yet.
    pub fn new(
        [null, estimate]: [f64; 2],
        standard_error: f64,
        drop: impl Fn(f64) -> f64 + 'static,
        density: impl Fn(f64) -> Density,
    ) -> Self {
        Self {
            estimate,
            standard_error,
            statistic: (2.0 * drop(null)).max(0.0),
            drop: Box::new(drop),
            is_profile: false,
            landmarks: vec![],
            free_estimate: estimate,
            slopes: None,
            null_nuisance: vec![],
            null: density(null),
            fitted: density(estimate),
            formulas: vec![],
        }
    }

    pub fn regular(self, score: f64, information: [f64; 2]) -> Self {
        Self { slopes: Some(Slopes { score, information }), ..self }
    }

    /// Adds the lines "`summary` = `value`" and "2 log Λ = `statistic` = its value". The value gets
    /// three digits of its distance from `centre`, so that the second line follows from the first.
    pub fn explained(self, summary: &str, value: f64, centre: f64, statistic: &str) -> Self {
        let gap = if value == centre { value } else { (value - centre).abs().min(value.abs()) };
        let place = format::magnitude(gap).max(format::magnitude(value) - 9) - 2;
        let shown = if value.fract() == 0.0 && value.abs() < 1e15 {
            format::count(value)
        } else {
            format::to_place(value, place)
        };
        let formulas = vec![
            Formula::new(summary, &[]).equals(&shown),
            Formula::new(&format!("2 log Λ = {statistic}"), &[])
                .equals(&format::statistic(self.statistic)),
        ];
        Self { formulas, ..self }
    }
}
