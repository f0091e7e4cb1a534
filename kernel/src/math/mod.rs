//! Numerical building blocks. Nothing here knows about settings or charts.

pub mod bayes;
pub mod cauchy_peak;
pub mod cauchy_step;
pub mod cauchy_sum;
pub mod counts;
pub mod gamma_deviance;
pub mod half_plane;
pub mod lanes;
pub mod lattice;
pub mod law;
pub mod noncentral;
pub mod order;
pub mod repeated;
pub mod sawtooth;
pub mod solve;
pub mod special;
pub mod student;
pub mod summand;
pub mod wald;
pub mod weibull_peak;
