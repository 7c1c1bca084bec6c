//! A job: what to compute and how to read the inputs. The command makes one from its flags.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;

use super::any_machine::AnyMachine;
use crate::cli::table;

/// The most decimals that a job can keep.
pub const MAX_DECIMALS: u32 = crate::MAX_DECIMALS;

#[derive(Clone, Debug)]
pub struct Job {
    /// An empty machine, copied for each input.
    pub machine: AnyMachine,
    pub format: Format,
    /// Reject a list that is outside these.
    pub limits: Option<Limits>,
    /// Read each table from its last row to its first. Not with `every`.
    pub reverse: bool,
    /// Take the rows as they stand, in the file's order, and let no doubt refuse the run.
    pub as_is: bool,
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
            format,
            limits: None,
            reverse: false,
            as_is: false,
            chart: false,
            every: None,
            threads: None,
            min_piece: 1 << 20,
        }
    }

    /// How many of a value's digits are decimals.
    pub fn decimals(&self) -> u32 {
        match &self.format {
            Format::List(options) => options.decimals.unwrap_or(0),
            Format::Table(options) => options.decimals,
        }
    }
}
