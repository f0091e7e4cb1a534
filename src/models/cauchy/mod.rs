//! Cauchy data with a known scale, testing the location.
//!
//! The likelihood may have several peaks, and the statistic needs the highest.

pub mod peak;
mod step;
pub mod sum;

use std::f64::consts::{PI, SQRT_2};

use self::peak::{Peak, highest_peak, neg_log_likelihood, slopes};
use self::step::CauchyStep;
use self::sum::CauchyTotal;
use super::{
    Density, Family, Fit, Fitted, Hypotheses, Laws, Model, ModelEntry, Sampler, Script, Tested,
    Walk, rough_reach,
};
use crate::cache::Cache;
use crate::data::Support;
use crate::figure::Span;
use crate::format;
use crate::math::lanes::Row;
use crate::math::law::Law;
use crate::math::order::middling;
use crate::math::summand::Summand;
use crate::pause::{self, Budget, Task};
use crate::random::{Draw, Streams};
use crate::settings::{key, shared};

pub static ENTRY: ModelEntry = ModelEntry {
    name: "cauchy",
    label: "Cauchy location",
    tested: Tested::location(["location", "location0", "location1"], "location", "θ", key::SCALE),
    support: Support::Real,
    sample_sizes: (1.0, shared::MOST_OBSERVATIONS),
    params: || {
        vec![shared::known_scale(
            key::SCALE,
            "Known scale",
            "γ",
            "The half-width of the density, known under both hypotheses.",
        )]
    },
    test_params: Vec::new,
    repairs: &[],
    model: |values| {
        let (location, location0) = (ENTRY.tested.truth(values), ENTRY.tested.null(values));
        Box::new(Test {
            n: values.count(key::N),
            location,
            location0,
            scale: values.number(key::SCALE),
        })
    },
    script: |_| Script {
        observations: [
            "x = (location - location0) / scale + rng.standard_cauchy(n)",
            "x = (location - location0) / scale + rcauchy(n)",
        ],
        sufficient: ["", ""],
        statistic: [
            "# The likelihood may have several peaks, so climb from several starts.\nt = x if n <= 20 else np.quantile(x, [0.4, 0.5, 0.6])\nfor _ in range(25):\n    weight = 1 / (1 + (x[:, None] - t) ** 2)\n    t = x @ weight / weight.sum(axis=0)\nreturn 2 * (log1p(x**2).sum() - log1p((x[:, None] - t) ** 2).sum(axis=0).min())",
            "# The likelihood may have several peaks, so climb from several starts.\nt = if (n <= 20) x else quantile(x, c(0.4, 0.5, 0.6))\nfor (step in 1:25) {\n  weight = 1 / (1 + outer(x, t, \"-\")^2)\n  t = colSums(x * weight) / colSums(weight)\n}\n2 * (sum(log1p(x^2)) - min(colSums(log1p(outer(x, t, \"-\")^2))))",
        ],
    },
    family: Some(|values| Box::new(Locations { scale: values.number(key::SCALE) })),
    tail_test: None,
};

/// A picture shows the observations at which the log-likelihood is within this of its peak.
const RIVAL_DROP: f64 = 7.0;
/// Larger samples have no rival peaks to speak of.
const MOST_WITH_RIVALS: usize = 30;

struct Test {
    n: u32,
    location: f64,
    location0: f64,
    scale: f64,
}

impl Test {
    fn family(&self) -> Locations {
        Locations { scale: self.scale }
    }

    async fn fit_batch(&self, streams: &mut Streams, budget: &Budget) -> Row<f64> {
        let (null, lanes) = (-self.shift(), streams.trials());
        let rows = streams.rows(Draw::Cauchy, self.n);
        let (mut sample, mut statistics) = (vec![0.0; rows.len()], Row::default());
        for lane in 0..lanes {
            for (value, row) in sample.iter_mut().zip(&rows) {
                *value = row.0[lane].into();
            }
            let statistic = |peak: Peak| 2.0 * (neg_log_likelihood(&sample, null) - peak.nll);
            statistics.0[lane] =
                highest_peak(&sample).map_or(f64::NAN, |peak| statistic(peak).max(0.0));
            budget.spend(self.nanoseconds(self.n.into())).await;
        }
        statistics
    }

    /// The truth's distance from H₀, in units of the scale.
    fn shift(&self) -> f64 {
        (self.location - self.location0) / self.scale
    }
}

impl Model for Test {
    fn assumption(&self) -> String {
        self.family().assumption() + " Its likelihood can have several peaks."
    }

    fn exact_law(&self) -> Option<Box<dyn Law>> {
        None
    }

    fn reach(&self, probability: f64) -> (f64, f64) {
        let (n, divergence) =
            (f64::from(self.n), self.family().divergence(self.location, self.location0));
        let step_variance = (2.0 * divergence).min(PI * PI / 3.0);
        rough_reach(
            2.0 * n * divergence,
            2.0 * (n * step_variance).sqrt(),
            1.0 + 1.2 / n,
            probability,
        )
    }

    fn noncentrality(&self) -> Option<f64> {
        Some(f64::from(self.n) * self.shift().powi(2) / 2.0)
    }

    fn at_distance(&self, distance: f64) -> f64 {
        self.location0 + SQRT_2 * self.scale * distance
    }

