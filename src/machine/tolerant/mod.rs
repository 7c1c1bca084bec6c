//! Invariant: `foot` is the best start for a climb that is still going, `top` the highest value
//! since it, and `best` the largest climb so far. A value at or below the foot is a better start.
//! So is one that falls too far below the top, since all that lay between them was higher.
//!
//! The head, the longest prefix that is one climb, is kept only for `merge`: it is all that can
//! continue an earlier machine's climb.

mod fall;
mod narrow;
mod tolerant_batch;
#[cfg(folds)]
mod tolerant_fold;
mod tolerant_state;

pub use fall::Fall;

use super::{Answer, Landmarks, Machine, MachineError, merged_count, shared_methods};
use crate::kernel::lane::rise;

/// The largest climb of measured data, in which flats and small dips do not end a climb.
///
/// A climb is two or more consecutive values of which none lies more than the tolerance below an
/// earlier one. Its size is its last value minus its first. On a tie the climb that ends first
/// wins, and of those the shortest. With no climb the answer is 0 and the span empty.
///
/// ```
/// use dripfeed::{Answer, Machine, TolerantUspon};
///
/// let mut climb = TolerantUspon::new(1);
/// climb.push_slice(&[100, 120, 119, 140, 140, 160]);
/// assert_eq!(climb.answer(), Ok(Answer { value: 60, start: 0, len: 6 }));
/// ```
///
/// `Default` and `FromIterator` give tolerance 0. Only machines of one tolerance merge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
// The fields, down to those of `Head` and `Answer`, are in the order of the saved state.
#[repr(C)]
pub struct TolerantUspon {
    count: u64,
    tolerance: u64,
    foot: i64,
    foot_at: u64,
    top: i64,
    head: Head,
    best: Answer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
struct Head {
    low: i64,
    top: i64,
    /// The first position that has `top`.
    top_at: u64,
    /// 0 or 1. Not a `bool`, because C may hand us any bytes.
    has_ended: u64,
}

impl Head {
    /// A chip tests one byte faster than eight. A host tests one bit, because the compiler takes a
    /// comparison with 0 to be rarely true, and would make a lasting head cost a jump.
    #[inline(always)]
    fn lasts(&self) -> bool {
        if cfg!(folds) { self.has_ended & 1 == 0 } else { self.has_ended as u8 == 0 }
    }

    /// `merge` cannot know how low a head went on its way out. Assuming the worst changes no
    /// answer, and gives pushing and merging the same fields.
    #[inline(always)]
    #[cfg_attr(folds, cold)]
    fn end(&mut self, tolerance: u64) {
        self.low = self.low.min(lowest_within(tolerance, self.top));
        self.has_ended = 1;
    }
}

impl TolerantUspon {
    /// An empty machine. `u64::MAX` finds the best trade on any two days.
    pub const fn new(tolerance: u64) -> Self {
        let head = Head { low: 0, top: 0, top_at: 0, has_ended: 0 };
        Self { tolerance, count: 0, foot: 0, foot_at: 0, top: 0, head, best: Answer::NONE }
    }

    /// How far a value may lie below an earlier one of the same climb.
    pub const fn tolerance(&self) -> u64 {
        self.tolerance
    }

    /// The climb that is still going on, from its foot to the latest value.
    ///
    /// The foot is the last lowest value of the longest suffix that is one climb. The value is the
    /// highest value since the foot, minus the foot. If it is 0 the span is empty.
    ///
    /// ```
    /// use dripfeed::{Answer, Machine, TolerantUspon};
    ///
    /// let mut climb = TolerantUspon::new(2);
    /// climb.push_slice(&[10, 14, 13]);
    /// assert_eq!(climb.current(), Answer { value: 4, start: 0, len: 3 });
    /// climb.push(11);
    /// assert_eq!(climb.current(), Answer::default());
    /// ```
    pub fn current(&self) -> Answer {
        Answer::of_rise(self.foot, self.top, self.foot_at, self.count)
    }

    /// The rule, for any value but the first. `count` includes the value already.
    // On a chip, counting here as well would leave too few registers.
    #[inline(never)]
    fn follow(&mut self, value: i64) {
        if value > self.top {
            self.reach(value);
        } else if value <= self.foot || rise(value, self.top) > self.tolerance {
            self.start_at(value);
        }
    }

