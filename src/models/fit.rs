//! What a model makes of one sample.

use crate::figure::Span;
use crate::math::special::normal_density;

pub struct Fit {
    pub estimate: f64,
    /// Roughly how far the parameter moves before the log-likelihood falls by ½.
    pub standard_error: f64,
    /// 2 log Λ.
    pub statistic: f64,
    /// How far the log-likelihood at a value lies under its peak.
    pub drop: Box<dyn Fn(f64) -> f64>,
    pub null: Density,
    pub fitted: Density,
    /// How the statistic comes about, as lines of MathML.
    pub formulas: Vec<String>,
}

/// The law of one observation.
pub struct Density {
    /// Where nearly all of it lies.
    pub span: Span,
    pub at: Box<dyn Fn(f64) -> f64>,
}

impl Density {
    pub fn normal(mean: f64, sd: f64) -> Self {
        Self {
            span: Span::new(mean - 3.5 * sd, mean + 3.5 * sd),
            at: Box::new(move |x| normal_density((x - mean) / sd) / sd),
        }
    }
}
