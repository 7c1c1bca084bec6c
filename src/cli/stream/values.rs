//! Some of the values that a reader has found, in the order of the input.

use std::ops::Range;

use crate::cli::table::Batch;

#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub values: &'a [i64],
    /// `None` for a list.
    pub rows: Option<ValueRows<'a>>,
}

/// Where a table's values stand.
#[derive(Clone, Copy)]
pub(super) struct ValueRows<'a> {
    pub batch: &'a Batch<'a>,
    /// The index of the first value in the batch.
    pub first: usize,
    /// Where in the input the text starts that the batch's offsets count from.
    pub offset: u64,
}

impl Values<'_> {
    pub fn split_at(self, len: usize) -> (Self, Self) {
        let (earlier, later) = self.values.split_at(len);
        let rows = self.rows.map(|rows| ValueRows { first: rows.first + len, ..rows });
        (Self { values: earlier, ..self }, Self { values: later, rows })
    }
}

impl ValueRows<'_> {
    /// The indices in the batch of the first `len` values.
    pub fn indices(self, len: usize) -> Range<usize> {
        self.first..self.first + len
    }
}
