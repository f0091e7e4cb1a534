//! Where the threshold on 2 log Λ comes from.

use std::cell::RefCell;

use super::ModelEntry;
use crate::cache::Cache;
use crate::format;
use crate::math::law::Law;
use crate::math::noncentral::Scaled;
use crate::settings::{Conflict, Param, Value, Values, key, shared};

/// A better threshold than that of χ².
#[derive(Clone, Copy, Debug)]
pub enum Repair {
    /// Under H₀ the statistic's mean is about 1 + b/N times the χ²'s. This holds b.
    Bartlett(f64),
    Exact,
}

impl Repair {
    fn choice(&self) -> (&'static str, &'static str) {
        match self {
            Self::Bartlett(_) => ("bartlett", "Bartlett"),
            Self::Exact => ("exact", "Exact law"),
        }
    }
}

/// A threshold, and the law under H₀ from which it was taken.
pub struct Rule {
    pub threshold: f64,
    /// Completes "promised by".
    pub source: String,
    law: Box<dyn Law>,
}

impl Rule {
    pub fn param(entry: &ModelEntry) -> Param {
        let choices: Vec<_> = [("chi-squared", "χ² limit")]
            .into_iter()
            .chain(entry.repairs.iter().map(Repair::choice))
            .collect();
        Param::choice(key::RULE, "Threshold", &choices)
            .help("The law under H₀ whose upper α point is the threshold.")
            .offers(|values, choice| {
                choice != "exact" || (super::chosen(values).model)(values).exact_law().is_some()
            })
    }

    pub fn new(entry: &ModelEntry, values: &Values, cache: &Cache) -> Result<Self, Conflict> {
        let under_null = values.with(entry.tested.keys[0], entry.tested.null(values));
        let null = (entry.model)(&under_null);
        let limit = null.limit();
        let (law, source): (Box<dyn Law>, _) =
            match entry.repairs.iter().find(|repair| repair.choice().0 == values.choice(key::RULE))
            {
                None => (Box::new(limit), limit.name()),
                Some(Repair::Bartlett(b)) => (
                    Box::new(Scaled { law: limit, factor: 1.0 + b / values.number(key::N) }),
                    "Bartlett".into(),
                ),
                Some(Repair::Exact) => {
                    let unknown = || {
                        let reason = "no exact law is known for these data";
                        Conflict {
                            setting: key::RULE.name,
                            nearest: Value::Choice("chi-squared"),
                            reason,
                        }
                    };
                    (null.exact_law().ok_or_else(unknown)?, "the exact law".into())
                }
            };
        let threshold =
            remembered(cache, &under_null, || law.critical_value(values.number(key::ALPHA)));
        Ok(Self { threshold, source, law })
    }

    /// The α that puts the threshold at about `w`.
    pub fn alpha_at(&self, w: f64) -> f64 {
        let rate = self.law.tails(w).above;
        // On a lattice, an α that is rounded down would skip to the next value.
        Self::round_alpha(if self.law.is_lattice() { 1.05 * rate } else { rate })
    }

    /// An allowed α with two digits, as a drag should give.
    pub fn round_alpha(rate: f64) -> f64 {
        format::rounded(rate, 2).clamp(shared::ALPHA_RANGE.0, shared::ALPHA_RANGE.1)
    }
}

/// Thresholds are slow to find, and moving the truth asks for the same ones again, at many N.
fn remembered(cache: &Cache, under_null: &Values, find: impl FnOnce() -> f64) -> f64 {
    const MOST_SIZES: usize = 1000;
    let n = under_null.number(key::N);
    let thresholds = cache.get(under_null.with(key::N, 0.0), Thresholds::default);
    let mut known = thresholds.0.borrow_mut();
    if let Some(&(_, threshold)) = known.iter().find(|pair| pair.0 == n) {
        return threshold;
    }
    if known.len() == MOST_SIZES {
        known.clear();
    }
    let threshold = find();
    known.push((n, threshold));
    threshold
}

/// Each N with its threshold.
#[derive(Default)]
struct Thresholds(RefCell<Vec<(f64, f64)>>);
