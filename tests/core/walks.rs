//! The families and their walks, against reference values and against their own draws.

use likelihood_lab::math::counts::Count;
use likelihood_lab::math::half_plane::Normal;
use likelihood_lab::math::special::{Side, ln_normal_tail};
use likelihood_lab::math::summand::{Level, Summand, TotalLaw};
use likelihood_lab::models::{Family, Hypotheses, Walk};
use likelihood_lab::random::{Batch, Streams};
use serde_json::Value;

use crate::support::*;

pub fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../reference/walks.json")).unwrap()
}

/// Built directly, since some reference values are beyond what the settings allow.
fn family(inputs: &Value) -> Box<dyn Family> {
    let model = match inputs["family"].as_str().unwrap() {
        "normal_mean" => format!("normal-mean&sigma={}", inputs["scale"]),
        "normal_sigma" => "normal-variance".into(),
        "cauchy" => format!("cauchy&scale={}", inputs["scale"]),
        name => name.into(),
    };
    let config = start(&format!("scene=divergence&model={model}")).config;
    config.model.family.unwrap()(&config.values)
}

fn walk(link: &str) -> Walk {
    let config = start(&format!("scene=evidence&{link}")).config;
    config.model.family.unwrap()(&config.values)
        .walk(config.model.tested.hypotheses(&config.values), &Default::default())
}

fn evaluate(quantity: &str, inputs: &Value) -> f64 {
    let get = |name: &str| number(&inputs[name]);
    let walk = || {
        let [truth, null, alternative] = ["theta", "theta0", "theta1"].map(get);
        family(inputs).walk(Hypotheses { truth, null, alternative }, &Default::default())
    };
    let link = |scene: &str| {
        let settings =
            inputs.as_object().unwrap().iter().map(|(name, value)| format!("&{name}={value}"));
        format!("scene={scene}{}", String::from_iter(settings))
    };
    let plane = || result(&(link("divergence") + "&model=normal-mean-unknown-sigma"));
    let on_the_way = || {
        let [from, to] =
            [0, 1].map(|i| Normal { mu: get(&format!("mu{i}")), sigma: get(&format!("sigma{i}")) });
        from.towards(to, get("t"))
    };
    let sprt =
        |formula: &str, field: &str| number(&result(&normal_sprt(inputs, 0.0))[formula][field]);
    let peeking = |link: String, field: &str| {
        result(&format!("scene=peeking&trials=0&{link}"))[field].clone()
    };
    match quantity {
        "kl" => family(inputs).divergence(get("theta0"), get("theta1")),
        "fisher_rao" => family(inputs).distance(get("theta0"), get("theta1")),
        "fisher_information" => family(inputs).information(get("theta")),
        "drift" => walk().drift,
        "step_variance" => walk().step_variance(),
        "normal2_kl" => number(&plane()["kl01"]),
        "normal2_fisher_rao" => number(&plane()["distance"]),
        "normal2_geodesic_mu" => on_the_way().mu,
        "normal2_geodesic_sigma" => on_the_way().sigma,
        "sprt_wald_upper" => sprt("wald", "upperRate"),
        "sprt_wald_steps" => sprt("wald", "meanSteps"),
        "sprt_siegmund_upper" => sprt("siegmund", "upperRate"),
        "sprt_siegmund_steps" => sprt("siegmund", "meanSteps"),
        // With barriers on the lattice there is no overshoot, and Wald is exact.
        "sprt_lattice_upper" => number(&result(&lattice_sprt(inputs, 0.0))["wald"]["upperRate"]),
        "sprt_lattice_steps" => number(&result(&lattice_sprt(inputs, 0.0))["wald"]["meanSteps"]),
        "sample_size_bound" => {
            let (gap, prior, epsilon) =
                ((2.0 * get("divergence")).sqrt(), get("prior0"), get("epsilon"));
            let link =
                format!("scene=sprt&view=one&trials=0&mu1={gap}&prior={prior}&epsilon={epsilon}");
            number(&result(&link)["wald"]["meanSteps"])
        }
        "peeking" => {
            let link = format!("n={}&alpha={}&sides={}", get("looks"), get("alpha"), get("sides"));
            number(&peeking(link, "exact")["pValueRate"])
        }
        "ville_posterior_bound" => {
            let (prior, p) = (get("prior0"), get("p"));
            let link = format!("prior={prior}&b={}", prior * (1.0 - p) / ((1.0 - prior) * p));
            assert_close(number(&peeking(link.clone(), "posteriorAtBound")), p, 1e-12);
            number(&peeking(link, "ratioBound"))
        }
        "loglog_n" => {
            let alpha = ln_normal_tail(get("z") * (2.0 / get("factor")).sqrt()).exp();
            number(&peeking(format!("alpha={alpha}"), "envelopeCrossing"))
        }
        _ => panic!("no check for {quantity}"),
    }
}

pub fn normal_sprt(inputs: &Value, trials: f64) -> String {
    let [delta, a, b, theta] = ["delta", "a", "b", "theta"].map(|name| &inputs[name]);
    format!("scene=sprt&n=1e6&trials={trials}&mu1={delta}&a={a}&b={b}&mu={theta}")
}

/// A coin whose steps are ±ln 2.
pub fn lattice_sprt(inputs: &Value, trials: f64) -> String {
    let [down, up, p] = ["down", "up", "p"].map(|name| number(&inputs[name]));
    let (a, b) = (0.5f64.powf(down), 2f64.powf(up));
    format!("scene=sprt&model=bernoulli&n=1e6&trials={trials}&p0=1/3&p1=2/3&a={a:e}&b={b}&p={p}")
}