    fn has_sufficient_statistic(&self) -> bool {
        false
    }

    fn nanoseconds(&self, values: f64) -> f64 {
        // A small sample has more peaks to search.
        150.0 * values.min(12.0) + 23.0 * values
    }

    fn statistics(&self, _: Sampler, streams: &mut Streams) -> Row<f64> {
        pause::finish(self.fit_batch(streams, &Budget::default()))
    }

    fn statistics_with_pauses<'a>(
        &'a self,
        _: Sampler,
        streams: &'a mut Streams,
        budget: &'a Budget,
    ) -> Task<'a, Row<f64>> {
        Box::pin(self.fit_batch(streams, budget))
    }

    fn observe(&self, streams: &mut Streams) -> Vec<f64> {
        streams.replay(Draw::Cauchy, self.n, |z| self.location + self.scale * z)
    }

    fn fit(&self, observations: &[f64]) -> Fitted {
        // Measuring from a middling observation keeps the digits of those near the peak.
        let origin = middling(observations);
        let (scale, n) = (self.scale, observations.len());
        let sample: Vec<_> = observations.iter().map(|x| (x - origin) / scale).collect();
        let peak = highest_peak(&sample)
            .ok_or("No fit: too many peaks, as the\ndata spread far wider than γ.")?;
        let score = -slopes(&sample, (self.location0 - origin) / scale)[0] / scale;
        let drop =
            move |theta: f64| neg_log_likelihood(&sample, (theta - origin) / scale) - peak.nll;
        let landmarks = observations
            .iter()
            .copied()
            .filter(|&x| n <= MOST_WITH_RIVALS && drop(x) < RIVAL_DROP)
            .collect();
        let density = |theta| self.family().density(theta);
        let estimate = origin + scale * peak.at;
        let fit =
            Fit::new([self.location0, estimate], scale * (2.0 / n as f64).sqrt(), drop, density);
        let fit = fit.regular(score, [n as f64 * self.family().information(estimate); 2]);
        Ok(Fit { landmarks, ..fit }.explained(
            "highest~peak~at~ θ",
            estimate,
            self.location0,
            "2 × height~above~θ₀",
        ))
    }
}

/// There is no sufficient statistic, so a term is the step itself, less its value at the truth.
struct Locations {
    scale: f64,
}

/// Closer hypotheses would underflow in single precision. Their steps are a multiple of these.
const LEAST_GAP: f64 = 1e-10;

impl Locations {
    /// ln((c + a²)/(c + b²)), where a and b are the hypotheses' distances from `x`, in scales.
    fn ln_quotient(&self, c: f64, null: f64, alternative: f64, x: f64) -> f64 {
        let [a, b, gap] = [null - x, alternative - x, alternative - null].map(|d| d / self.scale);
        // A truth typed as the midpoint misses it only by rounding.
        let rise = if (a + b).abs() <= 1e-13 * gap.abs() { 0.0 } else { -gap * (a + b) };
        (rise.abs() / (c + (a * a).min(b * b))).ln_1p().copysign(rise) + 0.0
    }
}

impl Family for Locations {
    fn assumption(&self) -> String {
        format!("Cauchy data with known scale {}.", format::given(self.scale))
    }

    fn density(&self, theta: f64) -> Density {
        let scale = self.scale;
        let span = Span::new(theta - 6.0 * scale, theta + 6.0 * scale);
        Density::new(span, move |x| 1.0 / (PI * scale * (1.0 + ((x - theta) / scale).powi(2))))
    }

    fn divergence(&self, from: f64, to: f64) -> f64 {
        (((to - from) / self.scale).powi(2) / 4.0).ln_1p()
    }

    fn information(&self, _: f64) -> f64 {
        0.5 / self.scale.powi(2)
    }

    fn distance(&self, from: f64, to: f64) -> f64 {
        (to - from).abs() / (SQRT_2 * self.scale)
    }

    fn log_ratio(&self, null: f64, alternative: f64, x: f64) -> f64 {
        self.ln_quotient(1.0, null, alternative, x)
    }

    fn has_sufficient_statistic(&self) -> bool {
        false
    }

    fn walk(&self, theta: Hypotheses, cache: &Cache) -> Walk {
        let Hypotheses { truth, null, alternative } = theta;
        let gap = (alternative - null) / self.scale;
        let drawn_gap = gap.abs().max(LEAST_GAP).copysign(gap);
        let step = CauchyStep::new((null - truth) / self.scale, drawn_gap);
        let law = step.quadrature();

        let (slope, drift) = (gap / drawn_gap, self.ln_quotient(4.0, null, alternative, truth));
        let under = |sign: f64| {
            let mean_step = -sign * self.divergence(null, alternative);
            let shift = if gap == 0.0 { 0.0 } else { (mean_step - drift) / slope };
            Box::new(CauchyTotal::new(drawn_gap, sign, law.mean + shift, cache))
        };
        let term = Summand::Normal { mean: law.mean, sd: law.variance().sqrt() };
        Walk {
            theta,
            drift,
            slope,
            laws: Laws { term, null: under(1.0), alternative: under(-1.0), quadrature: Some(law) },
            terms: Box::new(move |streams| {
                streams.transformed_pair(Draw::Cauchy, |row| step.apply(row))
            }),
        }
    }
}
