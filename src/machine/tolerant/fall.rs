//! A fall is a tolerant climb of the complemented values. `!x` equals `-x - 1`, so it reverses the
//! order and keeps every distance, and unlike `-x` it cannot overflow.

use super::TolerantUspon;
use crate::machine::{Answer, Landmarks, Machine, MachineError, shared_methods};

/// The largest fall: the mirror image of [`TolerantUspon`].
///
/// A fall is two or more consecutive values of which none lies more than the tolerance above an
/// earlier one. Its size is its first value minus its last. On a tie the fall that ends first
/// wins, and of those the shortest. With no fall the answer is 0 and the span empty.
///
/// ```
/// use dripfeed::{Answer, Fall, Machine};
///
/// let mut drawdown = Fall::new(u64::MAX);
/// drawdown.push_slice(&[10, 12, 7, 9]);
/// assert_eq!(drawdown.answer(), Ok(Answer { value: 5, start: 1, len: 2 }));
/// ```
///
/// `Default` and `FromIterator` give tolerance 0. Only machines of one tolerance merge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct Fall {
    /// Has seen `!value` for each value.
    pub(super) mirrored: TolerantUspon,
}

impl Fall {
    /// An empty machine. A tolerance of `u64::MAX` finds the maximum drawdown.
    pub const fn new(tolerance: u64) -> Self {
        Self { mirrored: TolerantUspon::new(tolerance) }
    }

    /// How far a value may lie above an earlier one of the same fall.
    pub const fn tolerance(&self) -> u64 {
        self.mirrored.tolerance()
    }

    /// The fall that is still going on, from its peak to the latest value.
    ///
    /// The value is how deep the fall has been, not how far below the peak the latest value lies.
    /// If it is 0 the span is empty.
    ///
    /// ```
    /// use dripfeed::{Answer, Fall, Machine};
    ///
    /// let mut fall = Fall::new(3);
    /// fall.push_slice(&[900, 905, 880, 882, 860, 870, 866]);
    /// assert_eq!(fall.current(), Answer { value: 4, start: 5, len: 2 });
    /// ```
    pub fn current(&self) -> Answer {
        self.mirrored.current()
    }
}

impl Machine for Fall {
    type State = <TolerantUspon as Machine>::State;
    const PROBLEM: u8 = 6;

    #[inline(always)]
    fn push(&mut self, value: i64) {
        self.mirrored.push(!value);
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        self.mirrored.merge(&later.mirrored)
    }

    fn count(&self) -> u64 {
        self.mirrored.count()
    }

    fn answer(&self) -> Result<Answer, MachineError> {
        self.mirrored.answer()
    }

    shared_methods!();
}

impl Landmarks for Fall {
    fn open_positions(&self) -> [u64; 2] {
        self.mirrored.open_positions()
    }
}
