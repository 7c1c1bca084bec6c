//! Takes an indexed batch, and gives the rows whose first cell may make them more than data:
//! blank rows, comments, totals, and the header again. The wanted column does not count as first.
//! A first cell that shows none of these is called *ordinary*.

use crate::cli::table::plan::Plan;
use crate::cli::table::row::is_comment_like;
use crate::cli::table::totals;
use crate::kernel::choice::vectorised;
use crate::kernel::digits::{ONES, word_at};
use crate::kernel::steps::{Bitmap, CASE_BIT, Index, RowSet};

/// After this many new first cells in one batch, they are taken not to repeat.
const MAX_NEW_CELLS: usize = 16;
/// If rows average more bytes than this, finding each first cell costs less than searching the text.
const MAX_SEARCHED_ROW: usize = 100;

/// Short first cells that have proved ordinary, by their hash. Names and symbols keep coming back.
pub struct OrdinaryCells([u64; 256]);

impl OrdinaryCells {
    pub fn new() -> Self {
        // Each slot starts with a key that hashes to another slot, so that nothing matches. 0 hashes to slot 0.
        Self(std::array::from_fn(|slot| if slot == 0 { u64::MAX } else { 0 }))
    }

    /// The rows that need the rules because of their first cell.
    /// `failed` are the rows with no number in the wanted column. It overwrites `places`.
    pub fn odd_rows(
        &mut self,
        plan: &Plan,
        text: &[u8],
        index: &Index,
        failed: RowSet,
        places: &mut Bitmap,
    ) -> RowSet {
        let starts = &index.row_starts()[..index.rows()];
        // Both short cuts look at the start of each row, so the wanted cell must not stand there.
        if plan.column() > 0
            && (all_start_with_digits(text, starts) || self.knows_all(plan, text, index))
        {
            return RowSet::EMPTY;
        }
        let is_long = index.row_start(starts.len()) > MAX_SEARCHED_ROW * starts.len();
        let suspects = match is_long || plan.header.has_numbers {
            true => RowSet::below(starts.len()),
            false => failed | with_odd_text(text, index, places),
        };
        suspects.filter(|row| !is_ordinary_row(plan, text, index, row))
    }

    /// Whether each row starts with a cell that is known to be ordinary, after learning a few new ones.
    fn knows_all(&mut self, plan: &Plan, text: &[u8], index: &Index) -> bool {
        // A key is a cell and the byte that ends it. If the first cell is too long for one, most are.
        let Some(first) = index.cells(0).next().filter(|cell| cell.len() < size_of::<u64>()) else {
            return false;
        };
        let (terminator, mut new_cells) = (text[first.end], 0);
        vectorised(
            #[inline(always)]
            || {
                index.row_starts()[..index.rows()].iter().enumerate().all(|(row, &start)| {
                    let word = word_at(text, start.into()).expect("text follows each indexed row");
                    let key = word & through_first(word, terminator);
                    self.0[slot(key)] == key || {
                        new_cells += 1;
                        new_cells <= MAX_NEW_CELLS && self.learn(key, plan, text, index, row)
                    }
                })
            },
        )
    }

    /// Whether the row's first cell is ordinary. If so it keeps `key`, if that covers the cell and its terminator.
    #[inline(never)]
    fn learn(&mut self, key: u64, plan: &Plan, text: &[u8], index: &Index, row: usize) -> bool {
        let is_ordinary = is_ordinary_row(plan, text, index, row);
        if let Some(cell) = index.cells(row).next().filter(|_| is_ordinary)
            && is_filled(&text[cell.clone()])
            && key.checked_shr(8 * (cell.end - index.row_start(row)) as u32)
                == Some(text[cell.end].into())
        {
            self.0[slot(key)] = key;
        }
        is_ordinary
    }
}

/// Judges a row by its first filled cell other than the wanted one.
#[inline(always)]
fn is_ordinary_row(plan: &Plan, text: &[u8], index: &Index, row: usize) -> bool {
    // Where headings are numbers, only a first cell that starts with a digit rules out a header.
    let needs_digit = plan.header.has_numbers;
    let is_ordinary = |cell: &[u8]| match needs_digit {
        true => matches!(cell, [b'0'..=b'9', ..] | [b'"', b'0'..=b'9', ..]),
        false => !is_comment_like(cell) && !totals::is_label(cell),
    };
    let cells = index.cells(row).map(|cell| &text[cell]);
    let mut filled = cells.enumerate().filter(|(_, cell)| is_filled(cell));
    match filled.next() {
        Some((place, _)) if place == plan.column() => {
            filled.next().map_or(!needs_digit, |(_, cell)| is_ordinary(cell))
        }
        cell => cell.is_some_and(|(_, cell)| is_ordinary(cell)),
    }
}

/// The rows that have a `#`, a NUL or a fragment of a total's label in any cell.
fn with_odd_text(text: &[u8], index: &Index, places: &mut Bitmap) -> RowSet {
    let (mut rows, batch) = (RowSet::EMPTY, &text[..index.row_start(index.rows())]);
    // Every letter has the bit 0x40, and no part of a plain number has.
    let has_letter = |part: &[u8]| part.iter().fold(0, |bits, byte| bits | byte) & 0x40 != 0;
    if !batch.chunks(1024).any(has_letter) && memchr::memchr2(b'#', 0, batch).is_none() {
        return rows;
    }
    index.search(
        text,
        [0, 1, 2],
        places,
        #[inline(always)]
        |bytes| {
            let [a, b, c] = bytes.map(|byte| byte | CASE_BIT);
            let differences = totals::FRAGMENTS.map(|[x, y, z]| a ^ x | b ^ y | c ^ z);
            differences.into_iter().fold(bytes[0].min(bytes[0] ^ b'#'), u8::min)
        },
    );
    let (mut next_row, mut at) = (0, places.next_from(0));
    while at < batch.len() {
        let later = &index.row_starts()[next_row..];
        next_row += later.iter().take_while(|&&start| usize::from(start) <= at).count();
        rows.insert(next_row - 1);
        at = places.next_from(index.row_start(next_row));
    }
    rows
}

/// Whether each row starts with a digit, or each with a quote and a digit.
fn all_start_with_digits(text: &[u8], starts: &[u16]) -> bool {
    /// Looking a byte up takes fewer instructions than two comparisons.
    static IS_OTHER: [u8; 256] = {
        let (mut table, mut digit) = ([1; 256], b'0');
        while digit <= b'9' {
            (table[digit as usize], digit) = (0, digit + 1);
        }
        table
    };
    let is_other = |at: usize| IS_OTHER[usize::from(text[at])];
    let pass = |starts: &[u16]| {
        let starts = starts.iter().map(|&start| usize::from(start));
        match text[0] {
            b'"' => starts.fold(0, |any, at| any | is_other(at + 1) | text[at] ^ b'"') == 0,
            _ => starts.fold(0, |any, at| any | is_other(at)) == 0,
        }
    };
    // A loop of a fixed length is unrolled, and needs no branch for each row.
    let (runs, rest) = starts.as_chunks::<32>();
    // No offset lies beyond this much text, so where there is that much, none needs a check.
    if let Some(text @ [b'0'..=b'9', ..]) = text.first_chunk::<{ 1 << u16::BITS }>() {
        let is_other = |&start: &u16| IS_OTHER[usize::from(text[usize::from(start)])];
        return runs.iter().all(|run| run.iter().fold(0, |any, start| any | is_other(start)) == 0)
            && pass(rest);
    }
    runs.iter().all(|run| pass(run)) && pass(rest)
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
