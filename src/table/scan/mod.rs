//! Scanning: applies a plan to a piece of bytes, and gives values and a tally.
//!
//! This file has the loop over rows. What a row means is decided in `rules`.

mod batch;
mod cell;
mod closing;
mod rules;
mod screen;
mod tally;

use std::sync::Arc;

pub use batch::{BATCH, Batch};
pub use closing::MAX_CLOSING;
use rules::{Context, Outcome};
pub use tally::Tally;

use super::detect::Layout;
use super::findings::{Fault, Remark};
use super::options::Delimiter;
use super::plan::Plan;
use super::row::{Position, Row, Rows};

#[derive(Clone)]
pub struct Scanner {
    plan: Arc<Plan>,
    position: Position,
    tally: Tally,
    context: Context,
    /// For a fork: the context that it assumed at its first row.
    assumed: Context,
    /// At least `MAX_CLOSING` bytes follow this piece.
    is_far_from_end: bool,
}

impl Scanner {
    /// For the text that the layout came from, and all that follows.
    pub fn new(layout: &Layout) -> Self {
        let (mut tally, context) = (Tally::default(), Context::new(&layout.plan));
        tally.dropped = layout.dropped;
        let (plan, position) = (layout.plan.clone(), layout.start);
        Self { plan, position, tally, context, assumed: context, is_far_from_end: false }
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
        loop {
            if batch.len == BATCH {
                take(batch);
                batch.len = 0;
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
        let fork = Self {
            position: Position::START,
            tally: Tally::default(),
            assumed: self.context,
            is_far_from_end: true,
            ..self.clone()
        };
        self.plan.lines.is_none_or(|lines| lines.last.is_none()).then_some(fork)
    }

    /// Takes over from a fork that started where this scanner stands, and returns how many lines
    /// lie before that place. `None` if the fork assumed wrongly, and its piece must be read again.
    pub fn join(&mut self, later: &Self) -> Option<u64> {
        (later.assumed == self.context).then_some(())?;
        let lines_before = self.position.line - 1;
        self.tally.append(&later.tally, lines_before);
        self.position = Position { line: lines_before + later.position.line, ..later.position };
        self.context = later.context;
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
        loop {
            let Some((row, after)) = self.peek(rows)? else { return Ok(()) };
            if after.position.after_cr && !rows.is_end {
                // A row that goes must take all of its line end with it, so this one must wait.
                rows.text = &rows.text[..row.start];
                return Ok(());
            }
            if !self.skip_if_dropped(row)? {
                return Ok(());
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
