//! Takes a row, and says whether it is data at all.

use crate::cli::table::header_rows::HeaderRow;
use crate::cli::table::plan::Plan;
use crate::cli::table::row::{Row, SplitRow};

/// What a row is, before its value is looked at.
#[derive(PartialEq, Eq)]
pub enum RowKind {
    Blank,
    Header(HeaderRow),
    Comment,
    /// By `--where`.
    Dropped,
    Data,
}

impl Plan {
    pub(super) fn classify<'a>(&self, row: Row<'a>) -> (RowKind, SplitRow<'a>) {
        let split = row.split(self.column());
        let row_kind = if split.is_blank() {
            RowKind::Blank
        } else if let Some(header) = self.header.classify(&split, self.column(), &self.numbers.gaps)
        {
            RowKind::Header(header)
        } else if row.is_comment(split.width.cells, self.shape.most) {
            RowKind::Comment
        } else if self.filters.iter().all(|filter| filter.keeps(&row)) {
            RowKind::Data
        } else {
            RowKind::Dropped
        };
        (row_kind, split)
    }
}
