//! The notes and warnings about a table's rows. Each is printed once at most: a warning as soon as
//! its cause is met, since the input may never end, and a count at the end.

use std::collections::VecDeque;
use std::fmt::Arguments;
use std::mem::replace;

use super::row::Row;
use super::values::Value;
use crate::message::{self, plural, quote};

#[derive(Default)]
pub struct Remarks {
    /// The input's name. Without one nothing is printed, as when a file is read a second time.
    name: Option<String>,
    has_rounded: bool,
    has_odd_width: bool,
    has_inner_total: bool,
    missing: u64,
    first_missing_line: u64,
    bad: u64,
    first_bad: String,
    comments: u64,
    hash_data_rows: u64,
    values: u64,
    sum: i128,
    last: Option<Value>,
    has_non_positive: bool,
}

impl Remarks {
    pub fn about(name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    #[inline]
    pub fn value(&mut self, value: Value) {
        self.values += 1;
        self.sum += i128::from(value.fixed);
        self.last = Some(value);
        self.has_non_positive |= value.fixed <= 0;
    }

    pub fn missing(&mut self, row: &Row) {
        if self.missing == 0 {
            self.first_missing_line = row.line;
        }
        self.missing += 1;
    }

    pub fn bad(&mut self, row: &Row, cause: impl FnOnce() -> String) {
        if self.bad == 0 {
            self.first_bad = format!("line {}: {}", row.line, cause());
        }
        self.bad += 1;
    }

    /// Counts a row that starts with `#`, and passes `is_comment` on.
    pub fn hash_row(&mut self, is_comment: bool) -> bool {
        *if is_comment { &mut self.comments } else { &mut self.hash_data_rows } += 1;
        is_comment
    }

    pub fn rounded(&mut self, row: &Row, cell: &[u8], decimals: u32) {
        if !replace(&mut self.has_rounded, true) {
            let (cell, kept) = (quote(cell), plural(decimals.into(), "decimal"));
            self.warn(format_args!("line {}: {cell} and any others like it are rounded to {kept}; --decimals keeps more", row.line));
        }
    }

    pub fn odd_width(&mut self, row: &Row, width: usize) {
        if !replace(&mut self.has_odd_width, true) {
            let cells = plural(row.width() as u64, "cell");
            self.warn(format_args!(
                "line {}: {} has {cells}, not {width}, so its columns may have shifted; if spaces do not part the cells, set --delimiter",
                row.line,
                quote(&row.text)
            ));
        }
    }

    pub fn inner_total(&mut self, row: &Row) {
        if !replace(&mut self.has_inner_total, true) {
            self.warn(format_args!(
                "line {}: {} looks like a total, but more rows follow, so it is read as data",
                row.line,
                quote(&row.text)
            ));
        }
    }

    pub fn point_may_group(&self, row: &Row, cell: &[u8]) {
        self.warn(format_args!("line {}: the point in {} is read as a decimal point; if it groups thousands, add --decimal-mark ,", row.line, quote(cell)));
    }

    pub fn finish(&self, closing: &VecDeque<Row>, expects_changes: bool) {
        if self.missing > 0 {
            self.note(format_args!(
                "skipped {}, the first on line {}",
                plural(self.missing, "missing value"),
                self.first_missing_line
            ));
        }
        if self.bad > 0 {
            self.note(format_args!(
                "skipped {}, the first on {}",
                plural(self.bad, "bad row"),
                self.first_bad
            ));
        }
        if self.comments + self.hash_data_rows > 0 {
            let (all, comments) = (
                plural(self.comments + self.hash_data_rows, "row"),
                plural(self.comments, "comment"),
            );
            self.note(format_args!(
                "{all} starting with # among the data: {comments} skipped, {} read as data",
                self.hash_data_rows
            ));
        }
        if let Some(first) = closing.front() {
            let rows = plural(closing.len() as u64, "closing row");
            self.note(format_args!(
                "skipped {rows} of totals, from line {}: {}",
                first.line,
                quote(&first.text)
            ));
        }
        let Some(last) = self.last else { return };
        if self.values > 3 && last.fixed != 0 && self.sum == 2 * i128::from(last.fixed) {
            self.warn(format_args!("line {}: the last value equals the sum of those before it; if the row is a total, remove it", last.line));
        }
        if expects_changes && !self.has_non_positive {
            self.warn(format_args!("every value is positive, but they are read as daily changes; if they are prices, add --prices"));
        }
    }

    fn note(&self, text: Arguments) {
        if let Some(name) = &self.name {
            message::note(format_args!("{name}: {text}"));
        }
    }

    fn warn(&self, text: Arguments) {
        if let Some(name) = &self.name {
            message::warning(format_args!("{name}: {text}"));
        }
    }
}
