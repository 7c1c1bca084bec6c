//! Takes a row, and says whether it is labelled as a total, or starts with other text.

use super::number::is_key;
use super::options::Delimiter;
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

/// The first filled cell, other than a number in the wanted column.
#[inline]
pub fn first_cell<'a>(row: &Row<'a>, column: usize) -> &'a [u8] {
    let is_value = |index, cell: &[u8]| index == column && !cell[0].is_ascii_alphabetic();
    let mut cells = row.cells().map(|cell| cell.bytes).enumerate();
    cells.find(|&(index, cell)| !cell.is_empty() && !is_value(index, cell)).unwrap_or_default().1
}

/// Whether the first cell labels a total.
#[inline]
pub fn is_labelled(row: &Row, column: usize) -> bool {
    let starts_with_digit = column > 0
        && row.text.first().is_some_and(u8::is_ascii_digit)
        && row.delimiter != Delimiter::Char(row.text[0].into());
    !starts_with_digit && is_label(first_cell(row, column))
}

pub fn has_label(row: &Row) -> bool {
    row.cells().any(|cell| is_label(cell.bytes))
}

pub fn has_label_of_sum(row: &Row) -> bool {
    row.cells().any(|cell| labels(cell.bytes).any(|label| label == Aggregate::Sum))
}

impl Row<'_> {
    /// Whether its first cell is filled, and is no number, date or time.
    pub fn starts_with_text(&self) -> bool {
        self.cell(0).is_some_and(|first| !first.is_empty() && !is_key(first))
    }
}
