//! The data scene: its three tests, its interval, and its tiny p-values.

use likelihood_lab::draw::{Theme, svg};
use likelihood_lab::engine::Run;
use likelihood_lab::models::MODELS;
use likelihood_lab::models::weibull::profile::Profile;
use likelihood_lab::random::{Batch, Streams};
use serde_json::Value;

use crate::support::*;

fn of(link: &str) -> Value {
    result(&format!("scene=data&{link}"))
}

#[test]
fn data_get_the_statistic_that_the_simulation_gave_them() {
    for entry in MODELS {
        let link = format!("model={}&n=12", entry.name);
        let model = (entry.model)(&start(&link).config.values);
        let data = model.observe(&mut Streams::new(Batch::single(1, 0)));
        let simulated = number(&result(&format!("{link}&trials=1"))["mean"]);
        let ours = number(
            &report(&start(&format!("scene=data&model={}&data={data:?}", entry.name)))["statistic"],
        );
        assert!((ours - simulated).abs() < 1e-4, "{link}: {ours} and {simulated}");
    }
}

#[test]
fn tiny_p_values_keep_their_digits() {
    let run = start("scene=data&model=normal-mean&data=12");
    assert_close(number(&report(&run)["pValue"]), 3.552_964_224_155_358e-33, 1e-12);
    assert_eq!(run.figure().words.readouts[0].value, "3.553×10⁻³³");
    // From mpmath.
    for (link, expected) in [
        ("model=normal-mean&data=100".into(), -5004.831061513645),
        ("model=boundary&data=100".into(), -5005.524208694205),
        (format!("data={}", "1 1.25 ".repeat(500)), -2204.8295602873422),
        ("mu0=1e-3&data=1 1.001 0.999 1.0005 0.9995".into(), -29.994143563728397),
        ("model=normal-variance&mu=0&data=100 100".into(), -9990.789559633024),
        (format!("model=bernoulli&data={}", "H".repeat(2000)), -1999.0 * 2f64.ln()),
        ("model=poisson&data=500".into(), -2612.3284604654614),
        (format!("model=uniform&data={}", "0.1 ".repeat(400)), 400.0 * 0.1f64.ln()),
    ] {
        assert_close(number(&of(&link)["exact"]["logPValue"]), expected, 1e-9);
    }
}

#[test]
fn the_interval_ends_where_the_test_starts_to_reject() {
    for entry in
        MODELS.iter().filter(|entry| !["boundary", "uniform", "bernoulli"].contains(&entry.name))
    {
        let link = format!("scene=data&model={}&alpha=0.01", entry.name);
        for end in numbers(&report(&start(&link))["interval"]) {
            let there = report(&start(&format!("{link}&{}={end}", entry.tested.keys[1].name)));
            let is_exact = there["exact"].is_object() && entry.name != "poisson";
            assert_close(
                number(if is_exact { &there["exact"]["pValue"] } else { &there["pValue"] }),
                0.01,
                1e-7,
            );
        }
    }
    // At an edge the interval stops there, and the uniform model's has its exact coverage.
    let cutoff = 3.841_458_820_694_124f64 / 2.0;
    for (link, expected) in [
        ("model=poisson&data=0 0 0", [0.0, cutoff / 3.0]),
        ("model=bernoulli&data=H H", [(-cutoff / 2.0).exp(), 1.0]),
        // Student’s interval: 2 ± tan(0.475π).
        ("data=1 3", [-10.706_204_736_174_7, 14.706_204_736_174_7]),
        ("model=boundary&data=1", [0.0, 1.0 + (2.0 * cutoff).sqrt()]),
        ("model=uniform&data=0.2 0.5", [0.5, 0.5 * 20f64.sqrt()]),
    ] {
        for (ours, theirs) in numbers(&of(link)["interval"]).into_iter().zip(expected) {
            assert_close(ours, theirs, 1e-9);
        }
    }
    // Two peaks, with a valley between that is deeper than the cutoff.
    let ends = numbers(&of("model=cauchy&data=-50 50&trials=0")["interval"]);
    assert!(ends[0] < -52.0 && ends[1] > 52.0);
}

