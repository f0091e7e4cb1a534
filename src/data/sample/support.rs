//! The values that a model's observations can take.

/// A million such counts still add up exactly.
const LARGEST_COUNT: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    Real,
    NonNegative,
    Positive,
    Count,
    Toss,
}

impl Support {
    /// Completes a sentence about a value that it does not hold.
    pub fn objection(self, value: f64) -> Option<&'static str> {
        let is_beyond = |most: f64| value != 0.0 && !(1.0 / most..=most).contains(&value.abs());
        Some(match self {
            Self::NonNegative if value < 0.0 => "is negative, which this model’s data cannot be.",
            Self::Positive if value <= 0.0 => "is not positive, as this model’s data must be.",
            Self::Count if !(0.0..=LARGEST_COUNT).contains(&value) || value.fract() != 0.0 => {
                "is not a count: a whole number from 0 to 10⁹."
            }
            Self::Toss if value != 0.0 && value != 1.0 => {
                "is not a coin toss: H or T, yes or no, 1 or 0."
            }
            // Positive data are worked on as logarithms. Others are squared and summed.
            Self::Positive if is_beyond(1e200) => {
                "is out of range: sizes run from 10⁻²⁰⁰ to 10²⁰⁰."
            }
            Self::Real | Self::NonNegative if is_beyond(1e100) => {
                "is out of range: sizes run from 10⁻¹⁰⁰ to 10¹⁰⁰."
            }
            _ => return None,
        })
    }
}
