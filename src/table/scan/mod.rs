//! Scanning: applies a plan to a piece of bytes, and gives values and a tally.
//!
//! This plain scanner is the definition. `fast` only takes rows that it would read without remark.

mod batch;
mod cell;
mod closing;
#[cfg(vector)]
mod fast;
mod screen;
mod tally;

use std::sync::Arc;

pub use batch::{BATCH, Batch};
use cell::Reading;
use closing::Closing;
pub use closing::MAX_CLOSING;
use screen::{Measured, Screened};
use tally::Kind;
pub use tally::Tally;

use super::detect::Layout;
use super::findings::{Cause, Fault, Flaw, Remark};
use super::number::{Evidence, evidence, is_quantity};
use super::options::{Delimiter, Mark};
use super::plan::Plan;
use super::row::{Position, Row, Rows};
use super::{named, totals};

#[derive(Clone)]
pub struct Scanner {
    plan: Arc<Plan>,
    position: Position,
    tally: Tally,
    /// All that one row passes on to the next: the mark, and whether a total would stand out.
    mark: Option<Mark>,
    follows_plain_value: bool,
    /// For a fork: what it took those two to be.
    assumed: (Option<Mark>, bool),
    /// At least `MAX_CLOSING` bytes follow this piece.
    is_far_from_end: bool,
    /// The closing rows have begun, with a sum.
    follows_sum: bool,
}

enum Outcome {
    Value(i64),
    Skipped,
    /// It depends on rows that have not come yet.
    Undecided,
}

impl Scanner {
    /// For the text that the layout came from, and all that follows.
    pub fn new(layout: &Layout) -> Self {
        let (mut tally, mark) = (Tally::default(), layout.plan.numbers.mark);
        tally.dropped = layout.dropped;
        let (plan, position) = (layout.plan.clone(), layout.start);
        Self {
            plan,
            position,
            tally,
            mark,
            follows_plain_value: false,
            assumed: (mark, false),
            is_far_from_end: false,
            follows_sum: false,
        }
    }

    /// Reads whole rows, and returns how many bytes it is done with. The rest must come again.
    pub fn scan(
        &mut self,
        text: &[u8],
        is_end: bool,
        take: &mut dyn FnMut(&Batch),
    ) -> Result<usize, Fault> {
        let plan = self.plan.clone();
        let mut rows = Rows::new(text, is_end, self.position);
        if !self.is_far_from_end
            && plan.jumps.last().is_some_and(|last| self.position.line <= last.from)
        {
            rows.jumps = &plan.jumps;
        }
        let mut batch = Batch::new(&plan, rows.text);
        let result = self.scan_rows(&mut rows, &mut batch, take);
        take(&batch);
        self.position = Position { at: 0, ..rows.position };
        result.map(|()| rows.position.at)
    }

    fn scan_rows(
        &mut self,
        rows: &mut Rows,
        batch: &mut Batch,
        take: &mut dyn FnMut(&Batch),
    ) -> Result<(), Fault> {
        #[cfg(vector)]
        let mut fast = fast::Fast::new(&self.plan);
        loop {
            if batch.len == BATCH {
                take(batch);
                batch.len = 0;
            }
            #[cfg(vector)]
            if fast.as_mut().is_some_and(|fast| fast.take_rows(self, rows, batch, BATCH)) {
                continue;
            }
            let Some((row, after)) = self.peek(rows)? else { return Ok(()) };
            match self.read(row, &after)? {
                Outcome::Value(value) => {
                    batch.push(value, row.line, row.start);
                    self.tally.add_values(&[value], row.line);
                }
                Outcome::Skipped => {}
                Outcome::Undecided => return Ok(()),
            }
            *rows = after;
        }
    }

    /// The next row within `--lines`, and what follows it.
    #[inline]
    fn peek<'a>(&self, rows: &mut Rows<'a>) -> Result<Option<(Row<'a>, Rows<'a>)>, Fault> {
        rows.rest();
        if self.plan.is_past_range(rows.position.line) {
            return Ok(None);
        }
        let mut after = rows.clone();
        Ok(after.next(self.plan.delimiter)?.map(|row| (row, after)))
    }

    #[inline]
    fn read(&mut self, row: Row, after: &Rows) -> Result<Outcome, Fault> {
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
                    self.follows_sum |= closing == Closing::Sum;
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
            self.follows_plain_value = !is_labelled;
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
            plan.filter.iter().try_for_each(|filter| filter.field.find(row).map(drop))?;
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
        let was_unsettled = self.mark.is_none();
        match cell::read(cell, &self.plan.numbers, &mut self.mark)
            .map_err(|cause| Fault::new(row.line, cell, cause))?
        {
            Reading::Value(fixed) => {
                let is_assumed = was_unsettled
                    && self.mark.is_some()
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

    /// The range of `--lines` is behind it.
    pub fn is_done(&self) -> bool {
        self.plan.is_past_range(self.position.line)
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// About the rows so far.
    pub fn remarks(&self) -> Vec<Remark> {
        self.tally.remarks(&self.plan)
    }

    /// A scanner for a later piece that starts at a row and ends at least `MAX_CLOSING` bytes before
    /// the end. `None` if the plan needs lines to be counted from the first.
    pub fn fork(&self) -> Option<Self> {
        let assumed = (self.mark, self.follows_plain_value);
        let fork = Self {
            position: Position::START,
            tally: Tally::default(),
            assumed,
            is_far_from_end: true,
            ..self.clone()
        };
        self.plan.lines.is_none_or(|lines| lines.last.is_none()).then_some(fork)
    }

    /// Takes over from a fork that started where this scanner stands, and returns how many lines
    /// lie before that place. `None` if the fork assumed wrongly, and its piece must be read again.
    pub fn join(&mut self, later: &Self) -> Option<u64> {
        (later.assumed == (self.mark, self.follows_plain_value)).then_some(())?;
        let lines_before = self.position.line - 1;
        self.tally.append(&later.tally, lines_before);
        self.position = Position { line: lines_before + later.position.line, ..later.position };
        (self.mark, self.follows_plain_value) = (later.mark, later.follows_plain_value);
        Some(lines_before)
    }
}

/// For the sampler, which lets go of the rows that `--where` drops.
impl Scanner {
    pub(super) fn sieve(layout: &Layout) -> Self {
        Self { tally: Tally::default(), ..Self::new(layout) }
    }

    /// Stops before the first row that is neither dropped nor blank.
    pub(super) fn pass_dropped(&mut self, rows: &mut Rows) -> Result<(), Fault> {
        #[cfg(vector)]
        let (plan, mut fast) = (self.plan.clone(), fast::Fast::new(&self.plan));
        #[cfg(vector)]
        let mut batch = Batch::new(&plan, rows.text);
        loop {
            #[cfg(vector)]
            if fast.as_mut().is_some_and(|fast| fast.take_rows(self, rows, &mut batch, 0)) {
                continue;
            }
            let Some((row, after)) = self.peek(rows)? else { return Ok(()) };
            if after.position.after_cr && !rows.is_end {
                // A row that goes must take all of its line end with it, so this one must wait.
                rows.text = &rows.text[..row.start];
                return Ok(());
            }
            match self.plan.screen(&self.plan.measure(row))? {
                Screened::Dropped => self.tally.dropped += 1,
                Screened::Blank => {}
                _ => return Ok(()),
            }
            *rows = after;
        }
    }

    pub(super) fn dropped(&self) -> u64 {
        self.tally.dropped
    }

    pub(super) fn delimiter(&self) -> Delimiter {
        self.plan.delimiter
    }
}
