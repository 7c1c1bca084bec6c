//! The words that label a row of totals.

use super::options::Delimiter;
use super::row::Row;

#[derive(PartialEq)]
enum Label {
    Sum,
    Average,
}

#[inline]
fn label_of_word(word: &[u8]) -> Option<Label> {
    let is = |label: &str| word.eq_ignore_ascii_case(label.as_bytes());
    // Most words are told by their first letter.
    match word.first()? | 0x20 {
        b't' | b's' => {
            (is("total") || is("totals") || is("subtotal") || is("sum")).then_some(Label::Sum)
        }
        b'a' | b'm' => (is("average") || is("avg") || is("mean")).then_some(Label::Average),
        _ => None,
    }
}

/// By the cell's first and last word.
#[inline]
fn labels(cell: &[u8]) -> impl Iterator<Item = Label> {
    let mut words =
        cell.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    [words.next(), words.next_back()].map(|word| label_of_word(word?)).into_iter().flatten()
}

#[inline]
pub fn is_label(cell: &[u8]) -> bool {
    !cell.first().is_none_or(u8::is_ascii_digit) && labels(cell).next().is_some()
}

/// The first filled cell, the value aside.
#[inline]
pub fn lead<'a>(row: &Row<'a>, column: usize) -> &'a [u8] {
    let is_value = |index, cell: &[u8]| index == column && !cell[0].is_ascii_alphabetic();
    let mut cells = row.cells().map(|cell| cell.bytes).enumerate();
    cells.find(|&(index, cell)| !cell.is_empty() && !is_value(index, cell)).unwrap_or_default().1
}

/// Whether that cell labels a total.
#[inline]
pub fn is_labelled(row: &Row, column: usize) -> bool {
    let leads_with_digit = column > 0
        && row.text.first().is_some_and(u8::is_ascii_digit)
        && row.delimiter != Delimiter::Char(row.text[0].into());
    !leads_with_digit && is_label(lead(row, column))
}

pub fn has_label(row: &Row) -> bool {
    row.cells().any(|cell| is_label(cell.bytes))
}

pub fn has_label_of_sum(row: &Row) -> bool {
    row.cells().any(|cell| labels(cell.bytes).any(|label| label == Label::Sum))
}
