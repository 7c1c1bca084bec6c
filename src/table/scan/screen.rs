//! Sorts out the rows that are not data at all.

use crate::table::findings::{Cause, Fault};
use crate::table::number::starts_as_number;
use crate::table::plan::{Plan, Print};
use crate::table::row::{Row, Width};
use crate::table::totals;

/// A row, cut up once.
pub struct Measured<'a> {
    pub row: Row<'a>,
    pub width: Width,
    /// In the column. `None` for named values too.
    pub cell: Option<&'a [u8]>,
}

#[derive(PartialEq, Eq)]
pub enum Screened {
    Blank,
    HeaderAgain,
    Comment,
    Dropped,
    Kept,
}

impl Plan {
    #[inline]
    pub(super) fn measure<'a>(&self, row: Row<'a>) -> Measured<'a> {
        let (width, cell) = row.measure(self.column());
        Measured { row, width, cell }
    }

    /// No row has a cell at the column of named values.
    #[inline]
    pub(super) fn column(&self) -> usize {
        self.value.index().unwrap_or(usize::MAX)
    }

    #[inline]
    pub(super) fn screen(&self, measured: &Measured) -> Result<Screened, Fault> {
        let Measured { row, width, .. } = measured;
        Ok(if row.is_blank(*width) {
            Screened::Blank
        } else if self.is_header_again(measured)? {
            Screened::HeaderAgain
        } else if row.is_comment(width.cells, self.shape.most) {
            Screened::Comment
        } else if !self.filters.iter().all(|filter| filter.keeps(row)) {
            Screened::Dropped
        } else {
            Screened::Kept
        })
    }

    #[inline]
    fn is_header_again(&self, Measured { row, width, cell }: &Measured) -> Result<bool, Fault> {
        let starts_with_digit =
            || totals::lead(row, self.column()).first().is_some_and(u8::is_ascii_digit);
        let is_data =
            cell.is_some_and(starts_as_number) && (!self.header.has_numbers || starts_with_digit());
        if self.header.prints.is_empty()
            || (!row.starts_with_hash() && (is_data || width.cells != self.header.cells))
        {
            return Ok(false);
        }
        let print = Print::of(row);
        if self.header.prints.contains(&print) {
            return Ok(true);
        }
        match self.header.prints.iter().any(|known| known.in_any_order == print.in_any_order) {
            true => Err(Fault::new(row.line, row.text, Cause::HeaderReordered)),
            false => Ok(false),
        }
    }
}
