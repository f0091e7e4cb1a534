//! What a model must say of itself to be fitted and simulated.

use nalgebra::{DMatrix, DVector};

use super::optimiser::{Objective, maximise};
use super::{Constraint, Derivatives, Parameter};

/// One trial's random numbers.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;

/// A point `theta` has a value for each parameter, in their order.
pub trait Likelihood {
    type Data;
    /// What is fixed before data are drawn: a sample size, sizes of groups, or predictors.
    type Design;

    fn parameters(&self) -> &[Parameter];

    /// The number of observations.
    fn size(&self, data: &Self::Data) -> f64;

    fn log_likelihood(&self, theta: &[f64], data: &Self::Data) -> f64;

    /// None leaves them to finite differences.
    fn derivatives(&self, _theta: &[f64], _data: &Self::Data) -> Option<Derivatives> {
        None
    }

    fn draw(&self, theta: &[f64], design: &Self::Design, generator: &mut Generator) -> Self::Data;

    /// The highest point that `constraint` allows. A closed form may take the place of this search,
    /// which climbs from `start` to the nearest peak inside the domains.
    fn maximum(
        &self,
        data: &Self::Data,
        constraint: &Constraint,
        start: &[f64],
    ) -> Option<Maximum> {
        let free = constraint.free(self.parameters().len());
        let mut linked = Linked { likelihood: self, data, theta: constraint.impose(start), free };
        let start = linked.position();
        let (peak, height) = maximise(&mut linked, start)?;
        linked.move_to(&peak);
        Some(Maximum { theta: linked.theta, log_likelihood: height * self.size(data) })
    }
}

#[derive(Clone, Debug)]
pub struct Maximum {
    pub theta: Vec<f64>,
    pub log_likelihood: f64,
}

/// The log-likelihood per observation, as a function of the links of the free parameters.
struct Linked<'a, L: Likelihood + ?Sized> {
    likelihood: &'a L,
    data: &'a L::Data,
    theta: Vec<f64>,
    free: Vec<usize>,
}

impl<L: Likelihood + ?Sized> Linked<'_, L> {
    fn position(&self) -> DVector<f64> {
        let link =
            |&index: &usize| self.likelihood.parameters()[index].domain.link(self.theta[index]);
        DVector::from_vec(self.free.iter().map(link).collect())
    }

    fn move_to(&mut self, at: &DVector<f64>) {
        for (&index, &eta) in self.free.iter().zip(at.as_slice()) {
            self.theta[index] = self.likelihood.parameters()[index].domain.inverse_link(eta);
        }
    }
}

impl<L: Likelihood + ?Sized> Objective for Linked<'_, L> {
    fn height(&mut self, at: &DVector<f64>) -> f64 {
        self.move_to(at);
        self.likelihood.log_likelihood(&self.theta, self.data) / self.likelihood.size(self.data)
    }

    fn derivatives(&mut self, at: &DVector<f64>) -> Option<Derivatives> {
        self.move_to(at);
        let own = self.likelihood.derivatives(&self.theta, self.data)?;
        // The chain rule.
        let mut jacobian = DMatrix::zeros(self.theta.len(), self.free.len());
        let mut bend = DMatrix::zeros(self.free.len(), self.free.len());
        for (column, &index) in self.free.iter().enumerate() {
            let domain = self.likelihood.parameters()[index].domain;
            let [first, second] = domain.inverse_link_derivatives(self.theta[index]);
            jacobian[(index, column)] = first;
            bend[(column, column)] = second * own.gradient[index];
        }
        let (linked, size) = (own.along(&jacobian), self.likelihood.size(self.data));
        Some(Derivatives {
            gradient: linked.gradient / size,
            information: (linked.information - bend) / size,
        })
    }
}
