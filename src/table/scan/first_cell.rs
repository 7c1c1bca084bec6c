//! Takes an indexed batch, and gives the rows whose first cell may make them more than plain data:
//! blank rows, comments, totals, and the header again.

use std::ops::Range;

use crate::steps::{Index, RowSet};
use crate::table::plan::Plan;
use crate::table::row::is_comment_like;
use crate::table::totals;

/// Short first cells that have proved plain, by their hash. Names and symbols keep coming back, and
/// their rows are too short to pay for a closer look each time.
pub struct PlainCells([u64; 256]);

impl PlainCells {
    pub fn new() -> Self {
        Self([0; _])
    }

    pub fn odd_rows(&mut self, plan: &Plan, text: &[u8], index: &Index, column: usize) -> RowSet {
        let mut odd = RowSet::default();
        for (row, &start) in index.row_starts(0..index.rows()).iter().enumerate() {
            let starts_with_digit =
                matches!(text[start.into()..], [b'0'..=b'9', ..] | [b'"', b'0'..=b'9', ..]);
            if !(starts_with_digit && column > 0)
                && !self.starts_as_data(plan, text, index, row, column)
            {
                odd.insert(row);
            }
        }
        odd
    }

    /// Judges a row by its first filled cell other than the wanted one.
    #[inline(always)]
    fn starts_as_data(
        &mut self,
        plan: &Plan,
        text: &[u8],
        index: &Index,
        row: usize,
        column: usize,
    ) -> bool {
        // Where headings are numbers, only a digit in the first cell shows that a row is no header.
        let may_be_header =
            |cell: &Range<usize>| plan.header.has_numbers && !text[cell.start].is_ascii_digit();
        let mut has_wanted = false;
        for (place, cell) in index.cells(row).enumerate() {
            if place == column {
                has_wanted = is_filled(&text[cell]);
            } else if may_be_header(&cell) {
                return false;
            } else if let Some(is_plain) = self.is_plain(text, cell) {
                return is_plain;
            }
        }
        has_wanted && !plan.header.has_numbers
    }

    /// `None` for a cell that is not filled.
    #[inline(always)]
    fn is_plain(&mut self, text: &[u8], cell: Range<usize>) -> Option<bool> {
        let (bytes, word) = (&text[cell.clone()], text[cell.start..].first_chunk()?);
        if let [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', .., b'0'..=b'9'] = bytes {
            return Some(true);
        }
        // The cell's bytes fill the key's top, and its length the lowest byte.
        let key = matches!(bytes.len(), 1..8)
            .then(|| u64::from_le_bytes(*word) << (64 - 8 * bytes.len()) | bytes.len() as u64);
        let slot =
            &mut self.0[(key.unwrap_or(0).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize];
        if key == Some(*slot) {
            return Some(true);
        }
        let is_plain =
            is_filled(bytes).then(|| !is_comment_like(bytes) && !totals::is_label(bytes))?;
        *slot = key.filter(|_| is_plain).unwrap_or(*slot);
        Some(is_plain)
    }
}

#[inline(always)]
fn is_filled(cell: &[u8]) -> bool {
    cell.iter().any(|&byte| byte != b'"' && !byte.is_ascii_whitespace())
}
