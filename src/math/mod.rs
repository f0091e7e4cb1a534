//! Numerical building blocks. Nothing here knows about settings or charts.

pub mod bayes;
pub mod counts;
pub mod gamma_deviance;
pub mod half_plane;
pub mod lanes;
pub mod lattice;
pub mod law;
pub mod noncentral;
pub mod order;
pub mod quadrature;
pub mod repeated;
pub mod sawtooth;
pub mod solve;
pub mod special;
pub mod student;
pub mod summand;
pub mod wald;
