//! Invariant: `foot` is where the strictly rising run that ends at `last` began, and `best` is the
//! earliest largest climb so far. A climb is largest when taken from its foot, so each new value
//! makes just one candidate. The opening run (`first` to `head_top`) is kept only for `merge`: it
//! is the one run that can continue an earlier machine's.

use super::{Answer, Machine, MachineError, merged_count, shared_methods};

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
pub struct Uspon {
    pub(super) count: u64,
    pub(super) first: i64,
    pub(super) head_top: i64,
    pub(super) head_len: u64,
    pub(super) foot: i64,
    pub(super) foot_at: u64,
    pub(super) last: i64,
    pub(super) best: Answer,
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
    pub(super) fn climb_to(&mut self, top: i64, end: u64) {
        if self.foot_at == 0 {
            (self.head_top, self.head_len) = (top, end);
        }
        let value = top.wrapping_sub(self.foot).cast_unsigned();
        if value > self.best.value {
            self.best = Answer { value, start: self.foot_at, len: end - self.foot_at };
        }
    }
}

impl Machine for Uspon {
    type State = [u8; 92];
    const PROBLEM: u8 = 1;

    #[cfg_attr(vector, inline)]
    #[cfg_attr(not(vector), inline(never))]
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
