//! Values on their way to a machine, with what it takes to find their rows again.

use std::ops::Range;

use super::closing;
use super::fast::Triage;
use crate::cli::table::clock::Stamp;
use crate::cli::table::doubts::Doubt;
use crate::cli::table::number::is_key;
use crate::cli::table::plan::Plan;
use crate::cli::table::row::Row;
use crate::cli::table::rows::{Position, Rows};
use crate::cli::table::text::{Excerpt, Label};
use crate::kernel::steps::MAX_ROWS;

/// It has no more values than the steps can give at once.
pub struct Batch<'a> {
    plan: &'a Plan,
    text: &'a [u8],
    pub values: Vec<i64>,
    /// Where each value's row starts and on which line, counted from the position of its run.
    offsets: Vec<u16>,
    lines: Vec<u16>,
    /// The index of each run's first value, and the position from which that run counts.
    runs: Vec<(usize, Position)>,
    /// Some row may span lines, so finding where a row ends takes a look at its quotes.
    pub(super) has_line_breaks: bool,
    /// What the rules have found doubtful in the values' rows.
    pub doubts: Vec<Doubt>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(plan: &'a Plan, text: &'a [u8]) -> Self {
        let (offsets, lines) = (Vec::with_capacity(MAX_ROWS), Vec::with_capacity(MAX_ROWS));
        let (values, (runs, has_line_breaks, doubts)) =
            (Vec::with_capacity(MAX_ROWS), Default::default());
        Self { plan, text, values, offsets, lines, runs, has_line_breaks, doubts }
    }

    pub(super) fn clear(&mut self) {
        self.truncate(0);
        self.runs.clear();
        self.doubts.clear();
    }

    fn truncate(&mut self, len: usize) {
        self.values.truncate(len);
        self.offsets.truncate(len);
        self.lines.truncate(len);
    }

    pub(super) fn push(&mut self, value: i64, row: &Row) {
        let position = Position { at: row.start, line: row.line, after_cr: false };
        self.add_run(position, &[value], &[0], &[0]);
    }

    /// Adds the values among these rows.
    #[inline]
    pub(super) fn extend(&mut self, triage: &Triage, rows: Range<usize>) {
        let Triage { index, numbers, values: wanted, .. } = triage;
        self.has_line_breaks |= index.spans_lines;
        let (start, offsets, lines) = (self.values.len(), index.row_starts(), index.row_lines());
        self.add_run(
            triage.first,
            &numbers[rows.clone()],
            &offsets[rows.clone()],
            &lines[rows.clone()],
        );
        if (!*wanted).first_in(rows.clone()) < rows.end {
            let len = self.values.len();
            let (values, offsets, lines) =
                (&mut self.values[..len], &mut self.offsets[..len], &mut self.lines[..len]);
            let len = wanted.iter(rows.clone()).fold(start, |to, row| {
                let from = start + row - rows.start;
                (values[to], offsets[to], lines[to]) = (values[from], offsets[from], lines[from]);
                to + 1
            });
            self.truncate(len);
        }
    }

    #[inline(always)]
    fn add_run(&mut self, first: Position, values: &[i64], offsets: &[u16], lines: &[u16]) {
        self.runs.push((self.values.len(), first));
        self.values.extend_from_slice(values);
        self.offsets.extend_from_slice(offsets);
        self.lines.extend_from_slice(lines);
    }

    /// Where in the scanned text a value's row starts.
    #[inline]
    pub fn position(&self, index: usize) -> Position {
        let (_, first) = self.runs[self.runs.partition_point(|&(start, _)| start <= index) - 1];
        first.moved(self.offsets[index], self.lines[index])
    }

    /// The line of the latest value, which must lie in the latest run.
    pub(super) fn last_line(&self) -> u64 {
        let last = self.runs.last().zip(self.lines.last());
        last.map_or(0, |((_, first), &lines)| first.line + u64::from(lines))
    }

    /// The last value whose row starts at or before `offset`.
    pub fn value_at(&self, offset: usize) -> Option<usize> {
        let starts_before = |value: &i64| {
            self.values.element_offset(value).is_some_and(|index| self.position(index).at <= offset)
        };
        self.values.partition_point(starts_before).checked_sub(1)
    }

    /// Finds a value's row again, which is cheap because few rows are ever asked for.
    pub fn row(&self, index: usize) -> Row<'a> {
        let mut rows = Rows { is_end: true, ..Rows::new(self.text, false, self.position(index)) };
        let next = if self.has_line_breaks { Rows::next } else { Rows::next_line };
        next(&mut rows, self.plan.delimiter).ok().flatten().expect("the row has been read before")
    }

    /// Whether the row starts with text, such as `Max`, or with an empty cell, in a table whose rows
    /// start with a number or a date.
    pub fn is_unlike_data(&self, index: usize) -> bool {
        self.plan.shape.is_keyed && !self.row(index).cell(0).is_some_and(is_key)
    }

    /// A value's cell as it is written, its label, its row's date, and whether the row is a subtotal.
    pub fn describe(&self, index: usize) -> (Excerpt, Label, Stamp, bool) {
        let (plan, row) = (self.plan, self.row(index));
        let cell = plan.value.find(&row).ok().flatten().unwrap_or_default();
        (
            Excerpt::of(plan.whole_value(row.text, cell)),
            plan.label.as_ref().map(|field| field.text(&row)).unwrap_or_default(),
            plan.clock.as_ref().map(|clock| clock.stamp(row.text)).unwrap_or_default(),
            closing::is_subtotal(plan, &row),
        )
    }
}
