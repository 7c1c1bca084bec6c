//! Invariant: `peak` is the highest value so far and `peak_at` its last position, `low` the lowest
//! and `low_at` its first position, and `best` the steepest fall. A fall is steepest when taken from
//! the peak, so each new value makes just one candidate.
//!
//! A negative value leaves no answer for good. From then on only `count`, `low` and `low_at` are
//! kept, which gives pushing and merging the same fields.

mod percent_batch;

use super::state::{Fields, all_zero};
use super::{Answer, Landmarks, Machine, MachineError, merged_count, shared_methods};
use crate::decimal::rounds_up;

/// The maximum drawdown in percent: the largest (earlier − later) / earlier, compared exactly.
///
/// The answer is in millionths of a percent, rounded half to even. On a tie the fall that ends
/// first wins, and of those the shortest. With no fall the answer is 0 and the span empty. After a
/// negative value there is no answer.
///
/// ```
/// use dripfeed::{Answer, Machine, PercentFall};
///
/// let mut drawdown = PercentFall::new();
/// drawdown.push_slice(&[10, 5, 100, 60]);
/// assert_eq!(drawdown.answer(), Ok(Answer { value: 50_000_000, start: 0, len: 2 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct PercentFall {
    count: u64,
    peak: i64,
    peak_at: u64,
    low: i64,
    low_at: u64,
    last: i64,
    best: Pair,
}

/// The values at the ends of a fall, and its span. All are 0 if there is no fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
struct Pair {
    from: i64,
    to: i64,
    start: u64,
    len: u64,
}

impl PercentFall {
    /// An empty machine.
    pub const fn new() -> Self {
        let best = Pair { from: 0, to: 0, start: 0, len: 0 };
        Self { count: 0, peak: 0, peak_at: 0, low: 0, low_at: 0, last: 0, best }
    }

    /// The lowest value, and its first position.
    #[allow(dead_code, reason = "only the command asks")]
    pub(crate) fn lowest(&self) -> (i64, u64) {
        (self.low, self.low_at)
    }

    /// The values at the ends of the answer's span.
    #[allow(dead_code, reason = "only the command asks")]
    pub(crate) fn ends(&self) -> [i64; 2] {
        [self.best.from, self.best.to]
    }

    /// Whether `from` to `to`, which is not negative, is a fall and is steeper than the best.
    #[inline(always)]
    fn beats_best(&self, from: i64, to: i64) -> bool {
        to < from
            && (self.best.len == 0 || product(to, self.best.from) < product(self.best.to, from))
    }

    /// Considers the fall from a value that the machine holds to a later one, `to` at position `at`.
    #[inline(always)]
    fn fall_to(&mut self, to: i64, at: u64) {
        if self.beats_best(self.peak, to) {
            // Every fall to 0 is 100%, so the shortest wins.
            let (from, start) =
                if to == 0 { (self.last, self.count - 1) } else { (self.peak, self.peak_at) };
            self.best = Pair { from, to, start, len: at + 1 - start };
        }
    }

    /// Ends a push or a merge with the later values' lowest, highest and last, and the new count.
    #[inline(always)]
    fn move_on(&mut self, low: (i64, u64), peak: (i64, u64), last: i64, count: u64) {
        if low.0 < self.low || self.count == 0 {
            (self.low, self.low_at) = low;
        }
        if peak.0 >= self.peak {
            (self.peak, self.peak_at) = peak;
        }
        (self.last, self.count) = (last, count);
        if self.low < 0 {
            // Plain zeros would become a `memset` loop on Cortex-M0, and `push` must have no loop.
            let zero = core::hint::black_box(0_u8);
            (self.peak, self.peak_at, self.last) = (zero.into(), zero.into(), zero.into());
            self.best =
                Pair { from: zero.into(), to: zero.into(), start: zero.into(), len: zero.into() };
        }
    }
}

/// The exact product of two values that are not negative.
#[cfg_attr(folds, inline(always))]
#[cfg_attr(not(folds), inline(never))]
fn product(a: i64, b: i64) -> impl Ord {
    let product = match (u32::try_from(a), u32::try_from(b)) {
        // A chip's values are mostly narrow, and then it needs a quarter of the multiplications.
        (Ok(a), Ok(b)) if usize::BITS < 64 => u128::from(u64::from(a) * u64::from(b)),
        _ => u128::from(a.cast_unsigned()) * u128::from(b.cast_unsigned()),
    };
    // LLVM miscompiles a 128-bit comparison for AVR, so there we compare the halves.
    #[cfg(target_arch = "avr")]
    let product = ((product >> 64) as u64, product as u64);
    product
}

