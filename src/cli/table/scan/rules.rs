//! The rules for one row: takes a row, and gives its value, or counts why it has none.

use std::mem::replace;

use super::closing::Closing;
use super::reading::{self, Reading};
use super::row_kind::RowKind;
use super::tally::Kind;
use super::{Outcome, Scanner};
use crate::cli::table::doubts::{Concern, Doubt};
use crate::cli::table::findings::{Cause, Clues, Fault, Flaw};
use crate::cli::table::header_rows::HeaderRow;
use crate::cli::table::number::{
    self, Fixed, MarkEvidence, Precision, evidence, is_key, is_quantity,
};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::plan::Plan;
use crate::cli::table::row::{Row, SplitRow};
use crate::cli::table::rows::Rows;
use crate::cli::table::text::{Excerpt, TextHash, as_text, text_after};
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
        let symbol = as_text(&plan.numbers.symbol);
        let symbol = (!symbol.is_empty()).then(|| TextHash::of(symbol.as_bytes()));
        Self { mark: plan.numbers.mark, symbol, ..Self::default() }
    }
}

impl Scanner {
    /// `after` is what follows the row. It tells whether a row that looks like a total is one.
    pub(super) fn read(
        &mut self,
        row: Row,
        after: &Rows,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Outcome, Fault> {
        match self.plan.classify(row) {
            (RowKind::Data, split) => return self.read_data(&split, after, doubts),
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

    fn read_data(
        &mut self,
        split: &SplitRow,
        after: &Rows,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Outcome, Fault> {
        let row = &split.row;
        let is_total = totals::is_label(split.first_cell);
        let cell = self.find_cell(split).map(|cell| self.plan.whole_value(row.text, cell));
        let mut mark = self.context.mark;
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
                // After the value, a word such as `average` is more likely a rating.
                if closing == Some(Closing::Total)
                    && (self.plan.column() > 0 || totals::has_label_of_sum(row))
                    && !replace(&mut self.already_seen.inner_total, true)
                {
                    let is_skippable = self.plan.shape.is_keyed && self.plan.column() > 0;
                    doubts.push(Doubt::new(
                        Concern::InnerTotal { is_skippable },
                        row.line,
                        row.text,
                    ));
                }
                if self.plan.value.index().is_some() && !self.plan.shape.is_usual(split.width) {
                    self.tally.note(Kind::OtherWidth, row.line, row.text);
                }
                self.raise_doubts(row, text, fixed, mark, doubts);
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
        let may_be_cut = width.cells == column + 1 && shape.numbers_follow;
        match cell {
            None => Err(Flaw::TooShort { column }),
            _ if shape.is_too_wide(*width) && plan.delimiter != Delimiter::Spaces => {
                Err(Flaw::TooWide { width: shape.known.min(shape.most) })
            }
            Some(cell) if shape.is_usual(*width) || !is_quantity(cell) => Ok(cell),
            _ if may_be_cut => Err(Flaw::CutOff),
            _ if !shape.holds_place(row.cells()) => Err(Flaw::Shifted),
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

    /// `mark` is the decimal mark with which the value was read.
    fn raise_doubts(
        &mut self,
        row: &Row,
        cell: &[u8],
        fixed: Fixed,
        mark: Option<Mark>,
        doubts: &mut Vec<Doubt>,
    ) {
        let (numbers, seen) = (&self.plan.numbers, &mut self.already_seen);
        let mut raise = |concern, text| doubts.push(Doubt::new(concern, row.line, text));
        if mark != self.context.mark
            && self.plan.delimiter == Delimiter::Char(';')
            && evidence(cell) == MarkEvidence::Either(Mark::Point)
        {
            raise(Concern::PointMayGroup, cell);
        }
        if fixed.is_rounded && !replace(&mut seen.rounding, true) {
            let precision =
                if numbers.are_times { times::precision(cell) } else { Precision::of(cell, mark) };
            raise(Concern::Rounded(precision), cell);
        }
        if fixed.is_rounded && fixed.value == 0 && !replace(&mut seen.rounding_to_zero, true) {
            raise(Concern::RoundedToZero, cell);
        }
        if let Some(usual) = &numbers.next_word
            && let Some(word) = usual.other_in(text_after(row.text, cell))
            && !replace(&mut seen.other_word, true)
        {
            raise(Concern::OtherWord(Excerpt::of(&usual.text)), word);
        }
    }

    /// Counts the row under `--skip-bad`, and otherwise ends the run. `text` is what to show.
    fn bad_row(&mut self, split: &SplitRow, text: &[u8], flaw: Flaw) -> Result<(), Fault> {
        let (line, shape) = (split.row.line, &self.plan.shape);
        let exact = || if flaw == Flaw::NotANumber { reading::flaw_of(text) } else { flaw };
        // Skipping a value in another unit would change the answer. A sentence with a unit holds none.
        let is_like_data = || {
            self.plan.value.index().is_none()
                || (shape.is_usual(split.width)
                    && !(shape.is_keyed && split.row.starts_with_text()))
        };
        let is_value = || match flaw {
            Flaw::NotANumber => number::split_unit(text).is_some() && is_like_data(),
            Flaw::OtherUnit | Flaw::OtherSymbol => is_like_data(),
            _ => matches!(flaw, Flaw::OtherZone | Flaw::SpreadJson),
        };
        if !self.plan.skip_bad || is_value() {
            let flaw = exact();
            let clues = self.clues(split, text, flaw, is_like_data());
            return Err(Fault::new(line, text, Cause::BadRow(flaw, Box::new(clues))));
        }
        self.tally.note(Kind::Bad, line, text);
        self.tally.first_flaw.get_or_insert_with(exact);
        Ok(())
    }

    fn clues(
        &self,
        SplitRow { row, width, .. }: &SplitRow,
        cell: &[u8],
        flaw: Flaw,
        is_like_data: bool,
    ) -> Clues {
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
            && !as_text(cell).contains(char::is_numeric);
        let is_about_row = matches!(
            flaw,
            Flaw::TooShort { .. }
                | Flaw::TooWide { .. }
                | Flaw::CutOff
                | Flaw::Shifted
                | Flaw::StrayQuote
                | Flaw::UnlikeData
        );
        let is_garbled =
            as_text(cell).contains(|it: char| it.is_control() || it == char::REPLACEMENT_CHARACTER);
        let could_be_value = (cell.iter().any(u8::is_ascii_digit) && !is_garbled)
            || (!plan.numbers.are_present && dates::is_month_or_weekday(cell));
        Clues {
            is_value: !is_about_row && could_be_value && (is_like_data || !self.tally.has_values()),
            has_numbers: plan.numbers.are_present || self.tally.has_values(),
            may_be_gap: flaw == Flaw::NotANumber && is_word && rest_is_data,
            may_follow_table: !row.text.iter().any(u8::is_ascii_digit)
                || (shape.is_keyed && row.starts_with_text()),
            lines_above: self.tally.lines_read(plan),
            numeric_column: cells.clone().position(is_quantity).filter(|&at| at != plan.column()),
        }
    }
}
