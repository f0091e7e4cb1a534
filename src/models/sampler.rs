//! The two ways to draw a trial.

use serde::Serialize;
use ts_rs::TS;

use super::{Model, chosen};
use crate::settings::shared::{self, AUTO_OBSERVATIONS, MOST_OBSERVATIONS};
use crate::settings::{Conflict, Param, Value, Values, key};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sampler {
    Observations,
    Sufficient,
}

impl Sampler {
    pub fn param() -> Param {
        shared::sampler().offers(|values, choice| {
            choice != "sufficient" || (chosen(values).model)(values).has_sufficient_statistic()
        })
    }

    pub fn param_for_walks() -> Param {
        shared::sampler().offers(|values, choice| {
            choice != "sufficient"
                || chosen(values)
                    .family
                    .is_some_and(|family| family(values).has_sufficient_statistic())
        })
    }

    /// The sampler for `model`, which was built from `values`.
    pub fn for_model(model: &dyn Model, values: &Values) -> Result<Self, Conflict> {
        Self::choose(values, model.dimension(), model.has_sufficient_statistic(), MOST_OBSERVATIONS)
    }

    /// A walk keeps no sample, so it may draw every observation up to any horizon.
    pub fn for_walk(has_sufficient: bool, values: &Values) -> Result<Self, Conflict> {
        Self::choose(values, 1, has_sufficient, f64::INFINITY)
    }

    fn choose(
        values: &Values,
        dimension: u32,
        has_sufficient: bool,
        most: f64,
    ) -> Result<Self, Conflict> {
        let drawn = values.number(key::N) * f64::from(dimension);
        let too_many = |reason| {
            Err(Conflict {
                setting: key::N.name,
                nearest: Value::Number((most / f64::from(dimension)).floor()),
                reason,
            })
        };
        match values.choice(key::SAMPLER) {
            "sufficient" if !has_sufficient => Err(Conflict {
                setting: key::SAMPLER.name,
                nearest: Value::Choice("auto"),
                reason: "these data have no sufficient statistic to draw",
            }),
            _ if drawn > most && !has_sufficient => {
                too_many("these data have no sufficient statistic, so each value must be drawn")
            }
            "observations" if drawn > most => too_many("the Sampler is set to draw every value"),
            "observations" => Ok(Self::Observations),
            "auto" if drawn <= AUTO_OBSERVATIONS || !has_sufficient => Ok(Self::Observations),
            _ => Ok(Self::Sufficient),
        }
    }
}
