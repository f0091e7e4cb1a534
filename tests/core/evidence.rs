//! The random walks of the evidence scene.

use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF, Normal, Poisson};

use likelihood_lab::settings::Input;

use crate::support::*;

#[test]
fn walks_drift_at_the_rate_of_the_divergences() {
    let sizes = ["n=7", "n=1500&sampler=observations", "n=50&sampler=sufficient", "n=1e7"];
    for (link, size) in
        family_links().concat().iter().flat_map(|link| sizes.map(|size| (link, size)))
    {
        if link.contains("cauchy") && sizes[2..].contains(&size) {
            continue;
        }
        let link = format!("{link}&{size}");
        // Thirty walks are all recorded step by step; of 20,000 nearly all go straight to the end.
        for trials in [30.0, 2e4] {
            let result = result(&format!("scene=evidence&trials={trials}&{link}"));
            let n = number(&result["settings"]["n"]);
            let error = (n * number(&result["stepVariance"]) / trials).sqrt();
            let z = (number(&result["meanLogRatio"]) - n * number(&result["drift"])) / error;
            assert!(z.abs() < Z_LIMIT, "{link}: z = {z}");
        }
    }
}

#[test]
fn the_bold_path_obeys_bayes_and_the_exact_null_law() {
    for sigma1 in [2.0, 0.5f64] {
        let path =
            &result(&format!("scene=evidence&n=40&prior=0.9&sigma=1.2&sigma1={sigma1}"))["path"];
        let [n, log_ratio, posterior, p_value] =
            ["n", "logRatio", "posterior", "pValue"].map(|name| numbers(&path[name]));
        assert_eq!(n, (0..=40).map(f64::from).collect::<Vec<_>>());
        for step in 1..=40 {
            assert_close(posterior[step], 0.9 / (0.9 + 0.1 * log_ratio[step].exp()), 1e-12);
            let squares =
                (log_ratio[step] + n[step] * sigma1.ln()) / (0.5 - 0.5 / (sigma1 * sigma1));
            let law = ChiSquared::new(n[step]).unwrap();
            assert_close(
                p_value[step],
                if sigma1 > 1.0 { law.sf(squares) } else { law.cdf(squares) },
                1e-8,
            );
        }
    }
}

#[test]
fn each_family_has_the_p_value_of_its_own_law() {
    type Tail = fn(f64, f64) -> f64;
    let cases: [(&str, Tail); 4] = [
        ("normal-mean&mu1=-0.5", |n, l| Normal::standard().sf((l + n / 8.0) / (0.5 * n.sqrt()))),
        ("exponential", |n, l| ChiSquared::new(2.0 * n).unwrap().cdf(2.0 * (n * 2f64.ln() - l))),
        ("poisson&rate0=3&rate1=2", |n, l| {
            Poisson::new(3.0 * n).unwrap().cdf(((n - l) / 1.5f64.ln()).round() as u64)
        }),
        ("bernoulli&p1=0.7", |n, l| {
            let heads = ((l - n * 0.6f64.ln()) / (7.0f64 / 3.0).ln()).round();
            Binomial::new(0.5, n as u64).unwrap().cdf((n - heads) as u64)
        }),
    ];
    for (model, tail) in cases {
        let result = result(&format!("scene=evidence&n=30&model={model}"));
        let [log_ratio, p_value] =
            ["logRatio", "pValue"].map(|name| numbers(&result["path"][name]));
        for n in 1..=30 {
            assert_close(p_value[n], tail(n as f64, log_ratio[n]), 1e-7);
        }
    }
}

#[test]
fn p_values_and_posteriors_outlast_underflow() {
    for [_, under_alternative, _] in family_links() {
        // Cauchy walks draw every observation.
        let n = if under_alternative.contains("cauchy") { 1e6 } else { 1e7 };
        let result = result(&format!("scene=evidence&n={n}&trials=1&{under_alternative}"));
        let last = |name: &str| *numbers(&result["path"][name]).last().unwrap();
        assert_eq!((last("pValue"), last("posterior")), (0.0, 0.0));
        assert_close(last("logPosterior"), -last("logRatio"), 1e-12);
        // Stein's lemma: the p-value falls at the rate K(f₁ : f₀).
        assert_close(-last("logPValue") / n, number(&result["kl10"]), 0.01);
    }
}

#[test]
fn the_neyman_pearson_test_is_at_the_cursor() {
    let test = |link: &str| {
        let result = result(&format!("scene=evidence&trials=0&{link}"));
        ["n", "logThreshold", "size", "power"].map(|name| result["neymanPearson"][name].as_f64())
    };
    let z = Normal::standard().inverse_cdf(0.95);
    let normal = [16.0, 2.0 * z - 2.0, 0.05, Normal::standard().cdf(2.0 - z)];
    // Nine heads in ten are needed, since eight have a chance of 0.0547.
    let coin = [10.0, 9.0 * 1.4f64.ln() + 0.6f64.ln(), 11.0 / 1024.0, 3.7 * 0.7f64.powi(9)];
    for (link, expected) in [
        ("model=normal-mean&mu1=0.5&cursor=16", normal),
        ("model=bernoulli&p1=0.7&cursor=10", coin),
    ] {
        for (ours, theirs) in test(link).into_iter().zip(expected) {
            assert_close(ours.unwrap(), theirs, 1e-9);
        }
    }
    // JSON has no infinity.
    assert_eq!(test("model=bernoulli&n=4"), [Some(4.0), None, Some(0.0), Some(0.0)]);
    assert_eq!(test("n=5000&cursor=1234")[0], Some(1230.0));
}

#[test]
fn a_longer_horizon_extends_the_same_walk() {
    for ([.., link], sampler) in family_links()
        .iter()
        .flat_map(|links| ["auto", "observations", "sufficient"].map(|sampler| (links, sampler)))
    {
        if link.contains("cauchy") && sampler == "sufficient" {
            continue;
        }
        let path = |n: u32| {
            let path =
                &result(&format!("scene=evidence&trials=1&n={n}&sampler={sampler}&{link}"))["path"];
            Vec::from_iter(numbers(&path["n"]).into_iter().zip(numbers(&path["logRatio"])))
        };
        let longest = path(123_456);
        for n in [100, 1000, 1001, 2000, 7777, 60_000] {
            let short = path(n);
            // A horizon between two recorded steps adds one of its own.
            let shared = short.len() - usize::from(n % 10 != 0);
            assert_eq!(short[..shared], longest[..shared], "{link}, {sampler}, {n}");
        }
    }
    let p_value =
        |n| number(&result(&format!("scene=evidence&trials=1&n={n}"))["path"]["pValue"][100]);
    assert_close(p_value(100), 0.037, 0.01);
    assert_eq!(p_value(100), p_value(10_000_000));
}

#[test]
fn the_cursors_control_shows_the_step_on_show() {
    for (link, step) in
        [("cursor=500", 100.0), ("n=5000&cursor=1234", 1230.0), ("n=1e6&cursor=77", 77.0)]
    {
        let run = start(&format!("scene=evidence&{link}"));
        let cursor = run.controls().into_iter().find(|control| control.name == "cursor").unwrap();
        let Input::Number { value, stops, .. } = cursor.input else { panic!("{link}") };
        assert_eq!([value, number(&report(&run)["neymanPearson"]["n"])], [step; 2], "{link}");
        let recorded = numbers(&result(&format!("scene=evidence&trials=1&{link}"))["path"]["n"]);
        assert!(stops.iter().all(|stop| recorded.contains(stop)), "{link}");
    }
}
