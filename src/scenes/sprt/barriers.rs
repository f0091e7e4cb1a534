//! The barriers on log λ, and the three ways to set them.

use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::params::{Kind, Param, Place, Track, Values, shared};
use crate::scenes::Changes;

/// Either may be infinite. A walk that does not start between them stops at once.
#[derive(Clone, Copy, Debug)]
pub struct Barriers {
    pub low: f64,
    pub high: f64,
}

pub fn has_one(values: &Values) -> bool {
    values.choice("view") == "one"
}

/// One barrier always comes from a posterior.
fn source(values: &Values) -> &'static str {
    if has_one(values) { "posterior" } else { values.choice("barriers") }
}

pub fn params() -> Vec<Param> {
    const RATIOS: &[(&str, &str)] = &[("barriers", "ratios"), ("view", "two")];
    const ERRORS: &[(&str, &str)] = &[("barriers", "errors"), ("view", "two")];
    let sources = [("ratios", "a and b"), ("errors", "Error rates"), ("posterior", "A posterior")];
    let small = |name, label, symbol, min| {
        Param::number(name, label, symbol, Kind::Real { min, max: 0.5 }, 0.05)
            .track(Track::Decades(1e-3, 0.4))
    };
    let error = |name, label, symbol| {
        small(name, label, symbol, shared::ALPHA_RANGE.0)
            .applies(|values| source(values) == "errors")
            .implies(ERRORS)
    };
    let ratio = |param: Param| param.applies(|values| source(values) == "ratios").implies(RATIOS);
    vec![
        Param::choice("view", "Stop at", &[("two", "Two barriers"), ("one", "One barrier")])
            .help("Wald’s test, or the wait until the nearer hypothesis has a posterior of 1 − ε."),
        Param::choice("barriers", "Set from", &sources)
            .applies(|values| !has_one(values))
            .help("What sets the two barriers. Giving one of its settings chooses it too."),
        ratio(shared::upper_barrier()),
        ratio(Param::number("a", "Lower bound", "a", Kind::Probability, 0.05))
            .track(Track::Decades(1e-3, 0.7))
            .help("H₀ is accepted once the likelihood ratio falls to this."),
        error("alpha", "False alarms", "α")
            .help("Aimed for under H₀. Wald’s rule makes b = (1 − β)/α."),
        error("beta", "Misses", "β").help("Aimed for under H₁. Wald’s rule makes a = β/(1 − α)."),
        small("epsilon", "Doubt left", "ε", 1e-300)
            .applies(|values| source(values) == "posterior")
            .implies(&[("barriers", "posterior")])
            .help("A walk stops once a hypothesis has a posterior of 1 − ε."),
        Param { decides_trials: true, ..shared::prior() }
            .applies(|values| source(values) == "posterior")
            .place(Place::Main),
    ]
}

impl Barriers {
    /// A single barrier lies on the side that the walks drift to.
    pub fn new(values: &Values, drift: f64) -> Self {
        let [a, b, alpha, beta, epsilon, prior] =
            ["a", "b", "alpha", "beta", "epsilon", "prior"].map(|name| values.number(name));
        let ln_odds = |chance: f64| chance.ln() - (-chance).ln_1p();
        let (low, high) = match source(values) {
            "ratios" => (a.ln(), b.ln()),
            "errors" => (beta.ln() - (-alpha).ln_1p(), (-beta).ln_1p() - alpha.ln()),
            _ => (ln_odds(prior) + ln_odds(epsilon), ln_odds(prior) - ln_odds(epsilon)),
        };
        // A prior of 0.95 meets a doubt of 0.05, whatever the rounding.
        let settle = |barrier: f64| {
            if source(values) != "ratios" && barrier.abs() < 1e-12 { 0.0 } else { barrier }
        };
        match (has_one(values), drift > 0.0) {
            (false, _) => Self { low: settle(low), high: settle(high) },
            (true, false) => Self { low: settle(low), high: f64::INFINITY },
            (true, true) => Self { low: f64::NEG_INFINITY, high: settle(high) },
        }
    }

    pub fn hold_the_start(&self) -> bool {
        self.low < 0.0 && 0.0 < self.high
    }
}

/// The setting that moves the barrier under the start, or the one over it, to this log λ.
pub fn dragged(values: &Values, is_upper: bool, to: f64) -> Changes {
    let to = if is_upper { to.max(0.1) } else { to.min(-0.1) };
    let (name, value) = match (source(values), is_upper) {
        ("ratios", false) => ("a", to.exp()),
        ("ratios", true) => ("b", to.exp()),
        ("errors", false) => ("beta", to.exp() * (1.0 - values.number("alpha"))),
        ("errors", true) => ("alpha", (-to).exp() * (1.0 - values.number("beta"))),
        _ => ("epsilon", ln_posteriors(values.number("prior"), to)[usize::from(!is_upper)].exp()),
    };
    vec![(name, format::rounded(value, 2))]
}
