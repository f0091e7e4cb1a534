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
        let value = if rate == 1.0 { "100%".into() } else { value + "%" };
        // With few hits or misses the interval is lopsided, and ± would reach past 0 or 100%.
        let margin = if hits.min(trials - hits) < 20.0 {
            let end = |end: f64| match end.min(100.0 - end) {
                ..1e-9 => format::count(end),
                gap => format::to_place(end, format::magnitude(format::rounded(gap, 2)) - 1),
            };
            format!("({} to {})", end(100.0 * low), end(100.0 * high))
        } else {
            format!("± {margin}%")
        };
        Self { margin, ..Self::new(value, caption, role) }
    }
}

/// Wilson's 95% interval for a rate. Unlike √(p(1 − p)/T), it does not vanish at 0% or 100%.
pub fn wilson_interval(rate: f64, trials: f64) -> (f64, f64) {
    let k = Z95 * Z95 / trials;
    let half = (k * rate * (1.0 - rate) + k * k / 4.0).sqrt();
    ((rate + k / 2.0 - half) / (1.0 + k), (rate + k / 2.0 + half) / (1.0 + k))
}
