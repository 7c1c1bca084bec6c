//! The loop over rows: takes rows, and gives their values in batches. Runs of ordinary rows come from
//! the fast path, and every other row goes to the rules, in the order of the input.

use std::ops::{ControlFlow, Range};

use super::closing::MAX_CLOSING_ROWS;
use super::fast::{AlreadySeen, FastPath, Triage};
use super::tally::Kind;
use super::{BATCH, Batch, Outcome, Scanner};
use crate::cli::table::findings::Fault;
use crate::cli::table::row::Row;
use crate::cli::table::rows::{Position, Rows};
use crate::kernel::steps::RowSet;

/// Setting the fast path up costs about as much as the rules do for this many bytes.
const MIN_FAST_LEN: usize = 128;
/// After a batch that was of little use, the rules read about this many bytes.
const MIN_REACH: usize = 8 * MIN_FAST_LEN;

impl Scanner {
    pub(super) fn scan_rows(
        &mut self,
        fast: &mut Option<Box<FastPath>>,
        rows: &mut Rows,
        batch: &mut Batch,
        take: &mut dyn FnMut(&Batch),
    ) -> Result<(), Fault> {
        // A batch that is left early has cost all its bytes. So the next may index only a few times as
        // many as were used, and the rules read on until that is enough for a batch.
        let mut reach = usize::MAX;
        loop {
            let triage = (reach >= MIN_REACH).then(|| self.triage(fast, rows, reach)).flatten();
            let is_fast = triage.is_some();
            if batch.values().len() + triage.as_ref().map_or(1, |(_, len)| *len) > BATCH {
                take(batch);
                batch.clear();
            }
            let start = rows.position.at;
            let flow = match fast.as_deref().zip(triage) {
                Some((fast, (triage, len))) => self.read_batch(fast, &triage, len, rows, batch)?,
                None => self.read_by_rules(rows, batch)?,
            };
            if flow.is_break() {
                return Ok(());
            }
            let used = rows.position.at - start;
            reach = if is_fast { 4 * used } else { reach.saturating_add(used) };
        }
    }

    /// Triages the rows within the next `most_bytes`, and says how many there are. `None` if the next
    /// row must go to the rules.
    fn triage(
        &self,
        fast: &mut Option<Box<FastPath>>,
        rows: &mut Rows,
        most_bytes: usize,
    ) -> Option<(Triage, usize)> {
        let (text, line) = (rows.rest(), rows.position.line);
        let has_jumps = rows.jumps.last().is_some_and(|last| line <= last.from);
        if !self.uses_fast_path
            || has_jumps
            || self.may_be_closing()
            || text.first().is_some_and(|byte| b"\r\n".contains(byte))
            || text.len() < MIN_FAST_LEN
        {
            return None;
        }
        *fast = fast.take().or_else(|| FastPath::new(&self.plan));
        let fast = fast.as_mut()?;
        let triage =
            fast.triage(&self.plan, &text[..text.len().min(most_bytes)], self.already_seen());
        let last_line = self.plan.lines.and_then(|lines| lines.last).unwrap_or(u64::MAX);
        let in_range =
            fast.index.row_lines().partition_point(|&above| line + u64::from(above) <= last_line);
        let len = in_range.min(fast.index.rows());
        (len > 0).then_some((triage, len))
    }

    fn already_seen(&self) -> AlreadySeen {
        let [gap, other_width] = [Kind::Missing, Kind::OtherWidth].map(|kind| self.tally.has(kind));
        AlreadySeen { mark: self.context.mark, gap, other_width, ..self.already_seen }
    }

