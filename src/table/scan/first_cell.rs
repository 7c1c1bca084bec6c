//! Takes an indexed batch, and gives the rows whose first cell may make them more than plain data:
//! blank rows, comments, totals, and the header again. The wanted column does not count as first.

use std::ops::Range;
use std::slice;

use crate::digits::{ONES, word_at};
use crate::steps::{CHUNK, Cells, Index, RowSet, with_cpu_features};
use crate::table::plan::Plan;
use crate::table::row::is_comment_like;
use crate::table::totals;

/// Short first cells that have proved plain, by their hash. Names and symbols keep coming back, and
/// their rows are too short to pay for a closer look each time.
pub struct PlainCells {
    keys: [u64; 256],
    /// Where headings are numbers, only a digit in the first cell shows that a row is no header.
    needs_digit: bool,
}

impl PlainCells {
    pub fn new(plan: &Plan) -> Self {
        // Each slot starts with a key that hashes to another slot, so that nothing matches. 0 hashes to slot 0.
        let keys = std::array::from_fn(|slot| if slot == 0 { u64::MAX } else { 0 });
        Self { keys, needs_digit: plan.header.has_numbers }
    }

    /// The rows that need the rules because of their first cell. It overwrites `cells`.
    pub fn odd_rows(
        &mut self,
        text: &[u8],
        index: &Index,
        column: usize,
        cells: &mut Cells,
    ) -> RowSet {
        let mut odd = RowSet::default();
        let mut starts = &index.row_starts()[..index.rows()];
        // The cell to judge does not start its row if the wanted one does, or if rows are indented.
        if column == 0 || text.starts_with(b" ") {
            for row in
                index.select(first_other(column), 0..=usize::MAX, cells).iter(0..index.rows())
            {
                odd.insert_if(self.needs_digit || !is_plain_row(text, index, row, column), row);
            }
            starts = cells.starts();
        }
        with_cpu_features(
            #[inline(always)]
            || self.add_odd_rows(text, index, column, starts, &mut odd),
        );
        odd
    }

    /// `starts` says where each row's first cell starts.
    #[inline(always)]
    fn add_odd_rows(
        &mut self,
        text: &[u8],
        index: &Index,
        column: usize,
        starts: &[u16],
        odd: &mut RowSet,
    ) {
        // The first row shows whether cells are quoted, and which byte ends them.
        let (is_quoted, terminator) = match index.cells(0).nth(first_other(column)) {
            Some(first) => (text[first.start] == b'"', text[first.end]),
            None => (false, b'\n'),
        };
        for (chunk, starts) in starts.chunks(CHUNK).enumerate() {
            // Most rows start with a digit. Two are a cheap sign that the whole chunk may.
            let has_digit =
                |at: usize| text[usize::from(starts[at]) + usize::from(is_quoted)].is_ascii_digit();
            if let Ok(starts) = starts.try_into()
                && has_digit(0)
                && has_digit(1)
                && start_with_digits(text, starts, is_quoted)
            {
                continue;
            }
            let mut rest = starts.iter();
            while let Some(&start) = self.next_unknown(&mut rest, text, terminator) {
                let (row, start) =
                    (CHUNK * chunk + starts.len() - rest.len() - 1, usize::from(start));
                let is_plain = !self.needs_digit
                    && self
                        .judge(text, start..index.cell_end(start), terminator)
                        .unwrap_or_else(|| is_plain_row(text, index, row, column));
                odd.insert_if(!is_plain, row);
            }
        }
    }

    /// Skips the cells that start with a digit or are known to be plain. `terminator` is the byte that usually ends one.
    #[inline(always)]
    fn next_unknown<'a>(
        &self,
        starts: &mut slice::Iter<'a, u16>,
        text: &[u8],
        terminator: u8,
    ) -> Option<&'a u16> {
        starts.find(|&&start| {
            let word = word_at(text, start.into()).expect("the index leaves text after each row");
            let mask = through_first(word, terminator);
            // A negative number is plain: none of its bytes has the bit 0x40, so it has no letter of a label.
            let is_negative_number = || {
                word as u8 == b'-'
                    && terminator != b'-'
                    && mask != u64::MAX
                    && word & mask >> 8 & (ONES * 0x40) == 0
            };
            !(self.keys[slot(word & mask)] == word & mask
                || (word as u8).is_ascii_digit()
                || (is_negative_number() && !self.needs_digit))
        })
    }

    /// Whether the first cell is plain, or `None` if it is empty.
    #[inline(always)]
    fn judge(&mut self, text: &[u8], cell: Range<usize>, terminator: u8) -> Option<bool> {
        let bytes = text.get(cell.clone())?;
        let is_plain = is_filled(bytes).then(|| is_plain(bytes))?;
        let word = word_at(text, cell.start)?;
        let key = word & through_first(word, terminator);
        // A key must hold the whole cell and its terminator.
        if is_plain && cell.len() < 8 && key >> (8 * cell.len()) == text[cell.end].into() {
            self.keys[slot(key)] = key;
        }
        Some(is_plain)
    }
}

/// The first column other than the wanted one.
fn first_other(column: usize) -> usize {
    usize::from(column == 0)
}

/// Judges a row by its first filled cell other than the wanted one.
#[inline(never)]
fn is_plain_row(text: &[u8], index: &Index, row: usize, column: usize) -> bool {
    let cells = index.cells(row).map(|cell| &text[cell]);
    let mut filled = cells.enumerate().filter(|(_, cell)| is_filled(cell));
    match filled.next() {
        Some((place, _)) if place == column => filled.next().is_none_or(|(_, cell)| is_plain(cell)),
        cell => cell.is_some_and(|(_, cell)| is_plain(cell)),
    }
}

#[inline(always)]
fn is_plain(cell: &[u8]) -> bool {
    (cell[0] > b'#' || !is_comment_like(cell)) && !totals::is_label(cell)
}

/// Whether each cell starts with a digit, or under `is_quoted` with a quote and a digit.
#[inline(always)]
fn start_with_digits(text: &[u8], starts: &[u16; CHUNK], is_quoted: bool) -> bool {
    /// Looking a byte up takes fewer instructions than two comparisons.
    static IS_OTHER: [u8; 256] = {
        let (mut table, mut digit) = ([1; 256], b'0');
        while digit <= b'9' {
            (table[digit as usize], digit) = (0, digit + 1);
        }
        table
    };
    let is_other = |at: usize| IS_OTHER[usize::from(text[at])];
    let starts = starts.iter().map(|&start| usize::from(start));
    match is_quoted {
        true => starts.fold(0, |any, at| any | is_other(at + 1) | text[at] ^ b'"') == 0,
        false => starts.fold(0, |any, at| any | is_other(at)) == 0,
    }
}

/// The mask of the word's bytes up to and including the first that is `byte`, or else of all.
#[inline(always)]
fn through_first(word: u64, byte: u8) -> u64 {
    let differences = word ^ (ONES * u64::from(byte));
    let found = differences.wrapping_sub(ONES) & !differences & (ONES * 0x80);
    found ^ found.wrapping_sub(1)
}

#[inline(always)]
fn slot(key: u64) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (key.wrapping_mul(GOLDEN_RATIO) >> 56) as usize
}

#[inline(always)]
fn is_filled(cell: &[u8]) -> bool {
    cell.iter().any(|&byte| byte != b'"' && !byte.is_ascii_whitespace())
}