/// `part / whole` in millionths of a percent, rounded half to even, for `part <= whole < 2⁶³`.
///
/// It multiplies and divides a bit at a time, since 32-bit C runtimes have no 128-bit division.
fn in_millionths_of_a_percent(part: u64, whole: u64) -> u32 {
    const ALL: u32 = 100_000_000;
    // `quotient * whole + remainder` is `part` times the bits of `ALL` that were taken so far.
    let (mut quotient, mut remainder) = (0, 0);
    for bit in (0..=ALL.ilog2()).rev() {
        quotient *= 2;
        // The first round doubles the remainder.
        for addend in [remainder, if ALL >> bit & 1 == 1 { part } else { 0 }] {
            remainder += addend;
            if remainder >= whole {
                (quotient, remainder) = (quotient + 1, remainder - whole);
            }
        }
    }
    quotient + u32::from(rounds_up(quotient.into(), 2 * remainder, whole, false))
}

impl Machine for PercentFall {
    type State = [u8; 92];
    const PROBLEM: u8 = 7;

    #[cfg_attr(folds, inline)]
    #[cfg_attr(not(folds), inline(never))]
    fn push(&mut self, value: i64) {
        let (at, Some(count)) = (self.count, self.count.checked_add(1)) else { return };
        // Only a value below the last can make a steeper fall. A host skips that test, which is hard
        // to predict.
        if value >= 0 && (usize::BITS == 64 || value < self.last) {
            self.fall_to(value, at);
        }
        self.move_on((value, at), (value, at), value, count);
    }

    fn merge(&mut self, later: &Self) -> Result<(), MachineError> {
        let (offset, count) = (self.count, merged_count(self.count, later.count)?);
        if later.count == 0 {
            return Ok(());
        }
        let low_at = offset + later.low_at;
        if later.low >= 0 {
            self.fall_to(later.low, low_at);
            let (moved, best) =
                (Pair { start: offset + later.best.start, ..later.best }, self.best);
            // Of two falls that end together, the one within `later` is the shorter.
            let wins_tie = moved.len > 0 && moved.start + moved.len <= best.start + best.len;
            if self.beats_best(moved.from, moved.to)
                || wins_tie && product(moved.to, best.from) == product(best.to, moved.from)
            {
                self.best = moved;
            }
        }
        self.move_on((later.low, low_at), (later.peak, offset + later.peak_at), later.last, count);
        Ok(())
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn answer(&self) -> Result<Answer, MachineError> {
        if self.low < 0 {
            return Err(MachineError::NegativeValue);
        }
        let Pair { from, to, start, len } = self.best;
        let value = in_millionths_of_a_percent(from.abs_diff(to), from.max(1).cast_unsigned());
        Ok(Answer { value: value.into(), start, len })
    }

    shared_methods!();
}

impl Fields for PercentFall {
    type Words = [u64; 10];

    fn to_words(&self) -> Self::Words {
        let Self { count, peak, peak_at, low, low_at, last, best } = *self;
        let [peak, low, last, from, to] = [peak, low, last, best.from, best.to].map(|x| x as u64);
        [count, low, low_at, peak, peak_at, last, from, to, best.start, best.len]
    }

    fn from_words(words: Self::Words) -> Self {
        let [count, low, low_at, peak, peak_at, last, from, to, start, len] = words;
        let [peak, low, last, from, to] = [peak, low, last, from, to].map(|x| x as i64);
        Self { count, peak, peak_at, low, low_at, last, best: Pair { from, to, start, len } }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, peak, peak_at, low, low_at, last, best } = *self;
        let words = self.to_words();
        if count == 0 {
            return all_zero(&words);
        }
        if low < 0 {
            return low_at < count && all_zero(&words[3..]);
        }
        let best_agrees = if best.len == 0 {
            all_zero(&words[6..]) && low_at == 0
        } else {
            (low..best.from).contains(&best.to)
                && best.from <= peak
                && Answer { value: 1, start: best.start, len: best.len }.fits(count)
        };
        best_agrees
            && low_at.max(peak_at) < count
            && (low..=peak).contains(&last)
            && !self.beats_best(peak, last)
            && (low > 0 || low_at == 0 || best.to == 0)
    }
}

impl Landmarks for PercentFall {
    fn open_positions(&self) -> [u64; 2] {
        [self.peak_at, self.low_at]
    }
}
