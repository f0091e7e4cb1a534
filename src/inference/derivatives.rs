//! The gradient and curvature of a function of several variables.

use nalgebra::{DMatrix, DVector};

/// The step of a difference, in lengths over which the function's curvature is about 1.
const STEP: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Derivatives {
    pub gradient: DVector<f64>,
    /// Minus the Hessian.
    pub information: DMatrix<f64>,
}

impl Derivatives {
    /// Along the columns of `basis`, from the point `at` where `f` is `height`.
    ///
    /// Five-point differences allow a step that is long enough to rise well above rounding.
    pub fn by_differences(
        f: &mut dyn FnMut(&DVector<f64>) -> f64,
        at: &DVector<f64>,
        height: f64,
        basis: &DMatrix<f64>,
    ) -> Self {
        let (size, mut point) = (at.len(), at.clone());
        // Along the mean of two columns, which may be the same one.
        let mut along = |i: usize, j: usize| {
            let [far_back, back, ahead, far_ahead] = [-2.0, -1.0, 1.0, 2.0].map(|steps| {
                for row in 0..size {
                    point[row] = at[row] + steps * STEP * (basis[(row, i)] + basis[(row, j)]) / 2.0;
                }
                f(&point) - height
            });
            let slope = (8.0 * (ahead - back) - (far_ahead - far_back)) / (12.0 * STEP);
            (slope, ((far_ahead + far_back) - 16.0 * (ahead + back)) / (12.0 * STEP * STEP))
        };
        let (mut gradient, mut information) = (DVector::zeros(size), DMatrix::zeros(size, size));
        for i in 0..size {
            (gradient[i], information[(i, i)]) = along(i, i);
            for j in 0..i {
                let mixed = 2.0 * along(i, j).1 - (information[(i, i)] + information[(j, j)]) / 2.0;
                (information[(i, j)], information[(j, i)]) = (mixed, mixed);
            }
        }
        Self { gradient, information }
    }

    /// The same derivatives along the columns of `basis`.
    pub fn along(&self, basis: &DMatrix<f64>) -> Self {
        let transpose = basis.transpose();
        Self {
            gradient: &transpose * &self.gradient,
            information: &transpose * &(&self.information * basis),
        }
    }
}
