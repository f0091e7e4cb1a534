//! The round values that a slider moves through.

use super::{Choice, Key, Param, Value, Values};
use crate::format::{magnitude, rounded};

#[derive(Clone, Copy, Debug)]
pub enum Track {
    /// No slider, only a number box.
    None,
    /// A dozen round values to each power of ten. A low end of 0 comes just before 1.
    Decades(f64, f64),
    Even {
        low: f64,
        high: f64,
        step: f64,
    },
    /// Within four times the setting `unit` of another setting.
    Near {
        of: Key<'static, f64>,
        unit: Key<'static, f64>,
    },
    /// Within this factor of another setting.
    Times {
        of: Key<'static, f64>,
        factor: f64,
    },
    /// Steps up to another setting, a [`stride_at`] it apart. Play moves along such a track.
    Steps {
        of: Key<'static, f64>,
    },
    /// No slider, but a menu that names each value.
    Named(&'static [Choice]),
}

/// Every step from 0 to `last` or, past a thousand, about that many evenly spaced ones.
pub fn recorded_steps(last: u32) -> impl Iterator<Item = u32> {
    (0..last).step_by(last.div_ceil(1000) as usize).chain([last])
}

/// How far apart a simulated walk is recorded, on its way to this step: 1 up to 1,000, then 10 up to
/// 5,000, 50 up to 10,000, and so on. Each stride is a multiple of those before it.
pub fn stride_at(step: u32) -> u32 {
    if step <= 1000 {
        return 1;
    }
    let decade = 10u32.pow((step - 1).ilog10());
    if step <= 5 * decade { decade / 100 } else { decade / 20 }
}

impl Param {
    /// The slider's positions, in increasing order. Any of `landmarks` within its reach is one.
    pub fn stops(&self, values: &Values, landmarks: &[f64]) -> Vec<f64> {
        let mut stops = match self.track {
            Track::None | Track::Named(_) => vec![],
            Track::Steps { of } => {
                let last = values.count(of);
                (0..last).step_by(stride_at(last) as usize).chain([last]).map(f64::from).collect()
            }
            Track::Decades(low, high) => decades(low, high),
            Track::Even { low, high, step } => {
                let count = ((high - low) / step).round() as u32;
                (0..=count).map(|index| rounded(low + f64::from(index) * step, 12)).collect()
            }
            Track::Near { of, unit } => {
                let step = rounded(values.number(unit) / 20.0, 1);
                let centre = values.number(of);
                (-80..=80)
                    .map(|index| {
                        if index == 0 {
                            centre
                        } else {
                            rounded(centre + f64::from(index) * step, 13)
                        }
                    })
                    .collect()
            }
            Track::Times { of, factor } => around(values.number(of), factor),
        };
        stops.retain(|&stop| self.accepts(&Value::Number(stop)));
        for &landmark in landmarks {
            let index = stops.partition_point(|&stop| stop < landmark);
            if 0 < index && index < stops.len() {
                stops.insert(index, landmark);
            }
        }
        stops.dedup();
        stops
    }
}

fn decades(low: f64, high: f64) -> Vec<f64> {
    const MANTISSAS: [f64; 12] = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];
    let decade = |power| MANTISSAS.map(|mantissa| rounded(mantissa * 10f64.powi(power), 2));
    let round_values = (magnitude(low)..=magnitude(high)).flat_map(decade);
    std::iter::once(low).chain(round_values.filter(|stop| (low..=high).contains(stop))).collect()
}

/// Stops a few percent apart, as many on each side of `centre`.
fn around(centre: f64, factor: f64) -> Vec<f64> {
    const STEPS: i32 = 40;
    let ratio = factor.powf(1.0 / f64::from(STEPS));
    let stop = |index: i32| {
        let exact = centre * ratio.powi(index);
        let gap = exact * (1.0 - 1.0 / ratio);
        let decade = 10f64.powi(magnitude(gap));
        let grain = decade * [5.0, 2.0].into_iter().find(|k| k * decade <= gap).unwrap_or(1.0);
        if index == 0 { centre } else { rounded((exact / grain).round() * grain, 12) }
    };
    (-STEPS..=STEPS).map(stop).collect()
}
