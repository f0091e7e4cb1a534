//! Counting values between arbitrary edges, at a few nanoseconds each.

use crate::math::lanes::Row;
use crate::math::order;

/// Bins from each edge up to the next. The last one is open, and also takes infinity.
pub struct Bins {
    /// Starts at 0, and ends in two NaNs, which no value reaches.
    edges: Vec<f64>,
    origin: f64,
    lowest_cell: i32,
    /// For each cell of distance from the origin, the bin in which that cell begins.
    first_bin: Box<[u16; CELLS]>,
}

/// Dropping this many of a double's bits leaves 256 cells to an octave.
const CELL_SHIFT: u32 = 44;
const CELLS: usize = 256 * 32;

fn cell(distance: f64) -> i32 {
    (distance.to_bits() as i64 >> CELL_SHIFT) as i32
}

impl Bins {
    /// Any finite `edges` will do. Counting is quickest if few values fall under `origin`, and
    /// the edges are closest together just above it.
    pub fn new(mut edges: Vec<f64>, origin: f64) -> Self {
        edges.push(0.0);
        order::make_distinct(&mut edges);
        let lowest_cell = cell(edges[edges.len() - 1] - origin) - (CELLS as i32 - 1);
        edges.extend([f64::NAN; 2]);

        let mut first_bin = Box::new([0; CELLS]);
        let mut bin = 0;
        for (index, first) in first_bin.iter_mut().enumerate().skip(1) {
            let start =
                origin + f64::from_bits(((lowest_cell as usize + index) as u64) << CELL_SHIFT);
            // The margin covers the rounding of a value's distance from the origin.
            while edges[bin + 1] < start * (1.0 - 1e-15) {
                bin += 1;
            }
            *first = bin as u16;
        }
        Self { edges, origin, lowest_cell, first_bin }
    }

    pub fn size(&self) -> usize {
        self.edges.len() - 2
    }

    /// Counts the first `len` of `values`.
    pub fn count(&self, values: &Row<f64>, len: usize, counts: &mut [f64]) {
        let cells = values.map(|value| {
            (cell(value - self.origin).max(self.lowest_cell) - self.lowest_cell)
                .min(CELLS as i32 - 1)
        });
        let edges = &self.edges[..];
        let bins = Row::from_fn(|lane| {
            let (first, value) =
                (usize::from(self.first_bin[cells.0[lane] as usize % CELLS]), values.0[lane]);
            // Few cells hold two edges. One is passed without a branch, which would often miss.
            let [_, next, after] = edges[first..first + 3] else { unreachable!() };
            if value >= after { self.search(value) } else { first + usize::from(value >= next) }
        });
        // A pass of its own, since a store whose address is slow to work out stalls later loads.
        for &bin in &bins.0[..len] {
            counts[bin] += 1.0;
        }
    }

    #[cold]
    fn search(&self, value: f64) -> usize {
        self.edges.partition_point(|&edge| edge <= value) - 1
    }

    pub fn read(&self, counts: &[f64]) -> Counts<'_> {
        let mut below = vec![0.0];
        for count in &counts[..self.size()] {
            below.push(below[below.len() - 1] + count);
        }
        Counts { edges: &self.edges[..self.size()], below }
    }
}

/// Exact counts on either side of any edge of the bins.
pub struct Counts<'a> {
    pub edges: &'a [f64],
    below: Vec<f64>,
}

impl Counts<'_> {
    pub fn total(&self) -> f64 {
        self.below[self.edges.len()]
    }

    pub fn below(&self, edge: f64) -> f64 {
        self.below[self.edges.partition_point(|&other| other < edge)]
    }

    pub fn at_least(&self, edge: f64) -> f64 {
        self.total() - self.below(edge)
    }

    pub fn between(&self, low: f64, high: f64) -> f64 {
        self.below(high) - self.below(low)
    }
}
