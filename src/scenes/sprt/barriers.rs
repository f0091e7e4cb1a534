//! The barriers on log λ, and the three ways to set them.

use crate::format;
use crate::math::bayes::ln_posteriors;
use crate::scenes::Changes;
use crate::settings::{
    Choice, Domain, Implied, Key, Meaning, Param, Place, Track, Values, key, shared,
};

const SOURCE: Key<Choice> = Key::new("barriers");
pub const LOWER_BOUND: Key<f64> = Key::new("a");
const BETA: Key<f64> = Key::new("beta");
pub const EPSILON: Key<f64> = Key::new("epsilon");

/// Either may be infinite. A walk that does not start between them stops at once.
#[derive(Clone, Copy, Debug)]
pub struct Barriers {
    pub low: f64,
    pub high: f64,
}

pub fn has_one(values: &Values) -> bool {
    values.choice(key::VIEW) == "one"
}

/// One barrier always comes from a posterior.
fn source(values: &Values) -> &'static str {
    if has_one(values) { "posterior" } else { values.choice(SOURCE) }
}

pub fn params() -> Vec<Param> {
    const RATIOS: &[Implied] = &[(SOURCE, "ratios"), (key::VIEW, "two")];
    const ERRORS: &[Implied] = &[(SOURCE, "errors"), (key::VIEW, "two")];
    let sources = [("ratios", "a and b"), ("errors", "Error rates"), ("posterior", "A posterior")];
    let small = |key, label, symbol, min| {
        Param::number(key, label, symbol, Domain::Probability.within(min, 0.5), 0.05)
            .track(Track::Decades(1e-3, 0.4))
    };
    let error = |key, label, symbol| {
        small(key, label, symbol, shared::ALPHA_RANGE.0)
            .applies(|values| source(values) == "errors")
            .implies(ERRORS)
    };
    let ratio = |param: Param| param.applies(|values| source(values) == "ratios").implies(RATIOS);
    vec![
        shared::view("Stop at", &[("two", "Two barriers"), ("one", "One barrier")])
            .help("Wald’s test, or the wait until the nearer hypothesis has a posterior of 1 − ε."),
        Param::choice(SOURCE, "Set from", &sources)
            .applies(|values| !has_one(values))
            .help("What sets the two barriers. Giving one of its settings chooses it too."),
        ratio(shared::upper_barrier()),
        ratio(Param::number(
            LOWER_BOUND,
            "Lower bound",
            "a",
            Domain::Probability.unlimited(),
            0.05,
        ))
        .track(Track::Decades(1e-3, 0.7))
        .help("H₀ is accepted once the likelihood ratio falls to this."),
        error(key::ALPHA, "False alarms", "α")
            .meaning(Meaning::OfScene)
            .help("Aimed for under H₀. Wald’s rule makes b = (1 − β)/α."),
        error(BETA, "Misses", "β").help("Aimed for under H₁. Wald’s rule makes a = β/(1 − α)."),
        small(EPSILON, "Doubt left", "ε", 1e-300)
            .applies(|values| source(values) == "posterior")
            .implies(&[(SOURCE, "posterior")])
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
            [LOWER_BOUND, key::UPPER_BOUND, key::ALPHA, BETA, EPSILON, key::PRIOR]
                .map(|key| values.number(key));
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
    let (setting, value) = match (source(values), is_upper) {
        ("ratios", false) => (LOWER_BOUND, to.exp()),
        ("ratios", true) => (key::UPPER_BOUND, to.exp()),
        ("errors", false) => (BETA, to.exp() * (1.0 - values.number(key::ALPHA))),
        ("errors", true) => (key::ALPHA, (-to).exp() * (1.0 - values.number(BETA))),
        _ => (EPSILON, ln_posteriors(values.number(key::PRIOR), to)[usize::from(!is_upper)].exp()),
    };
    vec![(setting, format::rounded(value, 2))]
}
