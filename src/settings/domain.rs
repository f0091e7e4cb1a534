//! What kind of number a setting is, and how much of that its input allows.

use crate::format;

/// The values that a quantity can take, whatever the limits of its input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Real,
    Positive,
    /// Strictly between 0 and 1.
    Probability,
    AboveOne,
    Count,
    /// A whole number that only names something, as a seed does.
    Identifier,
}

impl Domain {
    /// Its infimum and supremum.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Real => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Positive | Self::Count | Self::Identifier => (0.0, f64::INFINITY),
            Self::Probability => (0.0, 1.0),
            Self::AboveOne => (1.0, f64::INFINITY),
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Count | Self::Identifier)
    }

    pub const fn unlimited(self) -> Numbers {
        Numbers { domain: self, limits: None, has_units: false }
    }

    pub const fn within(self, min: f64, max: f64) -> Numbers {
        Numbers { limits: Some((min, max)), ..self.unlimited() }
    }
}

/// The numbers that an input allows.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub domain: Domain,
    /// The least and the most, where that is short of the whole domain.
    pub limits: Option<(f64, f64)>,
    /// Whether its size depends on the units of the data.
    pub has_units: bool,
}

impl Numbers {
    pub const fn with_units(self) -> Self {
        Self { has_units: true, ..self }
    }

    /// The least and the most that are allowed.
    pub fn ends(&self) -> (f64, f64) {
        self.limits.unwrap_or(match self.domain {
            Domain::Real => (f64::MIN, f64::MAX),
            Domain::Positive => (f64::MIN_POSITIVE, f64::MAX),
            Domain::Probability => (f64::MIN_POSITIVE, 1f64.next_down()),
            Domain::AboveOne => (1f64.next_up(), f64::MAX),
            Domain::Count | Domain::Identifier => (0.0, f64::MAX),
        })
    }

    pub fn contains(&self, x: f64) -> bool {
        let ((min, max), (low, high)) = (self.ends(), self.domain.bounds());
        if self.domain.is_whole() {
            (min..=max).contains(&x) && x.fract() == 0.0
        } else if self.limits.is_some() {
            (min..=max).contains(&x)
        } else {
            low < x && x < high
        }
    }

    pub fn nearest(&self, x: f64) -> f64 {
        let (min, max) = self.ends();
        if self.domain.is_whole() { x.round() } else { x }.clamp(min, max)
    }

    /// "a number from 0.001 to 10,000".
    pub fn in_words(&self) -> String {
        match (self.limits, self.domain) {
            (Some((min, max)), domain) if domain.is_whole() => {
                format!("a whole number from {} to {}", format::count(min), format::count(max))
            }
            (Some((min, max)), _) => {
                format!("a number from {} to {}", format::given(min), format::given(max))
            }
            (None, Domain::Real) => "a number".into(),
            (None, Domain::Positive) => "a number greater than 0".into(),
            (None, Domain::Probability) => "a number strictly between 0 and 1".into(),
            (None, Domain::AboveOne) => "a number greater than 1".into(),
            (None, Domain::Count | Domain::Identifier) => "a whole number from 0 up".into(),
        }
    }
}
