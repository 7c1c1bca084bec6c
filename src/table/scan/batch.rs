//! Values on their way to a machine, with what it takes to find their rows again.

use crate::table::plan::Plan;
use crate::table::row::{Position, Row, Rows};
use crate::table::text::Label;

/// The most values in a batch: all that the steps can give at once.
pub const BATCH: usize = crate::steps::MAX_ROWS;

pub struct Batch<'a> {
    pub(super) plan: &'a Plan,
    text: &'a [u8],
    values: Vec<i64>,
    /// Where each value's row starts, counted from its run's `base`.
    offsets: Vec<u16>,
    runs: Vec<LineRun>,
}

/// Values from consecutive lines, from the one at `first` on.
struct LineRun {
    first: usize,
    line: u64,
    base: usize,
}

impl<'a> Batch<'a> {
    pub(super) fn new(plan: &'a Plan, text: &'a [u8]) -> Self {
        let (values, offsets) = (Vec::with_capacity(BATCH), Vec::with_capacity(BATCH));
        Self { plan, text, values, offsets, runs: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.offsets.clear();
        self.runs.clear();
    }

    /// Adds the values of consecutive lines from `line` on, whose rows start at `base + offsets[i]`.
    #[inline(always)]
    pub(super) fn extend(&mut self, values: &[i64], line: u64, base: usize, offsets: &[u16]) {
        self.runs.push(LineRun { first: self.values.len(), line, base });
        self.values.extend_from_slice(values);
        self.offsets.extend_from_slice(offsets);
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    fn run_of(&self, index: usize) -> &LineRun {
        &self.runs[self.runs.partition_point(|run| run.first <= index) - 1]
    }

    pub fn line(&self, index: usize) -> u64 {
        let run = self.run_of(index);
        run.line + (index - run.first) as u64
    }

    /// Finds a value's row again, which is cheap because few rows are ever asked for.
    pub(super) fn row(&self, index: usize) -> Option<Row<'a>> {
        let at = self.run_of(index).base + usize::from(self.offsets[index]);
        let mut rows = Rows::new(self.text, false, Position { at, ..Position::START });
        rows.is_end = true;
        rows.next(self.plan.delimiter).ok()?
    }

    pub fn label(&self, index: usize) -> Label {
        let label = self.plan.label.as_ref().and_then(|field| Some(field.text(&self.row(index)?)));
        label.unwrap_or_default()
    }
}
