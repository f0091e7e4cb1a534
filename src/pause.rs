//! Long work that can be paused.
//!
//! It is written as `async` code that counts its own effort, and pauses after each slice. No
//! runtime is involved: the caller polls it, and looks at its own clock between slices.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// The estimated work between two pauses.
pub const SLICE_NANOSECONDS: f64 = 5e5;

pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Counts the work done since the last pause.
#[derive(Default)]
pub struct Budget {
    spent: Cell<f64>,
}

impl Budget {
    /// Counts about this much work, and pauses if that completes a slice.
    pub fn spend(&self, nanoseconds: f64) -> impl Future<Output = ()> + use<> {
        let spent = self.spent.get() + nanoseconds;
        let mut is_due = spent >= SLICE_NANOSECONDS;
        self.spent.set(if is_due { 0.0 } else { spent });
        poll_fn(move |_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) })
    }
}

/// Works until the next pause, and gives the result if the work has ended.
pub fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Works through every pause.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}
