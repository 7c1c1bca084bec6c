//! Where a table's values stand.

use crate::cli::table::Batch;

/// The rows of some consecutive values of a batch. Its methods count from the first of them.
#[derive(Clone, Copy)]
pub struct ValueRows<'a> {
    pub batch: &'a Batch<'a>,
    /// The index of the first value in the batch.
    pub first: usize,
    /// Where in the input the text starts that the batch's offsets count from.
    pub offset: u64,
}

impl<'a> ValueRows<'a> {
    pub fn line(self, index: usize) -> u64 {
        self.batch.position(self.first + index).line
    }

    pub fn text(self, index: usize) -> &'a [u8] {
        self.batch.row(self.first + index).text
    }
}
