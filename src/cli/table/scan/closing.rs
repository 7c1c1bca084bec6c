//! Takes a row that looks like a total or a footer, and says whether it closes the table: whether
//! only such rows follow it. It looks ahead in the text, so no row is ever held back in a copy.

use super::reading::{self, Reading};
use super::row_kind::RowKind;
use super::tally::Kind;
use super::{Outcome, Scanner};
use crate::cli::table::dates::is_date;
use crate::cli::table::findings::Cause;
use crate::cli::table::header_rows::HeaderRow;
use crate::cli::table::number::is_quantity;
use crate::cli::table::row::{Row, SplitRow};
use crate::cli::table::rows::{Position, Rows};
use crate::cli::table::totals;

/// Closing rows lie within this many bytes of the end, which bounds the text that must be kept.
pub const MAX_CLOSING: usize = 1 << 20;
/// The most closing rows of each kind. A longer run is more likely data of another shape.
pub const MAX_CLOSING_ROWS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// Its first cell is a total's label.
    Total,
    /// A later cell is such a label, and the value is the sum of all so far. Once there is such a
    /// row, the label alone is enough.
    Sum,
    /// It is narrower than the table, and has no number in the column.
    Footer,
}

/// What looking ahead has shown so far, so that no stretch of text is searched twice.
#[derive(Clone, Default)]
pub struct Lookahead {
    prospect: Prospect,
    /// For each kind, the line of the latest row that turned out not to close the table.
    unclosed: [u64; 3],
    /// No row above this line closes the table, because too many values follow.
    pub open_above: u64,
}

/// What follows the latest row that looked like a closing one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Prospect {
    /// More of the table follows.
    #[default]
    Open,
    /// The text ran out at `position`, which counts from the start of the row on `line`. `counts`
    /// has the closing rows of each kind up to there.
    Paused { line: u64, position: Position, counts: [usize; 3] },
    /// Only closing rows are left.
    Closed,
}

impl Scanner {
    /// Whether only closing rows are left, or the next row is waiting for the text that will show that.
    pub(super) fn may_be_closing(&self) -> bool {
        self.context.follows_sum || self.lookahead.prospect != Prospect::Open
    }

    /// What kind of closing row this would be if the table ended here. `is_total` says that its
    /// first cell is a total's label.
    pub(super) fn as_closing(
        &self,
        SplitRow { row, width, cell, .. }: &SplitRow,
        is_total: bool,
        reading: &Result<Reading, Cause>,
        follows_sum: bool,
    ) -> Option<Closing> {
        let (plan, shape) = (&self.plan, &self.plan.shape);
        if plan.lines.is_some() || plan.value.index().is_none() || row.has_stray_quote {
            return None;
        }
        let is_sum = || {
            matches!(reading, Ok(Reading::Value(it)) if it.value == self.tally.sum && it.value != 0)
                && !self.is_far_from_end
                && !shape.has_words_of_sums
                && self.tally.values > 1
                && totals::has_label_of_sum(row)
        };
        let has_later_label = || if follows_sum { totals::has_label(row) } else { is_sum() };
        if self.context.follows_plain_value && (is_total || has_later_label()) {
            return Some(if is_total { Closing::Total } else { Closing::Sum });
        }
        // A short row of data with a missing value is no footer.
        let is_gap = |cell| {
            let starts_as_data = || row.cell(0).is_some_and(|it| is_quantity(it) || is_date(it));
            plan.numbers.gaps.has_text(cell) && (!shape.is_keyed || starts_as_data())
        };
        let is_footer = width.filled < shape.usual.filled
            && !matches!(reading, Ok(Reading::Value(_)))
            && !cell.is_some_and(|cell| is_quantity(cell) || is_gap(cell));
        is_footer.then_some(Closing::Footer)
    }

    /// Skips the row if it closes the table. `None` if more of the table follows, so that the row
    /// must be read like any other.
    pub(super) fn skip_closing(
        &mut self,
        kind: Closing,
        row: &Row,
        after: &Rows,
    ) -> Option<Outcome> {
        // What ruled out one such row also rules out the next, until a value has come between.
        let is_ruled_out = self.lookahead.unclosed[kind as usize] > self.tally.last_line
            || row.line < self.lookahead.open_above;
        if self.lookahead.prospect != Prospect::Closed {
            self.lookahead.prospect = if is_ruled_out {
                Prospect::Open
            } else {
                self.look_ahead(kind, row, after.clone())
            };
        }
        match self.lookahead.prospect {
            Prospect::Open => {
                self.lookahead.unclosed[kind as usize] = row.line;
                None
            }
            Prospect::Paused { .. } => Some(Outcome::Undecided),
            Prospect::Closed => {
                self.context.follows_sum |= kind == Closing::Sum;
                let kind = if kind == Closing::Footer { Kind::Footer } else { Kind::Totals };
                self.tally.note(kind, row.line, row.text);
                Some(Outcome::Skipped)
            }
        }
    }

    /// Searches `rest` for anything but closing rows. `row` is the first of those.
    fn look_ahead(&self, first: Closing, row: &Row, mut rest: Rows) -> Prospect {
        let start = row.start;
        if self.is_far_from_end || rest.text.len() - start > MAX_CLOSING {
            return Prospect::Open;
        }
        let mut counts = [0; 3];
        counts[first as usize] = 1;
        if let Prospect::Paused { line, position, counts: so_far } = self.lookahead.prospect
            && line == row.line
        {
            let at = rest.text.len().min(start + position.at);
            (rest.position, counts) = (Position { at, ..position }, so_far);
        }
        loop {
            rest.skip_empty_lines();
            let (row_kind, split) = match rest.next(self.plan.delimiter) {
                Ok(Some(row)) => self.plan.classify(row),
                Ok(None) if rest.is_end => return Prospect::Closed,
                Ok(None) => {
                    let position = Position { at: rest.position.at - start, ..rest.position };
                    return Prospect::Paused { line: row.line, position, counts };
                }
                Err(_) => return Prospect::Open,
            };
            if !matches!(row_kind, RowKind::Data | RowKind::Header(HeaderRow::OfOtherTable)) {
                continue;
            }
            let is_total = totals::is_label(split.first_cell);
            let cell = split.cell.unwrap_or_default();
            let reading = reading::read(cell, &self.plan.numbers, &mut self.context.mark.clone());
            let follows_sum = counts[Closing::Sum as usize] > 0;
            match self.as_closing(&split, is_total, &reading, follows_sum) {
                Some(kind) if counts[kind as usize] < MAX_CLOSING_ROWS => {
                    counts[kind as usize] += 1
                }
                // Totals still close the table if a footnote of any shape follows them.
                _ if first != Closing::Footer
                    && !is_total
                    && !matches!(reading, Ok(Reading::Value(_)))
                    && !is_quantity(cell) => {}
                _ => return Prospect::Open,
            }
        }
    }
}
