//! Takes a row that looks like a total or a footer, and says whether it closes the table: whether
//! only such rows follow it. It looks ahead in the text, so no row is ever held back in a copy.

use super::Scanner;
use super::reading::{self, Reading};
use super::rules::RowKind;
use crate::cli::table::dates::is_date;
use crate::cli::table::findings::Cause;
use crate::cli::table::header_rows::HeaderRow;
use crate::cli::table::number::is_quantity;
use crate::cli::table::plan::Plan;
use crate::cli::table::row::{Row, SplitRow, is_comment_like};
use crate::cli::table::rows::{Position, Rows};
use crate::cli::table::totals;
use crate::kernel::steps::{Index, RowSet};

/// Closing rows lie within this many bytes of the end, which bounds the text that must be kept.
pub const MAX_CLOSING: usize = 1 << 20;
/// The most closing rows of each kind. A longer run is more likely data of another shape.
const MAX_CLOSING_ROWS: u8 = 16;
/// A subtotal's label stands in place of one of a row's first keys, such as its year, month or day.
const MAX_KEYS: usize = 3;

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

/// What is known about the rows to come, so that they need not be searched again.
#[derive(Clone, Copy, Default)]
pub struct Lookahead {
    pub prospect: Prospect,
    /// The fast path has found a value on this line, which keeps the table open.
    pub value_line: u64,
    /// The line of the latest footer that turned out not to close the table.
    inner_footer: u64,
}

/// What follows the latest row that looked like a closing one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Prospect {
    /// More of the table follows.
    #[default]
    Open,
    /// The text ran out at `position`, which counts from that row's start, so the row must come again.
    /// `counts` has the closing rows of each kind up to there.
    Paused { position: Position, counts: [u8; 3] },
    /// Only closing rows are left.
    Closed,
}

/// The rows among a batch's values and gaps that may close the table. Only the last few can, but the
/// batch may really end at an `odd` row that opens a quote, since the later lines could lie within it.
pub fn suspects(
    plan: &Plan,
    text: &[u8],
    index: &Index,
    odd: RowSet,
    [values, gaps]: [RowSet; 2],
) -> RowSet {
    let line = |row| &text[index.row(text, row)];
    let has_label = |row| {
        !plan.shape.has_words_of_sums && index.cells(row).any(|cell| totals::has_word(&text[cell]))
    };
    let may_close = |&row: &usize| {
        let is_footer =
            || is_footer(plan, &Row::of(line(row), plan.delimiter).split(plan.column()));
        has_label(row) || (gaps.contains(row) && is_footer())
    };
    let is_unsure = |&row: &usize| {
        index.badly_quoted.contains(row)
            || (is_comment_like(line(row)) && line(row).contains(&b'"'))
    };
    let ends = odd.iter(0..index.rows()).filter(is_unsure).chain([index.rows()]);
    let (mut suspects, mut start) = (RowSet::EMPTY, 0);
    for end in ends.take_while(|_| has_closing_rows(plan)) {
        for set in [&values, &gaps].into_iter().filter(|&set| *set != RowSet::EMPTY) {
            let last = set.iter_back(start..end).take(2 * usize::from(MAX_CLOSING_ROWS));
            last.take_while(may_close).for_each(|row| suspects.insert(row));
        }
        start = end;
    }
    suspects
}

/// Whether a row that starts as data does is labelled as a sum, as in `2024 Total,65` or `2024,Total,65`.
/// The fast path takes such a row, so this is asked only of those that an answer may rest on.
pub fn is_subtotal(plan: &Plan, row: &Row) -> bool {
    has_closing_rows(plan)
        && plan.shape.is_keyed
        && !plan.shape.has_words_of_sums
        && row.cells().take(plan.column().min(MAX_KEYS)).any(totals::ends_with_label_of_sum)
        && !row.cell(0).is_some_and(totals::is_label)
}

fn has_closing_rows(plan: &Plan) -> bool {
    !plan.has_range && !plan.is_named()
}

