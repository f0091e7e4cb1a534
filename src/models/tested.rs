//! The parameter that a model tests, and its three settings.

use crate::figure::Span;
use crate::format;
use crate::params::{Kind, Param, Place, Track, Values, shared};

pub struct Tested {
    /// The settings for the truth, H₀ and H₁.
    pub names: [&'static str; 3],
    pub noun: &'static str,
    pub symbol: &'static str,
    pub kind: Kind,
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
    /// A location, whose sliders move in units of the setting `unit`.
    pub const fn location(
        names: [&'static str; 3],
        noun: &'static str,
        symbol: &'static str,
        unit: &'static str,
    ) -> Self {
        let track = Track::Near { of: names[1], unit };
        Self {
            names,
            noun,
            symbol,
            kind: shared::LOCATION,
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
        let track = Track::Times { of: names[1], factor: 3.0 };
        Self {
            names,
            noun,
            symbol,
            kind: shared::SCALE,
            defaults,
            track,
            null_track: shared::SCALE_TRACK,
        }
    }

    /// With sliders that stay within this factor of H₀.
    pub const fn within(mut self, factor: f64) -> Self {
        self.track = Track::Times { of: self.names[1], factor };
        self
    }

    /// The values that its settings allow.
    pub fn allowed(&self) -> Span {
        let Kind::Real { min, max } = self.kind else { unreachable!("a tested parameter is real") };
        Span::new(min, max)
    }

    /// The values that the parameter itself can take, with their limits.
    pub fn domain(&self) -> Span {
        let allowed = self.allowed();
        let least = if allowed.low > 0.0 { 0.0 } else { f64::NEG_INFINITY };
        Span::new(least, if allowed.high < 1.0 { 1.0 } else { f64::INFINITY })
    }

    pub fn truth_param(&self) -> Param {
        let label = format!("True {}", self.noun);
        Param::number(self.names[0], &label, self.symbol, self.kind.clone(), self.defaults[0])
            .follows(self.names[1])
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
        Param::number(
            self.names[index + 1],
            &label,
            &symbol,
            self.kind.clone(),
            self.defaults[index],
        )
    }

    pub fn truth(&self, values: &Values) -> f64 {
        values.number(self.names[0])
    }

    pub fn null(&self, values: &Values) -> f64 {
        values.number(self.names[1])
    }

    pub fn null_is_true(&self, values: &Values) -> bool {
        self.truth(values) == self.null(values)
    }

    pub fn hypotheses(&self, values: &Values) -> Hypotheses {
        let [truth, null, alternative] = self.names.map(|name| values.number(name));
        Hypotheses { truth, null, alternative }
    }

    /// "σ = 1".
    pub fn equals(&self, value: f64) -> String {
        format!("{} = {}", self.symbol, format::given(value))
    }

    /// Says which hypothesis is true, for the note under the truth's slider.
    pub fn verdict(&self, values: &Values) -> String {
        let (symbol, truth) = (self.symbol, values.get(self.names[0]));
        match values.get(self.names[2]) {
            _ if truth == values.get(self.names[1]) => format!("H₀ is true: {symbol} = {symbol}₀"),
            None => format!("H₀ is false: {symbol} ≠ {symbol}₀"),
            alternative if truth == alternative => format!("H₁ is true: {symbol} = {symbol}₁"),
            Some(_) => "Neither H₀ nor H₁ is true".into(),
        }
    }

    /// The values that a setting's slider snaps to: for the truth, those of the hypotheses.
    pub fn snaps(&self, setting: &str, values: &Values) -> Vec<f64> {
        let hypotheses = self.names[1..]
            .iter()
            .filter(|name| setting == self.names[0] && values.get(name).is_some());
        hypotheses.map(|name| values.number(name)).collect()
    }

    /// `span` widened by `margin` on each side, short of values that the parameter cannot take.
    pub fn widen(&self, span: Span, margin: f64) -> Span {
        let domain = self.domain();
        Span::new((span.low - margin).max(domain.low), (span.high + margin).min(domain.high))
    }
}
