//! Invariant: from two values on, `gap` is the smallest difference of neighbours and `gap_at` the
//! position of the earliest pair that has it. A longer range contains a pair of neighbours, whose
//! difference is at most the range's maximum minus minimum, so pairs are all that need checking.
//! `first` is kept only for `merge`.

use super::{Answer, Machine, MachineError, merged_count, shared_methods};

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
pub struct Pismo {
    pub(super) count: u64,
    pub(super) first: i64,
    pub(super) last: i64,
    pub(super) gap: u64,
    pub(super) gap_at: u64,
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

    #[cfg_attr(vector, inline)]
    #[cfg_attr(not(vector), inline(never))]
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
