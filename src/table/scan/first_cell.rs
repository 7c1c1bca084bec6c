//! Takes an indexed batch, and gives the rows whose first cell may make them more than plain data:
//! blank rows, comments, totals, and the header again.

use std::ops::Range;

use crate::steps::{Cells, Index, RowSet};
use crate::table::plan::Plan;
use crate::table::row::is_comment_like;
use crate::table::totals;

/// Judging more of a batch's rows one by one would cost more than selecting all their first cells.
const FEW: usize = 16;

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
        let is_quoted = starts.first().is_some_and(|&start| text[usize::from(start)] == b'"');
        let next_without_digit = |from: usize| {
            let mut rows = starts[from..].iter().map(|&start| usize::from(start));
            let skipped = match is_quoted {
                true => {
                    rows.position(|at| !matches!(text.get(at..at + 2), Some([b'"', b'0'..=b'9'])))
                }
                false => rows.position(|at| !text.get(at).is_some_and(u8::is_ascii_digit)),
            };
            Some(from + skipped?)
        };
        // Most rows start with a digit. A few others are judged one by one.
        let mut from = 0;
        for _ in (0..FEW).filter(|_| column > 0) {
            let Some(row) = next_without_digit(from) else { return odd };
            let first = index.cells(row).next().unwrap_or_default();
            odd.insert_if(
                plan.header.has_numbers || !self.look_closely(text, index, row, column, first),
                row,
            );
            from = row + 1;
        }

        index.select(usize::from(column == 0), 0..=usize::MAX, cells);
        if plan.header.has_numbers {
            // Where headings are numbers, only a digit in the first cell shows that a row is no header.
            let is_odd = |row| !text[cells.range(row)].first().is_some_and(u8::is_ascii_digit);
            (0..cells.len()).filter(|&row| is_odd(row)).for_each(|row| odd.insert(row));
            return odd;
        }
        for row in 0..cells.len() {
            let Range { start, end } = cells.range(row);
            let word = word_at(text, start);
            // The usual cells are tested together and without a branch, since they may come in any order.
            let (slot, key) = entry(word, end.wrapping_sub(start));
            let is_plain = (self.0[slot] == key) | ((word as u8).is_ascii_digit() & (start < end));
            let is_negative_number = || {
                word as u8 == b'-'
                    && ((word >> 8) as u8).is_ascii_digit()
                    && start < end
                    && text[end - 1].is_ascii_digit()
            };
            if !is_plain
                && !is_negative_number()
                && !self.look_closely(text, index, row, column, start..end)
            {
                odd.insert(row);
            }
        }
        odd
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
                let is_plain = is_plain(cell);
                if is_plain && cell.len() < 8 {
                    let (slot, key) = entry(word_at(text, first.start), cell.len());
                    self.0[slot] = key;
                }
                is_plain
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

/// The index leaves enough text after each cell.
#[inline(always)]
fn word_at(text: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(text[at..at + 8].try_into().expect("it has eight bytes"))
}

/// The slot and the key of the cell of `len` bytes with which `word` starts. The bytes fill the key's
/// top, and their count its lowest byte. Only the key of a cell of one to seven bytes is ever stored.
#[inline(always)]
fn entry(word: u64, len: usize) -> (usize, u64) {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let key = word.wrapping_shl((8 * len).wrapping_neg() as u32)
        | (len.wrapping_sub(1).min(7) + 1) as u64;
    ((key.wrapping_mul(GOLDEN_RATIO) >> 56) as usize, key)
}

#[inline(always)]
fn is_filled(cell: &[u8]) -> bool {
    cell.iter().any(|&byte| byte != b'"' && !byte.is_ascii_whitespace())
}
