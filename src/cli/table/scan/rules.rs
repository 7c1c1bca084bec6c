//! The rules for one row: takes a row, and gives its value, or counts why it has none.

use super::closing::Closing;
use super::reading::{self, Reading};
use super::row_kind::RowKind;
use super::tally::Kind;
use super::{Outcome, Scanner};
use crate::cli::table::findings::{Cause, Clues, Fault, Flaw};
use crate::cli::table::header_rows::HeaderRow;
use crate::cli::table::number::{self, Fixed, MarkEvidence, evidence, is_key, is_quantity};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::plan::Plan;
use crate::cli::table::row::{Row, SplitRow};
use crate::cli::table::rows::Rows;
use crate::cli::table::text::{TextHash, decode};
use crate::cli::table::{dates, named, times, totals};

/// All that one row passes on to the next, apart from the tally.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Context {
    /// The decimal mark, once the sample or a cell has shown it.
    pub mark: Option<Mark>,
    /// The currency or percent sign, once the sample or a cell has shown it.
    symbol: Option<TextHash>,
    /// The latest value came from a row without a total's label, so a total would stand out.
    pub follows_plain_value: bool,
    /// A [`Closing::Sum`] has been skipped, so only closing rows are left.
    pub follows_sum: bool,
}

impl Context {
    pub fn new(plan: &Plan) -> Self {
        let symbol = decode(&plan.numbers.symbol);
        let symbol = (!symbol.is_empty()).then(|| TextHash::of(symbol.as_bytes()));
        Self { mark: plan.numbers.mark, symbol, ..Self::default() }
    }
}

impl Scanner {
    /// `after` is what follows the row. It tells whether a row that looks like a total is one.
    pub(super) fn read(&mut self, row: Row, after: &Rows) -> Result<Outcome, Fault> {
        match self.plan.classify(row) {
            (RowKind::Data, split) => return self.read_data(&split, after),
            (RowKind::Blank, _) => {}
            (RowKind::Header(HeaderRow::Again), _) => {
                self.tally.note(Kind::HeaderAgain, row.line, row.text)
            }
            (RowKind::Dropped, _) => self.tally.dropped += 1,
            (RowKind::Comment, _) => {
                self.tally.note(Kind::HashRow, row.line, row.text);
                self.tally.comments += 1;
            }
            (RowKind::Header(HeaderRow::OfOtherTable), _) => {
                let lines_above = self.tally.lines_read(&self.plan);
                return Err(Fault::new(row.line, row.text, Cause::OtherTable { lines_above }));
            }
        }
        Ok(Outcome::Skipped)
    }

    /// Says whether the row is blank or dropped by `--where`, and counts it if it is dropped.
    pub(super) fn skip_if_dropped(&mut self, row: Row) -> Result<bool, Fault> {
        let (row_kind, _) = self.plan.classify(row);
        self.tally.dropped += u64::from(row_kind == RowKind::Dropped);
        Ok(matches!(row_kind, RowKind::Dropped | RowKind::Blank))
    }

    fn read_data(&mut self, split: &SplitRow, after: &Rows) -> Result<Outcome, Fault> {
        let row = &split.row;
        let is_total = totals::is_label(split.first_cell);
        let (mut cell, mut mark) = (self.find_cell(split), self.context.mark);
        if self.plan.splits_times() {
            cell = cell.map(|date| times::with_following_words(row.text, date));
        }
        let reading = match cell {
            Ok(cell) => reading::read(cell, &self.plan.numbers, &mut mark),
            Err(flaw) => Ok(Reading::Flawed(flaw)),
        };
        let closing = self.as_closing(split, is_total, &reading, self.context.follows_sum);
        if let Some(closing) = closing
            && let Some(outcome) = self.skip_closing(closing, row, after)
        {
            return Ok(outcome);
        }
        if row.starts_with_hash() {
            self.tally.note(Kind::HashRow, row.line, row.text);
        }
        let text = cell.unwrap_or(row.text);
        match reading.map_err(|cause| Fault::new(row.line, text, cause))? {
            Reading::Gap => self.tally.note(Kind::Missing, row.line, text),
            Reading::Flawed(flaw) => self.bad_row(split, text, flaw)?,
            Reading::Value(_) if self.is_stray_text(split, is_total) => {
                self.bad_row(split, row.text, Flaw::UnlikeData)?
            }
            Reading::Value(_) if !self.accept_symbol(text) => {
                self.bad_row(split, text, Flaw::OtherSymbol)?
            }
            Reading::Value(fixed) => {
                if closing == Some(Closing::Total) {
                    self.tally.note(Kind::InnerTotal, row.line, row.text);
                }
                self.note_doubts(split, text, fixed, mark);
                (self.context.mark, self.context.follows_plain_value) = (mark, !is_total);
                return Ok(Outcome::Value(fixed.value));
            }
        }
        self.context.mark = mark;
        Ok(Outcome::Skipped)
    }

