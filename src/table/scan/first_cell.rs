//! Takes an indexed batch, and gives the rows whose first cell may make them more than plain data:
//! blank rows, comments, totals, and the header again.

use std::ops::Range;

use crate::steps::{Cells, Index, RowSet};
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

    /// It overwrites `cells`.
    #[inline(never)]
    pub fn odd_rows(
        &mut self,
        plan: &Plan,
        text: &[u8],
        index: &Index,
        column: usize,
        cells: &mut Cells,
    ) -> RowSet {
        let (starts, mut odd) = (index.row_starts(0..index.rows()), RowSet::default());
        let row = |&start: &u16| {
            text.get(start.into()..).and_then(<[u8]>::first_chunk).unwrap_or(&[0; 2])
        };
        let is_quoted = starts.first().is_some_and(|start| row(start)[0] == b'"');
        let has_digits = match is_quoted {
            true => starts.iter().all(|start| matches!(row(start), [b'"', b'0'..=b'9'])),
            false => starts
                .iter()
                .all(|&start| text.get(usize::from(start)).is_some_and(u8::is_ascii_digit)),
        };
        if has_digits && column > 0 {
            return odd;
        }
        index.select(usize::from(column == 0), 0..=usize::MAX, cells);
        // Where headings are numbers, only a digit in the first cell shows that a row is no header.
        let needs_digit = plan.header.has_numbers;
        for row in 0..cells.len() {
            let Range { start, end } = cells.range(row);
            let word: [u8; 8] = text[start..].first_chunk().copied().unwrap_or_default();
            let is_plain = match word {
                [b'0'..=b'9', ..] if start < end => true,
                _ if needs_digit => false,
                [b'-', b'0'..=b'9', ..]
                    if text[end.saturating_sub(1)].is_ascii_digit() && start < end =>
                {
                    true
                }
                _ if self.has(word, end.wrapping_sub(start)) => true,
                _ => self.look_closely(text, index, row, column, start..end),
            };
            if !is_plain {
                odd.insert(row);
            }
        }
        odd
    }

    /// `word` starts with a cell of `len` bytes.
    #[inline(always)]
    fn has(&self, word: [u8; 8], len: usize) -> bool {
        entry(word, len).is_some_and(|(slot, key)| self.0[slot] == key)
    }

    /// Judges a row by its first filled cell other than the wanted one, which is usually `first`.
    #[inline(never)]
    fn look_closely(
        &mut self,
        text: &[u8],
        index: &Index,
        row: usize,
        column: usize,
        first: Range<usize>,
    ) -> bool {
        let is_plain = |cell: &[u8]| !is_comment_like(cell) && !totals::is_label(cell);
        match &text[first.clone()] {
            cell if is_filled(cell) => {
                let word = text[first.start..].first_chunk().filter(|_| is_plain(cell));
                if let Some((slot, key)) = word.and_then(|&word| entry(word, cell.len())) {
                    self.0[slot] = key;
                }
                word.is_some()
            }
            _ => {
                let mut filled = index
                    .cells(row)
                    .map(|cell| &text[cell])
                    .enumerate()
                    .filter(|(_, cell)| is_filled(cell));
                match filled.next() {
                    Some((place, _)) if place == column => {
                        filled.next().is_none_or(|(_, cell)| is_plain(cell))
                    }
                    cell => cell.is_some_and(|(_, cell)| is_plain(cell)),
                }
            }
        }
    }
}

/// The slot and the key of a cell of up to seven bytes. They fill the key's top, and their count its
/// lowest byte.
#[inline(always)]
fn entry(word: [u8; 8], len: usize) -> Option<(usize, u64)> {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let key =
        matches!(len, 1..8).then(|| u64::from_le_bytes(word) << (64 - 8 * len) | len as u64)?;
    Some(((key.wrapping_mul(GOLDEN_RATIO) >> 56) as usize, key))
}

#[inline(always)]
fn is_filled(cell: &[u8]) -> bool {
    cell.iter().any(|&byte| byte != b'"' && !byte.is_ascii_whitespace())
}
