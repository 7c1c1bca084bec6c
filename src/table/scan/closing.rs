//! Tells the totals and the footer that close a table from rows that only look like them. It looks
//! ahead in the text, so no row is ever held back in a copy.

use super::Scanner;
use super::cell::{self, Reading};
use super::screen::{Measured, Screened};
use crate::table::dates::is_date;
use crate::table::number::is_quantity;
use crate::table::row::Rows;
use crate::table::totals;

/// Closing rows lie within this many bytes of the end.
pub const MAX_CLOSING: usize = 1 << 20;
/// Of totals, and of a footer.
pub const MAX_CLOSING_ROWS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// By the label in its first cell.
    Total,
    /// By a label in a later cell: its value is the sum, or it follows such a row.
    Sum,
    Footer,
}

impl Scanner {
    /// What the row would be if the table ended here. `is_labelled` is about its first cell.
    #[inline]
    pub(super) fn as_closing(
        &self,
        measured: &Measured,
        is_labelled: bool,
        follows_sum: bool,
    ) -> Option<Closing> {
        let Measured { row, width, cell } = measured;
        let (plan, shape) = (&self.plan, &self.plan.shape);
        if plan.lines.is_some() || plan.value.index().is_none() || row.has_stray_quote {
            return None;
        }
        let is_sum = || {
            let reading = cell.and_then(|cell| {
                cell::read(cell, &plan.numbers, &mut self.context.mark.clone()).ok()
            });
            matches!(reading, Some(Reading::Value(fixed)) if fixed.value == self.tally.sum && fixed.value != 0)
        };
        let has_later_label = || match follows_sum || self.context.follows_sum {
            true => totals::has_label(row),
            false => {
                !self.is_far_from_end
                    && !shape.has_words_of_sums
                    && self.tally.values > 1
                    && is_sum()
                    && totals::has_label_of_sum(row)
            }
        };
        if self.context.follows_plain_value && (is_labelled || has_later_label()) {
            return Some(if is_labelled { Closing::Total } else { Closing::Sum });
        }
        // A short row of data with a gap is a gap.
        let is_gap = |cell| {
            let starts_as_data =
                row.cell(0).is_some_and(|first| is_quantity(first) || is_date(first));
            plan.numbers.gaps.has_text(cell) && (!shape.is_keyed || starts_as_data)
        };
        let is_footer = width.filled < shape.usual.filled
            && !cell.is_some_and(|cell| is_quantity(cell) || is_gap(cell));
        is_footer.then_some(Closing::Footer)
    }

    /// Whether only closing rows follow one that starts at `start`. `None` if the text is too short
    /// to tell.
    pub(super) fn table_closes(
        &self,
        first: Closing,
        start: usize,
        mut rest: Rows,
    ) -> Option<bool> {
        if self.is_far_from_end || rest.text.len() - start > MAX_CLOSING {
            return Some(false);
        }
        let mut counts = [0; 3];
        counts[first as usize] = 1;
        loop {
            let measured = match rest.next(self.plan.delimiter) {
                Ok(Some(row)) => self.plan.measure(row),
                Ok(None) => return rest.is_end.then_some(true),
                Err(_) => return Some(false),
            };
            if self.plan.screen(&measured).is_ok_and(|screened| screened != Screened::Kept) {
                continue;
            }
            let is_labelled = totals::is_labelled(&measured.row, self.plan.column());
            match self.as_closing(&measured, is_labelled, counts[Closing::Sum as usize] > 0) {
                Some(closing) if counts[closing as usize] < MAX_CLOSING_ROWS => {
                    counts[closing as usize] += 1
                }
                // A footnote of any shape leaves totals at the close of the table.
                _ if first != Closing::Footer
                    && !is_labelled
                    && !measured.cell.is_some_and(is_quantity) => {}
                _ => return Some(false),
            }
        }
    }
}
