//! All that needs the observations themselves, boiled down to a few hundred numbers.
//!
//! For a large sample a worker makes the survey, and the page draws from it alone.

use serde::{Deserialize, Serialize};

use super::settings;
use crate::data::{Fault, Outline, Sample};
use crate::figure::{Formula, Point, Span};
use crate::math::law::Law;
use crate::math::solve::root;
use crate::models::{Family, Fit, Model, ModelEntry, Slopes, Tested};
use crate::scenes::densities::DensityChart;
use crate::settings::{Values, key, recorded_steps};

/// With more observations, a likelihood that needs them all is drawn through few points.
const FINE_CURVE_OBSERVATIONS: usize = 300;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    pub outline: Outline,
    /// What is wrong with the text.
    pub fault: Option<Fault>,
    pub n: f64,
    pub sketch: Option<DensityChart>,
    pub findings: Option<Findings>,
    /// Why there are none, for observations that could be read.
    pub no_fit: String,
    /// log λₙ against n, where the model has a simple H₁.
    pub path: Vec<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub estimate: f64,
    pub free_estimate: f64,
    pub standard_error: f64,
    pub statistic: f64,
    pub is_profile: bool,
    pub slopes: Option<Slopes>,
    /// How far under its peak the log-likelihood may be, and the outermost values where it is.
    pub cutoff: f64,
    pub is_exact: bool,
    pub interval: [f64; 2],
    /// The values that a picture should show, and the log-likelihood from its peak beyond them.
    pub window: Span,
    pub curve: Vec<Point>,
    pub formulas: Vec<Formula>,
}

impl Survey {
    pub fn new(entry: &ModelEntry, values: &Values, sample: &Sample) -> Self {
        let mut survey = Self { outline: sample.outline.clone(), ..Self::default() };
        let observations = match sample.values.as_deref() {
            Ok([]) => return survey,
            Ok(observations) => observations,
            Err(fault) => return Self { fault: Some(fault.clone()), ..survey },
        };
        survey.n = observations.len() as f64;
        let model = settings::null_model(entry, values, survey.n);
        match model.fit(observations) {
            Ok(fit) => {
                survey.findings =
                    Some(Findings::new(entry, values, &*model, &fit, observations.len()));
                if !settings::shows_evidence(values) {
                    survey.sketch =
                        Some(DensityChart::around(&[&fit.null, &fit.fitted], observations));
                }
            }
            Err(reason) => survey.no_fit = reason.replace('\n', " "),
        }
        if let Some(family) = entry.family.map(|build| build(values)) {
            let theta = settings::hypotheses(entry, values);
            survey.path = path(&*family, theta, observations);
            // Counts do not say in which order the observations came.
            if sample.outline.is_tallied {
                survey.path.drain(1..survey.path.len() - 1);
            }
            if settings::shows_evidence(values) {
                survey.sketch = Some(DensityChart::around(
                    &theta.map(|theta| family.density(theta)).each_ref(),
                    observations,
                ));
            }
        }
        survey
    }
}

fn path(family: &dyn Family, [null, alternative]: [f64; 2], observations: &[f64]) -> Vec<Point> {
    let (mut seen, mut log_ratio) = (0, 0.0);
    let point = |n: u32| {
        let new = &observations[std::mem::replace(&mut seen, n as usize)..n as usize];
        log_ratio += new.iter().map(|&x| family.log_ratio(null, alternative, x)).sum::<f64>();
        (f64::from(n), log_ratio)
    };
    recorded_steps(observations.len() as u32).map(point).collect()
}

impl Findings {
    fn new(
        entry: &ModelEntry,
        values: &Values,
        model: &(dyn Model + 'static),
        fit: &Fit,
        n: usize,
    ) -> Self {
        let (tested, null, alpha) =
            (&entry.tested, entry.tested.null(values), values.number(key::ALPHA));
        // A continuous law gives the cutoff that covers exactly. On a boundary it is one-sided.
        let exact =
            model.exact_law().filter(|law| !law.is_lattice()).map(|law| law.upper_point(alpha));
        let threshold = model.limit().upper_point(alpha).max(exact.unwrap_or(0.0));
        let interval = [-1.0, 1.0].map(|side| interval_end(tested, fit, threshold / 2.0, side));

        let near = interval.map(|end| {
            end.clamp(
                fit.estimate - 12.0 * fit.standard_error,
                fit.estimate + 12.0 * fit.standard_error,
            )
        });
        let shown = Span::covering(
            [null, fit.estimate].into_iter().chain(near).chain(fit.landmarks.iter().copied()),
        );
        let window =
            tested.widen(shown, 0.15 * shown.width().max(1e-11 * null.abs())).rounded_out(16.0);
        let is_quick = model.has_sufficient_statistic() || n <= FINE_CURVE_OBSERVATIONS;
        let (parts, growth) = if is_quick { (200, 1.15f64) } else { (32, 3.0) };
        // The axes hold still during a drag, so the curve goes on well past the window.
        let strides = std::iter::successors(Some(0.5), |stride| Some(stride * growth))
            .take_while(|&stride| stride < 300.0);
        let outwards = strides
            .flat_map(|stride| [-stride, stride])
            .map(|stride| fit.estimate + stride * fit.standard_error);
        let mut thetas: Vec<_> = window
            .divide(parts)
            .chain(outwards)
            .filter(|&theta| tested.domain().contains(theta))
            .collect();
        thetas.extend([null, fit.estimate].iter().chain(&interval).chain(&fit.landmarks));
        thetas.sort_by(f64::total_cmp);
        Self {
            estimate: fit.estimate,
            free_estimate: fit.free_estimate,
            standard_error: fit.standard_error,
            statistic: fit.statistic,
            is_profile: fit.is_profile,
            slopes: fit.slopes,
            cutoff: threshold / 2.0,
            is_exact: exact.is_some(),
            interval,
            window,
            curve: thetas.into_iter().map(|theta| (theta, -(fit.drop)(theta))).collect(),
            formulas: fit.formulas.clone(),
        }
    }
}

/// The furthest value on one side whose log-likelihood is within `cutoff` of the peak.
fn interval_end(tested: &Tested, fit: &Fit, cutoff: f64, side: f64) -> f64 {
    // A value that H₁ forbids has a drop of NaN, which `min` passes over.
    let excess = |theta: f64| (fit.drop)(theta).min(4.0 * cutoff) - cutoff;
    let rivals = fit.landmarks.iter().copied().filter(|&theta| excess(theta) < 0.0);
    let start = side * rivals.map(|theta| side * theta).fold(side * fit.estimate, f64::max);
    let edge = if side < 0.0 { tested.domain().low } else { tested.domain().high };
    let (mut inside, mut stride) = (start, fit.standard_error * (2.0 * cutoff).sqrt());
    for _ in 0..1000 {
        let outside = if side * (edge - inside) > stride {
            inside + side * stride
        } else {
            edge + (inside - edge) / 16.0
        };
        if excess(outside) >= 0.0 {
            // Measuring from the start keeps the search short where the curve ends right there.
            let scale = outside - inside;
            let crossing = root(1.0, 2.0, |along| excess(inside + (along - 1.0) * scale));
            return crossing.map_or(inside, |along| {
                if along - 1.0 < 1e-12 { inside } else { inside + (along - 1.0) * scale }
            });
        }
        (inside, stride) = (outside, 2.0 * stride);
    }
    edge
}
