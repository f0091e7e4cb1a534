//! The total of many terms for a whole batch, drawn at once from its own law.

use super::{ChiSquaredSampler, CountSampler, Streams};
use crate::math::lanes::Row;
use crate::math::summand::Summand;

pub enum TotalSampler {
    Normal { mean: f64, sd: f64 },
    ChiSquared { sampler: ChiSquaredSampler, scale: f64 },
    Count(CountSampler),
}

impl TotalSampler {
    pub fn new(term: Summand, terms: u32) -> Self {
        let n = f64::from(terms);
        match term {
            Summand::Normal { mean, sd } => Self::Normal { mean: n * mean, sd: n.sqrt() * sd },
            Summand::ChiSquared { df, scale } => {
                Self::ChiSquared { sampler: ChiSquaredSampler::new((n * df) as u32), scale }
            }
            Summand::Count(count) => Self::Count(CountSampler::new(count.times(n))),
        }
    }

    pub fn sample(&self, streams: &mut Streams) -> Row<f64> {
        match self {
            Self::Normal { mean, sd } => streams.normals(*mean, *sd),
            Self::ChiSquared { sampler, scale } => sampler.sample(streams).map(|sum| scale * sum),
            Self::Count(sampler) => sampler.sample(streams),
        }
    }
}
