//! One test at one truth and sample size, and its rejections in a run of trials.

use super::test::{Calibration, Rates, Test};
use crate::models::{Model, Sampler};
use crate::params::{Conflict, Values};
use crate::random::{Batch, Streams};

/// A calibrated study counts its statistics in this many bins, each this wide in their logarithm.
const BINS: usize = 96;
const BIN_WIDTH: f64 = 0.04;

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
    pub fn new(test: Test, values: &Values) -> Result<Self, Conflict> {
        let model = (test.entry.model)(values);
        Ok(Self {
            sampler: Sampler::for_model(model.as_ref(), values)?,
            threshold: test.threshold(values),
            n: values.number("n"),
            calibration: test.calibration().map(|how| (how, test.null_model(values))),
            model,
            test,
            values: values.clone(),
        })
    }

    pub fn rates(&self) -> Rates {
        self.test.rates(&self.values)
    }

    pub fn cost(&self) -> f64 {
        let runs = if self.calibration.is_some() { 2.0 } else { 1.0 };
        runs * self.sampler.cost(self.model.as_ref(), self.n)
    }

    /// How many sums it keeps: the rejections, or bins under the truth and under H₀.
    pub fn size(&self) -> usize {
        if self.calibration.is_some() { 2 * BINS } else { 1 }
    }

    /// Adds a batch to its sums, and returns the fits that failed.
    pub fn simulate(&self, batch: Batch, streams: &mut Streams, sums: &mut [f64]) -> f64 {
        let row = self.model.statistics(self.sampler, streams.start(batch));
        let statistics = &row.0[..batch.len];
        if let Some((calibration, null)) = &self.calibration {
            let (own, under_null) = sums.split_at_mut(BINS);
            count_excesses(statistics, self.threshold, own);
            let row = null.statistics(self.sampler, streams.start(batch));
            count_excesses(&row.0[..batch.len], calibration.point, under_null);
        } else {
            sums[0] += statistics.iter().filter(|&&w| w >= self.threshold).count() as f64;
        }
        statistics.iter().filter(|w| w.is_nan()).count() as f64
    }

    /// Among the `trials` that made these sums.
    pub fn rejections(&self, sums: &[f64], trials: u32) -> f64 {
        let Some((calibration, _)) = &self.calibration else { return sums[0] };
        // Lower the threshold from the top bin, until the false alarms use up the level.
        let (mut allowed, mut rejections) = (calibration.level * f64::from(trials), 0.0);
        for (own, under_null) in sums[..BINS].iter().zip(&sums[BINS..]).rev() {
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
