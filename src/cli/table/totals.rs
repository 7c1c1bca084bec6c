//! Takes a row, and says whether it is labelled as a total, or starts with other text.

use super::number::is_key;
use super::row::Row;

const SUMS: [&[u8]; 4] = [b"total", b"totals", b"subtotal", b"sum"];
const LABELS: [&[u8]; 7] = [SUMS[0], SUMS[1], SUMS[2], SUMS[3], b"average", b"avg", b"mean"];
/// Each label has one of these. They are for a quick search, so they are few.
pub const FRAGMENTS: [[u8; 3]; 5] = [*b"tal", *b"sum", *b"rag", *b"avg", *b"ean"];

/// Whether the cell's first or last word is one of `labels`, in any case.
#[inline(always)]
fn has_at_either_end<const COUNT: usize>(cell: &[u8], labels: [&[u8]; COUNT]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric();
    let Some(start) = cell.iter().position(is_letter) else { return false };
    let words = &cell[start..=cell.iter().rposition(is_letter).unwrap_or(start)];
    // Three letters from either end rule out nearly every cell.
    let lower = |letters: Option<&[u8; 3]>| {
        letters.map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]) | 0x0020_2020)
    };
    let (head, tail) = (lower(words.first_chunk()), lower(words.last_chunk()));
    let is_near =
        |label: &&[u8]| head == lower(label.first_chunk()) || tail == lower(label.last_chunk());
    let is_label = |word: Option<&[u8]>| {
        labels.iter().any(|label| word.is_some_and(|it| it.eq_ignore_ascii_case(label)))
    };
    let words = || words.split(|byte| !is_letter(byte));
    labels.iter().any(is_near) && (is_label(words().next()) || is_label(words().next_back()))
}

/// A cell that starts with a digit does not count, even behind a stray quote, so that the fast path
/// need not search keys and dates.
#[inline]
pub fn is_label(cell: &[u8]) -> bool {
    !matches!(cell, [] | [b'0'..=b'9', ..] | [b'"', b'0'..=b'9', ..]) && has_word(cell)
}

/// Whether the cell starts or ends with any of the labels.
#[inline]
pub fn has_word(cell: &[u8]) -> bool {
    has_at_either_end(cell, LABELS)
}

pub fn has_label(row: &Row) -> bool {
    row.cells().any(is_label)
}

/// As in `2024 Total`, but not in `Total SA`.
pub fn ends_with_label_of_sum(cell: &[u8]) -> bool {
    let last = cell.rsplit(|&byte| byte == b' ').next();
    last.is_some_and(|word| has_at_either_end(word, SUMS))
}

pub fn has_label_of_sum(row: &Row) -> bool {
    row.cells().any(|cell| has_at_either_end(cell, SUMS))
}

impl Row<'_> {
    /// Whether its first cell is filled, and is no number, date or time.
    pub fn starts_with_text(&self) -> bool {
        self.cell(0).is_some_and(|first| !first.is_empty() && !is_key(first))
    }
}

#[test]
fn each_label_has_a_fragment() {
    for label in LABELS {
        assert!(label.array_windows().any(|three| FRAGMENTS.contains(three)), "{label:?}");
    }
}
