//! Rows that several scenes or models have.

use super::{Kind, Param, Place, Track};

pub const LOCATION: Kind = Kind::Real { min: -1e6, max: 1e6 };
pub const SCALE: Kind = Kind::Real { min: 1e-3, max: 1e4 };

pub const MOST_N: f64 = 1e9;
pub const MOST_STEPS: f64 = 1e7;
pub const MOST_TRIALS: f64 = 1e8;
/// A trial of more values than this is drawn through its sufficient statistic, unless told not to.
pub const AUTO_OBSERVATIONS: f64 = 1e3;
/// The most values that one trial may draw. A batch of such trials still takes only milliseconds.
pub const MOST_OBSERVATIONS: f64 = 1e5;

pub const ALPHA_RANGE: (f64, f64) = (1e-12, 0.5);

pub const LOCATION_TRACK: Track = Track::Even { low: -10.0, high: 10.0, step: 0.5 };
pub const SCALE_TRACK: Track = Track::Decades(0.1, 10.0);

/// A scale that H₀ does not concern.
pub fn scale(name: &'static str, label: &str, symbol: &str, help: &'static str) -> Param {
    Param::number(name, label, symbol, SCALE, 1.0).track(SCALE_TRACK).place(Place::More).help(help)
}

pub fn sample_size((min, max): (f64, f64)) -> Param {
    Param::number("n", "Sample size", "N", Kind::Count { min, max }, 100.0)
        .track(Track::Decades(1.0, 1e4))
        .help("Observations in each trial.")
}

pub fn trials(label: &'static str, default: f64, slider_end: f64) -> Param {
    Param::number("trials", label, "T", Kind::Count { min: 0.0, max: MOST_TRIALS }, default)
        .track(Track::Decades(0.0, slider_end))
        .keeps_trials()
        .help("How often the whole experiment is repeated. Raising it only adds repetitions.")
}

/// The last step of a walk, with the end of its slider.
pub fn horizon(slider_end: f64) -> Param {
    Param::number("n", "Horizon", "n", Kind::Count { min: 1.0, max: MOST_STEPS }, 100.0)
        .track(Track::Decades(1.0, slider_end))
        .help("The most observations that a walk takes.")
}

/// The step that Play moves, as far as a walk of `most` steps could go.
pub fn cursor(most: f64) -> Param {
    Param::number("cursor", "Seen so far", "", Kind::Count { min: 0.0, max: most }, most)
        .keeps_trials()
        .help("The step on show: the last recorded one up to this.")
}

pub fn upper_barrier() -> Param {
    Param::number("b", "Upper bound", "b", Kind::AboveOne, 20.0)
        .track(Track::Decades(1.5, 1e3))
        .help("H₀ is rejected once the likelihood ratio reaches this.")
}

pub fn alpha() -> Param {
    let (min, max) = ALPHA_RANGE;
    Param::number("alpha", "Level", "α", Kind::Real { min, max }, 0.05)
        .track(Track::Decades(1e-3, max))
        .help("The false alarm rate asked for. It sets the threshold.")
}

pub fn prior() -> Param {
    Param::number("prior", "Prior", "P(H₀)", Kind::Probability, 0.5)
        .track(Track::Even { low: 0.01, high: 0.99, step: 0.01 })
        .keeps_trials()
        .help("The probability of H₀ before any data.")
}

pub fn seed() -> Param {
    Param::number("seed", "Seed", "", Kind::Count { min: 0.0, max: u32::MAX.into() }, 1.0)
        .place(Place::More)
        .help("Picks the random numbers. The same seed gives the same counts everywhere.")
}

pub fn sampler() -> Param {
    let choices = [
        ("auto", "Automatic"),
        ("observations", "Every observation"),
        ("sufficient", "Sufficient statistic"),
    ];
    Param::choice("sampler", "Sampler", &choices).place(Place::More).help(
        "Draw every observation, or only the sufficient statistic from its exact law. \
         Automatic draws observations while a trial has at most 1,000, or where it must.",
    )
}
