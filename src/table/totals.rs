//! The words that label a row of totals.

use super::row::Row;

const SUMS: [&str; 4] = ["total", "totals", "subtotal", "sum"];
const AVERAGES: [&str; 3] = ["average", "avg", "mean"];

fn starts_or_ends_with(cell: &[u8], labels: &[&str]) -> bool {
    let mut words =
        cell.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut ends = [words.next(), words.next_back()].into_iter().flatten();
    ends.any(|word| labels.iter().any(|label| word.eq_ignore_ascii_case(label.as_bytes())))
}

#[inline]
pub fn is_label(cell: &[u8]) -> bool {
    !cell.first().is_none_or(u8::is_ascii_digit)
        && (starts_or_ends_with(cell, &SUMS) || starts_or_ends_with(cell, &AVERAGES))
}

/// The first filled cell, the value aside.
#[inline]
pub fn lead<'a>(row: &Row<'a>, column: usize) -> &'a [u8] {
    let is_value = |index, cell: &[u8]| index == column && !cell[0].is_ascii_alphabetic();
    let mut cells = row.cells().map(|cell| cell.bytes).enumerate();
    cells.find(|&(index, cell)| !cell.is_empty() && !is_value(index, cell)).unwrap_or_default().1
}

pub fn has_label(row: &Row) -> bool {
    row.cells().any(|cell| is_label(cell.bytes))
}

/// Quicker than reading the value: every word for a sum has an `o` or a `u`.
#[inline]
pub fn may_have_label_of_sum(row: &Row) -> bool {
    row.text.iter().fold(false, |found, byte| found | matches!(byte | 0x20, b'o' | b'u'))
}

pub fn has_label_of_sum(row: &Row) -> bool {
    row.cells().any(|cell| starts_or_ends_with(cell.bytes, &SUMS))
}
