//! Values on their way to a machine, with what it takes to find their rows again.

use crate::table::plan::Plan;
use crate::table::row::{Position, Row, Rows};
use crate::table::text::Label;

/// The most values in a batch: all that the steps can give at once.
pub const BATCH: usize = crate::steps::MAX_ROWS;

pub struct Batch<'a> {
    pub(super) plan: &'a Plan,
    text: &'a [u8],
    pub(super) len: usize,
    values: [i64; BATCH],
    /// For each value, its line and where in `text` its row starts.
    lines: [u64; BATCH],
    starts: [usize; BATCH],
}

impl<'a> Batch<'a> {
    pub(super) fn new(plan: &'a Plan, text: &'a [u8]) -> Self {
        Self { plan, text, len: 0, values: [0; BATCH], lines: [0; BATCH], starts: [0; BATCH] }
    }

    pub(super) fn push(&mut self, value: i64, line: u64, start: usize) {
        (self.values[self.len], self.lines[self.len], self.starts[self.len]) = (value, line, start);
        self.len += 1;
    }

    /// Adds the values of consecutive lines.
    pub(super) fn extend(
        &mut self,
        values: &[i64],
        first_line: u64,
        starts: impl Iterator<Item = usize>,
    ) {
        let new = self.len..self.len + values.len();
        self.values[new.clone()].copy_from_slice(values);
        for (offset, line) in self.lines[new.clone()].iter_mut().enumerate() {
            *line = first_line + offset as u64;
        }
        self.starts[new.clone()].iter_mut().zip(starts).for_each(|(slot, start)| *slot = start);
        self.len = new.end;
    }

    pub fn values(&self) -> &[i64] {
        &self.values[..self.len]
    }

    pub fn line(&self, index: usize) -> u64 {
        self.lines[index]
    }

    /// Finds a value's row again, which is cheap because few rows are ever asked for.
    pub(super) fn row(&self, index: usize) -> Option<Row<'a>> {
        let mut rows =
            Rows::new(self.text, false, Position { at: self.starts[index], ..Position::START });
        rows.is_end = true;
        rows.next(self.plan.delimiter).ok()?
    }

    pub fn label(&self, index: usize) -> Label {
        let label = self.plan.label.as_ref().and_then(|field| Some(field.text(&self.row(index)?)));
        label.unwrap_or_default()
    }
}
