//! Posterior probabilities of two simple hypotheses.

/// ln P(H₀ | x) and ln P(H₁ | x), from the prior P(H₀) and the log likelihood ratio of H₁ over H₀.
pub fn ln_posteriors(prior: f64, log_ratio: f64) -> [f64; 2] {
    let log_odds = (-prior).ln_1p() - prior.ln() + log_ratio;
    let shared = (-log_odds.abs()).exp().ln_1p();
    [log_odds, -log_odds].map(|against| -against.max(0.0) - shared)
}