    /// The wanted cell, unless the row's shape makes it bad. A line without the named value gives
    /// an empty cell.
    fn find_cell<'a>(
        &self,
        SplitRow { row, width, cell, .. }: &SplitRow<'a>,
    ) -> Result<&'a [u8], Flaw> {
        let (plan, shape) = (&self.plan, &self.plan.shape);
        if row.has_stray_quote {
            return Err(Flaw::StrayQuote);
        }
        let Some(column) = plan.value.index() else {
            plan.filters.iter().try_for_each(|filter| filter.field.find(row).map(drop))?;
            let cell = plan.value.find(row)?.unwrap_or_default();
            return if named::is_unclear(cell)
                && !plan.numbers.is_mark_given
                && !plan.numbers.are_times
            {
                Err(Flaw::UnclearValue)
            } else {
                Ok(cell)
            };
        };
        let may_be_cut =
            width.cells == column + 1 && shape.numbers_follow && !shape.is_usual(*width);
        match cell {
            None => Err(Flaw::TooShort { column }),
            _ if shape.is_too_wide(*width) && plan.delimiter != Delimiter::Spaces => {
                Err(Flaw::TooWide { width: shape.known.min(shape.most) })
            }
            Some(cell) if plan.skip_bad && may_be_cut && is_quantity(cell) => Err(Flaw::CutOff),
            Some(cell) => Ok(cell),
        }
    }

    /// With `--skip-bad` nothing stops the run where a report follows the table, so its totals and
    /// sentences must not pass for data just because they have a number in the column.
    fn is_stray_text(&self, SplitRow { row, width, .. }: &SplitRow, is_total: bool) -> bool {
        let shape = &self.plan.shape;
        let fits = shape.is_usual(*width) || width.cells == shape.header_cells;
        self.plan.skip_bad
            && shape.is_keyed
            && self.context.follows_plain_value
            && ((is_total && self.plan.column() > 0) || (!fits && row.starts_with_text()))
    }

    /// Whether the cell's currency or percent sign, if it has one, is the column's.
    fn accept_symbol(&mut self, cell: &[u8]) -> bool {
        let Some(own) = number::symbol(cell) else { return true };
        let own = TextHash::of(own.as_bytes());
        *self.context.symbol.get_or_insert(own) == own
    }

    /// Records the warnings about a value. `mark` is the decimal mark with which it was read.
    fn note_doubts(&mut self, split: &SplitRow, cell: &[u8], fixed: Fixed, mark: Option<Mark>) {
        let SplitRow { row, width, .. } = split;
        if mark != self.context.mark
            && self.plan.delimiter == Delimiter::Char(';')
            && evidence(cell) == MarkEvidence::Either(Mark::Point)
        {
            self.tally.note(Kind::PointMayGroup, row.line, cell);
        }
        if fixed.is_rounded {
            self.tally.note(Kind::Rounded, row.line, cell);
        }
        if self.plan.value.index().is_some() && !self.plan.shape.is_usual(*width) {
            self.tally.note(Kind::OtherWidth, row.line, row.text);
        }
    }

    /// Counts the row under `--skip-bad`, and otherwise ends the run. `text` is what to show.
    fn bad_row(&mut self, split: &SplitRow, text: &[u8], flaw: Flaw) -> Result<(), Fault> {
        let line = split.row.line;
        let exact = || if flaw == Flaw::NotANumber { reading::flaw_of(text) } else { flaw };
        if !self.plan.skip_bad {
            let flaw = exact();
            let clues = self.clues(split, text, flaw);
            return Err(Fault::new(line, text, Cause::BadRow(flaw, Box::new(clues))));
        }
        self.tally.note(Kind::Bad, line, text);
        self.tally.first_flaw.get_or_insert_with(exact);
        Ok(())
    }

    fn clues(&self, SplitRow { row, width, .. }: &SplitRow, cell: &[u8], flaw: Flaw) -> Clues {
        let (plan, shape) = (&self.plan, &self.plan.shape);
        let cells = row.cells();
        let is_data = |it: &&[u8]| {
            *it == cell || is_key(it) || is_quantity(it) || plan.numbers.gaps.has_text(it)
        };
        let rest_is_data = plan.value.index().is_none()
            || (shape.is_usual(*width) && cells.clone().filter(is_data).count() >= shape.keys);
        // Not `[Section]`, `%user`, `Total:`, `Wed` or `<0.5`.
        let is_word = !matches!(cell, [b'[' | b'%', ..] | [.., b':'])
            && !dates::is_month_or_weekday(cell)
            && !decode(cell).contains(char::is_numeric);
        Clues {
            has_numbers: plan.numbers.are_present || self.tally.has_values(),
            may_be_gap: flaw == Flaw::NotANumber && is_word && rest_is_data,
            may_follow_table: !row.text.iter().any(u8::is_ascii_digit)
                || (shape.is_keyed && row.starts_with_text()),
            lines_above: self.tally.lines_read(plan),
            numeric_column: cells.clone().position(is_quantity).filter(|&at| at != plan.column()),
        }
    }
}
