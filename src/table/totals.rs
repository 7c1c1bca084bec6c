//! Takes a row, and says whether it is labelled as a total, or starts with other text.

use super::number::is_key;
use super::row::Row;

const SUMS: [&[u8]; 4] = [b"total", b"totals", b"subtotal", b"sum"];
const AVERAGES: [&[u8]; 3] = [b"average", b"avg", b"mean"];

/// Whether the cell's first or last word is one of `labels`, in any case.
#[inline(always)]
fn has_at_either_end(cell: &[u8], labels: &[&[u8]]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric();
    let Some(start) = cell.iter().position(is_letter) else { return false };
    let words = &cell[start..=cell.iter().rposition(is_letter).unwrap_or(start)];
    labels.iter().any(|label| {
        let Some(last) = words.len().checked_sub(label.len()) else { return false };
        let is_at =
            |at: usize| label.iter().zip(&words[at..]).all(|(&letter, byte)| byte | 0x20 == letter);
        (is_at(0) && !words.get(label.len()).is_some_and(is_letter))
            || (is_at(last) && last > 0 && !is_letter(&words[last - 1]))
    })
}

/// A cell that starts with a digit is a key or a date, even behind a stray quote.
#[inline]
pub fn is_label(cell: &[u8]) -> bool {
    !matches!(cell, [] | [b'0'..=b'9', ..] | [b'"', b'0'..=b'9', ..])
        && (has_at_either_end(cell, &SUMS) || has_at_either_end(cell, &AVERAGES))
}

pub fn has_label(row: &Row) -> bool {
    row.cells().any(is_label)
}

pub fn has_label_of_sum(row: &Row) -> bool {
    row.cells().any(|cell| has_at_either_end(cell, &SUMS))
}

impl Row<'_> {
    /// Whether its first cell is filled, and is no number, date or time.
    pub fn starts_with_text(&self) -> bool {
        self.cell(0).is_some_and(|first| !first.is_empty() && !is_key(first))
    }
}
