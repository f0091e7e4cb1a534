//! The random walks of the evidence scene.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::support::*;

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
