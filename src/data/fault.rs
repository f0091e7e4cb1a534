//! Why a text gives no observations, and the readings among which the user can choose.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub message: String,
    /// The table's row that causes it.
    pub row: Option<usize>,
    pub answers: Vec<Answer>,
}

/// One way to settle a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Answer {
    pub label: String,
    pub settings: Vec<(String, String)>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), row: None, answers: vec![] }
    }

    pub fn answer(mut self, label: impl Into<String>, settings: &[(&str, &str)]) -> Self {
        let settings = settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        self.answers.push(Answer { label: label.into(), settings });
        self
    }
}
