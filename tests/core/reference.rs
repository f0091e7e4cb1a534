//! Computed numbers against values from mpmath.

use likelihood_lab::math::bayes::ln_posteriors;
use likelihood_lab::math::gamma_deviance::GammaDeviance;
use likelihood_lab::math::lanes::log_excess;
use likelihood_lab::math::law::{ChiSquared, Law};
use likelihood_lab::math::noncentral::NoncentralChiSquared;
use likelihood_lab::math::special::{Side, ln_gamma_tail};
use serde_json::Value;

use crate::support::{assert_cases, assert_close, number, report, result, start};

/// Our value for a case. Whatever a scene reports is taken from the scene.
fn evaluate(quantity: &str, inputs: &Value) -> f64 {
    let get = |name: &str| number(&inputs[name]);
    let or = |name: &str, default| inputs[name].as_f64().unwrap_or(default);
    let variance = || GammaDeviance { n: get("n"), ln_scale: 2.0 * or("ratio", 1.0).ln() };
    let exact_rate = |link: String| {
        number(
            &result(&format!("trials=0&n={}&alpha={}&{link}", get("n"), get("alpha")))["exact"]["rejectionRate"],
        )
    };
    match quantity {
        "chi2_sf" => ChiSquared { df: get("df") }.tails(get("x")).above,
        "chi2_isf" => ChiSquared { df: get("df") }.upper_point(get("alpha")),
        "variance_statistic" => get("n") * log_excess(get("u")),
        "variance_root_lower" => variance().roots(get("w"))[0].exp(),
        "variance_root_upper" => variance().roots(get("w"))[1].exp(),
        "variance_pdf" => variance().density(get("w")),
        "variance_cdf" => variance().tails(get("w")).below,
        "variance_sf" => variance().tails(get("w")).above,
        "variance_critical" => number(
            &result(&format!("trials=0&rule=exact&n={}&alpha={}", get("n"), get("alpha")))["threshold"],
        ),
        "variance_size" | "variance_power" => exact_rate(format!("sigma={}", or("ratio", 1.0))),
        "variance_bartlett_size" => exact_rate("rule=bartlett".into()),
        "variance_power_ncx2" => number(
            &result(&format!(
                "scene=power&trials=0&n={}&alpha={}&sigma={}",
                get("n"),
                get("alpha"),
                get("ratio")
            ))["approximation"],
        ),
        "ncx2_sf" => {
            NoncentralChiSquared { df: get("df"), shift: get("ncp") }.tails(get("x")).above
        }
        "wald_threshold" => number(
            &result(&format!("scene=threshold&sigma={}&alpha={}", get("sigma"), get("alpha")))["threshold"],
        ),
        "mean_power" => {
            exact_rate(format!("model=normal-mean&dim={}&mu={}", get("dim"), get("effect")))
        }
        "t_power" => exact_rate(format!("model=normal-mean-unknown-sigma&mu={}", get("effect"))),
        "boundary_power" => exact_rate(format!("model=boundary&mu={}", get("effect"))),
        "exponential_power" => {
            exact_rate(format!("model=exponential&rate0={}&rate={}", get("theta0"), get("theta")))
        }
        "poisson_power" => {
            exact_rate(format!("model=poisson&rate0={}&rate={}", get("theta0"), get("theta")))
        }
        "bernoulli_power" => {
            exact_rate(format!("model=bernoulli&p0={}&p={}", get("theta0"), get("theta")))
        }
        "uniform_power" => exact_rate(format!("model=uniform&theta={}", get("ratio"))),
        "kurtosis_size" => {
            let noise = match get("kurtosis") {
                1.8 => "uniform",
                6.0 => "laplace",
                9.0 => "t5",
                _ => "normal",
            };
            let field = if noise == "normal" { "exact" } else { "limit" };
            let n = if noise == "normal" { 1e9 } else { 100.0 };
            number(
                &result(&format!("trials=0&n={n}&noise={noise}&alpha={}", get("alpha")))[field]["rejectionRate"],
            )
        }
        "glrt_mle" | "glrt_statistic" | "glrt_p_wilks" | "glrt_p_exact" => {
            from_data(quantity, inputs)
        }
        "posterior_h0" => ln_posteriors(get("prior0"), get("log_lr"))[0].exp(),
        _ => panic!("no check for {quantity}"),
    }
}

/// A quantity of the data scene.
fn from_data(quantity: &str, inputs: &Value) -> f64 {
    let (name, known) = match inputs["model"].as_str().unwrap() {
        "normal_mean" => ("normal-mean", "sigma"),
        "normal_sigma" => ("normal-variance", "mu"),
        "t" => ("normal-mean-unknown-sigma", ""),
        "cauchy" => ("cauchy", "scale"),
        name => (name, "sigma"),
    };
    let null = start(&format!("model={name}")).config.model.tested.keys[1].name;
    let known =
        inputs["known"].as_f64().map(|value| format!("{known}={value}")).unwrap_or_default();
    let link = format!(
        "scene=data&model={name}&{null}={}&{known}&data={}",
        inputs["theta0"], inputs["data"]
    );
    let result = report(&start(&link));
    number(match quantity {
        "glrt_mle" => &result["estimate"],
        "glrt_statistic" => &result["statistic"],
        "glrt_p_wilks" => &result["pValue"],
        _ => &result["exact"]["pValue"],
    })
}

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../reference/values.json")).unwrap()
}

fn is_moment(case: &Value) -> bool {
    case["quantity"] == "variance_mean" || case["quantity"] == "variance_var"
}

#[test]
fn every_case_is_within_its_tolerance() {
    assert_cases(cases().iter().filter(|case| !is_moment(case)), evaluate);
}

#[test]
fn the_simulated_mean_matches_the_exact_moments() {
    let cases = cases();
    let of = |quantity: &'static str| cases.iter().filter(move |case| case["quantity"] == quantity);
    assert_eq!(of("variance_mean").count(), 7);
    for (mean, variance) in of("variance_mean").zip(of("variance_var")) {
        let inputs = &mean["inputs"];
        let simulated = result(&format!("n={}&sigma={}&trials=1e6", inputs["n"], inputs["ratio"]));
        let z = (number(&simulated["mean"]) - number(&mean["value"]))
            / (number(&variance["value"]) / 1e6).sqrt();
        assert!(z.abs() < crate::support::Z_LIMIT, "{inputs}: z = {z}");
    }
}

#[test]
fn log_tails_survive_underflow() {
    for (a, x, expected) in [
        (0.5, 1e3, -1004.026741958952),
        (50.0, 2e3, -1772.0967311693276),
        (50.0, 1e-5, -724.124050004206),
        (5e4, 7e4, -3181.800882481796),
        (5e4, 3e4, -5546.693801891932),
    ] {
        let side = if x > a { Side::Above } else { Side::Below };
        assert_close(ln_gamma_tail(a, f64::ln(x / a), side), expected, 1e-10);
    }
}
