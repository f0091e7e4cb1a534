//! Numerical building blocks. Nothing here knows about settings or charts.

pub mod bayes;
pub mod cauchy_peak;
pub mod counts;
pub mod gamma_deviance;
pub mod lanes;
pub mod lattice;
pub mod law;
pub mod noncentral;
pub mod solve;
pub mod special;
pub mod student;
pub mod weibull_peak;
