//! Public data sets to open the scene on. Each is in units that suit its models' default H₀.

use crate::models::ModelEntry;
use crate::settings::{Choice, Key, Param, Place, Value};

pub struct Example {
    pub name: &'static str,
    pub label: &'static str,
    /// What one value is, for an axis.
    pub quantity: &'static str,
    pub credit: &'static str,
    /// The models that open on it. The first suits it best.
    pub models: &'static [&'static str],
    /// Plain numbers between spaces.
    pub text: &'static str,
}

pub static EXAMPLES: &[Example] = &[
    Example {
        name: "michelson",
        label: "Speed of light",
        quantity: "km/s over the true value",
        credit: "Michelson’s speeds of light in air (1879), less Stigler’s true value for them, 299,734.5 km/s",
        models: &["normal-mean-unknown-sigma"],
        text: include_str!("examples/michelson.txt"),
    },
    Example {
        name: "horse-kicks",
        label: "Horse kicks",
        quantity: "deaths in a corps in a year",
        credit: "Bortkiewicz (1898): deaths by horse kick in ten Prussian corps",
        models: &["poisson"],
        text: include_str!("examples/horse-kicks.txt"),
    },
    Example {
        name: "christenings",
        label: "Christenings",
        quantity: "1 if more boys than girls",
        credit: "Arbuthnot (1710): did London christen more boys? 1629 to 1710",
        models: &["bernoulli"],
        text: include_str!("examples/christenings.txt"),
    },
    Example {
        name: "sleep",
        label: "Hours of sleep",
        quantity: "hours of sleep gained",
        credit: "Cushny and Peebles (1905), as in Student (1908): one drug less another",
        models: &["normal-mean", "boundary"],
        text: "1.2 2.4 1.3 1.3 0 1 1.8 0.8 4.6 1.4",
    },
    Example {
        name: "maize",
        label: "Darwin’s maize",
        quantity: "extra height, in inches",
        credit: "Darwin (1876): crossed less self-fertilised plants, in pairs",
        models: &["cauchy"],
        text: "6.125 -8.375 1 2 0.75 2.875 3.5 5.125 1.75 3.625 7 3 9.375 7.5 -6",
    },
    Example {
        name: "failures",
        label: "Failure times",
        quantity: "hundreds of hours",
        credit: "Proschan (1963): times between failures of an aircraft’s air conditioning, sorted",
        models: &["exponential", "weibull"],
        text: "0.03 0.05 0.07 0.18 0.43 0.85 0.91 0.98 1 1.3 2.3 4.87",
    },
    Example {
        name: "iris",
        label: "Iris sepals",
        quantity: "sepal length, in cm",
        credit: "Anderson (1935), as in Fisher (1936): fifty flowers of Iris setosa",
        models: &["normal-variance"],
        text: include_str!("examples/iris.txt"),
    },
    Example {
        name: "randu",
        label: "RANDU numbers",
        quantity: "pseudo-random number",
        credit: "Every fifth output of IBM’s RANDU generator, from R’s data set randu",
        models: &["uniform"],
        text: "0.000031 0.044495 0.82244 0.322291 0.393595 0.309097 0.826368 0.729424 0.317649 0.599793",
    },
];

/// In place of an example: the user's own data were meant, and did not come with the settings.
pub static LEFT_OUT: Example =
    Example { name: "none", label: "None", quantity: "", credit: "", models: &[], text: "" };

pub fn named(name: &str) -> &'static Example {
    all().find(|example| example.name == name).expect("a listed example")
}

fn all() -> impl Iterator<Item = &'static Example> {
    EXAMPLES.iter().chain([&LEFT_OUT])
}

pub const EXAMPLE: Key<Choice> = Key::new("example");

/// The choice of those that the model could have produced.
pub fn param(model: &ModelEntry) -> Param {
    let is_possible = |example: &&Example| {
        let mut values = example.text.split_ascii_whitespace().map(|word| word.parse().ok());
        values.all(|value| value.is_some_and(|value| model.support.objection(value).is_none()))
    };
    let choices: Vec<_> =
        all().filter(is_possible).map(|example| (example.name, example.label)).collect();
    let own = EXAMPLES.iter().find(|example| example.models.contains(&model.name));
    Param::choice(EXAMPLE, "Example", &choices)
        .starts_at(Value::Choice(own.map_or(choices[0].0, |example| example.name)))
        .place(Place::More)
        .applies(|_| false)
        .help("The built-in data set that is tested while `data` is not set. `none` says that the data were left out.")
}
