//! The looks at which results are kept: each of the first 100, then those with two leading digits.

/// The index of the first mark at or after a look, counted from 1.
pub fn index(mut look: u32) -> usize {
    let mut passed = 0;
    while look > 100 {
        (look, passed) = (look.div_ceil(10), passed + 90);
    }
    passed + look as usize - 1
}

/// The marks before `last`, and `last` itself.
pub fn up_to(last: u32) -> Vec<u32> {
    let next = |&mark: &u32| Some(mark + 10u32.pow(mark.max(10).ilog10() - 1));
    std::iter::successors(Some(1), next).take_while(|&mark| mark < last).chain([last]).collect()
}
