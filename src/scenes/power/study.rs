//! One test at one truth and sample size, and its rejections in a run of trials.

use serde::{Deserialize, Serialize};

use super::test::{Calibration, Rates, Test};
use crate::math::lanes::Row;
use crate::models::{Model, Sampler};
use crate::random::Trials;
use crate::settings::{Conflict, Values, key};
use crate::tally::merge_by_field;

/// A calibrated study counts its statistics in this many bins, each this wide in their logarithm.
const BINS: usize = 96;
const BIN_WIDTH: f64 = 0.04;

/// What a study's trials came to.
#[derive(Clone, Serialize, Deserialize)]
pub struct StudyTally {
    /// The statistics that reached the threshold, before any calibration.
    reached: f64,
    /// For a calibration, bins of those by how far, under the truth and under H₀.
    excesses: Vec<f64>,
    null_excesses: Vec<f64>,
    pub failed: f64,
}
merge_by_field!(StudyTally { reached, excesses, null_excesses, failed });

pub struct Study {
    pub model: Box<dyn Model>,
    pub sampler: Sampler,
    pub threshold: f64,
    pub n: f64,
    /// With the same model under H₀, whose trials say how far the threshold must be raised.
    calibration: Option<(Calibration, Box<dyn Model>)>,
    test: Test,
    values: Values,
}

impl Study {
    pub fn new(test: &Test, values: &Values) -> Result<Self, Conflict> {
        let model = (test.entry.model)(values);
        Ok(Self {
            sampler: Sampler::for_model(model.as_ref(), values)?,
            threshold: test.threshold(values),
            n: values.number(key::N),
            calibration: test.calibration().map(|how| (how, test.null_model(values))),
            model,
            test: test.clone(),
            values: values.clone(),
        })
    }

    pub fn rates(&self) -> Rates {
        self.test.rates(&self.values)
    }

    pub fn nanoseconds(&self) -> f64 {
        let runs = if self.calibration.is_some() { 2.0 } else { 1.0 };
        runs * self.model.trial_nanoseconds(self.sampler, self.n)
    }

    pub fn empty_tally(&self) -> StudyTally {
        let bins = vec![0.0; if self.calibration.is_some() { BINS } else { 0 }];
        StudyTally { reached: 0.0, excesses: bins.clone(), null_excesses: bins, failed: 0.0 }
    }

    pub async fn simulate(&self, trials: &Trials<'_>, tally: &mut StudyTally) {
        let count = |row: &mut Row<f64>, len| {
            let statistics = &row.0[..len];
            tally.reached += statistics.iter().filter(|&&w| w >= self.threshold).count() as f64;
            tally.failed += statistics.iter().filter(|w| w.is_nan()).count() as f64;
            if self.calibration.is_some() {
                count_excesses(statistics, self.threshold, &mut tally.excesses);
            }
        };
        self.model.simulate(self.sampler, self.n, trials, count).await;
        if let Some((calibration, null)) = &self.calibration {
            let count = |row: &mut Row<f64>, len| {
                count_excesses(&row.0[..len], calibration.point, &mut tally.null_excesses)
            };
            null.simulate(self.sampler, self.n, trials, count).await;
        }
    }

    /// Among the `trials` that made this tally.
    pub fn rejections(&self, tally: &StudyTally, trials: u32) -> f64 {
        let Some((calibration, _)) = &self.calibration else { return tally.reached };
        // Lower the threshold from the top bin, until the false alarms use up the level.
        let (mut allowed, mut rejections) = (calibration.level * f64::from(trials), 0.0);
        for (own, under_null) in tally.excesses.iter().zip(&tally.null_excesses).rev() {
            if *under_null > allowed {
                return (rejections + own * allowed / under_null).round();
            }
            (allowed, rejections) = (allowed - under_null, rejections + own);
        }
        rejections
    }
}

/// Counts the statistics that reach `threshold`, by the factor with which they do.
fn count_excesses(statistics: &[f64], threshold: f64, bins: &mut [f64]) {
    for w in statistics.iter().filter(|&&w| w >= threshold) {
        // The platform's own logarithm could move a trial across an edge.
        bins[((libm::log(w / threshold) / BIN_WIDTH) as usize).min(BINS - 1)] += 1.0;
    }
}
