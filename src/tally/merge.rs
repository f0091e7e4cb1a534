//! How the tallies of two ranges of trials become one.

use serde::{Deserialize, Serialize};

pub trait Merge {
    /// Takes in the trials that come straight after these.
    fn merge(&mut self, next: Self);
}

/// Implements [`Merge`] for a struct. Leaving out a field does not compile.
macro_rules! merge_by_field {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl $crate::tally::Merge for $name {
            fn merge(&mut self, Self { $($field),* }: Self) {
                $($crate::tally::Merge::merge(&mut self.$field, $field);)*
            }
        }
    };
}
pub(crate) use merge_by_field;

/// For a scene that does not simulate.
impl Merge for () {
    fn merge(&mut self, (): Self) {}
}

/// A count or a [`Grid`](super::Grid)-rounded sum. Both add exactly.
impl Merge for f64 {
    fn merge(&mut self, next: Self) {
        *self += next;
    }
}

/// Something that one trial finds for them all.
impl<T> Merge for Option<T> {
    fn merge(&mut self, next: Self) {
        *self = self.take().or(next);
    }
}

/// Item by item, as for the bins of a histogram.
impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, next: Self) {
        assert_eq!(self.len(), next.len(), "tallies of the same settings");
        self.iter_mut().zip(next).for_each(|(item, more)| item.merge(more));
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, next: Self) {
        self.iter_mut().zip(next).for_each(|(item, more)| item.merge(more));
    }
}

/// What the first few trials record for display, in trial order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown<T>(pub Vec<T>);

impl<T> Merge for Shown<T> {
    fn merge(&mut self, next: Self) {
        self.0.extend(next.0);
    }
}
