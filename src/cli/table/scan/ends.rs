//! Takes batches of values, and gives what the warnings need from their first and last rows: a
//! row's date, and a summary at the table's end. The rows between cost nothing.

use super::Batch;
use crate::cli::table::clock::Stamp;
use crate::cli::table::findings::{Remark, Seen, Topic};

/// A summary (`Min`, `Max`, `Median`...) is short. More rows that start with text are data.
const MAX_TAIL: u64 = 16;

impl Batch<'_> {
    /// The date of a value's row, if the table has dates.
    pub fn stamp(&self, index: usize) -> Option<Stamp> {
        Some(self.plan.clock?.stamp(&self.row(index)?))
    }
}

/// The latest values that came from rows like `Max,23`, in a table whose rows start with a number
/// or a date.
#[derive(Default)]
pub struct Tail {
    /// The lines of the data above them.
    lines_above: Option<[u64; 2]>,
    rows: Seen,
}

impl Tail {
    pub fn follow(&mut self, batch: &Batch) {
        if !batch.plan.shape.is_keyed || batch.plan.lines.is_some() {
            return;
        }
        let is_text = |&index: &usize| batch.row(index).is_some_and(|row| row.starts_with_text());
        let len = batch.values().len();
        let count = (0..len).rev().take(MAX_TAIL as usize + 1).take_while(is_text).count();
        if let Some(last) = (len - count).checked_sub(1) {
            let lines_above = Some([batch.plan.first_line, batch.line(last)]);
            *self = Self { lines_above, rows: Seen::default() };
        }
        if self.rows.count == 0
            && count > 0
            && let Some(row) = batch.row(len - count)
        {
            self.rows = Seen { count: 0, ..Seen::at(batch.line(len - count), row.text) };
        }
        self.rows.count += count as u64;
    }

    pub fn remark(&self) -> Option<Remark> {
        let topic = Topic::TextRowsAtEnd { lines_above: self.lines_above? };
        (1..=MAX_TAIL).contains(&self.rows.count).then(|| Remark { topic, seen: self.rows.clone() })
    }
}
