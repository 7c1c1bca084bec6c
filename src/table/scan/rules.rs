//! The rules for one row: takes a row, and gives its value, or counts why it has none.

use super::Scanner;
use super::cell::{self, Reading};
use super::closing::Closing;
use super::screen::{Measured, Screened};
use super::tally::Kind;
use crate::table::findings::{Cause, Fault, Flaw};
use crate::table::number::{Evidence, evidence, is_quantity};
use crate::table::options::{Delimiter, Mark};
use crate::table::plan::Plan;
use crate::table::row::{Row, Rows};
use crate::table::{named, totals};

/// All that one row passes on to the next, apart from the tally.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Context {
    /// The decimal mark, once the sample or a cell has shown it.
    pub mark: Option<Mark>,
    /// The latest value came from a row without a total's label, so a total would stand out.
    pub follows_plain_value: bool,
    /// The closing rows have begun, with a sum.
    pub follows_sum: bool,
}

impl Context {
    pub fn new(plan: &Plan) -> Self {
        Self { mark: plan.numbers.mark, follows_plain_value: false, follows_sum: false }
    }
}

pub enum Outcome {
    Value(i64),
    Skipped,
    /// It depends on rows that have not come yet.
    Undecided,
}

impl Scanner {
    #[inline]
    pub(super) fn read(&mut self, row: Row, after: &Rows) -> Result<Outcome, Fault> {
        let measured = self.plan.measure(row);
        match self.plan.screen(&measured)? {
            Screened::Kept => return self.read_kept(&measured, after),
            Screened::Blank => {}
            Screened::HeaderAgain => self.tally.note(Kind::HeaderAgain, row.line, row.text),
            Screened::Dropped => self.tally.dropped += 1,
            Screened::Comment => {
                self.tally.note(Kind::HashRow, row.line, row.text);
                self.tally.comments += 1;
            }
        }
        Ok(Outcome::Skipped)
    }

    #[inline]
    fn read_kept(&mut self, measured: &Measured, after: &Rows) -> Result<Outcome, Fault> {
        let row = &measured.row;
        let is_labelled = totals::is_labelled(row, self.plan.column());
        if let Some(closing) = self.as_closing(measured, is_labelled, false) {
            match self.table_closes(closing, row.start, after.clone()) {
                None => return Ok(Outcome::Undecided),
                Some(true) => {
                    let kind = if closing == Closing::Footer { Kind::Footer } else { Kind::Totals };
                    self.context.follows_sum |= closing == Closing::Sum;
                    self.tally.note(kind, row.line, row.text);
                    return Ok(Outcome::Skipped);
                }
                Some(false) if closing == Closing::Total => {
                    self.tally.note(Kind::InnerTotal, row.line, row.text)
                }
                Some(false) => {}
            }
        }
        if row.starts_with_hash() {
            self.tally.note(Kind::HashRow, row.line, row.text);
        }
        let outcome = match self.find_cell(measured) {
            Ok(cell) => self.read_cell(measured, cell)?,
            Err(flaw) => self.bad_row(row.line, row.text, flaw)?,
        };
        if let Outcome::Value(_) = outcome {
            self.context.follows_plain_value = !is_labelled;
        }
        Ok(outcome)
    }

    /// A line without the named value gives an empty cell.
    #[inline]
    fn find_cell<'a>(
        &self,
        Measured { row, width, cell }: &Measured<'a>,
    ) -> Result<&'a [u8], Flaw> {
        let (plan, shape) = (&self.plan, &self.plan.shape);
        if row.has_stray_quote {
            return Err(Flaw::StrayQuote);
        }
        let Some(column) = plan.value.index() else {
            plan.filters.iter().try_for_each(|filter| filter.field.find(row).map(drop))?;
            let cell = plan.value.find(row)?.unwrap_or_default();
            return if named::is_unclear(cell) && !plan.numbers.is_mark_given {
                Err(Flaw::UnclearValue)
            } else {
                Ok(cell)
            };
        };
        let may_be_cut =
            width.cells == column + 1 && shape.numbers_follow && !shape.is_usual(*width);
        match cell {
            None => Err(Flaw::TooShort { column }),
            _ if width.filled > shape.most && plan.delimiter != Delimiter::Spaces => {
                Err(Flaw::TooWide { width: shape.most })
            }
            Some(cell) if plan.skip_bad && may_be_cut && is_quantity(cell) => Err(Flaw::CutOff),
            Some(cell) => Ok(cell),
        }
    }

    #[inline]
    fn read_cell(
        &mut self,
        Measured { row, width, .. }: &Measured,
        cell: &[u8],
    ) -> Result<Outcome, Fault> {
        let was_unsettled = self.context.mark.is_none();
        match cell::read(cell, &self.plan.numbers, &mut self.context.mark)
            .map_err(|cause| Fault::new(row.line, cell, cause))?
        {
            Reading::Value(fixed) => {
                let is_assumed = was_unsettled
                    && self.context.mark.is_some()
                    && evidence(cell) == Evidence::Either(Mark::Point);
                if is_assumed && self.plan.delimiter == Delimiter::Char(';') {
                    self.tally.note(Kind::PointMayGroup, row.line, cell);
                }
                if fixed.is_rounded {
                    self.tally.note(Kind::Rounded, row.line, cell);
                }
                if self.plan.value.index().is_some() && !self.plan.shape.is_usual(*width) {
                    self.tally.note(Kind::OtherWidth, row.line, row.text);
                }
                Ok(Outcome::Value(fixed.value))
            }
            Reading::Gap => {
                self.tally.note(Kind::Missing, row.line, cell);
                Ok(Outcome::Skipped)
            }
            Reading::Flawed(Flaw::NotANumber { may_be_gap, .. }) => {
                let may_be_heading = !row.text.iter().any(u8::is_ascii_digit);
                self.bad_row(row.line, cell, Flaw::NotANumber { may_be_gap, may_be_heading })
            }
            Reading::Flawed(flaw) => self.bad_row(row.line, cell, flaw),
        }
    }

    #[cold]
    fn bad_row(&mut self, line: u64, text: &[u8], flaw: Flaw) -> Result<Outcome, Fault> {
        if !self.plan.skip_bad {
            let has_numbers = self.plan.numbers.are_present || self.tally.values > 0;
            return Err(Fault::new(line, text, Cause::BadRow { flaw, has_numbers }));
        }
        self.tally.note(Kind::Bad, line, text);
        self.tally.first_flaw.get_or_insert(flaw);
        Ok(Outcome::Skipped)
    }

    /// Says whether the row is blank or dropped by `--where`, and counts it if it is dropped.
    pub(super) fn skip_if_dropped(&mut self, row: Row) -> Result<bool, Fault> {
        let screened = self.plan.screen(&self.plan.measure(row))?;
        self.tally.dropped += u64::from(screened == Screened::Dropped);
        Ok(matches!(screened, Screened::Dropped | Screened::Blank))
    }
}
