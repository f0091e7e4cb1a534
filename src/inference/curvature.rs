//! The score and the information of the tested parameters, net of the nuisance ones.

use nalgebra::{DMatrix, DVector};

use super::optimiser::{Objective, inverse_curvature};
use super::{Constraint, Derivatives, Likelihood};

/// Both are in the order of a constraint's parameters.
#[derive(Clone, Debug)]
pub struct Curvature {
    /// The efficient score.
    pub score: DVector<f64>,
    /// The observed information. In an exponential family's natural parameters, and at the estimate
    /// in any, that is the expected information too.
    pub information: DMatrix<f64>,
}

impl Curvature {
    /// For the parameters that `tested` fixes. None unless the log-likelihood is concave at `theta`.
    pub fn at<L: Likelihood>(
        likelihood: &L,
        data: &L::Data,
        theta: &[f64],
        tested: &Constraint,
    ) -> Option<Self> {
        let units = likelihood.parameters().iter().zip(theta);
        let units =
            units.map(|(own, &value)| own.domain.inverse_link_derivatives(value)[0]).collect();
        let mut around = Around { likelihood, data, centre: theta, units };
        let (inverse, step) = inverse_curvature(&mut around, &DVector::zeros(theta.len()))?;

        // A block of the inverse is the inverse of the net information.
        let (count, index) = (tested.0.len(), |place: usize| tested.0[place].0);
        let unit = |place: usize| around.units[index(place)];
        let covariance = DMatrix::from_fn(count, count, |i, j| {
            unit(i) * inverse[(index(i), index(j))] * unit(j) / likelihood.size(data)
        });
        let information = covariance.cholesky()?.inverse();
        let score = &information * DVector::from_fn(count, |i, _| unit(i) * step[index(i)]);
        Some(Self { score, information })
    }
}

/// The log-likelihood per observation around a point. The parameters are only rescaled, since a
/// link would change the curvature.
struct Around<'a, L: Likelihood> {
    likelihood: &'a L,
    data: &'a L::Data,
    centre: &'a [f64],
    units: Vec<f64>,
}

impl<L: Likelihood> Around<'_, L> {
    fn theta(&self, at: &DVector<f64>) -> Vec<f64> {
        (0..at.len()).map(|index| self.centre[index] + self.units[index] * at[index]).collect()
    }
}

impl<L: Likelihood> Objective for Around<'_, L> {
    fn height(&mut self, at: &DVector<f64>) -> f64 {
        self.likelihood.log_likelihood(&self.theta(at), self.data) / self.likelihood.size(self.data)
    }

    fn derivatives(&mut self, at: &DVector<f64>) -> Option<Derivatives> {
        let own = self.likelihood.derivatives(&self.theta(at), self.data)?;
        let scaled = own.along(&DMatrix::from_diagonal(&DVector::from_vec(self.units.clone())));
        let size = self.likelihood.size(self.data);
        Some(Derivatives {
            gradient: scaled.gradient / size,
            information: scaled.information / size,
        })
    }
}
