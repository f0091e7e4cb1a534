//! What the scenes about two simple hypotheses share.

use crate::cache::Cache;
use crate::figure::{Axis, Role, Span, Ticks};
use crate::models::{Family, Hypotheses, ModelEntry, Tested, Walk};
use crate::settings::{Param, Values, shared};

/// Rounding must not keep a walk on a lattice from a barrier that it lands on.
pub const BARRIER_SLACK: f64 = 1.0 - 1e-9;

pub fn offers(model: &ModelEntry) -> Option<&'static str> {
    model.family.map(|_| model.label)
}

pub fn family(entry: &ModelEntry, values: &Values) -> Box<dyn Family> {
    entry.family.expect("the scene takes only families")(values)
}

/// The rows that close a scene's list: H₀, what is known, and the seed.
pub fn last_params(entry: &ModelEntry) -> Vec<Param> {
    [vec![entry.tested.null_param()], (entry.params)(), vec![shared::seed()]].concat()
}

pub fn subtitle(tested: &Tested, [null, alternative]: [f64; 2], family: &dyn Family) -> String {
    let [null, alternative] = [null, alternative].map(|theta| tested.equals(theta));
    format!("H₀: {null} against H₁: {alternative}. {}", family.assumption())
}

pub fn steps_axis(last: f64) -> Axis {
    Axis::new("observations n", Span::up_to(last)).ticks(Ticks::Whole)
}

pub struct Pair {
    pub tested: &'static Tested,
    pub family: Box<dyn Family>,
    pub walk: Walk,
}

impl Pair {
    pub fn new(entry: &'static ModelEntry, values: &Values, cache: &Cache) -> Self {
        let family = family(entry, values);
        Self {
            tested: &entry.tested,
            walk: family.walk(entry.tested.hypotheses(values), cache),
            family,
        }
    }

    pub fn null_is_true(&self) -> bool {
        self.walk.theta.truth == self.walk.theta.null
    }

    /// K(f : f₀) and K(f : f₁).
    pub fn divergences(&self) -> [f64; 2] {
        let Hypotheses { truth, null, alternative } = self.walk.theta;
        [null, alternative].map(|theta| self.family.divergence(truth, theta))
    }

    pub fn subtitle(&self) -> String {
        let Hypotheses { null, alternative, .. } = self.walk.theta;
        subtitle(self.tested, [null, alternative], &*self.family)
    }

    /// Says so if the hypotheses are the same.
    pub fn caveat(&self) -> Option<String> {
        let same = "H₀ and H₁ are the same, so λ stays at 1 and no data can tell them apart.";
        self.walk.is_still().then(|| same.into())
    }

    /// The colour of the hypothesis that the walks head for.
    pub fn drift_role(&self) -> Role {
        match self.walk.drift {
            0.0 => Role::Muted,
            ..0.0 => Role::Null,
            _ => Role::Fit,
        }
    }
}