fn is_footer(plan: &Plan, SplitRow { row, width, cell, .. }: &SplitRow) -> bool {
    // A short row of data with a missing value is no footer.
    let starts_as_data = || row.cell(0).is_some_and(|it| is_quantity(it) || is_date(it));
    let is_gap = |it| plan.numbers.gaps.has_text(it) && (!plan.shape.is_keyed || starts_as_data());
    width.filled < plan.shape.usual.filled && !cell.is_some_and(|it| is_quantity(it) || is_gap(it))
}

impl Scanner {
    /// What kind of closing row this would be if the table ended here. `is_total` says that its
    /// first cell is a total's label.
    pub(super) fn as_closing(
        &self,
        split @ SplitRow { row, .. }: &SplitRow,
        is_total: bool,
        reading: &Result<Reading, Cause>,
        has_skipped_sum: bool,
    ) -> Option<Closing> {
        let value = if let Ok(Reading::Value(fixed)) = reading { Some(fixed.value) } else { None };
        let is_sum = || {
            value.is_some_and(|value| value == self.tally.sum && value != 0)
                && self.tally.values > 1
                && !self.plan.shape.has_words_of_sums
                && totals::has_label_of_sum(row)
        };
        let has_later_label = || if has_skipped_sum { totals::has_label(row) } else { is_sum() };
        if !has_closing_rows(&self.plan) || row.has_stray_quote {
            None
        } else if self.context.follows_plain_value && (is_total || has_later_label()) {
            Some(if is_total { Closing::Total } else { Closing::Sum })
        } else {
            (value.is_none() && is_footer(&self.plan, split)).then_some(Closing::Footer)
        }
    }

    /// Finds out what follows a row of this `kind`. `after` is the text after it.
    pub(super) fn look_ahead(&mut self, kind: Closing, row: &Row, after: &Rows) -> Prospect {
        let Lookahead { prospect, value_line, inner_footer } = self.lookahead;
        // What ruled out one footer also rules out the next, until a value has come between.
        let is_ruled_out = (kind == Closing::Footer && inner_footer > self.tally.last_line)
            || after.position.line == value_line
            || self.assumed.is_some()
            || after.text.len() - row.start > MAX_CLOSING;
        self.lookahead.prospect = match prospect {
            Prospect::Closed => prospect,
            _ if is_ruled_out => Prospect::Open,
            _ => self.search(kind, row.start, after.clone()),
        };
        if kind == Closing::Footer && self.lookahead.prospect == Prospect::Open {
            self.lookahead.inner_footer = row.line;
        }
        self.lookahead.prospect
    }

    /// Searches `rest` for anything but closing rows. The `first` of those starts at `start`.
    fn search(&self, first: Closing, start: usize, mut rest: Rows) -> Prospect {
        let mut counts = [0; 3];
        counts[first as usize] = 1;
        if let Prospect::Paused { position, counts: so_far } = self.lookahead.prospect {
            let at = rest.text.len().min(start + position.at);
            (rest.position, counts) = (Position { at, ..position }, so_far);
        }
        loop {
            rest.skip_empty_lines();
            let split = match rest.next(self.plan.delimiter) {
                Ok(Some(row)) => row.split(self.plan.column()),
                Ok(None) if rest.is_end => return Prospect::Closed,
                Ok(None) => {
                    let position = Position { at: rest.position.at - start, ..rest.position };
                    return Prospect::Paused { position, counts };
                }
                Err(_) => return Prospect::Open,
            };
            let (RowKind::Data | RowKind::Header(HeaderRow::OfOtherTable)) =
                self.plan.classify(&split)
            else {
                continue;
            };
            let (is_total, cell) = (totals::is_label(split.first_cell), split.cell.unwrap_or(b""));
            let reading = reading::read(cell, &self.plan.numbers, &mut self.context.mark.clone());
            let is_footnote =
                || !(is_total || matches!(reading, Ok(Reading::Value(_))) || is_quantity(cell));
            match self.as_closing(&split, is_total, &reading, counts[Closing::Sum as usize] > 0) {
                Some(kind) if counts[kind as usize] < MAX_CLOSING_ROWS => {
                    counts[kind as usize] += 1
                }
                // Totals still close the table if a footnote of any shape follows them.
                _ if first != Closing::Footer && is_footnote() => {}
                _ => return Prospect::Open,
            }
        }
    }
}
