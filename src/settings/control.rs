//! A row as a page needs it to build its input.

use serde::Serialize;
use ts_rs::TS;

use super::Place;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub name: String,
    pub label: String,
    pub symbol: String,
    pub help: &'static str,
    pub place: Place,
    /// A remark on the present value, or nothing.
    pub note: String,
    /// Whether Play moves it, rather than adding trials.
    pub is_played: bool,
    pub input: Input,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Input {
    Choice {
        value: String,
        /// Each value with its label.
        choices: Vec<(String, String)>,
    },
    /// A list uses this too, with its first item as the value and no slider.
    Number {
        value: f64,
        /// The value for the number box, which reads it back unchanged.
        text: String,
        /// The slider's positions. With none, there is no slider.
        stops: Vec<f64>,
        /// The stops that attract a pointer.
        snaps: Vec<f64>,
    },
    /// It sets `yes` or `no`.
    Toggle {
        value: bool,
    },
    Data(DataInput),
}

/// The box for the user's own observations, which the page holds.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct DataInput {
    /// The text of the built-in data set, while there are none.
    pub value: String,
    /// Its name, or nothing.
    pub example: &'static str,
    pub examples: Vec<ExampleChoice>,
    pub tally: Option<Tallying>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExampleChoice {
    pub value: &'static str,
    pub label: &'static str,
    /// The model that suits it best.
    pub model: &'static str,
}

/// Buttons that each add one observation.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Tallying {
    /// Each button's key, its label, and the text that it adds.
    pub buttons: Vec<[String; 3]>,
    /// What goes before that text. None if nothing can be added to these data.
    pub separator: Option<String>,
}
