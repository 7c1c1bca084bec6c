//! Invariant: `best` is the largest suffix sum, and `len` the length of the shortest suffix that
//! has it. Every non-empty suffix is an older suffix plus the new value, so the best one is the old
//! best extended, unless that is no better than not buying. `total` is kept only for `merge`.
//! 2⁶⁴ values of 2⁶³ fit in 128 bits, so no sum overflows.

use super::batch::Batches;
use super::samples::{Sample, last_lowest, merge_summaries};
use super::state::Fields;
use super::strided::Strided;
use super::{Answer, Landmarks, Machine, MachineError, merged_count, shared_methods};
#[cfg(folds)]
use crate::kernel::{fold, lane::Lane, summary::Sums};

/// The best profit from daily price changes, when you must sell on the last day.
///
/// The span is the changes that are summed, and the shortest such suffix on a tie. If no purchase
/// gains anything, the answer is 0 and the span empty.
///
/// ```
/// use dripfeed::{Answer, Machine, Metoxes2};
///
/// let mut profit = Metoxes2::new();
/// profit.push_slice(&[-1, 3, -4, 5, -1, 4, 0, -2]);
/// assert_eq!(profit.answer(), Ok(Answer { value: 6, start: 3, len: 5 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
// `i128` wants 16-byte alignment, but C's storage has that of `uint64_t`: 4 on i386.
#[repr(Rust, packed(4))]
pub struct Metoxes2 {
    count: u64,
    total: i128,
    best: i128,
    len: u64,
}

impl Metoxes2 {
    /// An empty machine.
    pub const fn new() -> Self {
        Self { count: 0, total: 0, best: 0, len: 0 }
    }
}

impl Machine for Metoxes2 {
    type State = [u8; 60];
    const PROBLEM: u8 = 2;

    #[cfg_attr(folds, inline)]
    #[cfg_attr(not(folds), inline(never))]
    fn push(&mut self, change: i64) {
        let Some(count) = self.count.checked_add(1) else { return };
        self.count = count;
        self.total += i128::from(change);
        let extended = self.best + i128::from(change);
        // Two selects: one branch that zeroes both becomes a `memset` loop on Cortex-M0.
        self.best = if extended > 0 { extended } else { 0 };
        self.len = if extended > 0 { self.len + 1 } else { 0 };
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        self.count = merged_count(self.count, later.count)?;
        self.total += later.total;
        let extended = self.best + later.total;
        (self.best, self.len) = if extended > later.best {
            (extended, self.len + later.count)
        } else {
            (later.best, later.len)
        };
        Ok(())
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn answer(&self) -> Result<Answer, MachineError> {
        let (high, value) = ((self.best >> 64) as u64, self.best as u64);
        // LLVM miscompiles a 128-bit comparison for AVR, which `black_box` keeps it from making.
        if (if cfg!(target_arch = "avr") { core::hint::black_box(high) } else { high }) != 0 {
            return Err(MachineError::AnswerOverflow);
        }
        let start = if self.len == 0 { 0 } else { self.count - self.len };
        Ok(Answer { value, start, len: self.len })
    }

    shared_methods!();
}

impl Fields for Metoxes2 {
    type Words = [u64; 6];

    fn to_words(&self) -> Self::Words {
        let Self { count, total, best, len } = *self;
        [count, total as u64, (total >> 64) as u64, best as u64, (best >> 64) as u64, len]
    }

    fn from_words([count, total_low, total_high, best_low, best_high, len]: Self::Words) -> Self {
        let wide = |low, high| i128::from(high) << 64 | i128::from(low);
        Self { count, total: wide(total_low, total_high), best: wide(best_low, best_high), len }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, total, best, len } = *self;
        // What `values` values of magnitude 2⁶³ add up to.
        let reach = |values: u64| i128::from(values) << 63;
        len <= count
            && (best == 0) == (len == 0)
            && (0..=reach(len) - i128::from(len)).contains(&best)
            // The values before the suffix gain nothing, or they would be part of it.
            && (best - reach(count - len)..=best).contains(&total)
    }
}

impl Landmarks for Metoxes2 {
    /// The span's start, which `answer` does not give while the profit is too large.
    fn open_positions(&self) -> [u64; 2] {
        [if self.len == 0 { 0 } else { self.count - self.len }, 0]
    }
}

impl Batches for Metoxes2 {
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        let folded = super::batch::Folded { values, first: self.count, flip: 0 };
        // The segment that the best suffix starts in, and the sum of the suffix's part of it.
        let mut start = None;
        fold::sums(values, &mut |segment, sums| {
            let count = segment.len() as u64;
            let Some(Sums { total, low }) = sums else {
                super::batch::push_each(self, segment, 0);
                start.take_if(|_| self.len < count);
                return;
            };
            let best = total - low;
            let _ = self.merge(&Self { count, total: total.into(), best: best.into(), len: 0 });
            if self.len == 0 {
                start = Some((self.count - 1, best));
            }
        });
        if let Some((end, mut rest)) = start {
            // The shortest suffix with that sum.
            let taken = folded.backwards(end).take_while(|&value| {
                let needs_more = rest != 0;
                rest = rest.wrapping_sub(value);
                needs_more
            });
            self.len += taken.count() as u64;
        }
    }

    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        merge_summaries(self, samples, |samples| {
            // The best suffix follows the last lowest prefix.
            let (mut total, zero) = (S::Sum::default(), S::Sum::default());
            let (low, low_len) = last_lowest(zero, samples, |sample| {
                total = total + S::Sum::from(sample);
                total
            });
            let (total, low): (i128, i128) = (total.into(), low.into());
            let count = samples.len();
            Self { count: count as u64, total, best: total - low, len: (count - low_len) as u64 }
        });
    }
}
