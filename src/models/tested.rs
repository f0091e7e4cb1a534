//! The parameter that a model tests, and its three settings.

use crate::figure::Span;
use crate::format;
use crate::settings::{Key, Meaning, Numbers, Param, Place, Track, Values, shared};

pub struct Tested {
    /// The settings for the truth, H₀ and H₁.
    pub keys: [Key<'static, f64>; 3],
    /// It decides to which other models the values carry over.
    pub meaning: Meaning,
    pub noun: &'static str,
    pub symbol: &'static str,
    pub numbers: Numbers,
    /// The values under H₀ and H₁.
    pub defaults: [f64; 2],
    /// The sliders of the truth and of H₁, which are laid out around H₀.
    pub track: Track,
    pub null_track: Track,
}

#[derive(Clone, Copy, Debug)]
pub struct Hypotheses {
    pub truth: f64,
    pub null: f64,
    pub alternative: f64,
}

impl Hypotheses {
    /// The same hypotheses with another truth.
    pub fn with_truth(self, truth: f64) -> Self {
        Self { truth, ..self }
    }

    /// Of the truth, H₀ and H₁.
    pub fn map<T>(self, f: impl Fn(f64) -> T) -> [T; 3] {
        [self.truth, self.null, self.alternative].map(f)
    }
}

impl Tested {
    pub const fn keys([truth, null, alternative]: [&'static str; 3]) -> [Key<'static, f64>; 3] {
        [Key::new(truth), Key::new(null), Key::new(alternative)]
    }

    /// A location, whose sliders move in units of the setting `unit`.
    pub const fn location(
        names: [&'static str; 3],
        noun: &'static str,
        symbol: &'static str,
        unit: Key<'static, f64>,
    ) -> Self {
        let track = Track::Near { of: Key::new(names[1]), unit };
        Self {
            keys: Self::keys(names),
            meaning: Meaning::Tested,
            noun,
            symbol,
            numbers: shared::LOCATION,
            defaults: [0.0, 1.0],
            track,
            null_track: shared::LOCATION_TRACK,
        }
    }

    /// A positive parameter, with its values under H₀ and H₁.
    pub const fn scale(
        names: [&'static str; 3],
        noun: &'static str,
        symbol: &'static str,
        defaults: [f64; 2],
    ) -> Self {
        let track = Track::Times { of: Key::new(names[1]), factor: 3.0 };
        Self {
            keys: Self::keys(names),
            meaning: Meaning::Tested,
            noun,
            symbol,
            numbers: shared::SCALE,
            defaults,
            track,
            null_track: shared::SCALE_TRACK,
        }
    }

    /// With sliders that stay within this factor of H₀.
    pub const fn within(mut self, factor: f64) -> Self {
        self.track = Track::Times { of: self.keys[1], factor };
        self
    }

    /// For a parameter whose name stands for something else in another model.
    pub const fn of_model(mut self) -> Self {
        self.meaning = Meaning::OfModel;
        self
    }

    /// The values that its settings allow.
    pub fn allowed(&self) -> Span {
        let (min, max) = self.numbers.ends();
        Span::new(min, max)
    }

    /// The values that the parameter itself can take, with their limits.
    pub fn domain(&self) -> Span {
        let (low, high) = self.numbers.domain.bounds();
        Span::new(low, high)
    }

    pub fn truth_param(&self) -> Param {
        let label = format!("True {}", self.noun);
        Param::number(self.keys[0], &label, self.symbol, self.numbers, self.defaults[0])
            .meaning(self.meaning)
            .follows(self.keys[1])
            .track(self.track)
            .help("The value that generates the data. Until it is set, it is H₀’s.")
    }

    pub fn null_param(&self) -> Param {
        self.hypothesis_param(0)
            .track(self.null_track)
            .place(Place::More)
            .help("The value that H₀ asserts.")
    }

    pub fn alternative_param(&self) -> Param {
        self.hypothesis_param(1).track(self.track).help("The value that H₁ asserts.")
    }

    fn hypothesis_param(&self, index: usize) -> Param {
        let subscript = ['₀', '₁'][index];
        let (label, symbol) =
            (format!("H{subscript}’s {}", self.noun), format!("{}{subscript}", self.symbol));
        Param::number(self.keys[index + 1], &label, &symbol, self.numbers, self.defaults[index])
            .meaning(self.meaning)
    }

    pub fn truth(&self, values: &Values) -> f64 {
        values.number(self.keys[0])
    }

    pub fn null(&self, values: &Values) -> f64 {
        values.number(self.keys[1])
    }

    pub fn null_is_true(&self, values: &Values) -> bool {
        self.truth(values) == self.null(values)
    }

    pub fn hypotheses(&self, values: &Values) -> Hypotheses {
        let [truth, null, alternative] = self.keys.map(|key| values.number(key));
        Hypotheses { truth, null, alternative }
    }

    /// "σ = 1".
    pub fn equals(&self, value: f64) -> String {
        format!("{} = {}", self.symbol, format::given(value))
    }

    /// Says which hypothesis is true, for the note under the truth's slider.
    pub fn verdict(&self, values: &Values) -> String {
        let (symbol, truth) = (self.symbol, values.get(self.keys[0].name));
        match values.get(self.keys[2].name) {
            _ if truth == values.get(self.keys[1].name) => {
                format!("H₀ is true: {symbol} = {symbol}₀")
            }
            None => format!("H₀ is false: {symbol} ≠ {symbol}₀"),
            alternative if truth == alternative => format!("H₁ is true: {symbol} = {symbol}₁"),
            Some(_) => "Neither H₀ nor H₁ is true".into(),
        }
    }

    /// The values that a setting's slider snaps to: for the truth, those of the hypotheses.
    pub fn snaps(&self, setting: &str, values: &Values) -> Vec<f64> {
        let hypotheses =
            self.keys[1..].iter().filter(|&&key| setting == self.keys[0].name && values.has(key));
        hypotheses.map(|&key| values.number(key)).collect()
    }

    /// `span` widened by `margin` on each side, short of values that the parameter cannot take.
    pub fn widen(&self, span: Span, margin: f64) -> Span {
        let domain = self.domain();
        Span::new((span.low - margin).max(domain.low), (span.high + margin).min(domain.high))
    }
}
