//! The large numbers that answer a scene's question.

use serde::Serialize;
use ts_rs::TS;

use super::Role;
use crate::format;

/// Standard errors in a 95% margin.
pub const Z95: f64 = 1.959_964;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Readout {
    pub value: String,
    /// The Monte Carlo error of a simulated value, or nothing.
    pub margin: String,
    pub caption: String,
    pub role: Role,
}

impl Readout {
    #[inline(never)]
    pub fn new(value: String, caption: impl Into<String>, role: Role) -> Self {
        Self { value, margin: String::new(), caption: caption.into(), role }
    }

    pub fn missing(caption: impl Into<String>) -> Self {
        Self::new("–".into(), caption, Role::Muted)
    }

    /// A simulated mean with its 95% margin.
    pub fn mean(mean: f64, standard_error: f64, caption: String, role: Role) -> Self {
        let (value, margin) = format::with_margin(mean, Z95 * standard_error);
        Self { margin: format!("± {margin}"), ..Self::new(value, caption, role) }
    }

    /// A simulated rate with its 95% margin.
    pub fn rate(hits: f64, trials: f64, caption: String, role: Role) -> Self {
        let rate = hits / trials;
        let (low, high) = wilson_interval(rate, trials);
        let (value, margin) =
            format::with_margin(100.0 * rate, 100.0 * (rate - low).max(high - rate));
        let (value, sign) = match rate {
            0.0 => (value, '+'),
            1.0 => ("100".into(), '−'),
            _ => (value, '±'),
        };
        // With few hits or misses the interval is lopsided, and ± would reach past 0 or 100%.
        if (1.0..20.0).contains(&hits.min(trials - hits)) && (rate < 0.5 || trials <= 1e3) {
            let digits = if rate < 0.5 { 2 } else { 3 };
            let [low, high] = [low, high].map(|end| format::significant(100.0 * end, digits));
            return Self {
                margin: format!("({low} to {high})"),
                ..Self::new(format!("{value}%"), caption, role)
            };
        }
        Self {
            margin: format!("{sign} {margin}%"),
            ..Self::new(format!("{value}%"), caption, role)
        }
    }
}

/// Wilson's 95% interval for a rate. Unlike √(p(1 − p)/T), it does not vanish at 0% or 100%.
pub fn wilson_interval(rate: f64, trials: f64) -> (f64, f64) {
    let k = Z95 * Z95 / trials;
    let half = (k * rate * (1.0 - rate) + k * k / 4.0).sqrt();
    ((rate + k / 2.0 - half) / (1.0 + k), (rate + k / 2.0 + half) / (1.0 + k))
}