#[test]
fn every_computed_case_is_within_its_tolerance() {
    let is_computed = |case: &&Value| match case["quantity"].as_str().unwrap() {
        "sprt_normal_upper" | "sprt_normal_steps" | "crossing_normal" => false,
        "peeking" => number(&case["inputs"]["looks"]) <= 100.0,
        // A bound of 1 needs a b under 1.
        "ville_posterior_bound" => case["value"] != 1.0,
        _ => true,
    };
    assert_cases(cases().iter().filter(is_computed), evaluate);
}

#[test]
fn the_drift_keeps_its_digits_between_distant_hypotheses() {
    // K(f₁ : f₀) = ln 10⁷ − ½ + 5·10⁻¹⁵, while K(f₀ : f₁) is 5·10¹³.
    assert_close(walk("sigma0=1e4&sigma1=1e-3&sigma=1e-3").drift, 1e7f64.ln() - 0.5, 1e-12);
}

#[test]
fn a_truth_typed_as_the_midpoint_has_no_drift() {
    for link in [
        "model=normal-mean&mu0=0.1&mu1=0.2&mu=0.15",
        "model=cauchy&location0=0.1&location1=0.2&location=0.15",
        "model=bernoulli&p0=0.3&p1=0.7&p=0.5",
    ] {
        assert_eq!(walk(link).drift, 0.0, "{link}");
    }
}

#[test]
fn drawn_steps_have_the_stated_mean_variance_and_tilt() {
    let extremes = ["location1=1e-30", "location1=1e5&location=1e5", "location1=1e-4&location=30"];
    let links = family_links().concat().into_iter().map(|link| (link, true));
    for (link, is_mild) in links.chain(extremes.map(|link| (format!("model=cauchy&{link}"), false)))
    {
        let (walk, mut streams) = (walk(&link), Streams::new(Batch { seed: 3, first: 0, len: 64 }));
        let terms = (0..8000).flat_map(|_| *(walk.terms)(&mut streams)).flat_map(|row| row.0);
        let steps: Vec<_> = terms.map(|term| walk.log_ratio(1.0, term.into())).collect();
        let assert_mean = |of: &dyn Fn(f64) -> f64, expected: f64| {
            let count = steps.len() as f64;
            let bias = steps.iter().map(|&step| of(step) - expected).sum::<f64>() / count;
            let spread =
                steps.iter().map(|&step| (of(step) - expected).powi(2)).sum::<f64>().sqrt();
            assert!(bias.abs() <= Z_LIMIT * spread / count, "{link}: {bias} off {expected}");
        };
        let step = walk.step();
        assert_mean(&|y| y, step.mean);
        assert_mean(&|y| (y - step.mean).powi(2), step.variance);
        // A large tilt rests on steps too rare to draw.
        if is_mild && step.tilt.abs() < 0.8 {
            assert!(step.tilt * step.mean < 0.0, "{link}");
            assert_mean(&|y| (step.tilt * y).exp(), 1.0);
        }
    }
}

#[test]
fn next_to_a_hypothesis_the_tilt_is_next_to_one() {
    for [under_null, under_alternative, _] in family_links() {
        for (link, tilt) in [(under_null, 1.0), (under_alternative, -1.0)] {
            let (start, truth) = link.rsplit_once('=').unwrap();
            let nudged = format!("{start}={}", truth.parse::<f64>().unwrap() + 1e-9);
            assert_close(walk(&nudged).step().tilt, tilt, 1e-7);
        }
    }
}

#[test]
fn a_critical_total_is_the_first_whose_tail_meets_the_level() {
    let coins = [1e-9, 1e-3, 0.1, 0.5, 0.93, 0.999_999].map(|p| Count::Binomial { n: 1.0, p });
    let counts =
        [1e-3, 0.7, 40.0, 1e4].map(|mean| Count::Poisson { mean }).into_iter().chain(coins);
    let gammas = [1.0, 2.0].map(|df| Summand::ChiSquared { df, scale: 0.3 });
    let sizes = (1..1200).chain((1..300).map(|step| step * step * 111)).map(f64::from);
    for term in counts.map(Summand::Count).chain(gammas) {
        for (alpha, side) in [0.5, 0.25, 0.05, 1.0 / 32.0, 1e-4, 5e-13]
            .into_iter()
            .flat_map(|alpha| [(alpha, Side::Above), (alpha, Side::Below)])
        {
            let level = Level::from_ln(f64::ln(alpha));
            for n in sizes.clone() {
                let total = term.critical(n, level, side);
                let tail = |total| term.ln_tail(n, total, side);
                let is_right = match term.is_lattice() {
                    true => {
                        level.is_met_by(tail(total)) && !level.is_met_by(tail(total - side.sign()))
                    }
                    false => (tail(total) - level.ln).abs() < 5e-6,
                };
                assert!(
                    is_right,
                    "{term:?}, n = {n}, {alpha} {side:?}: {total}, {}",
                    tail(total).exp()
                );
            }
        }
    }
}

#[test]
fn tails_of_counts_survive_underflow() {
    // From mpmath.
    for (count, k, side, expected) in [
        (Count::Binomial { n: 5000.0, p: 0.5 }, 4500.0, Side::Above, -1844.1770460933515),
        (Count::Binomial { n: 1e5, p: 0.9 }, 7e4, Side::Below, -15371.95367381217),
        (Count::Poisson { mean: 2.0 }, 400.0, Side::Above, -1725.2368258113447),
        (Count::Poisson { mean: 3000.0 }, 10.0, Side::Below, -2935.0373991131128),
    ] {
        assert_close(count.ln_tail(k, side), expected, 1e-10);
    }
}
