//! The general optimiser and the three tests, against closed forms.

use std::f64::consts::PI;

use likelihood_lab::inference::{
    Constraint, Derivatives, Domain, Generator, Likelihood, NestedFit, Parameter,
};
use likelihood_lab::models::Model;
use likelihood_lab::random::{Batch, Streams};
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use crate::support::*;

/// At a point, for a sample.
type Differentiate = fn(&[f64], &[f64]) -> Derivatives;

/// A log density alone, on data that another model draws.
struct Plain {
    parameters: Vec<Parameter>,
    log_density: fn(&[f64], f64) -> f64,
    derivatives: Option<Differentiate>,
}

impl Plain {
    fn new(domains: &[Domain], log_density: fn(&[f64], f64) -> f64) -> Self {
        let parameters = domains.iter().map(|&domain| Parameter::new("", domain)).collect();
        Self { parameters, log_density, derivatives: None }
    }
}

impl Likelihood for Plain {
    type Data = Vec<f64>;
    type Design = Box<dyn Model>;

    fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn size(&self, data: &Vec<f64>) -> f64 {
        data.len() as f64
    }

    fn log_likelihood(&self, theta: &[f64], data: &Vec<f64>) -> f64 {
        data.iter().map(|&x| (self.log_density)(theta, x)).sum()
    }

    fn derivatives(&self, theta: &[f64], data: &Vec<f64>) -> Option<Derivatives> {
        self.derivatives.map(|derivatives| derivatives(theta, data))
    }

    fn draw(&self, _: &[f64], model: &Box<dyn Model>, generator: &mut Generator) -> Vec<f64> {
        model.observe(&mut Streams::new(Batch::single(1, generator.random())))
    }
}

fn normal(mean: f64, sd: f64, x: f64) -> f64 {
    -((x - mean) / sd).powi(2) / 2.0 - sd.ln() - (2.0 * PI).ln() / 2.0
}

fn coin() -> Plain {
    Plain::new(&[Domain::Between(0.0, 1.0)], |p, x| x * p[0].ln() + (1.0 - x) * (-p[0]).ln_1p())
}

/// Fits 30 samples of the model at `link` both ways, from a start that knows nothing of them.
/// `agreeing` says which of the score and Wald statistics have the expected information.
fn assert_matches_closed_form(link: &str, plain: &Plain, agreeing: [bool; 2]) {
    let config = start(link).config;
    let (model, null) =
        ((config.model.model)(&config.values), config.model.tested.null(&config.values));
    let start: Vec<_> = plain.parameters.iter().map(|own| own.domain.inverse_link(0.0)).collect();
    let mut generator = Generator::seed_from_u64(1);
    for _ in 0..30 {
        let data = plain.draw(&start, &model, &mut generator);
        let closed = model.fit(&data).unwrap();
        let fit = NestedFit::new(plain, &data, Constraint::fixing(0, null), &start).expect(link);
        assert!(
            (fit.full.theta[0] - closed.estimate).abs() < 1e-6 * closed.standard_error,
            "{link}"
        );
        assert_close(1.0 + fit.statistic(), 1.0 + closed.statistic, 1e-8);

        let (slopes, [at_null, at_full]) = (closed.slopes.unwrap(), fit.curvatures(plain, &data));
        if agreeing[0] {
            let score = fit.score_statistic(&at_null.unwrap());
            assert_close(1.0 + score, 1.0 + slopes.score_statistic(), 1e-5);
        }
        if agreeing[1] {
            let wald = slopes.wald_statistic(closed.estimate - null);
            assert_close(1.0 + fit.wald_statistic(&at_full.unwrap()), 1.0 + wald, 1e-5);
        }
    }
}

#[test]
fn the_optimiser_finds_what_the_closed_forms_give() {
    use Domain::{Positive, Real};
    let exponential = Plain::new(&[Positive], |rate, x| rate[0].ln() - rate[0] * x);
    let poisson = Plain::new(&[Positive], |mean, x| x * mean[0].ln() - mean[0]);
    let spread = Plain::new(&[Positive], |sd, x| normal(5.0, sd[0], x));
    let student = Plain::new(&[Real, Positive], |theta, x| normal(theta[0], theta[1], x));
    let weibull = Plain::new(&[Positive, Positive], |theta, x| {
        let log = theta[0] * (x / theta[1]).ln();
        (theta[0] / x).ln() + log - log.exp()
    });
    for (link, plain, agreeing) in [
        ("exponential&n=1", &exponential, [true, true]),
        ("exponential&n=50&rate=1e4&rate0=1", &exponential, [true, true]),
        ("poisson&n=20&rate0=3", &poisson, [false, true]),
        ("bernoulli&n=200&p=0.1", &coin(), [false, true]),
        ("normal-variance&n=4&sigma=1e-3", &spread, [false, true]),
        ("normal-mean-unknown-sigma&n=3", &student, [false, true]),
        ("normal-mean-unknown-sigma&n=30&mu0=5000&sigma=0.01", &student, [false, true]),
        ("normal-mean-unknown-sigma&n=30&mu=-1e6&sigma=1e4", &student, [false, true]),
        ("weibull&n=10&shape=0.3&scale=1e4", &weibull, [false, false]),
        ("weibull&n=40&shape=60&shape0=50&scale=1e-3", &weibull, [false, false]),
    ] {
        assert_matches_closed_form(&format!("model={link}"), plain, agreeing);
    }
}

