//! Invariant: `low` is the lowest price so far, and `low_at` the last position that has it. The
//! sale is at `last` whatever we do, so the cheapest purchase is the best one.

use super::batch::Batches;
use super::samples::{Sample, last_lowest, merge_summaries};
use super::state::{Fields, all_zero};
use super::strided::Strided;
use super::{Answer, Landmarks, Machine, MachineError, merged_count, shared_methods};
#[cfg(folds)]
use crate::kernel::{fold, lane::Lane, summary::SEGMENT};

/// [`Metoxes2`](super::Metoxes2) on prices rather than changes: the last price minus the lowest.
///
/// The span runs from the last lowest price to the last price. With no profit it is empty.
///
/// ```
/// use dripfeed::{Answer, Machine, Prices};
///
/// let profit: Prices = [5, 3, 4, 3, 8].into_iter().collect();
/// assert_eq!(profit.answer(), Ok(Answer { value: 5, start: 3, len: 2 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct Prices {
    count: u64,
    low: i64,
    low_at: u64,
    last: i64,
}

impl Prices {
    /// An empty machine.
    pub const fn new() -> Self {
        Self { count: 0, low: 0, low_at: 0, last: 0 }
    }
}

impl Machine for Prices {
    type State = [u8; 44];
    const PROBLEM: u8 = 5;

    #[cfg_attr(folds, inline)]
    #[cfg_attr(not(folds), inline(never))]
    fn push(&mut self, price: i64) {
        let Some(count) = self.count.checked_add(1) else { return };
        if self.count == 0 || price <= self.low {
            (self.low, self.low_at) = (price, self.count);
        }
        (self.last, self.count) = (price, count);
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        let count = merged_count(self.count, later.count)?;
        if later.count > 0 {
            if self.count == 0 || later.low <= self.low {
                (self.low, self.low_at) = (later.low, self.count + later.low_at);
            }
            (self.last, self.count) = (later.last, count);
        }
        Ok(())
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn answer(&self) -> Result<Answer, MachineError> {
        Ok(Answer::of_rise(self.low, self.last, self.low_at, self.count))
    }

    shared_methods!();
}

impl Fields for Prices {
    type Words = [u64; 4];

    fn to_words(&self) -> Self::Words {
        [self.count, self.low as u64, self.low_at, self.last as u64]
    }

    fn from_words([count, low, low_at, last]: Self::Words) -> Self {
        Self { count, low: low as i64, low_at, last: last as i64 }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, low, low_at, last } = *self;
        if count == 0 {
            return all_zero(&self.to_words());
        }
        low_at < count && low <= last && (low == last) == (low_at == count - 1)
    }
}

impl Landmarks for Prices {}

impl Batches for Prices {
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        let folded = super::batch::Folded { values, first: self.count, flip: 0 };
        for segment in values.chunks(SEGMENT) {
            let ceiling = if self.count == 0 { i64::MAX } else { self.low.saturating_add(1) };
            let (Some(low), Some(&last)) = (fold::lowest(segment, ceiling), segment.last()) else {
                break;
            };
            let count = segment.len() as u64;
            let _ = self.merge(&Self { count, low, low_at: count - 1, last: T::widen(last) });
        }
        self.low_at = folded.last_with(self.low, self.low_at);
    }

    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        merge_summaries(self, samples, |samples| {
            let (count, last) = (samples.len() as u64, samples.last().into());
            let (low, low_end) = last_lowest(i32::MAX, samples, S::into);
            Self { count, low: low.into(), low_at: (low_end - 1) as u64, last }
        });
    }
}
