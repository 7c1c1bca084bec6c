//! Invariant: from two values on, `gap` is the smallest difference of neighbours and `gap_at` the
//! position of the earliest pair that has it. A longer range contains a pair of neighbours, whose
//! difference is at most the range's maximum minus minimum, so pairs are all that need checking.
//! `first` is kept only for `merge`.

use super::batch::Batches;
use super::samples::{Sample, merge_summaries};
use super::state::{Fields, all_zero};
use super::strided::Strided;
use super::{Answer, Landmarks, Machine, MachineError, merged_count, shared_methods};
#[cfg(folds)]
use crate::kernel::{fold, lane::Lane, summary::SEGMENT};

/// The smallest maximum minus minimum over ranges of two or more consecutive values.
///
/// The span is the earliest closest pair of neighbours. There is no answer below two values.
///
/// ```
/// use dripfeed::{Answer, Machine, Pismo};
///
/// let mut closest = Pismo::new();
/// closest.push_slice(&[1, 1, 5]);
/// assert_eq!(closest.answer(), Ok(Answer { value: 0, start: 0, len: 2 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct Pismo {
    count: u64,
    first: i64,
    last: i64,
    gap: u64,
    gap_at: u64,
}

impl Pismo {
    /// An empty machine.
    pub const fn new() -> Self {
        Self { count: 0, first: 0, last: 0, gap: 0, gap_at: 0 }
    }
}

impl Machine for Pismo {
    type State = [u8; 52];
    const PROBLEM: u8 = 3;

    #[cfg_attr(folds, inline)]
    #[cfg_attr(not(folds), inline(never))]
    fn push(&mut self, value: i64) {
        let Some(count) = self.count.checked_add(1) else { return };
        let gap = value.abs_diff(core::mem::replace(&mut self.last, value));
        match core::mem::replace(&mut self.count, count) {
            0 => self.first = value,
            at if at == 1 || gap < self.gap => (self.gap, self.gap_at) = (gap, at - 1),
            _ => {}
        }
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        let (offset, count) = (self.count, merged_count(self.count, later.count)?);
        if later.count > 0 {
            self.push(later.first);
        }
        if later.count > 1 {
            if offset == 0 || later.gap < self.gap {
                (self.gap, self.gap_at) = (later.gap, offset + later.gap_at);
            }
            (self.last, self.count) = (later.last, count);
        }
        Ok(())
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn answer(&self) -> Result<Answer, MachineError> {
        if self.count < 2 {
            return Err(MachineError::TooFewValues);
        }
        Ok(Answer { value: self.gap, start: self.gap_at, len: 2 })
    }

    shared_methods!();
}

impl Fields for Pismo {
    type Words = [u64; 5];

    fn to_words(&self) -> Self::Words {
        [self.count, self.first as u64, self.last as u64, self.gap, self.gap_at]
    }

    fn from_words([count, first, last, gap, gap_at]: Self::Words) -> Self {
        Self { count, first: first as i64, last: last as i64, gap, gap_at }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, first, last, gap, gap_at } = *self;
        match count {
            0 => all_zero(&self.to_words()),
            1 => first == last && gap == 0 && gap_at == 0,
            2 => gap == first.abs_diff(last) && gap_at == 0,
            _ => gap_at < count - 1,
        }
    }
}

impl Landmarks for Pismo {}

impl Batches for Pismo {
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        let folded = super::batch::Folded { values, first: self.count, flip: 0 };
        for segment in values.chunks(SEGMENT) {
            let (Some(&first), Some(&last)) = (segment.first(), segment.last()) else { break };
            // Nothing can beat a gap of 0.
            let is_over = self.count > 1 && self.gap == 0;
            let gap = if is_over { 0 } else { fold::closest(segment).unwrap_or(0) };
            let (count, first, last) = (segment.len() as u64, T::widen(first), T::widen(last));
            let _ = self.merge(&Self { count, first, last, gap, gap_at: 0 });
        }
        let mut pairs = folded.slice(self.gap_at..self.count).array_windows();
        let is_closest = |&[one, other]: &[T; 2]| T::distance(one, other).into() == self.gap;
        self.gap_at += pairs.position(is_closest).unwrap_or(0) as u64;
    }

    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        merge_summaries(self, samples, |samples| {
            let mut closest = (if samples.len() < 2 { 0 } else { u32::MAX }, 1);
            find_closer_pairs(&mut closest, samples);
            let (first, last) = (samples.value(0).into(), samples.last().into());
            let (count, (gap, gap_end)) = (samples.len() as u64, closest);
            Self { count, first, last, gap: gap.into(), gap_at: gap_end as u64 - 1 }
        });
    }
}

/// `closest` is a gap and the position where it ends.
#[inline(never)]
fn find_closer_pairs(closest: &mut (u32, usize), samples: Strided<impl Sample>) {
    let mut last = samples.value(0);
    for at in 1..samples.len() {
        let value = samples.value(at);
        if value.abs_diff(last) < closest.0 {
            *closest = (value.abs_diff(last), at);
        }
        last = value;
    }
}
