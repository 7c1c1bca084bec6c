//! Values on their way to a machine, with what it takes to find their rows again.

use crate::table::plan::Plan;
use crate::table::row::{Position, Row, Rows};
use crate::table::text::Label;

/// The most values in a batch.
pub const BATCH: usize = 1026;

pub struct Batch<'a> {
    pub(super) plan: &'a Plan,
    text: &'a [u8],
    pub(super) len: usize,
    pub(super) values: [i64; BATCH],
    /// For each value, its line and where in `text` its row starts.
    pub(super) places: [(u64, usize); BATCH],
}

impl<'a> Batch<'a> {
    pub(super) fn new(plan: &'a Plan, text: &'a [u8]) -> Self {
        Self { plan, text, len: 0, values: [0; BATCH], places: [(0, 0); BATCH] }
    }

    pub(super) fn push(&mut self, value: i64, line: u64, start: usize) {
        (self.values[self.len], self.places[self.len]) = (value, (line, start));
        self.len += 1;
    }

    pub fn values(&self) -> &[i64] {
        &self.values[..self.len]
    }

    pub fn line(&self, index: usize) -> u64 {
        self.places[index].0
    }

    /// Finds a value's row again, which is cheap because few rows are ever asked for.
    pub(super) fn row(&self, index: usize) -> Option<Row<'a>> {
        let mut rows =
            Rows::new(self.text, false, Position { at: self.places[index].1, ..Position::START });
        rows.is_end = true;
        rows.next(self.plan.delimiter).ok()?
    }

    pub fn label(&self, index: usize) -> Label {
        let label = self.plan.label.as_ref().and_then(|field| Some(field.text(&self.row(index)?)));
        label.unwrap_or_default()
    }
}
