//! The loop over rows: takes rows, and gives their values in batches. Runs of ordinary rows come from
//! the fast path, and every other row goes to the rules, in the order of the input.

use std::ops::Range;

use super::closing::Prospect;
use super::fast::{FastPath, Triage};
use super::rules::RowKind;
use super::{Batch, Scanner};
use crate::cli::table::findings::{Fault, Topic};
use crate::cli::table::row::Row;
use crate::cli::table::rows::Rows;
use crate::kernel::steps::MAX_ROWS;

/// Setting the fast path up costs about as much as the rules do for this many bytes.
const MIN_FAST_LEN: usize = 128;
/// After a batch that was of little use, the rules read about twice this many bytes.
const MIN_REACH: usize = 8 * MIN_FAST_LEN;

impl Scanner {
    pub(super) fn scan_rows(
        &mut self,
        fast: &mut Option<Box<FastPath>>,
        rows: &mut Rows,
        batch: &mut Batch,
        take: &mut dyn FnMut(&Batch),
    ) -> Result<(), Fault> {
        // Leaving a batch early wastes its indexing. So the next indexes at most four times the bytes
        // that were used, and the rows that the rules read raise that limit.
        let (mut reach, mut goes_on) = (usize::MAX, true);
        while goes_on {
            let (triage, start) = (self.triage(fast, rows, reach), rows.position.at);
            if batch.values.len() + triage.as_ref().map_or(1, |triage| triage.len) > MAX_ROWS {
                take(batch);
                batch.clear();
            }
            goes_on = match &triage {
                Some(triage) => self.read_batch(triage, rows, batch)?,
                None => self.read_by_rules(rows, batch)?,
            };
            let used = rows.position.at - start;
            reach =
                if triage.is_some() { 4 * used } else { reach.saturating_add(used.div_ceil(2)) };
        }
        Ok(())
    }

    /// Triages the rows within the next `reach` bytes. `None` if the next row must go to the rules.
    fn triage<'a>(
        &self,
        fast: &'a mut Option<Box<FastPath>>,
        rows: &mut Rows,
        reach: usize,
    ) -> Option<Triage<'a>> {
        let syntax = self.syntax.filter(|_| reach >= MIN_REACH)?;
        let (text, first) = (rows.rest(), rows.position);
        if self.lookahead.prospect != Prospect::Open
            || rows.jumps.last().is_some_and(|last| first.line <= last.from)
            || text.len() < MIN_FAST_LEN
            || b"\r\n".contains(&text[0])
        {
            return None;
        }
        let (fast, text) =
            (fast.get_or_insert_with(|| FastPath::new(syntax)), &text[..text.len().min(reach)]);
        let triage = fast.triage(&self.plan, (text, first), (self.context.mark, self.noted));
        (triage.len > 0).then_some(triage)
    }

    /// Reads the rows of a batch for as long as its triage holds. Returns false if the rules must wait.
    fn read_batch(
        &mut self,
        triage: &Triage,
        rows: &mut Rows,
        batch: &mut Batch,
    ) -> Result<bool, Fault> {
        let (assumed, mut row) = ((self.context.mark, self.noted, Prospect::Open), 0);
        while row < triage.len {
            let odd = triage.odd.first_in(row..triage.len);
            if odd > row {
                self.add_run(triage, row..odd, batch);
                (rows.position, row) = (triage.position(odd), odd);
                continue;
            }
            if triage.values.contains(row + 1) {
                self.lookahead.value_line = triage.position(row + 1).line;
            }
            if !self.read_by_rules(rows, batch)? {
                return Ok(false);
            }
            if (self.context.mark, self.noted, self.lookahead.prospect) != assumed {
                break;
            }
            // The rules may have read more lines or fewer than the index took for this row.
            let (lines, read) = (triage.index.row_lines(), rows.position.line - triage.first.line);
            row += lines[row..].iter().take_while(|&&above| u64::from(above) < read).count();
            if lines.get(row).is_some_and(|&above| u64::from(above) > read) {
                // They stopped inside an indexed row, so the index was wrong to let quotes span lines.
                self.noted.line_break = false;
                break;
            }
        }
        Ok(true)
    }

    /// Takes rows that need no rules.
    fn add_run(&mut self, triage: &Triage, run: Range<usize>, batch: &mut Batch) {
        let taken = batch.values.len();
        batch.extend(triage, run.clone());
        let values = &batch.values[taken..];
        if values.len() < run.len() {
            self.tally.add(Topic::Missing, triage.gaps.count_in(run.clone()) as u64);
            self.tally.add(Topic::Dropped, triage.dropped.count_in(run) as u64);
        }
        if !values.is_empty() {
            self.tally.add_values(values, batch.last_line());
            self.context.follows_plain_value = true;
        }
    }

    /// Reads one row. Returns false if there is none, or if its meaning depends on text yet to come.
    fn read_by_rules(&mut self, rows: &mut Rows, batch: &mut Batch) -> Result<bool, Fault> {
        if rows.skip_empty_lines() {
            return Ok(true);
        }
        let Some((row, after)) = self.peek(rows)? else { return Ok(false) };
        if let Some(value) = self.read(row, &after, &mut batch.doubts)? {
            batch.push(value, &row);
            self.tally.add_values(&[value], row.line);
        } else if let Prospect::Paused { .. } = self.lookahead.prospect {
            return Ok(false);
        }
        self.noted.line_break |= after.position.line > row.line + 1;
        batch.has_line_breaks |= self.noted.line_break;
        *rows = after;
        Ok(true)
    }

    /// The next row within `--lines`, and what follows it.
    #[inline]
    fn peek<'a>(&self, rows: &mut Rows<'a>) -> Result<Option<(Row<'a>, Rows<'a>)>, Fault> {
        // This steps over NUL padding and discarded lines, so that the line number is the row's own.
        rows.rest();
        if rows.position.line > self.plan.last_line {
            return Ok(None);
        }
        let mut after = rows.clone();
        Ok(after.next(self.plan.delimiter)?.map(|row| (row, after)))
    }

    /// For the sampler: passes the rows that are blank or dropped by `--where`, and counts the latter.
    pub(in crate::cli::table) fn pass_dropped(&self, rows: &mut Rows) -> Result<u64, Fault> {
        let (mut fast, mut run_start, mut count) = (None, rows.position.at, 0);
        loop {
            // The next row to keep may be near, so a batch is no longer than the run so far.
            if let Some(triage) = self.triage(&mut fast, rows, rows.position.at - run_start) {
                let dropped = (!triage.dropped).first_in(0..triage.len);
                (rows.position, count) = (triage.position(dropped), count + dropped as u64);
                if dropped == triage.len {
                    continue;
                }
                run_start = rows.position.at;
            }
            let Some((row, after)) = self.peek(rows)? else { return Ok(count) };
            match self.plan.classify(&row.split(self.plan.column())) {
                RowKind::Dropped => count += 1,
                RowKind::Blank => {}
                _ => return Ok(count),
            }
            *rows = after;
        }
    }
}
