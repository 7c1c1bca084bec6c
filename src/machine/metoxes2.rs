//! Invariant: `best` is the largest suffix sum, and `len` the length of the shortest suffix that
//! has it. Every non-empty suffix is an older suffix plus the new value, so the best one is the old
//! best extended, unless that is no better than not buying. `total` is kept only for `merge`.
//! 2⁶⁴ values of 2⁶³ fit in 128 bits, so no sum overflows.

use super::{Answer, Machine, MachineError, merged_count, shared_methods};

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
// `i128` wants 16-byte alignment, but C's storage has that of `uint64_t`: 4 on i386.
#[repr(Rust, packed(4))]
pub struct Metoxes2 {
    pub(super) count: u64,
    pub(super) total: i128,
    pub(super) best: i128,
    pub(super) len: u64,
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

    #[cfg_attr(vector, inline)]
    #[cfg_attr(not(vector), inline(never))]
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
