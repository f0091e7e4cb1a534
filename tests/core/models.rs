//! Simulations against exact laws, and the two samplers against each other.

use likelihood_lab::math::lanes::LANES;
use likelihood_lab::models::{MODELS, Sampler};
use likelihood_lab::random::{Batch, Streams};
use serde_json::Value;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::support::*;

/// Each model under H₀ and off it, at a small and a moderate N.
fn studies() -> Vec<String> {
    let mut links = vec![];
    for model in MODELS {
        let [null, alternative] = model.tested.defaults;
        for (n, step) in [(2, 0.0), (5, 0.0), (5, 1.0), (40, 0.0), (40, 0.2), (300, 1.0)] {
            let truth = null + step * (alternative - null);
            links.push(format!("model={}&n={n}&{}={truth}", model.name, model.tested.names[0]));
        }
    }
    links
}

fn counts_of(result: &Value) -> Vec<f64> {
    [numbers(&result["histogram"]["counts"]), vec![number(&result["histogram"]["overflow"])]]
        .concat()
}

fn assert_follows_exact_law(link: &str) {
    let run = start(link).finish();
    let (result, law) = (report(&run), (run.config.model.model)(&run.config.values).exact_law());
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
}

#[test]
fn both_samplers_follow_the_exact_law() {
    for study in studies() {
        assert_follows_exact_law(&format!("{study}&trials=3e5&sampler=observations"));
        assert_follows_exact_law(&format!("{study}&trials=3e5&sampler=sufficient"));
    }
}

#[test]
fn the_two_samplers_agree() {
    for study in studies() {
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
            let fit = model.fit(&model.observe(&mut streams()));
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
            assert_close(
                model.fit_sufficient(&mut streams()).statistic,
                counted(Sampler::Sufficient).0[trial as usize],
                1e-12,
            );
        }
    }
}

#[test]
fn a_larger_sample_extends_the_smaller() {
    let observe = |link| {
        let config = start(link).config;
        (config.model.model)(&config.values).observe(&mut Streams::new(Batch::single(1, 9)))
    };
    assert_eq!(observe("n=5"), observe("n=200")[..5]);
}

#[test]
fn walks_drift_at_the_rate_of_the_divergences() {
    for link in [
        "sigma=1",
        "sigma=2",
        "sigma=1.3&n=7",
        "sigma1=0.5&n=1e7",
        "n=3000&sampler=observations",
        "n=50&sampler=sufficient",
    ] {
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
    ] {
        let link = format!("{link}&trials=1e8");
        let result = result(&link);
        let (rate, exact) =
            (number(&result["rejectionRate"]), number(&result["exact"]["rejectionRate"]));
        println!(
            "{link}: {rate} against {exact}, z = {:.2}",
            (rate - exact) / (exact * (1.0 - exact) / 1e8).sqrt()
        );
        assert_follows_exact_law(&link);
    }
}
