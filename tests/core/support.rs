use likelihood_lab::catalog::Edit;
use likelihood_lab::data::{Reading, Sample, Support};
use likelihood_lab::engine::Run;
use serde_json::Value;
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// Standard errors allowed. A right sampler exceeds this once in 150,000 checks.
pub const Z_LIMIT: f64 = 4.5;
/// The same rate of false alarms, for tests that give a p-value.
pub const P_LIMIT: f64 = 7e-6;

/// Edits written as a link: "n=5&trials=100". A name alone returns to its default.
pub fn edits(link: &str) -> Vec<Edit> {
    let edit = |pair: &str| match pair.split_once('=') {
        Some((name, text)) => (name.into(), Some(text.into())),
        None => (pair.into(), None),
    };
    link.split('&').filter(|pair| !pair.is_empty()).map(edit).collect()
}

pub fn start(link: &str) -> Run {
    Run::new(&edits(link)).unwrap_or_else(|problems| panic!("{link}: {problems:?}"))
}

pub fn report(run: &Run) -> Value {
    serde_json::to_value(run.report()).unwrap()
}

pub fn result(link: &str) -> Value {
    report(&start(link).finish())
}

/// The chance of rejecting that the Wilks scene computes.
pub fn exact_rate(link: &str) -> f64 {
    number(&result(&format!("trials=0&{link}"))["exact"]["rejectionRate"])
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().unwrap().iter().map(number).collect()
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    let scale = if expected == 0.0 { 1.0 } else { expected.abs() };
    assert!(
        actual == expected || (actual - expected).abs() <= tolerance * scale,
        "{actual} is not {expected}"
    );
}

/// Checks our value for each reference case against the case's own tolerance.
#[track_caller]
pub fn assert_cases<'a>(cases: impl Iterator<Item = &'a Value>, evaluate: fn(&str, &Value) -> f64) {
    let mut failures = vec![];
    for case in cases {
        let (ours, theirs) =
            (evaluate(case["quantity"].as_str().unwrap(), &case["inputs"]), number(&case["value"]));
        let allowed = number(&case["rel_tol"]) * if theirs == 0.0 { 1.0 } else { theirs.abs() };
        if ours.is_nan() || (ours - theirs).abs() > allowed {
            failures.push(format!("{ours:e} for {:.300}", case.to_string()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Each family's model, with links to three truths: H₀, H₁ and neither.
pub fn family_links() -> Vec<[String; 3]> {
    [
        ("normal-mean&sigma=2", "mu", [1.0, -0.5, 0.5]),
        ("normal-variance", "sigma", [1.0, 1.6, 1.2]),
        ("normal-variance", "sigma", [3.0, 2.0, 2.2]),
        ("exponential", "rate", [1.0, 2.0, 1.6]),
        ("poisson", "rate", [3.0, 2.0, 2.7]),
        ("bernoulli", "p", [0.3, 0.55, 0.5]),
        ("cauchy&scale=0.5", "location", [0.0, 0.6, -1.0]),
    ]
    .map(|(model, name, truths)| {
        let [null, alternative, _] = truths;
        truths.map(|truth| {
            format!("model={model}&{name}0={null}&{name}1={alternative}&{name}={truth}")
        })
    })
    .into()
}

/// Allows two more hits than the normal approximation, which is poor for rare events.
#[track_caller]
pub fn assert_rate(hits: f64, trials: f64, rate: f64, what: &str) {
    let allowed = Z_LIMIT * (trials * rate * (1.0 - rate)).sqrt() + 2.0;
    assert!(
        (hits - trials * rate).abs() <= allowed,
        "{what}: {hits} hits, expected {}",
        trials * rate
    );
}

/// Pearson's test of counts against their expectations. Sparse cells are pooled.
#[track_caller]
pub fn assert_fits(cells: impl IntoIterator<Item = (f64, f64)>, what: &str) {
    let (mut cells, sparse): (Vec<_>, Vec<_>) = cells.into_iter().partition(|cell| cell.1 >= 20.0);
    let pooled = sparse.iter().fold((0.0, 0.0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    cells.push((pooled.0 + 5.0, pooled.1 + 5.0));
    assert_chi_squared(
        cells.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected),
        what,
    );
}

/// Tests whether two equally large samples of counts come from one law.
#[track_caller]
pub fn assert_alike(first: &[f64], second: &[f64], what: &str) {
    let filled = first.iter().zip(second).filter(|(a, b)| *a + *b > 0.0);
    assert_chi_squared(filled.map(|(a, b)| (a - b).powi(2) / (a + b)), what);
}

#[track_caller]
fn assert_chi_squared(terms: impl Iterator<Item = f64>, what: &str) {
    let terms: Vec<_> = terms.collect();
    let sum: f64 = terms.iter().sum();
    let p = ChiSquared::new((terms.len() - 1).max(1) as f64).unwrap().sf(sum);
    assert!(p > P_LIMIT, "{what}: χ² = {sum} over {} cells, p = {p}", terms.len());
}

/// `settings` are written as a link.
pub fn sample(text: &str, settings: &str, support: Support) -> Sample {
    let edits = edits(settings);
    let setting =
        |name: &str| edits.iter().rfind(|edit| edit.0 == name).and_then(|edit| edit.1.clone());
    Sample::read(text, &Reading::new(|name| setting(name).unwrap_or_default()), support)
}

pub fn link_of<Name: AsRef<str>, Text: AsRef<str>>(settings: &[(Name, Text)]) -> String {
    settings.iter().map(|(name, text)| format!("&{}={}", name.as_ref(), text.as_ref())).collect()
}
