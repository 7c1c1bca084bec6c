//! The rules for one row: takes a row, and gives its value, or counts why it has none.

use std::mem::replace;

use super::Scanner;
use super::closing::{Closing, Prospect};
use super::reading::{self, Reading};
use crate::cli::table::doubts::{Concern, Doubt};
use crate::cli::table::findings::{Cause, Clues, Fault, Flaw, Topic};
use crate::cli::table::header_rows::HeaderRow;
use crate::cli::table::number::{self, Fixed, MarkEvidence, Precision, evidence, is_quantity};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::plan::Plan;
use crate::cli::table::row::{Row, SplitRow};
use crate::cli::table::rows::Rows;
use crate::cli::table::text::{Excerpt, TextHash, as_text, text_after};
use crate::cli::table::{dates, named, times, totals};

/// What one row passes on that can change the reading of the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Context {
    /// The decimal mark, once the sample or a cell has shown it.
    pub mark: Option<Mark>,
    /// The currency or percent sign, once the sample or a cell has shown it.
    symbol: Option<TextHash>,
    /// The latest value came from a row without a total's label, so a total would stand out.
    pub follows_plain_value: bool,
    /// A [`Closing::Sum`] has been skipped, so only closing rows are left.
    has_skipped_sum: bool,
}

impl Context {
    pub fn new(Plan { numbers, .. }: &Plan) -> Self {
        let symbol = (!numbers.symbol.is_empty()).then(|| TextHash::of(&numbers.symbol));
        Self { mark: numbers.mark, symbol, ..Self::default() }
    }
}

/// What the rules have met so far. The fast path leaves the first of each kind to them, to be noted.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Noted {
    pub gap: bool,
    pub rounding: bool,
    pub rounding_to_zero: bool,
    pub other_width: bool,
    pub other_word: bool,
    /// A quoted cell has held a line end, so the index should expect more of those.
    pub line_break: bool,
    inner_total: bool,
    bad_row: bool,
}

/// What a row is, before its value is looked at.
pub enum RowKind {
    Blank,
    Header(HeaderRow),
    Comment,
    /// By `--where`.
    Dropped,
    Data,
}

impl Plan {
    pub(super) fn classify(&self, split: &SplitRow) -> RowKind {
        if split.is_blank() {
            RowKind::Blank
        } else if let Some(row) = self.header.classify(split, self.column(), &self.numbers.gaps) {
            RowKind::Header(row)
        } else if split.row.is_comment(split.width.cells, self.shape.most) {
            RowKind::Comment
        } else if self.filters.iter().all(|filter| filter.keeps(&split.row)) {
            RowKind::Data
        } else {
            RowKind::Dropped
        }
    }

    /// The wanted cell, unless the row's shape makes it bad. A line without the named value gives
    /// an empty cell.
    fn find_cell<'a>(
        &self,
        &SplitRow { row, width, cell, .. }: &SplitRow<'a>,
    ) -> Result<&'a [u8], Flaw> {
        let (Self { shape, numbers, .. }, column) = (self, self.column());
        match cell {
            _ if row.has_stray_quote => Err(Flaw::StrayQuote),
            _ if self.is_named() => {
                self.filters.iter().try_for_each(|filter| filter.field.find(&row).map(drop))?;
                let cell = self.value.find(&row)?.unwrap_or_default();
                let is_clear =
                    !named::is_unclear(cell) || numbers.is_mark_given || numbers.are_times;
                if is_clear { Ok(cell) } else { Err(Flaw::UnclearValue) }
            }
            None => Err(Flaw::TooShort { column }),
            _ if shape.is_too_wide(width) && self.delimiter != Delimiter::Spaces => {
                Err(Flaw::TooWide { width: shape.known.min(shape.most) })
            }
            Some(cell) if shape.is_usual(width) || !is_quantity(cell) => Ok(cell),
            _ if width.cells == column + 1 && shape.numbers_follow => Err(Flaw::CutOff),
            _ if !shape.holds_place(row.cells()) => Err(Flaw::Shifted),
            Some(cell) => Ok(cell),
        }
    }
}

