//! The fits of a null hypothesis and of the model around it, and the three tests between them.

use nalgebra::DVector;

use super::classical::{score_statistic, wald_statistic};
use super::{Constraint, Curvature, Likelihood, Maximum};

#[derive(Clone, Debug)]
pub struct NestedFit {
    pub constraint: Constraint,
    pub null: Maximum,
    pub full: Maximum,
}

impl NestedFit {
    /// The full fit climbs from the null one, and so ends no lower. None if either has no peak.
    pub fn new<L: Likelihood>(
        likelihood: &L,
        data: &L::Data,
        constraint: Constraint,
        start: &[f64],
    ) -> Option<Self> {
        let null = likelihood.maximum(data, &constraint, start)?;
        let full = likelihood.maximum(data, &Constraint::default(), &null.theta)?;
        Some(Self { constraint, null, full })
    }

    /// K₁ − K₀.
    pub fn degrees_of_freedom(&self) -> usize {
        self.constraint.0.len()
    }

    /// 2 log Λ.
    pub fn statistic(&self) -> f64 {
        (2.0 * (self.full.log_likelihood - self.null.log_likelihood)).max(0.0)
    }

    /// At the null fit and at the full one.
    pub fn curvatures<L: Likelihood>(
        &self,
        likelihood: &L,
        data: &L::Data,
    ) -> [Option<Curvature>; 2] {
        [&self.null, &self.full]
            .map(|fit| Curvature::at(likelihood, data, &fit.theta, &self.constraint))
    }

    pub fn wald_statistic(&self, at_full: &Curvature) -> f64 {
        let distance = self.constraint.0.iter().map(|&(index, null)| self.full.theta[index] - null);
        wald_statistic(&DVector::from_vec(distance.collect()), &at_full.information)
    }

    pub fn score_statistic(&self, at_null: &Curvature) -> f64 {
        score_statistic(&at_null.score, &at_null.information)
    }

    /// The null fit's values of the parameters that H₀ leaves free.
    pub fn null_nuisance(&self) -> Vec<f64> {
        let theta = &self.null.theta;
        self.constraint.free(theta.len()).into_iter().map(|index| theta[index]).collect()
    }
}
