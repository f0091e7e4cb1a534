//! Simulations against exact laws, and the two samplers against each other.

use likelihood_lab::math::lanes::LANES;
use likelihood_lab::models::{MODELS, Model, Sampler};
use likelihood_lab::random::{Batch, Draw, Streams};
use serde_json::Value;

use crate::support::*;

/// Each model under H₀ and off it, at a small and a moderate N.
fn studies() -> Vec<String> {
    let mut links = vec![];
    for model in MODELS {
        let [null, alternative] = model.tested.defaults;
        for (n, step) in [(2, 0.0), (5, 0.0), (5, 1.0), (40, 0.0), (40, -0.2), (300, 1.0)] {
            let truth = null + step * (alternative - null);
            links.push(format!("model={}&n={n}&{}={truth}", model.name, model.tested.keys[0].name));
        }
    }
    let extras = [
        "model=normal-mean&n=3&dim=2",
        "model=normal-mean&n=1&dim=100&mu=3",
        "model=poisson&n=7&rate0=2500",
        "n=9&noise=laplace",
        "n=9&noise=t5&sigma=2",
        "n=9&noise=uniform",
    ];
    links.extend(extras.map(String::from));
    links
}

fn model_of(link: &str) -> Box<dyn Model> {
    let config = start(link).config;
    (config.model.model)(&config.values)
}

fn counts_of(result: &Value) -> Vec<f64> {
    [numbers(&result["histogram"]["counts"]), vec![number(&result["histogram"]["overflow"])]]
        .concat()
}

fn assert_follows_exact_law(link: &str) -> Value {
    let run = start(link).finish();
    let (result, law) = (report(&run), model_of(link).exact_law().unwrap());
    let trials = number(&result["trials"]);
    assert_eq!(counts_of(&result).iter().sum::<f64>(), trials, "{link}");
    assert_rate(
        number(&result["rejections"]),
        trials,
        number(&result["exact"]["rejectionRate"]),
        link,
    );
    let above: Vec<_> = numbers(&result["histogram"]["edges"])
        .iter()
        .map(|&w| law.tails(w).above)
        .chain([0.0])
        .collect();
    assert_fits(
        counts_of(&result).into_iter().zip(above.windows(2).map(|bin| trials * (bin[0] - bin[1]))),
        link,
    );
    result
}

#[test]
fn both_samplers_follow_the_exact_law() {
    for study in studies().into_iter().filter(|study| model_of(study).exact_law().is_some()) {
        assert_follows_exact_law(&format!("{study}&trials=3e5&sampler=observations"));
        if model_of(&study).has_sufficient_statistic() {
            assert_follows_exact_law(&format!("{study}&trials=3e5&sampler=sufficient"));
        }
    }
}

#[test]
fn the_two_samplers_agree() {
    for study in studies().into_iter().filter(|study| model_of(study).has_sufficient_statistic()) {
        let first = result(&format!("{study}&trials=2e5&sampler=observations&seed=11"));
        let second = result(&format!("{study}&trials=2e5&sampler=sufficient&seed=12"));
        assert_alike(&counts_of(&first), &counts_of(&second), &study);
    }
}

#[test]
fn extreme_settings_follow_the_exact_law() {
    for link in [
        "n=1&sigma=1e-3&sigma0=1e4",
        "n=1&sigma=1e4&sigma0=1e-3",
        "n=1e9",
        "n=1e9&sigma=1.0001&alpha=1e-6",
        "n=1e9&sigma=1e4&sigma0=1e-3",
        // Scaling the mean along with the noise would reject every one of these trials.
        "n=100&sigma0=2&mu=5",
        "n=20&sigma0=1e-3&mu=1e6",
        "model=normal-mean&n=1e9&dim=1000&mu=5e-4",
        "model=normal-mean&n=50&mu0=1e6&mu=999999.9998&sigma=1e-3",
        "model=normal-mean-unknown-sigma&n=1e9&mu=1e-4",
        "model=normal-mean-unknown-sigma&n=2&mu=1e6&sigma=1e-3",
        "model=normal-mean-unknown-sigma&n=1e5&mu=3",
        "model=exponential&n=1e9&rate=1.00005",
        "model=poisson&n=1e9&rate0=1e4",
        "model=poisson&n=1&rate0=1e-3",
        "model=bernoulli&n=1e9&p0=1e-8&p=2e-8",
        "model=bernoulli&n=1e9&p0=0.3&p=0.30003",
        "model=bernoulli&n=500&p0=0.999",
        "model=uniform&n=1e9",
        "model=uniform&n=1000&theta=1.001",
    ] {
        assert_follows_exact_law(&format!("{link}&trials=3e5"));
    }
    assert_follows_exact_law("n=1e5&sampler=observations&trials=2000");
}

