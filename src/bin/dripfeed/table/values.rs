//! Turns rows into the column's values.

use std::io::Read;

use anyhow::{Context, Result};

use super::Delimiter;
use super::layout::Layout;
use super::number::{self, Unfit, is_missing, is_number};
use super::remarks::Remarks;
use super::row::Row;
use super::rows::Rows;
use super::totals::{Totals, is_labelled};
use crate::message::{plural, quote, with_help};

#[derive(Clone, Copy)]
pub struct Value {
    /// Times `10^decimals`.
    pub fixed: i64,
    pub line: u64,
}

pub struct Values {
    rows: Rows<Box<dyn Read>>,
    totals: Totals,
    reader: CellReader,
}

struct CellReader {
    layout: Layout,
    remarks: Remarks,
}

impl Values {
    pub fn new(rows: Rows<Box<dyn Read>>, layout: Layout, remarks: Remarks) -> Self {
        Self {
            rows: rows.rewind(layout.delimiter),
            totals: Totals::default(),
            reader: CellReader { layout, remarks },
        }
    }

    pub fn next(&mut self) -> Result<Option<Value>> {
        let Self { rows, totals, reader } = self;
        let Layout { column, width, header_end, .. } = reader.layout;
        loop {
            let row = if let Some(row) = totals.released.pop_front() {
                if is_labelled(&row, column) {
                    reader.remarks.inner_total(&row);
                }
                row
            } else {
                let Some(row) = rows.next()? else { return Ok(None) };
                if row.line <= header_end || row.is_blank() {
                    continue;
                }
                if row.starts_with_hash() && reader.remarks.hash_row(row.is_comment(width)) {
                    continue;
                }
                let Some(row) = totals.screen(row, column) else { continue };
                row
            };
            if let Some(fixed) = reader.read(&row).with_context(|| format!("line {}", row.line))? {
                let value = Value { fixed, line: row.line };
                reader.remarks.value(value);
                return Ok(Some(value));
            }
        }
    }

    /// Prints what can only be said once the whole table has been read.
    pub fn finish(self, expects_changes: bool) {
        self.reader.remarks.finish(&self.totals.held, expects_changes);
    }
}

impl CellReader {
    /// `None` if the row is skipped.
    #[inline]
    fn read(&mut self, row: &Row) -> Result<Option<i64>> {
        let Layout { delimiter, column, width, decimals, .. } = self.layout;
        let mut cells = row.cells();
        let Some(cell) = cells.nth(column) else {
            return self.bad_row(row, "", || {
                format!("{} is too short to have column {}", quote(&row.text), column + 1)
            });
        };
        if delimiter == Delimiter::Spaces {
            if column + 1 + cells.count() != width {
                self.remarks.odd_width(row, width);
            }
        } else if cells.skip(width - column - 1).any(|cell| !cell.is_empty()) {
            let help =
                "an unquoted delimiter may have shifted its cells: quote it, or set --delimiter; ";
            return self.bad_row(row, help, || {
                format!(
                    "{} has more than the table's {}",
                    quote(&row.text),
                    plural(width as u64, "column")
                )
            });
        }
        match number::plain(cell, self.layout.marks.mark, decimals) {
            Some(value) => Ok(Some(value)),
            None => self.read_unusual(row, cell),
        }
    }

    fn read_unusual(&mut self, row: &Row, cell: &[u8]) -> Result<Option<i64>> {
        let Layout { delimiter, decimals, ref mut marks, .. } = self.layout;
        let Some(number) = marks.read(cell)? else {
            if is_missing(cell) {
                self.remarks.missing(row);
                return Ok(None);
            }
            let help = if is_number(cell, None) {
                "it would be one with the other --decimal-mark; "
            } else {
                ""
            };
            return self.bad_row(row, help, || format!("{} is not a number", quote(cell)));
        };
        if std::mem::take(&mut marks.is_assumed) && delimiter == Delimiter::Char(';') {
            self.remarks.point_may_group(row, cell);
        }
        match number.to_fixed(decimals) {
            Ok(fixed) => {
                if fixed.is_rounded {
                    self.remarks.rounded(row, cell, decimals);
                }
                Ok(Some(fixed.value))
            }
            Err(Unfit::Overflow) => Err(with_help(
                format!(
                    "{} is too large to keep with {}",
                    quote(cell),
                    plural(decimals.into(), "decimal")
                ),
                "a value has room for 18 digits in all; a lower --decimals leaves more of them before the mark",
            )),
            Err(Unfit::HugeExponent) => self.bad_row(row, "no --decimals can hold it; ", || {
                format!("the exponent of {} is too large", quote(cell))
            }),
        }
    }

    #[cold]
    fn bad_row(
        &mut self,
        row: &Row,
        help: &str,
        cause: impl FnOnce() -> String,
    ) -> Result<Option<i64>> {
        if !self.layout.skip_bad {
            return Err(with_help(cause(), format!("{help}--skip-bad skips and counts such rows")));
        }
        self.remarks.bad(row, cause);
        Ok(None)
    }
}