#[test]
fn wald_and_score_statistics_have_their_textbook_forms() {
    for (link, wald, score) in [
        ("model=bernoulli&data=HHHHHHHTTT", 0.4 / 0.21, 1.6),
        ("model=poisson&rate0=2&data=3 5", 2.0, 4.0),
        ("model=exponential&data=1 3", 2.0, 2.0),
        ("model=normal-variance&mu=0&data=2 -2", 1.0, 9.0),
        ("data=1 3", 8.0, 1.6),
        ("model=cauchy&data=1 1", 1.0, 4.0),
    ] {
        let result = of(link);
        assert_close(number(&result["wald"]["statistic"]), wald, 1e-9);
        assert_close(number(&result["score"]["statistic"]), score, 1e-9);
    }
    // Near H₀, in a sample that fits the model, the three tests agree.
    let quantiles: Vec<_> =
        (0..5000).map(|i| (-((f64::from(i) + 0.5) / 5000.0).ln()).powf(0.99)).collect();
    let weibull = of(&format!("model=weibull&trials=0&data={quantiles:?}"));
    for name in ["wald", "score"] {
        assert_close(number(&weibull[name]["statistic"]), number(&weibull["statistic"]), 0.02);
    }
    assert!(
        of("model=uniform")["wald"].is_null() && of("model=poisson&data=0 0")["wald"].is_null()
    );
}

#[test]
fn a_simulated_p_value_follows_the_null_law() {
    // For one Cauchy observation, the p-value is the chance of being further out.
    let simulated = &of("model=cauchy&data=3&trials=1e5")["simulated"];
    assert_rate(
        number(&simulated["asExtreme"]),
        1e5,
        1.0 - 3f64.atan() * std::f64::consts::FRAC_2_PI,
        "cauchy",
    );
    assert_eq!(of("model=cauchy&data=1e9&trials=99")["simulated"]["pValue"], 0.01);
}

#[test]
fn the_conclusion_follows_the_best_p_value() {
    for (link, start) in [
        // χ² would reject here: 0.0496 against an exact 0.109.
        ("model=bernoulli&data=HHHHHHHHTT", "Not at level 0.05"),
        ("model=bernoulli&data=HHHHHH&alpha=1/32", "Yes, at level 0.03125"),
        ("model=uniform&data=1.5", "Yes: under this model, the value 1.5 is impossible"),
        ("model=cauchy&data=12.7", "The simulated p-value is not yet precise"),
        ("data=", "There are no observations"),
        ("data=4", "No fit: this model needs at least two"),
        ("data=0.1 0.1 0.1", "No fit: the observations are all equal"),
        ("model=weibull&data=3 3", "No fit: the observations are all equal"),
        ("model=exponential&data=0 0", "No fit: every waiting time is 0"),
        ("model=normal-variance&data=5 5", "No fit: every observation equals the mean"),
    ] {
        let result = of(link);
        assert!(
            result["conclusion"].as_str().unwrap().starts_with(start),
            "{link}: {}",
            result["conclusion"]
        );
    }
}

#[test]
fn evidence_adds_up_one_observation_at_a_time() {
    let path = &of("model=bernoulli&p1=0.7&prior=0.8&data=H T H")["path"];
    let ratios = [1.0, 1.4, 1.4 * 0.6, 1.4 * 0.6 * 1.4f64];
    for (step, ratio) in ratios.into_iter().enumerate() {
        assert_close(number(&path["logRatio"][step]), ratio.ln(), 1e-12);
        assert_close(number(&path["posterior"][step]), 0.8 / (0.8 + 0.2 * ratio), 1e-12);
    }
}