#[test]
fn an_opened_trial_is_the_one_that_was_counted() {
    for link in studies().into_iter().chain(["n=20&sigma0=1e-3&mu=1e6".into()]) {
        let config = start(&link).config;
        let model = (config.model.model)(&config.values);
        let counted = |sampler| {
            model.statistics(sampler, &mut Streams::new(Batch { seed: 4, first: 0, len: LANES }))
        };
        for trial in [0, 17, 63] {
            let streams = || Streams::new(Batch::single(4, trial));
            let fit = model.fit(&model.observe(&mut streams())).unwrap();
            assert_close(
                1.0 + fit.statistic,
                1.0 + counted(Sampler::Observations).0[trial as usize],
                2e-5,
            );
            assert_close(
                1.0 + 2.0 * (fit.drop)(config.model.tested.null(&config.values)),
                1.0 + fit.statistic,
                1e-9,
            );
            if model.has_sufficient_statistic() {
                assert_close(
                    1.0 + model.fit_sufficient(&mut streams()).unwrap().statistic,
                    1.0 + counted(Sampler::Sufficient).0[trial as usize],
                    1e-11,
                );
            }
        }
    }
}

#[test]
fn a_larger_sample_extends_the_smaller() {
    for model in MODELS {
        let observe = |n| {
            model_of(&format!("model={}&n={n}", model.name))
                .observe(&mut Streams::new(Batch::single(1, 9)))
        };
        assert_eq!(observe(5), observe(200)[..5], "{}", model.name);
    }
}

#[test]
#[ignore = "takes minutes: npm run test:long"]
fn there_is_no_bias_at_a_hundred_million_trials() {
    for link in [
        "n=1",
        "n=2&alpha=1e-6",
        "n=5",
        "n=30",
        "n=100",
        "n=5&sampler=sufficient",
        "n=100&sampler=sufficient",
        "n=1e9",
        "model=normal-mean&n=3&dim=4",
        "model=normal-mean-unknown-sigma&n=3",
        "model=exponential&n=3",
        "model=poisson&n=10",
        "model=poisson&n=5e4",
        "model=poisson&n=400&rate0=3&rate=3.2&sampler=sufficient",
        "model=bernoulli&n=10",
        "model=bernoulli&n=1e9",
        "model=boundary&n=4",
        "model=uniform&n=10",
    ] {
        let link = format!("{link}&trials=1e8");
        let result = assert_follows_exact_law(&link);
        let (rate, exact) =
            (number(&result["rejectionRate"]), number(&result["exact"]["rejectionRate"]));
        println!(
            "{link}: {rate} against {exact}, z = {:.2}",
            (rate - exact) / (exact * (1.0 - exact) / 1e8).sqrt()
        );
    }
}

#[test]
fn every_exact_density_integrates_to_its_tails() {
    for study in studies() {
        let Some(law) = model_of(&study).exact_law().filter(|law| !law.is_lattice()) else {
            continue;
        };
        let (low, high) = law.reach(0.05);
        let (from, to) = (low + 0.2 * (high - low), low + 0.7 * (high - low));
        let area = likelihood_lab::math::solve::integral(from, to, 20, |w| law.density(w));
        assert_close(area, law.tails(from).above - law.tails(to).above, 1e-7);
    }
}

