//! The machines, and what they share.
//!
//! A machine's file or folder holds all of it: the rule ([`Machine`]), its saved fields
//! (`state::Fields`), the positions that it may still report ([`Landmarks`]) and its batch paths
//! (`batch::Batches`). The last two have defaults.

mod climb32;
mod metoxes2;
mod percent_fall;
mod pismo;
mod prices;
mod tolerant;
mod uspon;

pub(crate) mod batch;
mod common_traits;
pub(crate) mod samples;
pub(crate) mod state;
#[allow(unsafe_code)]
pub(crate) mod strided;

use core::fmt;
use core::num::NonZeroUsize;

use crate::kernel::lane::rise;

pub use climb32::{Answer32, Climb32, Fall32};
pub use metoxes2::Metoxes2;
pub use percent_fall::PercentFall;
pub use pismo::Pismo;
pub use prices::Prices;
pub use samples::Sample;
pub use state::{StateError, StateHeader};
pub use tolerant::{Fall, TolerantUspon};
pub use uspon::Uspon;

/// The one list of machines. It passes their names to the macro `$user`.
macro_rules! with_every_machine {
    ($user:ident) => {
        $user!(Uspon, TolerantUspon, Fall, Metoxes2, Prices, Pismo, PercentFall);
    };
}
pub(crate) use with_every_machine;

/// A summary of a series, of constant size, that can answer its problem at any time.
///
/// The trait is sealed: only this crate's machines implement it.
///
/// ```
/// use dripfeed::{Answer, Machine, Pismo};
///
/// let mut closest = Pismo::new();
/// closest.push(40);
/// closest.push_slice(&[10, 13]);
/// assert_eq!(closest.count(), 3);
/// assert_eq!(closest.answer()?, Answer { value: 3, start: 1, len: 2 });
/// # Ok::<(), dripfeed::MachineError>(())
/// ```
pub trait Machine:
    common_traits::Sealed
    + Copy
    + Default
    + Eq
    + Extend<i64>
    + FromIterator<i64>
    + fmt::Debug
    + Send
    + Sync
    + 'static
{
    /// The byte array that [`save`](Self::save) returns.
    type State: AsRef<[u8]> + Copy + Eq + fmt::Debug + Send + Sync;

    /// The length of [`State`](Self::State).
    ///
    /// ```
    /// use dripfeed::{Machine, Uspon};
    ///
    /// let page: [u8; Uspon::STATE_SIZE] = Uspon::new().save();
    /// ```
    const STATE_SIZE: usize = size_of::<Self::State>();

    /// The number that marks this machine's saved states. See [`StateHeader`].
    const PROBLEM: u8;

    /// Takes one value, in constant time.
    ///
    /// A machine that holds `u64::MAX` values, which only merging can reach, takes no more.
    // Never inlined on small targets, where each copy would cost some 200 bytes of flash.
    fn push(&mut self, value: i64);

    /// The same as pushing each value, only faster.
    fn push_slice(&mut self, values: &[i64]);

    /// The same as pushing `samples[0]`, `samples[stride]` and so on.
    ///
    /// Each call has a fixed cost, so for a few samples, and for any number on AVR, single pushes
    /// are faster.
    ///
    /// ```
    /// use core::num::NonZero;
    /// use dripfeed::{Machine, Uspon};
    ///
    /// // Two channels, as a converter interleaves them. We want the second.
    /// let buffer: [i16; 6] = [900, 10, 100, 12, 500, 17];
    /// let mut climb = Uspon::new();
    /// climb.push_samples(&buffer[1..], NonZero::new(2).unwrap());
    /// assert_eq!(climb.answer()?.value, 7);
    /// # Ok::<(), dripfeed::MachineError>(())
    /// ```
    fn push_samples<S: Sample>(&mut self, samples: &[S], stride: NonZeroUsize);

    /// The same as pushing everything that `later` saw, span included. Merging is associative.
    ///
    /// ```
    /// use dripfeed::{Answer, Machine, Uspon};
    ///
    /// let (mut morning, mut evening) = (Uspon::new(), Uspon::new());
    /// morning.push_slice(&[9, 1, 2]);
    /// evening.push_slice(&[5, 3]);
    /// morning.merge(&evening)?;
    /// assert_eq!(morning.answer()?, Answer { value: 4, start: 1, len: 3 });
    /// # Ok::<(), dripfeed::MachineError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`MachineError::CountOverflow`] or [`MachineError::ToleranceMismatch`], which change nothing.
    fn merge(&mut self, later: &Self) -> Result<(), MachineError>;

    /// How many values the machine has seen.
    fn count(&self) -> u64;

    /// The answer for the values so far.
    ///
    /// # Errors
    ///
    /// [`MachineError::TooFewValues`] from [`Pismo`] and [`MachineError::AnswerOverflow`] from
    /// [`Metoxes2`]. Later values may cure either, but not [`MachineError::NegativeValue`] from
    /// [`PercentFall`].
    fn answer(&self) -> Result<Answer, MachineError>;

    /// The machine as bytes that are the same on every CPU and load in every later release.
    ///
    /// ```
    /// use dripfeed::{Machine, Metoxes2, Pismo, StateError};
    ///
    /// let mut profit = Metoxes2::new();
    /// profit.push_slice(&[-5, 3]);
    /// let state = profit.save();
    /// assert_eq!(Metoxes2::load(&state), Ok(profit));
    /// assert_eq!(Pismo::load(&state), Err(StateError::OtherProblem));
    /// ```
    fn save(&self) -> Self::State;

    /// The machine that [`save`](Self::save) turned into exactly these bytes.
    ///
    /// # Errors
    ///
    /// A [`StateError`] says why the bytes are not a state of this machine.
    fn load(state: &[u8]) -> Result<Self, StateError>;
}

