//! A parameter space, and the part of it that a hypothesis allows.

use std::borrow::Cow;

use crate::figure::Span;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Cow<'static, str>,
    pub domain: Domain,
}

impl Parameter {
    pub const fn new(name: &'static str, domain: Domain) -> Self {
        Self { name: Cow::Borrowed(name), domain }
    }
}

/// An open interval. Its link maps it onto the whole line, where a search cannot leave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Real,
    Positive,
    Between(f64, f64),
}

impl Domain {
    /// With its ends.
    pub fn closure(self) -> Span {
        match self {
            Self::Real => Span::new(f64::NEG_INFINITY, f64::INFINITY),
            Self::Positive => Span::new(0.0, f64::INFINITY),
            Self::Between(low, high) => Span::new(low, high),
        }
    }

    pub fn contains(self, theta: f64) -> bool {
        let Span { low, high } = self.closure();
        low < theta && theta < high
    }

    /// The identity, the logarithm or the logit.
    pub fn link(self, theta: f64) -> f64 {
        match self {
            Self::Real => theta,
            Self::Positive => theta.ln(),
            Self::Between(low, high) => ((theta - low) / (high - theta)).ln(),
        }
    }

    pub fn inverse_link(self, eta: f64) -> f64 {
        match self {
            Self::Real => eta,
            Self::Positive => eta.exp(),
            Self::Between(low, high) => low + (high - low) / (1.0 + (-eta).exp()),
        }
    }

    /// The first two derivatives of the inverse link, where its value is `theta`.
    pub fn inverse_link_derivatives(self, theta: f64) -> [f64; 2] {
        match self {
            Self::Real => [1.0, 0.0],
            Self::Positive => [theta, theta],
            Self::Between(low, high) => {
                let slope = (theta - low) * (high - theta) / (high - low);
                [slope, slope * (low + high - 2.0 * theta) / (high - low)]
            }
        }
    }
}

/// The parameters that a hypothesis fixes, each as its index and its value.
#[derive(Clone, Debug, Default)]
pub struct Constraint(pub Vec<(usize, f64)>);

impl Constraint {
    pub fn fixing(index: usize, value: f64) -> Self {
        Self(vec![(index, value)])
    }

    /// The indices that it leaves free, among so many parameters.
    pub fn free(&self, parameters: usize) -> Vec<usize> {
        (0..parameters).filter(|&index| self.0.iter().all(|fixed| fixed.0 != index)).collect()
    }

    /// `theta` with the fixed values put in.
    pub fn impose(&self, theta: &[f64]) -> Vec<f64> {
        let mut theta = theta.to_vec();
        for &(index, value) in &self.0 {
            theta[index] = value;
        }
        theta
    }
}