#[test]
fn a_tally_button_adds_one_toss_of_its_own_kind() {
    for text in ["H T", "T\nF\nT", "y\n1\n0\n0", "1, 0", "0110", "yes;no", "T"] {
        let run = start(&format!("scene=data&model=bernoulli&data={text}"));
        let controls = serde_json::to_value(run.controls()).unwrap();
        let tally =
            &controls.as_array().unwrap().iter().find(|control| control["name"] == "data").unwrap()
                ["input"]["tally"];
        let counts = |result: Value| {
            (number(&result["n"]), (number(&result["n"]) * number(&result["estimate"])).round())
        };
        let (n, heads) = counts(report(&run));
        for (button, added) in [(0, 1.0), (1, 0.0)] {
            let [separator, toss] = [&tally["separator"], &tally["buttons"][button][2]]
                .map(|text| text.as_str().unwrap());
            assert_eq!(
                counts(of(&format!("model=bernoulli&data={text}{separator}{toss}"))),
                (n + 1.0, heads + added),
                "{text:?}"
            );
        }
    }
}

#[test]
fn the_built_in_data_are_the_published_ones() {
    let (light, kicks) = (of(""), of("model=poisson"));
    // From R: t.test(morley$Speed, mu = 734.5).
    assert_close(number(&light["estimate"]), 852.4 - 734.5, 1e-12);
    assert_close(number(&light["exact"]["pValue"]), 4.449_12e-27, 1e-5);
    assert_eq!((number(&kicks["n"]), number(&kicks["estimate"])), (200.0, 0.61));
}

#[test]
fn a_heading_stays_text_in_a_picture() {
    let edits = [("scene", "data"), ("data", "<b>&\u{1}x\n1\n2\n4")]
        .map(|(name, text)| (name.into(), Some(text.into())));
    let picture = svg(Run::new(&edits).ok().unwrap().figure(), 960.0, 540.0, Theme::Light);
    assert!(picture.contains("&lt;b&gt;&amp; x") && !picture.contains("<b>"));
}

#[test]
fn a_large_weibull_sample_is_condensed_without_losing_digits() {
    let quantile = |index: u32| (-((f64::from(index) + 0.5) / 50_000.0).ln()).powf(1.0 / 1.7);
    let smooth: Vec<_> = (0..50_000).map(quantile).collect();
    let tied: Vec<_> = smooth.iter().map(|x| (10.0 * x).ceil()).collect();
    for sample in [smooth, tied] {
        let (profile, largest) = (Profile::new(&sample), sample[0]);
        let logs: Vec<_> = sample.iter().map(|x| (x / largest).ln()).collect();
        for k in [0.05f64, 1.0, 1.7, 9.0, 100.0] {
            let sum: f64 = logs.iter().map(|y| (k * y).exp()).sum();
            let direct = (k / sum).ln() + k * logs.iter().sum::<f64>() / 50_000.0;
            assert_close(profile.at(k), direct, 1e-10);
        }
    }
}

#[test]
fn counts_also_get_the_p_value_of_r() {
    let coin = |heads, n: usize, p0| {
        format!("model=bernoulli&p0={p0}&data={}{}", "H".repeat(heads), "T".repeat(n - heads))
    };
    // From binom.test and poisson.test.
    for (link, expected, differs) in [
        (coin(5, 10, 0.2), 0.0327934976, true),
        (coin(0, 10, 0.2), 0.228248064, true),
        (coin(2, 10, 0.2), 1.0, false),
        (coin(3, 20, 0.5), 0.00257682800293, false),
        (coin(640, 700, 0.93), 0.10323531076, true),
        ("model=poisson&rate0=1.1&data=3 4".into(), 0.0074613455019, false),
        ("model=poisson&rate0=2.5&data=0 1 2".into(), 0.138386769307, true),
    ] {
        let run = start(&format!("scene=data&{link}"));
        assert_close(number(&report(&run)["exactByProbability"]["pValue"]), expected, 1e-9);
        let captions =
            Vec::from_iter(run.figure().words.readouts.into_iter().map(|readout| readout.caption));
        assert!(captions[0].contains("ordered by Λ"));
        assert_eq!(captions[1].contains(".test"), differs, "{link}");
    }
    assert!(result("scene=data")["exactByProbability"].is_null());
}
