//! A job: what to compute and how to read the inputs. The command makes one from its flags.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;

use super::any_machine::AnyMachine;
use crate::cli::table;
use crate::{Fall, TolerantUspon};

/// The most decimals that a job can keep.
pub const MAX_DECIMALS: u32 = crate::MAX_DECIMALS;

#[derive(Clone, Debug)]
pub struct Job {
    /// An empty machine, copied for each input.
    pub machine: AnyMachine,
    /// Replaces the machine's own, once the values' decimals are known.
    pub tolerance: Option<Tolerance>,
    pub format: Format,
    /// Reject a list that is outside these.
    pub limits: Option<Limits>,
    /// Read each table from its last row to its first, whatever its dates say. Not with `every`.
    pub reverse: bool,
    /// Take the rows as they stand, in the file's order, and let no doubt refuse the run.
    pub as_is: bool,
    /// The result is a saved state, which may be merged with those of other runs.
    pub saves_state: bool,
    /// The user has said that a profit's values are changes, and not prices.
    pub says_changes: bool,
    /// Also keep the series' outline, which takes one thread.
    pub chart: bool,
    /// Give a running result after every so many values.
    pub every: Option<NonZeroU64>,
    /// `None` means one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The fewest bytes worth a thread. A smaller piece is read faster than a thread starts.
    pub min_piece: u64,
}

#[derive(Clone, Debug)]
pub enum Format {
    List(ListOptions),
    Table(table::Options),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions {
    pub no_count: bool,
    pub commas: bool,
    pub decimals: Option<u32>,
}

/// `size / 10^decimals`, with as few decimals as it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tolerance {
    pub size: u64,
    pub decimals: u32,
}

/// The limits of the contest task that a problem comes from. `--strict` enforces them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub count: RangeInclusive<u64>,
    pub values: RangeInclusive<i64>,
}

impl Job {
    pub fn new(machine: AnyMachine, format: Format) -> Self {
        Self {
            machine,
            tolerance: None,
            format,
            limits: None,
            reverse: false,
            as_is: false,
            saves_state: false,
            says_changes: true,
            chart: false,
            every: None,
            threads: None,
            min_piece: 1 << 20,
        }
    }

    pub fn table(&self) -> Option<&table::Options> {
        if let Format::Table(options) = &self.format { Some(options) } else { None }
    }

    /// How many of a value's digits are decimals, unless a table's first rows call for others.
    pub fn decimals(&self) -> u32 {
        match &self.format {
            Format::List(options) => options.decimals.unwrap_or(0),
            Format::Table(options) => options.decimals.unwrap_or(table::Options::DEFAULT_DECIMALS),
        }
    }

    /// Whether the first rows of the first table decide the decimals.
    pub fn chooses_decimals(&self) -> bool {
        !self.saves_state
            && matches!(&self.format, Format::Table(options) if options.decimals.is_none())
    }

    /// Whether the values are changes of a price, which add up.
    pub(super) fn reads_changes(&self) -> bool {
        matches!(self.machine, AnyMachine::Metoxes2(_))
    }

    /// Whether to read a table from its last row to its first.
    pub(super) fn reverses(&self, is_newest_first: bool) -> bool {
        let needs_order = !matches!(self.machine, AnyMachine::Pismo(_));
        self.reverse || (is_newest_first && needs_order && !self.as_is && self.every.is_none())
    }

    /// The empty machine for values that keep `decimals`, or the tolerance if it does not suit them.
    pub fn machine_at(&self, decimals: u32) -> Result<AnyMachine, Tolerance> {
        let Some(tolerance) = self.tolerance else { return Ok(self.machine) };
        let shift = decimals.checked_sub(tolerance.decimals);
        let scaled = shift.and_then(|shift| tolerance.size.checked_mul(10_u64.pow(shift)));
        let scaled = scaled.ok_or(tolerance)?;
        Ok(match self.machine {
            AnyMachine::TolerantUspon(_) => AnyMachine::TolerantUspon(TolerantUspon::new(scaled)),
            AnyMachine::Fall(_) => AnyMachine::Fall(Fall::new(scaled)),
            other => other,
        })
    }
}
