//! Wald's test and the score test, which replace the log-likelihood by a parabola.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

/// dᵀ·I·d, for the estimate's distance from H₀ and the information at the estimate.
pub fn wald_statistic(distance: &DVector<f64>, information: &DMatrix<f64>) -> f64 {
    distance.dot(&(information * distance))
}

/// sᵀ·I⁻¹·s, for the score and the information at H₀. NaN if that is not positive definite.
pub fn score_statistic(score: &DVector<f64>, information: &DMatrix<f64>) -> f64 {
    information.clone().cholesky().map_or(f64::NAN, |factor| score.dot(&factor.solve(score)))
}

/// What the two tests need of one tested parameter.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Slopes {
    /// The slope of the log-likelihood at H₀.
    pub score: f64,
    /// The sample's information at H₀ and at the estimate, net of any nuisance parameter.
    pub information: [f64; 2],
}

impl Slopes {
    /// For an estimate at this distance from H₀.
    pub fn wald_statistic(&self, distance: f64) -> f64 {
        wald_statistic(&DVector::repeat(1, distance), &DMatrix::repeat(1, 1, self.information[1]))
    }

    pub fn score_statistic(&self) -> f64 {
        score_statistic(
            &DVector::repeat(1, self.score),
            &DMatrix::repeat(1, 1, self.information[0]),
        )
    }
}
