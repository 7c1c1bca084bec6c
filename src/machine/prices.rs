//! Invariant: `low` is the lowest price so far, and `low_at` the last position that has it. The
//! sale is at `last` whatever we do, so the cheapest purchase is the best one.

use super::{Answer, Machine, MachineError, merged_count, shared_methods};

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
pub struct Prices {
    pub(super) count: u64,
    pub(super) low: i64,
    pub(super) low_at: u64,
    pub(super) last: i64,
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

    #[cfg_attr(vector, inline)]
    #[cfg_attr(not(vector), inline(never))]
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