#[test]
fn models_with_no_exact_law_have_their_known_sizes() {
    // Cauchy at N = 1 is (2/π)·asin(exp(−c/4)). The rest are from other simulations, to ±0.001.
    for (link, size) in [
        ("cauchy&n=1", 0.25),
        ("cauchy&n=5", 0.075),
        ("cauchy&n=20", 0.055),
        ("weibull&n=5", 0.103),
        ("weibull&n=10&shape0=3", 0.072),
        ("weibull&n=20", 0.060),
    ] {
        let result = result(&format!("model={link}&trials=5e5"));
        assert_eq!((&result["exact"], number(&result["failed"])), (&Value::Null, 0.0));
        let allowed = 0.001 + Z_LIMIT * (size * (1.0 - size) / 5e5f64).sqrt();
        assert!(
            (number(&result["rejectionRate"]) - size).abs() < allowed,
            "{link}: {}",
            result["rejectionRate"]
        );
    }
}

#[test]
fn the_wrong_noise_approaches_its_own_limit() {
    for noise in ["laplace", "uniform"] {
        let result = result(&format!("noise={noise}&n=4000&trials=5e4"));
        assert_rate(
            number(&result["rejections"]),
            5e4,
            number(&result["limit"]["rejectionRate"]),
            noise,
        );
    }
}

#[test]
fn the_axis_holds_nearly_every_trial_where_no_law_says_where_they_fall() {
    let truths = [
        "model=cauchy&location=",
        "model=weibull&shape=",
        "noise=t5&sigma=",
        "noise=uniform&sigma=",
    ];
    for link in truths
        .iter()
        .flat_map(|start| [0.05, 0.2, 0.6, 1.3, 4.0, 50.0].map(|truth| format!("{start}{truth}")))
    {
        for n in [2, 10, 100, 3000] {
            let counts = counts_of(&result(&format!("{link}&n={n}&trials=600")));
            let filled = counts.iter().filter(|&&count| count > 0.0).count();
            assert!(counts[counts.len() - 1] <= 36.0 && filled >= 6, "{link}&n={n}: {counts:?}");
        }
    }
}

#[test]
fn samples_of_all_zeros_fit_and_equal_ones_say_why_not() {
    let poisson = model_of("model=poisson&rate0=2").fit(&[0.0; 3]).unwrap();
    assert_eq!((poisson.estimate, poisson.statistic, (poisson.drop)(0.0)), (0.0, 12.0, 0.0));
    assert_close(
        model_of("model=bernoulli").fit(&[0.0; 4]).unwrap().statistic,
        8.0 * 2f64.ln(),
        1e-14,
    );
    for model in ["weibull", "normal-mean-unknown-sigma"] {
        assert!(
            model_of(&format!("model={model}"))
                .fit(&[0.7; 3])
                .is_err_and(|reason| reason.contains("all equal"))
        );
    }
}

#[test]
fn data_past_the_null_end_give_an_infinite_statistic() {
    let run = start("model=uniform&n=10&theta=1.1").finish();
    assert_rate(number(&report(&run)["infinite"]), 1e4, 1.0 - 1.1f64.powi(-10), "infinite");
    assert!(format!("{:?}", run.report()).contains("mean: Some(inf)"));
}

#[test]
fn a_failed_fit_is_counted_and_shown() {
    // Once in some 10⁷ trials, two draws in single precision are equal.
    let is_tied = |batch: &Batch| {
        let [first, second] = *Streams::new(*batch).pair(Draw::LogExponential);
        first.0.iter().zip(second.0).any(|(a, b)| *a == b)
    };
    let first = Batch::covering(1, 0..100_000_000).find(is_tied).unwrap().first;
    let mut run = start("model=weibull&n=2");
    let packed = run.simulate(first..first + 100);
    run.tally.append(&packed);
    let result = report(&run);
    assert_eq!((number(&result["failed"]), counts_of(&result).iter().sum::<f64>()), (1.0, 100.0));
    assert!(number(&result["mean"]) > 0.0 && run.figure().words.caveat.contains("1 fit failed"));
}
