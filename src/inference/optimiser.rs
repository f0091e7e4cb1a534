//! Newton's method for the peak of a smooth function of several variables.
//!
//! Derivatives are taken along a basis that is refitted at each step, so that the curvature in it
//! is near the identity. Variables may then be of any size, and as good as collinear.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::Derivatives;

const MOST_STEPS: u32 = 200;
/// Once a step promises less than this, it lands within about this of the peak.
const LAST_RISE: f64 = 1e-8;
/// A step that promises less than this is taken on trust, since rounding could hide its gain.
const TRUSTED_RISE: f64 = 1e-4;
/// The least curvature that a basis is stretched for, and that damping adds.
const LEAST_CURVATURE: f64 = 1.0 / 256.0;
/// Past this curvature, differences span too much of the function to be believed.
const MOST_CURVATURE: f64 = 1e3;

/// A function whose interesting changes are of about 1, as a log-likelihood per observation.
pub trait Objective {
    /// NaN or −∞ where it is not defined.
    fn height(&mut self, at: &DVector<f64>) -> f64;

    /// None leaves them to finite differences.
    fn derivatives(&mut self, _at: &DVector<f64>) -> Option<Derivatives> {
        None
    }
}

/// A point and the height there.
pub type Point = (DVector<f64>, f64);

/// The peak that is reached by climbing from `start`. None if the climb finds no peak.
pub fn maximise(objective: &mut dyn Objective, start: DVector<f64>) -> Option<Point> {
    let mut basis = DMatrix::identity(start.len(), start.len());
    let (mut height, mut at) = (objective.height(&start), start);
    for _ in 0..MOST_STEPS {
        if !height.is_finite() {
            return None;
        }
        let Some(local) = Quadratic::fit(objective, &at, height, &mut basis) else { continue };
        let direction = local.factor.solve(&local.gradient);
        let rise = local.unit * direction.dot(&local.gradient) / 2.0;
        let step = &local.basis * direction;
        if local.is_accurate && rise < TRUSTED_RISE {
            at += step;
            height = objective.height(&at);
            if rise < LAST_RISE && height.is_finite() {
                return Some((at, height));
            }
        } else if let Some(higher) = line_search(objective, &at, height, &step) {
            (at, height) = higher;
        }
    }
    None
}

/// The inverse of minus the Hessian at a point, and that times the gradient, which is Newton's
/// step. None unless the function is concave there.
pub fn inverse_curvature(
    objective: &mut dyn Objective,
    at: &DVector<f64>,
) -> Option<(DMatrix<f64>, DVector<f64>)> {
    let (height, mut basis) = (objective.height(at), DMatrix::identity(at.len(), at.len()));
    let local = (0..MOST_STEPS)
        .filter_map(|_| Quadratic::fit(objective, at, height, &mut basis))
        .find(|local| local.is_accurate)?;
    let inverse = &local.basis * &local.factor.solve(&local.basis.transpose()) / local.unit;
    Some((inverse, &local.basis * local.factor.solve(&local.gradient)))
}

/// The function near a point, along `basis` and in heights of `unit`.
struct Quadratic {
    basis: DMatrix<f64>,
    unit: f64,
    gradient: DVector<f64>,
    /// Of minus the Hessian, damped if that is not positive definite.
    factor: Cholesky<f64, Dyn>,
    /// Whether it is undamped, and the basis suited the differences.
    is_accurate: bool,
}

impl Quadratic {
    /// Improves `basis` for the next time. None if it was too long to be of use this time.
    fn fit(
        objective: &mut dyn Objective,
        at: &DVector<f64>,
        height: f64,
        basis: &mut DMatrix<f64>,
    ) -> Option<Self> {
        let Derivatives { gradient, information } = match objective.derivatives(at) {
            Some(exact) => exact.along(basis),
            None => Derivatives::by_differences(&mut |x| objective.height(x), at, height, basis),
        };
        // Far from the peak, a change of 1 would be lost in rounding.
        let unit = (1e-3 * height.abs()).max(1.0);
        let (gradient, information) = (gradient / unit, information / unit);
        if shorten(basis, &information) {
            return None;
        }
        let damped = |damping: f64| {
            let mut sum = information.clone();
            (0..at.len()).for_each(|index| sum[(index, index)] += damping);
            sum.cholesky()
        };
        let plain = damped(0.0);
        let is_accurate = plain.as_ref().is_some_and(|factor| {
            (0..at.len()).all(|index| (0.5..2.0).contains(&factor.l_dirty()[(index, index)]))
        });
        let firm = (0..12).find_map(|power| damped(LEAST_CURVATURE * 4f64.powi(power)))?;
        let refitted = firm.l_dirty().solve_lower_triangular(&basis.transpose())?.transpose();
        let basis = std::mem::replace(basis, refitted);
        Some(Self { basis, unit, gradient, factor: plain.unwrap_or(firm), is_accurate })
    }
}

/// Shortens each column along which the curvature is too great or undefined. Says if any was.
fn shorten(basis: &mut DMatrix<f64>, information: &DMatrix<f64>) -> bool {
    let is_usable = |curvature: &f64| curvature.abs() < MOST_CURVATURE;
    if information.iter().all(is_usable) {
        return false;
    }
    let is_only_mixed = information.diagonal().iter().all(is_usable);
    for (index, mut column) in basis.column_iter_mut().enumerate() {
        if is_only_mixed || !is_usable(&information[(index, index)]) {
            column /= MOST_CURVATURE.sqrt();
        }
    }
    true
}

/// A higher point along `step`: further on if the climb goes on, or else nearer.
fn line_search(
    objective: &mut dyn Objective,
    from: &DVector<f64>,
    height: f64,
    step: &DVector<f64>,
) -> Option<Point> {
    let mut higher = |length: f64, than: f64| {
        let at = from + step * length;
        let height = objective.height(&at);
        (height > than && height.is_finite()).then_some((at, height))
    };
    let Some(mut best) = higher(1.0, height) else {
        return (1..60).find_map(|halvings| higher(0.5f64.powi(halvings), height));
    };
    let mut length = 2.0;
    while let Some(further) = higher(length, best.1) {
        (best, length) = (further, 2.0 * length);
    }
    Some(best)
}
