//! Rows that several scenes or models have.

use super::{Domain, Key, Meaning, Numbers, Param, Place, Track, key};

pub const LOCATION: Numbers = Domain::Real.within(-1e6, 1e6).with_units();
pub const SCALE: Numbers = Domain::Positive.within(1e-3, 1e4).with_units();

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

pub fn known_scale(key: Key<f64>, label: &str, symbol: &str, help: &'static str) -> Param {
    scale(key, label, symbol, help).meaning(Meaning::Known)
}

pub fn nuisance_scale(key: Key<f64>, label: &str, symbol: &str, help: &'static str) -> Param {
    scale(key, label, symbol, help).meaning(Meaning::Nuisance)
}

/// A scale that H₀ does not concern.
fn scale(key: Key<f64>, label: &str, symbol: &str, help: &'static str) -> Param {
    Param::number(key, label, symbol, SCALE, 1.0).track(SCALE_TRACK).place(Place::More).help(help)
}

/// The pictures of a scene, as `(value, label)` pairs.
pub fn view(label: &str, views: &[(&'static str, &'static str)]) -> Param {
    Param::choice(key::VIEW, label, views).meaning(Meaning::OfScene)
}

pub fn sample_size((min, max): (f64, f64)) -> Param {
    Param::number(key::N, "Sample size", "N", Domain::Count.within(min, max), 100.0)
        .track(Track::Decades(1.0, 1e4))
        .help("Observations in each trial.")
}

pub fn trials(label: &'static str, default: f64, slider_end: f64) -> Param {
    Param::number(key::TRIALS, label, "T", Domain::Count.within(0.0, MOST_TRIALS), default)
        .meaning(Meaning::OfScene)
        .track(Track::Decades(0.0, slider_end))
        .keeps_trials()
        .help("How often the whole experiment is repeated. Raising it only adds repetitions.")
}

/// The last step of a walk, with the end of its slider.
pub fn horizon(slider_end: f64) -> Param {
    Param::number(key::N, "Horizon", "n", Domain::Count.within(1.0, MOST_STEPS), 100.0)
        .meaning(Meaning::Horizon)
        .track(Track::Decades(1.0, slider_end))
        .help("The most observations that a walk takes.")
}

/// The step that Play moves, as far as a walk of `most` steps could go.
pub fn cursor(most: f64) -> Param {
    Param::number(key::CURSOR, "Seen so far", "", Domain::Count.within(0.0, most), most)
        .keeps_trials()
        .help("The step on show: the last recorded one up to this.")
}

pub fn upper_barrier() -> Param {
    Param::number(key::UPPER_BOUND, "Upper bound", "b", Domain::AboveOne.unlimited(), 20.0)
        .track(Track::Decades(1.5, 1e3))
        .help("H₀ is rejected once the likelihood ratio reaches this.")
}

pub fn alpha() -> Param {
    let (min, max) = ALPHA_RANGE;
    Param::number(key::ALPHA, "Level", "α", Domain::Probability.within(min, max), 0.05)
        .track(Track::Decades(1e-3, max))
        .help("The false alarm rate asked for. It sets the threshold.")
}

pub fn prior() -> Param {
    Param::number(key::PRIOR, "Prior", "P(H₀)", Domain::Probability.unlimited(), 0.5)
        .track(Track::Even { low: 0.01, high: 0.99, step: 0.01 })
        .keeps_trials()
        .help("The probability of H₀ before any data.")
}

pub fn seed() -> Param {
    Param::number(key::SEED, "Seed", "", Domain::Identifier.within(0.0, u32::MAX.into()), 1.0)
        .place(Place::More)
        .help("Picks the random numbers. The same seed gives the same counts everywhere.")
}

pub fn sampler() -> Param {
    let choices = [
        ("auto", "Automatic"),
        ("observations", "Every observation"),
        ("sufficient", "Sufficient statistic"),
    ];
    Param::choice(key::SAMPLER, "Sampler", &choices).place(Place::More).help(
        "Draw every observation, or only the sufficient statistic from its exact law. \
         Automatic draws observations while a trial has at most 1,000, or where it must.",
    )
}