    /// The same rule with no branch on `value > top`, which a host would often mispredict.
    /// The current climb is never larger than the best, so a record is also a new top.
    #[inline(always)]
    fn follow_on_host(&mut self, value: i64) {
        if value <= self.foot {
            self.start_at(value);
        } else if rise(self.foot, value) > self.best.value {
            self.reach(value);
        } else {
            self.top = self.top.max(value);
            if rise(value, self.top) > self.tolerance {
                self.start_at(value);
            }
        }
    }

    /// Sets the top, and notes a record. Only a record can raise the head's top.
    #[inline(always)]
    fn reach(&mut self, top: i64) {
        self.top = top;
        if rise(self.foot, top) > self.best.value {
            self.best = self.climb_until(self.count);
            if self.head.lasts() && top > self.head.top {
                (self.head.top, self.head.top_at) = (top, self.count - 1);
            }
        }
    }

    /// Starts a climb at the latest value. Only a new foot can lower or end the head.
    #[inline(always)]
    fn start_at(&mut self, foot: i64) {
        (self.foot, self.foot_at, self.top) = (foot, self.count - 1, foot);
        if self.head.lasts() {
            if rise(foot, self.head.top) > self.tolerance {
                self.head.end(self.tolerance);
            } else {
                self.head.low = foot;
            }
        }
    }

    /// Counting the value gave 1, or wrapped to 0 because the machine is full.
    #[cfg_attr(folds, cold, inline(always))]
    #[cfg_attr(not(folds), inline(never))]
    fn take_first_or_refuse(&mut self, value: i64) {
        if self.count == 0 {
            self.count = u64::MAX;
        } else {
            (self.foot, self.top, self.head.low, self.head.top) = (value, value, value, value);
        }
    }

    #[inline(always)]
    fn falls_too_far(&self, from: i64, to: i64) -> bool {
        to < from && rise(to, from) > self.tolerance
    }

    /// The head goes on with values from `low` to `top`, unless they fall too far.
    #[inline(always)]
    fn extend_head(&mut self, low: i64, top: i64, top_at: u64) {
        if self.falls_too_far(self.head.top, low) {
            return self.head.end(self.tolerance);
        }
        self.head.low = self.head.low.min(low);
        if top > self.head.top {
            (self.head.top, self.head.top_at) = (top, top_at);
        }
    }

    /// The climb from `foot` to `top`, if that lies just before position `end`.
    #[inline(always)]
    fn climb_until(&self, end: u64) -> Answer {
        Answer { value: rise(self.foot, self.top), start: self.foot_at, len: end - self.foot_at }
    }
}

/// `top.saturating_sub_unsigned(tolerance)`, in half the instructions on a Cortex-M0.
#[inline(always)]
fn lowest_within(tolerance: u64, top: i64) -> i64 {
    top.wrapping_sub_unsigned(tolerance.min(rise(i64::MIN, top)))
}

impl Machine for TolerantUspon {
    type State = [u8; 108];
    const PROBLEM: u8 = 4;

    #[inline(always)]
    fn push(&mut self, value: i64) {
        self.count = self.count.wrapping_add(1);
        if self.count <= 1 {
            self.take_first_or_refuse(value);
        } else if cfg!(folds) {
            self.follow_on_host(value);
        } else {
            self.follow(value);
        }
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        if self.tolerance != later.tolerance {
            return Err(MachineError::ToleranceMismatch);
        }
        let (offset, count) = (self.count, merged_count(self.count, later.count)?);
        if offset == 0 {
            *self = *later;
        } else if later.count > 0 {
            let Head { low, top, top_at, has_ended } = later.head;
            let climbs_join = !self.falls_too_far(self.top, low);
            if climbs_join && top > self.top {
                self.top = top;
                if rise(self.foot, top) > self.best.value {
                    self.best = self.climb_until(offset + top_at + 1);
                }
            }
            let moved = Answer { start: offset + later.best.start, ..later.best };
            let ends_no_later = moved.start + moved.len <= self.best.start + self.best.len;
            if moved.value > self.best.value
                || (moved.value == self.best.value && moved.value > 0 && ends_no_later)
            {
                self.best = moved;
            }
            if !climbs_join || has_ended != 0 || low <= self.foot {
                (self.foot, self.foot_at, self.top) =
                    (later.foot, offset + later.foot_at, later.top);
            }
            if self.head.lasts() {
                self.extend_head(low, top, offset + top_at);
                if has_ended != 0 {
                    self.head.end(self.tolerance);
                }
            }
            self.count = count;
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

impl Landmarks for TolerantUspon {
    fn open_positions(&self) -> [u64; 2] {
        [self.foot_at, self.head.top_at]
    }
}
