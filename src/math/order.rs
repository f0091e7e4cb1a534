//! Order statistics.

/// Sorts, and drops repeats.
pub fn make_distinct(values: &mut Vec<f64>) {
    values.sort_by(f64::total_cmp);
    values.dedup();
}

/// The median of the first few values: a middling one, found at once.
pub fn middling(values: &[f64]) -> f64 {
    let mut few = [0.0; 15];
    let few = &mut few[..values.len().min(15)];
    few.copy_from_slice(&values[..few.len()]);
    few.sort_unstable_by(f64::total_cmp);
    few[few.len() / 2]
}
