//! Invariant: `foot` is where the strictly rising run that ends at `last` began, and `best` is the
//! earliest largest climb so far. A climb is largest when taken from its foot, so each new value
//! makes just one candidate. The opening run (`first` to `head_top`) is kept only for `merge`: it
//! is the one run that can continue an earlier machine's.

mod uspon_batch;

use super::state::{Fields, all_zero};
use super::{Answer, Landmarks, Machine, MachineError, merged_count, shared_methods};
use crate::kernel::lane::rise;

/// The largest strict climb: last value minus first, over consecutive rising values.
///
/// The span is the earliest largest climb. With no climb the answer is 0 and the span empty.
/// This is the contest's rule, in which equal values end a climb. Measured data wants
/// [`TolerantUspon`](super::TolerantUspon).
///
/// ```
/// use dripfeed::{Answer, Machine, Uspon};
///
/// let mut climb = Uspon::new();
/// climb.push_slice(&[12, 20, 1, 3, 4, 4, 11, 1]);
/// assert_eq!(climb.answer(), Ok(Answer { value: 8, start: 0, len: 2 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct Uspon {
    count: u64,
    first: i64,
    head_top: i64,
    head_len: u64,
    foot: i64,
    foot_at: u64,
    last: i64,
    best: Answer,
}

impl Uspon {
    /// An empty machine.
    pub const fn new() -> Self {
        Self {
            count: 0,
            first: 0,
            head_top: 0,
            head_len: 0,
            foot: 0,
            foot_at: 0,
            last: 0,
            best: Answer::NONE,
        }
    }

    /// The climb that is still going on, from its foot to the latest value. If the latest value did
    /// not rise, the value is 0 and the span empty.
    ///
    /// ```
    /// use dripfeed::{Answer, Uspon};
    ///
    /// let climb: Uspon = [1, 9, 2, 4].into_iter().collect();
    /// assert_eq!(climb.current(), Answer { value: 2, start: 2, len: 2 });
    /// ```
    pub fn current(&self) -> Answer {
        Answer::of_rise(self.foot, self.last, self.foot_at, self.count)
    }

    /// The run from `foot` now reaches `top`, and ends just before position `end`.
    #[inline(always)]
    fn climb_to(&mut self, top: i64, end: u64) {
        if self.foot_at == 0 {
            (self.head_top, self.head_len) = (top, end);
        }
        let value = rise(self.foot, top);
        if value > self.best.value {
            self.best = Answer { value, start: self.foot_at, len: end - self.foot_at };
        }
    }
}

impl Machine for Uspon {
    type State = [u8; 92];
    const PROBLEM: u8 = 1;

    #[cfg_attr(folds, inline)]
    #[cfg_attr(not(folds), inline(never))]
    fn push(&mut self, value: i64) {
        let Some(count) = self.count.checked_add(1) else { return };
        if self.count == 0 {
            (self.first, self.last) = (value, value);
        }
        if value <= self.last {
            (self.foot, self.foot_at) = (value, self.count);
        }
        (self.last, self.count) = (value, count);
        self.climb_to(value, count);
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        let count = merged_count(self.count, later.count)?;
        if self.count == 0 {
            *self = *later;
        } else if later.count > 0 {
            let runs_join = later.first > self.last;
            if runs_join {
                self.climb_to(later.head_top, self.count + later.head_len);
            }
            if later.best.value > self.best.value {
                self.best = Answer { start: self.count + later.best.start, ..later.best };
            }
            if !runs_join || later.foot_at > 0 {
                (self.foot, self.foot_at) = (later.foot, self.count + later.foot_at);
            }
            (self.last, self.count) = (later.last, count);
        }
        Ok(())
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn answer(&self) -> Result<Answer, MachineError> {
        Ok(self.best)
    }

    shared_methods!();
}

impl Landmarks for Uspon {
    fn open_positions(&self) -> [u64; 2] {
        [self.foot_at, self.head_len.saturating_sub(1)]
    }
}

impl Fields for Uspon {
    type Words = [u64; 10];

    fn to_words(&self) -> Self::Words {
        [
            self.count,
            self.first as u64,
            self.head_top as u64,
            self.head_len,
            self.foot as u64,
            self.foot_at,
            self.last as u64,
            self.best.value,
            self.best.start,
            self.best.len,
        ]
    }

    fn from_words(
        [count, first, head_top, head_len, foot, foot_at, last, value, start, len]: Self::Words,
    ) -> Self {
        let (first, head_top, foot, last) =
            (first as i64, head_top as i64, foot as i64, last as i64);
        Self {
            count,
            first,
            head_top,
            head_len,
            foot,
            foot_at,
            last,
            best: Answer { value, start, len },
        }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, first, head_top, head_len, foot, foot_at, last, best } = *self;
        if count == 0 {
            return all_zero(&self.to_words());
        }
        let runs_agree = if foot_at == 0 {
            (head_len, head_top, foot) == (count, last, first)
                && best.value == rise(first, last)
                && (count == 1 || best.len == count)
        } else {
            head_len <= foot_at && foot_at < count
        };
        runs_agree
            && best.fits(count)
            && best.value >= best.len.saturating_sub(1)
            && is_run(first, head_top, head_len, best.value)
            && is_run(foot, last, count - foot_at, best.value)
    }
}

/// Whether `len` integers can rise strictly from `foot` to `top`, by `most` or less.
///
/// It is inlined on AVR, where some arguments would go on the stack: LLVM misplaces those on the Mega.
#[cfg_attr(not(target_arch = "avr"), inline(never))]
#[cfg_attr(target_arch = "avr", inline(always))]
fn is_run(foot: i64, top: i64, len: u64, most: u64) -> bool {
    let size = rise(foot, top);
    top >= foot && len > 0 && (len == 1) == (size == 0) && (len - 1..=most).contains(&size)
}
