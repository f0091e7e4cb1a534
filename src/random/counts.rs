//! Poisson and binomial draws for a whole batch, at a cost that does not depend on their size.

use super::{Draw, Streams};
use crate::math::counts::Count;
use crate::math::lanes::Row;

/// Past this variance a table would be long, and the expansion is out by less than 10⁻⁹.
const LARGEST_TABLE_VARIANCE: f64 = 4e4;

pub enum CountSampler {
    Table(Table),
    Expansion(Count),
}

impl CountSampler {
    pub fn new(count: Count) -> Self {
        if count.variance() > LARGEST_TABLE_VARIANCE {
            Self::Expansion(count)
        } else {
            Self::Table(Table::new(count))
        }
    }

    pub fn sample(&self, streams: &mut Streams) -> Row<f64> {
        match self {
            Self::Table(table) => {
                streams.words()[0].map(|word| table.first + f64::from(table.offset(word)))
            }
            Self::Expansion(count) => {
                let quantile = count.quantile_expansion();
                streams.pair(Draw::Normal)[0].map(|z| quantile(z.into()).floor())
            }
        }
    }
}

/// Inversion of the distribution function, from a word.
pub struct Table {
    first: f64,
    /// The last word that gives each value.
    limits: Vec<u32>,
    /// Where to start looking, by a word's top bits.
    guide: Box<[u16; 1 << GUIDE_BITS]>,
}

const GUIDE_BITS: u32 = 12;

impl Table {
    fn new(count: Count) -> Self {
        let (mut first, last) = count.bulk();
        while count.mass(first) < 1e-12 {
            first += 1.0;
        }
        let (mut mass, mut reached, mut limits) = (count.mass(first), 0.0, vec![]);
        for k in (first as u64..last as u64).map(|k| k as f64) {
            reached += mass;
            mass *= count.step(k);
            match (reached * 2f64.powi(32)).round() {
                // No word is rare enough to give this value.
                0.0 => first = k + 1.0,
                words => limits.push((words - 1.0) as u32),
            }
        }
        limits.push(u32::MAX);
        let mut index = 0;
        let guide = Box::new(std::array::from_fn(|top| {
            while limits[index] < (top as u32) << (32 - GUIDE_BITS) {
                index += 1;
            }
            index as u16
        }));
        Self { first, limits, guide }
    }

    /// How far above `first` the value of this word lies.
    #[inline(always)]
    fn offset(&self, word: u32) -> u32 {
        let mut index = usize::from(self.guide[(word >> (32 - GUIDE_BITS)) as usize]);
        while word > self.limits[index] {
            index += 1;
        }
        index as u32
    }
}

/// One Poisson count or coin toss from each word.
pub enum Counter {
    /// This many of the 2³² words are heads.
    Coin {
        heads: u32,
    },
    Table(Table),
}

impl Counter {
    pub fn new(one: Count) -> Self {
        match one {
            Count::Binomial { n: 1.0, p } => {
                Self::Coin { heads: (p * 2f64.powi(32)).round() as u32 }
            }
            _ => Self::Table(Table::new(one)),
        }
    }

    #[inline(always)]
    pub fn count(&self, word: u32) -> u32 {
        match self {
            Self::Coin { heads } => u32::from(word < *heads),
            Self::Table(table) => table.first as u32 + table.offset(word),
        }
    }

    /// For each lane, the total of its next `n` counts.
    pub fn totals(&self, n: u32, streams: &mut Streams) -> Row<f64> {
        streams
            .fold_words(n, 0, |total, word| total + self.count(word))
            .map(|total| f64::from(total as i32))
    }

    /// The next two counts of each stream.
    pub fn pair<'a>(&self, streams: &'a mut Streams) -> &'a [Row<f32>; 2] {
        streams.words();
        for (draws, words) in streams.draws.iter_mut().zip(&streams.bits) {
            for (draw, &word) in draws.0.iter_mut().zip(&words.0) {
                *draw = self.count(word) as i32 as f32;
            }
        }
        &streams.draws
    }
}
