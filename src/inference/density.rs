//! The law of one observation, for a picture.

use crate::figure::Span;
use crate::math::counts::Count;
use crate::math::special::normal_density;

pub struct Density {
    /// Where nearly all of it lies.
    pub span: Span,
    pub at: Box<dyn Fn(f64) -> f64>,
    /// Whether `at` gives the probabilities of whole numbers.
    pub is_discrete: bool,
}

impl Density {
    pub fn new(span: Span, at: impl Fn(f64) -> f64 + 'static) -> Self {
        Self { span, at: Box::new(at), is_discrete: false }
    }

    pub fn normal(mean: f64, sd: f64) -> Self {
        Self::new(Span::new(mean - 3.5 * sd, mean + 3.5 * sd), move |x| {
            normal_density((x - mean) / sd) / sd
        })
    }

    pub fn count(count: Count) -> Self {
        let reach = (3.5 * count.variance().sqrt()).max(1.0);
        let span = Span::new(
            (count.mean() - reach).max(0.0).floor(),
            (count.mean() + reach).min(count.most()).ceil(),
        );
        Self { is_discrete: true, ..Self::new(span, move |k| count.mass(k)) }
    }
}
