//! Fitting and testing, for simulated and real data alike. Nothing here knows a setting or a scene.
//!
//! A [`Likelihood`] and a [`Constraint`] give a [`NestedFit`], in any number of parameters. A
//! [`Fit`] is the view along one tested parameter that scenes draw. A model with closed forms
//! makes its `Fit` directly.

mod classical;
mod curvature;
mod density;
mod derivatives;
mod fit;
mod independent;
mod interval;
mod likelihood;
mod nested;
mod optimiser;
mod space;

pub use classical::Slopes;
pub use curvature::Curvature;
pub use density::Density;
pub use derivatives::Derivatives;
pub use fit::{ALL_EQUAL, Fit, Fitted, ONLY_ONE};
pub use independent::{Distribution, Independent, Observations};
pub use interval::likelihood_interval;
pub use likelihood::{Generator, Likelihood, Maximum};
pub use nested::NestedFit;
pub use space::{Constraint, Domain, Parameter};