    /// Reads some or all of the `len` rows of a triaged batch.
    fn read_batch(
        &mut self,
        fast: &FastPath,
        triage: &Triage,
        len: usize,
        rows: &mut Rows,
        batch: &mut Batch,
    ) -> Result<ControlFlow<()>, Fault> {
        let (first, already_seen) = (rows.position, self.already_seen());
        // Only a row that few others follow can close the table: a sum, or a footer with no number.
        let may_be_sums = triage.values.last(MAX_CLOSING_ROWS);
        let may_be_footer = triage.gaps & (triage.values | triage.gaps).last(2 * MAX_CLOSING_ROWS);
        let ordinary = triage.values | triage.gaps | triage.dropped | triage.empty;
        if (!ordinary).first_in(0..len) < len {
            // An odd row that many values follow need not look ahead.
            let sure = RowSet::below(fast.first_unsure(rows.rest(), !ordinary));
            let last_values = (triage.values & sure).last(MAX_CLOSING_ROWS + 1);
            if last_values.count_in(0..len) > MAX_CLOSING_ROWS {
                self.lookahead.open_above = first.line + last_values.first_in(0..len) as u64;
            }
        }
        let (stops, mut row) = (!ordinary | may_be_sums | may_be_footer, 0);
        while row < len {
            let mut stop = stops.first_in(row..len);
            // Of the values that might be sums, only one that equals the sum so far must stop the run.
            let mut sum = (stop == row).then_some(self.tally.sum);
            while let Some(before) = sum.filter(|_| stop < len && triage.values.contains(stop))
                && let value = fast.converter.values[stop]
                && (value != before || value == 0)
            {
                (stop, sum) = (stop + 1, Some(before.wrapping_add(value)));
            }
            if stop > row {
                self.add_run(fast, triage, row..stop, first, batch);
                (rows.position, row) = (position_of(fast, first, stop), stop);
                continue;
            }
            if ordinary.contains(row) && row > len / 2 {
                // It may be a sum or a footer. The next batch will show what follows it, for less than the
                // rules would cost.
                break;
            }
            if self.read_by_rules(rows, batch)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            if self.already_seen() != already_seen || self.may_be_closing() {
                break;
            }
            // The rules may have read more lines or fewer than the index took for this row.
            let (lines, lines_read) = (fast.index.row_lines(), rows.position.line - first.line);
            row += lines[row..].iter().take_while(|&&above| u64::from(above) < lines_read).count();
            if lines.get(row).is_some_and(|&above| u64::from(above) > lines_read) {
                // They stopped inside an indexed row, so the index was wrong to let quotes span lines.
                self.already_seen.line_break = false;
                break;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Takes ordinary rows. The batch's first row is at `first`.
    fn add_run(
        &mut self,
        fast: &FastPath,
        triage: &Triage,
        run: Range<usize>,
        first: Position,
        batch: &mut Batch,
    ) {
        let taken = batch.values().len();
        batch.extend(&fast.index, first, &fast.converter.values, run.clone(), &triage.values);
        let values = &batch.values()[taken..];
        if values.len() < run.len() {
            self.tally.add(Kind::Missing, triage.gaps.count_in(run.clone()) as u64);
            self.tally.dropped += triage.dropped.count_in(run) as u64;
        }
        if !values.is_empty() {
            self.tally.add_values(values, batch.last_line());
            self.context.follows_plain_value = true;
        }
    }

    /// Reads one row. It breaks if there is none, or if its meaning depends on text yet to come.
    fn read_by_rules(
        &mut self,
        rows: &mut Rows,
        batch: &mut Batch,
    ) -> Result<ControlFlow<()>, Fault> {
        if rows.skip_empty_lines() {
            return Ok(ControlFlow::Continue(()));
        }
        let Some((row, after)) = self.peek(rows)? else { return Ok(ControlFlow::Break(())) };
        match self.read(row, &after, &mut batch.doubts)? {
            Outcome::Value(value) => {
                batch.push(value, &row);
                self.tally.add_values(&[value], row.line);
            }
            Outcome::Skipped => {}
            Outcome::Undecided => return Ok(ControlFlow::Break(())),
        }
        let spans_lines = after.position.line > row.line + 1;
        self.already_seen.line_break |= spans_lines;
        batch.has_line_breaks |= spans_lines;
        *rows = after;
        Ok(ControlFlow::Continue(()))
    }

    /// The next row within `--lines`, and what follows it.
    #[inline]
    fn peek<'a>(&self, rows: &mut Rows<'a>) -> Result<Option<(Row<'a>, Rows<'a>)>, Fault> {
        // This steps over NUL padding and discarded lines, so that the line number is the row's own.
        rows.rest();
        if self.plan.is_past_range(rows.position.line) {
            return Ok(None);
        }
        let mut after = rows.clone();
        Ok(after.next(self.plan.delimiter)?.map(|row| (row, after)))
    }

    /// For the sampler: stops before the first row that is neither dropped by `--where` nor blank.
    pub(in crate::cli::table) fn pass_dropped(&mut self, rows: &mut Rows) -> Result<(), Fault> {
        let (mut fast, mut run_start) = (None, rows.position.at);
        loop {
            // The next row to keep may be near, so a batch is no longer than the run so far.
            let run_len = rows.position.at - run_start;
            if run_len > 8 * MIN_FAST_LEN
                && let Some((triage, len)) = self.triage(&mut fast, rows, run_len)
                && let Some(fast) = &fast
            {
                let dropped = (!triage.dropped).first_in(0..len);
                self.tally.dropped += dropped as u64;
                rows.position = position_of(fast, rows.position, dropped);
                if dropped == len {
                    continue;
                }
                run_start = rows.position.at;
            }
            let Some((row, after)) = self.peek(rows)? else { return Ok(()) };
            if after.position.after_cr && !rows.is_end {
                // The sampler discards dropped rows with their line ends, and the LF of this row's CRLF
                // may be yet to come.
                rows.text = &rows.text[..row.start];
                return Ok(());
            }
            if !self.skip_if_dropped(row)? {
                return Ok(());
            }
            *rows = after;
        }
    }
}

/// Where a row of the indexed batch starts, whose first row is at `first`.
#[inline]
fn position_of(fast: &FastPath, first: Position, row: usize) -> Position {
    first.moved(fast.index.row_starts()[row], fast.index.row_lines()[row])
}