#[test]
fn a_likelihoods_own_derivatives_take_the_place_of_differences() {
    let derivatives = |p: &[f64], data: &[f64]| {
        let (heads, p) = (data.iter().sum::<f64>(), p[0]);
        let tails = data.len() as f64 - heads;
        Derivatives {
            gradient: DVector::repeat(1, heads / p - tails / (1.0 - p)),
            information: DMatrix::repeat(1, 1, heads / (p * p) + tails / (1.0 - p).powi(2)),
        }
    };
    // Rounded heights are of no use for differences.
    let log_density = |p: &[f64], x| ((coin().log_density)(p, x) * 1e7).round() / 1e7;
    let exact = Plain { derivatives: Some(derivatives), log_density, ..coin() };
    let data = [vec![1.0; 3], vec![0.0; 17]].concat();
    let fit = NestedFit::new(&exact, &data, Constraint::fixing(0, 0.9), &[0.5]).unwrap();
    assert_close(fit.full.theta[0], 0.15, 1e-8);
    let [_, at_full] = fit.curvatures(&exact, &data);
    assert_close(at_full.unwrap().information[0], 20.0 / (0.15 * 0.85), 1e-7);
}

#[test]
fn a_likelihood_with_no_peak_has_no_fit() {
    let student =
        Plain::new(&[Domain::Real, Domain::Positive], |theta, x| normal(theta[0], theta[1], x));
    assert!(
        NestedFit::new(&student, &vec![2.0; 5], Constraint::fixing(0, 0.0), &[0.0, 1.0]).is_none()
    );
}

/// Normal groups with a common spread: the first mean, each other's difference from it, and σ.
struct Groups(Vec<Parameter>);

impl Likelihood for Groups {
    type Data = Vec<Vec<f64>>;
    type Design = Vec<usize>;

    fn parameters(&self) -> &[Parameter] {
        &self.0
    }

    fn size(&self, groups: &Self::Data) -> f64 {
        groups.iter().flatten().count() as f64
    }

    fn log_likelihood(&self, theta: &[f64], groups: &Self::Data) -> f64 {
        let of_group = |(group, values): (usize, &Vec<f64>)| -> f64 {
            values.iter().map(|&x| normal(group_mean(theta, group), theta[groups.len()], x)).sum()
        };
        groups.iter().enumerate().map(of_group).sum()
    }

    fn draw(&self, theta: &[f64], sizes: &Vec<usize>, generator: &mut Generator) -> Self::Data {
        let mut value = |group| {
            group_mean(theta, group)
                + theta[sizes.len()] * generator.sample::<f64, _>(StandardNormal)
        };
        sizes.iter().enumerate().map(|(group, &n)| (0..n).map(|_| value(group)).collect()).collect()
    }
}

fn group_mean(theta: &[f64], group: usize) -> f64 {
    theta[0] + if group > 0 { theta[group] } else { 0.0 }
}

#[test]
fn a_constraint_on_several_parameters_gives_the_analysis_of_variance() {
    let domains = [vec![Domain::Real; 4], vec![Domain::Positive]].concat();
    let groups = Groups(domains.into_iter().map(|domain| Parameter::new("", domain)).collect());
    let truth = [1990.0, 0.5, -1.0, 0.0, 3.0];
    let data = groups.draw(&truth, &vec![3, 8, 20, 12], &mut Generator::seed_from_u64(2));
    let equal_means = Constraint(vec![(1, 0.0), (2, 0.0), (3, 0.0)]);
    let fit = NestedFit::new(&groups, &data, equal_means, &[0.0, 0.0, 0.0, 0.0, 1.0]).unwrap();

    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let squares = |values: &[f64]| values.iter().map(|x| (x - mean(values)).powi(2)).sum::<f64>();
    let (total, within) =
        (squares(&data.concat()), data.iter().map(|own| squares(own)).sum::<f64>());
    let (n, between) = (43.0, total - within);
    assert_eq!(fit.degrees_of_freedom(), 3);
    assert_close(fit.statistic(), n * (total / within).ln(), 1e-8);
    assert_close(fit.null_nuisance()[0], mean(&data.concat()), 1e-10);
    assert_close(fit.null_nuisance()[1], (total / n).sqrt(), 1e-7);

    let [at_null, at_full] = fit.curvatures(&groups, &data).map(Option::unwrap);
    assert_close(fit.wald_statistic(&at_full), n * between / within, 1e-6);
    // With the observed information, the means and σ are not orthogonal at the null fit.
    assert_close(fit.score_statistic(&at_null), n * between / (total - 2.0 * between), 1e-6);
}
