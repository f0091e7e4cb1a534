//! What other models know by formula, taken from pilot samples with a fixed seed.

use rand::SeedableRng;

use super::General;
use crate::figure::Span;
use crate::inference::{Constraint, Curvature, Density, Distribution, Generator};
use crate::math::law::Law;
use crate::math::solve::integral;
use crate::models::model::rough_reach;
use crate::models::{Extent, Theory};

/// Enough for a moment or a quantile to within a few percent.
const PILOT_SIZE: u32 = 2000;

impl<D: Distribution + Copy + 'static> General<D> {
    fn pilot(&self, theta: &[f64], n: u32) -> Vec<f64> {
        self.likelihood.values(theta, n, &mut Generator::seed_from_u64(0))
    }

    /// The information distance that a unit of the tested parameter's link covers at this value.
    fn speed(&self, value: f64) -> f64 {
        // A natural exponential family's observed information does not depend on the data.
        let n = if D::IS_NATURAL_EXPONENTIAL_FAMILY { 4 } else { PILOT_SIZE };
        let tested = Constraint::fixing(self.tested, value);
        let theta = tested.impose(&self.truth);
        let data = self.likelihood.data(self.pilot(&theta, n).into_iter());
        let curvature = Curvature::at(&self.likelihood, &data, &theta, &tested);
        let information = curvature.expect("a regular model").information[0] / f64::from(n);
        information.sqrt() * self.domain().inverse_link_derivatives(value)[0]
    }

    /// Of 2 log Λ, apart from its χ² part. The spread includes the pilot's own error.
    fn pilot_mean_and_sd(&self) -> Option<(f64, f64)> {
        if self.truth[self.tested] == self.null {
            return None;
        }
        let values = self.pilot(&self.truth, self.n.max(PILOT_SIZE));
        let fit = self.nested_fit(&self.likelihood.data(values.iter().copied()))?;
        let (n, size) = (f64::from(self.n), values.len() as f64);
        let mean = fit.statistic() / size;
        let square = |&x: &f64| {
            let [full, null] =
                [&fit.full, &fit.null].map(|fit| self.likelihood.log_density(&fit.theta, x));
            (2.0 * (full - null) - mean).powi(2)
        };
        let variance =
            values[..PILOT_SIZE as usize].iter().map(square).sum::<f64>() / f64::from(PILOT_SIZE);
        Some((n * mean, (n * variance * (1.0 + n / size)).sqrt()))
    }

    pub(super) fn density(&self, theta: &[f64]) -> Density {
        let (likelihood, theta) = (self.likelihood, theta.to_vec());
        let mut values = self.pilot(&theta, PILOT_SIZE);
        values.sort_by(f64::total_cmp);
        let outer = values.len() / 200;
        let bulk = Span::new(values[outer], values[values.len() - 1 - outer]);
        let at = move |x| {
            let height = likelihood.log_density(&theta, x).exp();
            if height.is_finite() { height } else { f64::NAN }
        };
        // A density that rises towards an end may have a pole there, which the span stops short of.
        let [low, high] = [(bulk.low, bulk.at(0.03)), (bulk.high, bulk.at(0.97))]
            .map(|(end, inside)| if at(end) <= at(inside) { end } else { inside });
        Density::new(Span::new(low, high), at)
    }
}

impl<D: Distribution + Copy + 'static> Theory for General<D> {
    fn exact_law(&self) -> Option<Box<dyn Law>> {
        None
    }

    fn noncentrality(&self) -> Option<f64> {
        let domain = self.domain();
        let [from, to] = [self.null, self.truth[self.tested]].map(|value| domain.link(value));
        if from == to {
            return Some(0.0);
        }
        let panels = ((to - from).abs() / 2.0).ceil().min(4.0) as u32;
        let distance = integral(from, to, panels, |eta| self.speed(domain.inverse_link(eta)));
        Some(f64::from(self.n) * distance * distance)
    }
}

impl<D: Distribution + Copy + 'static> Extent for General<D> {
    fn reach(&self, probability: f64) -> (f64, f64) {
        let (mean, sd) =
            *self.mean_and_sd.get_or_init(|| self.pilot_mean_and_sd().unwrap_or_default());
        // Each estimated parameter inflates a small sample's statistic.
        rough_reach(mean, sd, 1.0 + 1.25 * self.truth.len() as f64 / f64::from(self.n), probability)
    }

    fn at_distance(&self, distance: f64) -> f64 {
        let domain = self.domain();
        domain.inverse_link(domain.link(self.null) + distance.min(1.4) / self.speed(self.null))
    }
}
