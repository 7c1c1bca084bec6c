//! Holds back rows labelled as totals until it is clear whether they close the table.

use std::collections::VecDeque;

use super::number::is_number;
use super::row::Row;

const LABELS: [&str; 7] = ["total", "totals", "subtotal", "sum", "average", "avg", "mean"];
/// A longer run of labelled rows, or a longer row, is data.
const MAX_HELD: usize = 16;
const MAX_HELD_LEN: usize = 64 * 1024;

/// Whether the first filled cell, the value aside, starts or ends with a word for a total.
#[inline]
pub fn is_labelled(row: &Row, column: usize) -> bool {
    let is_value = |index, cell: &[u8]| index == column && !cell[0].is_ascii_alphabetic();
    let label =
        row.cells().enumerate().find(|&(index, cell)| !cell.is_empty() && !is_value(index, cell));
    label.filter(|(_, label)| !label[0].is_ascii_digit()).is_some_and(|(_, label)| {
        let mut words =
            label.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut ends = [words.next(), words.next_back()].into_iter().flatten();
        ends.any(|word| LABELS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes())))
    })
}

#[derive(Default)]
pub struct Totals {
    /// At the end of the input, these are the closing rows.
    pub held: VecDeque<Row<'static>>,
    /// Rows that turned out to be data, in order.
    pub released: VecDeque<Row<'static>>,
    /// The last value came from an unlabelled row, so a labelled one stands out.
    follows_plain_value: bool,
}

impl Totals {
    /// Gives the row back if it can be read at once.
    #[inline]
    pub fn screen<'a>(&mut self, row: Row<'a>, column: usize) -> Option<Row<'a>> {
        let is_labelled = is_labelled(&row, column);
        if is_labelled
            && self.follows_plain_value
            && self.held.len() < MAX_HELD
            && row.text.len() <= MAX_HELD_LEN
        {
            self.held.push_back(row.into_owned());
            return None;
        }
        if self.held.is_empty() {
            self.follows_plain_value = !is_labelled;
            return Some(row);
        }
        // A footnote below the totals leaves them at the close of the table.
        if !is_labelled && !row.cells().nth(column).is_some_and(|cell| is_number(cell, None)) {
            return Some(row);
        }
        self.follows_plain_value = !is_labelled;
        self.released = std::mem::take(&mut self.held);
        self.released.push_back(row.into_owned());
        None
    }
}