impl Scanner {
    /// `after` is what follows the row. It tells whether a row that looks like a total is one.
    pub(super) fn read(
        &mut self,
        row: Row,
        after: &Rows,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Option<i64>, Fault> {
        let (split, Row { line, text, .. }) = (row.split(self.plan.column()), row);
        match self.plan.classify(&split) {
            RowKind::Data => return self.read_data(&split, after, doubts),
            RowKind::Blank => {}
            RowKind::Dropped => self.tally.add(Topic::Dropped, 1),
            RowKind::Comment => self.tally.note(Topic::HashRows { comments: 1 }, line, text),
            RowKind::Header(HeaderRow::Again) => self.tally.note(Topic::HeaderAgain, line, text),
            RowKind::Header(HeaderRow::OfOtherTable) => {
                let lines_above = self.lines_read();
                return Err(Fault::new(line, text, Cause::OtherTable { lines_above }));
            }
        }
        Ok(None)
    }

    /// The first and the last line of the data so far, if it has any values.
    fn lines_read(&self) -> Option<[u64; 2]> {
        (self.tally.values > 0).then_some([self.plan.first_line, self.tally.last_line])
    }

    fn read_data(
        &mut self,
        split: &SplitRow,
        after: &Rows,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Option<i64>, Fault> {
        let (row, mut mark) = (&split.row, self.context.mark);
        let is_total = totals::is_label(split.first_cell);
        let cell = self.plan.find_cell(split).map(|cell| self.plan.whole_value(row.text, cell));
        let read = |cell| reading::read(cell, &self.plan.numbers, &mut mark);
        let reading = cell.map_or_else(|flaw| Ok(Reading::Flawed(flaw)), read);
        let closing = self.as_closing(split, is_total, &reading, self.context.has_skipped_sum);
        match closing.map(|kind| (kind, self.look_ahead(kind, row, after))) {
            None | Some((_, Prospect::Open)) => {}
            Some((_, Prospect::Paused { .. })) => return Ok(None),
            Some((kind, Prospect::Closed)) => {
                self.context.has_skipped_sum |= kind == Closing::Sum;
                let topic = if kind == Closing::Footer { Topic::Footer } else { Topic::Totals };
                self.tally.note(topic, row.line, row.text);
                return Ok(None);
            }
        }
        if row.starts_with_hash() {
            self.tally.note(Topic::HashRows { comments: 0 }, row.line, row.text);
        }
        let text = cell.unwrap_or(row.text);
        match reading.map_err(|cause| Fault::new(row.line, text, cause))? {
            Reading::Gap => {
                self.tally.note(Topic::Missing, row.line, text);
                self.noted.gap = true;
            }
            Reading::Flawed(flaw) => self.bad_row(split, text, flaw)?,
            Reading::Value(_) if self.is_stray_text(split, is_total) => {
                self.bad_row(split, row.text, Flaw::UnlikeData)?
            }
            Reading::Value(_) if !self.accept_symbol(text) => {
                self.bad_row(split, text, Flaw::OtherSymbol)?
            }
            Reading::Value(fixed) => {
                let raise = |concern, text: &[u8]| doubts.push(Doubt::new(concern, row.line, text));
                self.judge_value(split, closing, (text, fixed, mark), raise);
                (self.context.mark, self.context.follows_plain_value) = (mark, !is_total);
                return Ok(Some(fixed.value));
            }
        }
        self.context.mark = mark;
        Ok(None)
    }

    /// With `--skip-bad` nothing stops the run where a report follows the table, so its totals and
    /// sentences must not pass for data just because they have a number in the column.
    fn is_stray_text(&self, SplitRow { row, width, .. }: &SplitRow, is_total: bool) -> bool {
        let Plan { shape, skip_bad, .. } = &*self.plan;
        let fits = shape.is_usual(*width) || width.cells == shape.header_cells;
        (*skip_bad && shape.is_keyed && self.context.follows_plain_value)
            && ((is_total && self.plan.column() > 0) || (!fits && row.starts_with_text()))
    }

    /// Whether the cell's currency or percent sign, if it has one, is the column's.
    fn accept_symbol(&mut self, cell: &[u8]) -> bool {
        let own = number::symbol(cell).map(|own| TextHash::of(own.as_bytes()));
        own.is_none_or(|own| *self.context.symbol.get_or_insert(own) == own)
    }

    /// Notes what is unusual about a value that is read, from this cell and with this decimal mark.
    fn judge_value(
        &mut self,
        SplitRow { row, width, .. }: &SplitRow,
        closing: Option<Closing>,
        (cell, fixed, mark): (&[u8], Fixed, Option<Mark>),
        mut raise: impl FnMut(Concern, &[u8]),
    ) {
        let (plan @ Plan { numbers, shape, .. }, noted) = (&*self.plan, &mut self.noted);
        // After the value, a word such as `average` is more likely a rating.
        if closing == Some(Closing::Total)
            && (plan.column() > 0 || totals::has_label_of_sum(row))
            && !replace(&mut noted.inner_total, true)
        {
            raise(
                Concern::InnerTotal { is_skippable: shape.is_keyed && plan.column() > 0 },
                row.text,
            );
        }
        if !plan.is_named() && !shape.is_usual(*width) && !replace(&mut noted.other_width, true) {
            self.tally.note(Topic::OtherWidth { width: shape.usual.filled }, row.line, row.text);
        }
        if (mark != self.context.mark && plan.delimiter == Delimiter::Char(';'))
            && evidence(cell) == MarkEvidence::Either(Mark::Point)
        {
            raise(Concern::PointMayGroup, cell);
        }
        if fixed.is_rounded && !replace(&mut noted.rounding, true) {
            let precision =
                if numbers.are_times { times::precision(cell) } else { Precision::of(cell, mark) };
            raise(Concern::Rounded(precision), cell);
        }
        if fixed.is_rounded && fixed.value == 0 && !replace(&mut noted.rounding_to_zero, true) {
            raise(Concern::RoundedToZero, cell);
        }
        if let Some(usual) = &numbers.next_word
            && let Some(word) = usual.other_in(text_after(row.text, cell))
            && !replace(&mut noted.other_word, true)
        {
            raise(Concern::OtherWord(Excerpt::of(&usual.text)), word);
        }
    }

    /// Counts the row under `--skip-bad`, and otherwise ends the run. `text` is what to show.
    fn bad_row(&mut self, split: &SplitRow, text: &[u8], flaw: Flaw) -> Result<(), Fault> {
        // Skipping a value in another unit would change the answer. A sentence with a unit holds none.
        let ends_run = match flaw {
            _ if !self.plan.skip_bad => true,
            Flaw::NotANumber => number::split_unit(text).is_some() && self.is_like_data(split),
            Flaw::OtherUnit | Flaw::OtherSymbol => self.is_like_data(split),
            _ => matches!(flaw, Flaw::OtherZone | Flaw::SpreadJson),
        };
        // Finding out more is slow, so it is done only for a row that a message shows.
        let is_shown = ends_run || !replace(&mut self.noted.bad_row, true);
        let flaw = if is_shown && flaw == Flaw::NotANumber { reading::flaw_of(text) } else { flaw };
        if ends_run {
            let cause = Cause::BadRow(flaw, self.clues(split, text, flaw).into());
            return Err(Fault::new(split.row.line, text, cause));
        }
        self.tally.note(Topic::Bad(flaw), split.row.line, text);
        Ok(())
    }

    fn is_like_data(&self, SplitRow { row, width, .. }: &SplitRow) -> bool {
        let shape = &self.plan.shape;
        self.plan.is_named()
            || (shape.is_usual(*width) && !(shape.is_keyed && row.starts_with_text()))
    }

    fn clues(
        &self,
        split @ SplitRow { row, width, .. }: &SplitRow,
        cell: &[u8],
        flaw: Flaw,
    ) -> Clues {
        use Flaw::{CutOff, Shifted, StrayQuote, TooShort, TooWide, UnlikeData};
        let plan @ Plan { numbers, shape, .. } = &*self.plan;
        let is_data = |it: &&[u8]| {
            *it == cell || number::is_key(it) || is_quantity(it) || numbers.gaps.has_text(it)
        };
        let rest_is_data = plan.is_named()
            || (shape.is_usual(*width) && row.cells().filter(is_data).count() >= shape.keys);
        // Not `[Section]`, `%user`, `Total:`, `Wed` or `<0.5`.
        let is_word = !matches!(cell, [b'[' | b'%', ..] | [.., b':'])
            && !dates::is_month_or_weekday(cell)
            && !as_text(cell).contains(char::is_numeric);
        let is_about_row = matches!(flaw, TooShort { .. } | TooWide { .. })
            || [CutOff, Shifted, StrayQuote, UnlikeData].contains(&flaw);
        let is_garbled = as_text(cell).contains(|it: char| it.is_control() || it == '\u{FFFD}');
        let could_be_value = (cell.iter().any(u8::is_ascii_digit) && !is_garbled)
            || (!numbers.are_present && dates::is_month_or_weekday(cell));
        let has_values = self.tally.values > 0;
        Clues {
            is_value: !is_about_row && could_be_value && (self.is_like_data(split) || !has_values),
            has_numbers: numbers.are_present || has_values,
            may_be_gap: flaw == Flaw::NotANumber && is_word && rest_is_data,
            may_follow_table: !row.text.iter().any(u8::is_ascii_digit)
                || (shape.is_keyed && row.starts_with_text()),
            lines_above: self.lines_read(),
            numeric_column: row.cells().position(is_quantity).filter(|&at| at != plan.column()),
        }
    }
}
