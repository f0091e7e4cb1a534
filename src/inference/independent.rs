//! The likelihood of independent draws from one continuous distribution.

use super::{Generator, Likelihood, Parameter};

/// A log density and a sampler.
pub trait Distribution {
    /// The functions of an observation that its log density reads. They are worked out once.
    type Terms: Copy + Default + AsRef<[f64]> + AsMut<[f64]>;

    /// Whether the log density is linear in the terms, with the parameters as their weights. The
    /// mean of the terms then stands for a whole sample, and a fit takes as long at any N.
    const IS_NATURAL_EXPONENTIAL_FAMILY: bool = false;

    fn parameters(&self) -> &[Parameter];

    fn terms(&self, x: f64) -> Self::Terms;

    fn log_density(&self, theta: &[f64], terms: Self::Terms) -> f64;

    fn sampler(&self, theta: &[f64]) -> impl Fn(&mut Generator) -> f64;
}

#[derive(Clone, Copy)]
pub struct Independent<D>(pub D);

pub struct Observations<Terms> {
    n: f64,
    /// Those of each observation, or their mean alone.
    terms: Vec<Terms>,
}

impl<D: Distribution> Independent<D> {
    pub fn data(&self, values: impl ExactSizeIterator<Item = f64>) -> Observations<D::Terms> {
        let (n, terms) = (values.len() as f64, values.map(|x| self.0.terms(x)));
        if !D::IS_NATURAL_EXPONENTIAL_FAMILY {
            return Observations { n, terms: terms.collect() };
        }
        let mut mean = D::Terms::default();
        for own in terms {
            mean.as_mut().iter_mut().zip(own.as_ref()).for_each(|(sum, term)| *sum += term);
        }
        mean.as_mut().iter_mut().for_each(|sum| *sum /= n);
        Observations { n, terms: vec![mean] }
    }

    pub fn values(&self, theta: &[f64], n: u32, generator: &mut Generator) -> Vec<f64> {
        let sampler = self.0.sampler(theta);
        (0..n).map(|_| sampler(generator)).collect()
    }

    pub fn log_density(&self, theta: &[f64], x: f64) -> f64 {
        self.0.log_density(theta, self.0.terms(x))
    }
}

impl<D: Distribution> Likelihood for Independent<D> {
    type Data = Observations<D::Terms>;
    /// The sample size.
    type Design = u32;

    fn parameters(&self) -> &[Parameter] {
        self.0.parameters()
    }

    fn size(&self, data: &Self::Data) -> f64 {
        data.n
    }

    fn log_likelihood(&self, theta: &[f64], data: &Self::Data) -> f64 {
        let sum: f64 = data.terms.iter().map(|&terms| self.0.log_density(theta, terms)).sum();
        sum * (data.n / data.terms.len() as f64)
    }

    fn draw(&self, theta: &[f64], &n: &u32, generator: &mut Generator) -> Self::Data {
        self.data(self.values(theta, n, generator).into_iter())
    }
}
