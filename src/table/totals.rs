//! Takes a row, and says whether it is labelled as a total, or starts with other text.

use super::number::is_key;
use super::row::Row;

#[derive(PartialEq)]
enum Aggregate {
    Sum,
    Average,
}

#[inline]
fn label_of_word(word: &[u8]) -> Option<Aggregate> {
    let is = |label: &str| word.eq_ignore_ascii_case(label.as_bytes());
    // Most words are told by their first letter.
    match word.first()? | 0x20 {
        b't' | b's' => {
            (is("total") || is("totals") || is("subtotal") || is("sum")).then_some(Aggregate::Sum)
        }
        b'a' | b'm' => (is("average") || is("avg") || is("mean")).then_some(Aggregate::Average),
        _ => None,
    }
}

/// By the cell's first and last word.
#[inline]
fn labels(cell: &[u8]) -> impl Iterator<Item = Aggregate> {
    let mut words =
        cell.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    [words.next(), words.next_back()].map(|word| label_of_word(word?)).into_iter().flatten()
}

#[inline]
pub fn is_label(cell: &[u8]) -> bool {
    !cell.first().is_none_or(u8::is_ascii_digit) && labels(cell).next().is_some()
}

pub fn has_label(row: &Row) -> bool {
    row.cells().any(is_label)
}

pub fn has_label_of_sum(row: &Row) -> bool {
    row.cells().any(|cell| labels(cell).any(|label| label == Aggregate::Sum))
}

impl Row<'_> {
    /// Whether its first cell is filled, and is no number, date or time.
    pub fn starts_with_text(&self) -> bool {
        self.cell(0).is_some_and(|first| !first.is_empty() && !is_key(first))
    }
}
