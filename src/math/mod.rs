//! Numerical building blocks. Nothing here knows about settings or charts.

pub mod bayes;
pub mod gamma_deviance;
pub mod lanes;
pub mod law;
pub mod solve;
pub mod special;
