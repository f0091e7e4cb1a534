//! Counting values between arbitrary edges, at a few nanoseconds each.

/// Bins from each edge up to the next. The last one is open, and also takes infinity.
pub struct Bins {
    /// Starts at 0, and ends in a NaN at which every search stops.
    edges: Vec<f64>,
    origin: f64,
    lowest_cell: i64,
    /// For each cell of distance from the origin, the bin in which that cell begins.
    first_bin: Vec<u16>,
}

/// Dropping this many of a double's bits leaves 256 cells to an octave.
const CELL_SHIFT: u32 = 44;
const CELLS: i64 = 256 * 20;

fn cell(distance: f64) -> i64 {
    distance.to_bits() as i64 >> CELL_SHIFT
}

impl Bins {
    /// Any finite `edges` will do. Counting is quickest if few values fall under `origin`, and
    /// the edges are closest together just above it.
    pub fn new(mut edges: Vec<f64>, origin: f64) -> Self {
        edges.push(0.0);
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        let lowest_cell = cell(edges[edges.len() - 1] - origin) - (CELLS - 1);
        edges.push(f64::NAN);

        let mut first_bin = vec![0; CELLS as usize];
        let mut bin = 0;
        for (index, first) in first_bin.iter_mut().enumerate().skip(1) {
            let start =
                origin + f64::from_bits(((lowest_cell + index as i64) << CELL_SHIFT) as u64);
            // The margin covers the rounding of a value's distance from the origin.
            while edges[bin + 1] < start * (1.0 - 1e-15) {
                bin += 1;
            }
            *first = bin as u16;
        }
        Self { edges, origin, lowest_cell, first_bin }
    }

    pub fn size(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn count(&self, values: &[f64], counts: &mut [f64]) {
        for &value in values {
            let cell = (cell(value - self.origin) - self.lowest_cell).clamp(0, CELLS - 1);
            let mut bin = usize::from(self.first_bin[cell as usize]);
            // The first step is taken without a branch, which would often be mispredicted.
            bin += usize::from(value >= self.edges[bin + 1]);
            while value >= self.edges[bin + 1] {
                bin += 1;
            }
            counts[bin] += 1.0;
        }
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