/// The methods of [`Machine`] that are the same for every machine. As provided methods they would
/// need the crate's private traits among `Machine`'s bounds, where users could call them.
macro_rules! shared_methods {
    () => {
        fn push_slice(&mut self, values: &[i64]) {
            #[cfg(folds)]
            $crate::machine::batch::push_slice(self, values);
            #[cfg(not(folds))]
            values.iter().for_each(|&value| self.push(value));
        }

        fn push_samples<S: $crate::Sample>(
            &mut self,
            samples: &[S],
            stride: core::num::NonZeroUsize,
        ) {
            let samples = $crate::machine::strided::Strided::new(samples, stride);
            $crate::machine::samples::push(self, samples);
        }

        fn save(&self) -> Self::State {
            $crate::machine::state::save(self)
        }

        fn load(state: &[u8]) -> Result<Self, $crate::StateError> {
            $crate::machine::state::load(state)
        }
    };
}
use shared_methods;

/// The positions that a machine may still report, now or after more pushes and merges. The command
/// remembers the rows at these, and at the first and the last position. Spare slots hold 0.
#[allow(dead_code, reason = "only the command asks")]
pub(crate) trait Landmarks: Machine {
    /// Those that are not the ends of the answer's span.
    fn open_positions(&self) -> [u64; 2] {
        [0, 0]
    }

    fn landmarks(&self) -> [u64; 4] {
        let Answer { start, len, .. } = self.answer().unwrap_or_default();
        let [first, second] = self.open_positions();
        [start, (start + len).saturating_sub(1), first, second]
    }
}

/// An answer and its span: the consecutive values that produce it.
///
/// An empty span (no climb, no purchase) has `start` and `len` 0.
///
/// ```
/// use dripfeed::{Machine, Uspon};
///
/// let heights = [1, 2, 1, 4, 6];
/// let mut climb = Uspon::new();
/// climb.push_slice(&heights);
/// let answer = climb.answer()?;
/// assert_eq!(heights[answer.start as usize..][..answer.len as usize], [1, 4, 6]);
/// # Ok::<(), dripfeed::MachineError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct Answer {
    /// The size of the climb, the fall, the profit or the difference. For [`PercentFall`] it is in
    /// millionths of a percent.
    pub value: u64,
    /// The position of the span's first value, counted from 0.
    pub start: u64,
    /// How many values the span has.
    pub len: u64,
}

impl Answer {
    const NONE: Self = Self { value: 0, start: 0, len: 0 };

    /// The rise from `low` to `high`, over the positions `start..end`. No rise has an empty span.
    #[inline(always)]
    fn of_rise(low: i64, high: i64, start: u64, end: u64) -> Self {
        let value = rise(low, high);
        let (start, end) = if value == 0 { (0, 0) } else { (start, end) };
        Self { value, start, len: end - start }
    }

    /// Whether this can be the best climb of `count` values.
    fn fits(&self, count: u64) -> bool {
        if self.value == 0 {
            return self.start == 0 && self.len == 0;
        }
        (2..=count).contains(&self.len) && self.start <= count - self.len
    }
}

/// Why a machine cannot answer or merge.
///
/// ```
/// use dripfeed::{Machine, MachineError, Pismo};
///
/// assert_eq!(Pismo::new().answer(), Err(MachineError::TooFewValues));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MachineError {
    /// [`Pismo`] has seen fewer than two values.
    TooFewValues,
    /// The profit of [`Metoxes2`] is above `u64::MAX`.
    AnswerOverflow,
    /// Together the two machines have seen more than `u64::MAX` values.
    CountOverflow,
    /// Two [`TolerantUspon`] or [`Fall`] machines have different tolerances.
    ToleranceMismatch,
    /// [`PercentFall`] has seen a negative value.
    NegativeValue,
}

impl fmt::Display for MachineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooFewValues => "pismo needs at least two values",
            Self::AnswerOverflow => "the answer is above 18446744073709551615",
            Self::CountOverflow => "there are more than 18446744073709551615 values",
            Self::ToleranceMismatch => "the tolerances differ",
            Self::NegativeValue => "a fall in percent needs values that are not negative",
        })
    }
}

impl core::error::Error for MachineError {}

fn merged_count(earlier: u64, later: u64) -> Result<u64, MachineError> {
    earlier.checked_add(later).ok_or(MachineError::CountOverflow)
}
