//! Ranges of an axis, and the round numbers that keep them still while a slider moves.

use serde::{Deserialize, Serialize};

use crate::format::{magnitude, rounded};

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub fn up_to(high: f64) -> Self {
        Self::new(0.0, high)
    }

    /// The smallest span that holds every finite value.
    pub fn covering(values: impl IntoIterator<Item = f64>) -> Self {
        let mut span = Self::new(f64::INFINITY, f64::NEG_INFINITY);
        values.into_iter().for_each(|value| span.include(value));
        span
    }

    /// Widens it to hold `value`, if that is finite.
    pub fn include(&mut self, value: f64) {
        if value.is_finite() {
            *self = Self::new(self.low.min(value), self.high.max(value));
        }
    }

    pub fn width(&self) -> f64 {
        self.high - self.low
    }

    pub fn at(&self, fraction: f64) -> f64 {
        self.low + fraction * self.width()
    }

    pub fn fraction(&self, value: f64) -> f64 {
        (value - self.low) / self.width()
    }

    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// With this share of its width added at each end, or with 1 if it is too narrow to draw.
    pub fn padded(&self, share: f64) -> Self {
        let margin = if self.width() > 1e-100 { share * self.width() } else { 1.0 };
        Self::new(self.low - margin, self.high + margin)
    }

    /// Widened to multiples of a round step, about `parts` of which make it up.
    pub fn rounded_out(&self, parts: f64) -> Self {
        let step = round_step(self.width() / parts);
        Self::new((self.low / step).floor() * step, (self.high / step).ceil() * step)
    }

    /// The `parts` + 1 points that divide it evenly.
    pub fn divide(self, parts: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
        let point = move |index| {
            if index == parts { self.high } else { self.at(index as f64 / parts as f64) }
        };
        (0..=parts).map(point)
    }

    /// The graph of `f` over this span.
    pub fn graph(self, f: impl Fn(f64) -> f64) -> Vec<Point> {
        self.divide(160).map(|x| (x, f(x))).collect()
    }
}

fn least_of(mantissas: &[f64], at_least: f64) -> f64 {
    let decade = 10f64.powi(magnitude(at_least));
    let mantissa = mantissas.iter().find(|&&m| m * decade >= at_least * (1.0 - 1e-9));
    rounded(mantissa.unwrap_or(&10.0) * decade, 3)
}

/// The least of 1, 2 or 5 times a power of ten that is this large.
pub fn round_step(at_least: f64) -> f64 {
    least_of(&[1.0, 2.0, 5.0], at_least)
}

/// A round end for an axis, at most a third beyond `at_least`.
pub fn round_up(at_least: f64) -> f64 {
    least_of(&[1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0], at_least)
}
