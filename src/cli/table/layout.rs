//! All that detection makes of a table's first rows.

use std::sync::Arc;

use super::clock::Clock;
use super::doubts::Doubt;
use super::findings::{Remark, Source};
use super::plan::Plan;
use super::rows::Position;

/// A plan, the remarks and doubts about it, and where scanning starts.
pub struct Layout {
    pub plan: Arc<Plan>,
    pub source: Source,
    pub remarks: Vec<Remark>,
    pub doubts: Vec<Doubt>,
    /// `None` if the first rows do not show it.
    pub is_newest_first: Option<bool>,
    pub(super) start: Position,
    /// Where the sample's last whole row ends.
    pub(super) end: Position,
    /// Rows above `start` that `--where` drops.
    pub(super) dropped: u64,
    /// How many rows of data the plan rests on.
    pub(super) data_rows: usize,
}

impl Layout {
    pub fn decimals(&self) -> u32 {
        self.plan.numbers.decimals
    }

    pub fn clock(&self) -> Option<Arc<Clock>> {
        self.plan.clock.clone()
    }

    /// Whether the values themselves are times, in any spelling.
    pub fn reads_times(&self) -> bool {
        self.plan.numbers.are_times || self.plan.numbers.are_unix_times
    }

    /// How many bytes of the text the first rows take.
    pub fn sample_len(&self) -> usize {
        self.end.at
    }
}
