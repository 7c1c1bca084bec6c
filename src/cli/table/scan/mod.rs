//! Scanning: applies a plan to a piece of bytes, and gives values and a tally.
//!
//! `walk` is the loop over rows. It takes ordinary rows from `fast`, and gives the others to `rules`.

mod closing;
mod fast;
mod first_cell;
mod known_gaps;
mod reading;
mod row_kind;
mod rules;
mod tally;
mod value_batch;
mod walk;
mod wanted;

use std::sync::Arc;

use closing::Lookahead;
pub use closing::MAX_CLOSING;
use fast::{AlreadySeen, FastPath};
use rules::Context;
pub use tally::Tally;
pub use value_batch::{BATCH, Batch};

use super::findings::{Fault, Remark};
use super::layout::Layout;
use super::options::Delimiter;
use super::plan::Plan;
use super::rows::{Position, Rows};

/// What the rules make of a row.
enum Outcome {
    Value(i64),
    Skipped,
    /// It depends on rows that have not come yet.
    Undecided,
}

pub struct Scanner {
    plan: Arc<Plan>,
    position: Position,
    tally: Tally,
    context: Context,
    lookahead: Lookahead,
    /// For a fork: the context that it assumed at its first row.
    assumed: Context,
    /// At least `MAX_CLOSING` bytes follow this piece.
    is_far_from_end: bool,
    already_seen: AlreadySeen,
    uses_fast_path: bool,
    /// Its buffers are made when they are first needed.
    fast: Option<Box<FastPath>>,
}

impl Clone for Scanner {
    /// The copy makes buffers of its own.
    fn clone(&self) -> Self {
        Self {
            plan: self.plan.clone(),
            tally: self.tally.clone(),
            lookahead: self.lookahead.clone(),
            fast: None,
            ..*self
        }
    }
}

impl Scanner {
    /// For the text that the layout came from, and all that follows.
    pub fn new(layout: &Layout) -> Self {
        let (mut tally, context) = (Tally::default(), Context::new(&layout.plan));
        tally.dropped = layout.dropped;
        let (plan, position) = (layout.plan.clone(), layout.start);
        Self {
            plan,
            position,
            tally,
            context,
            lookahead: Lookahead::default(),
            assumed: context,
            is_far_from_end: false,
            already_seen: AlreadySeen::default(),
            uses_fast_path: true,
            fast: None,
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
        let mut fast = self.fast.take();
        let result = self.scan_rows(&mut fast, &mut rows, &mut batch, take);
        self.fast = fast;
        take(&batch);
        self.position = Position { at: 0, ..rows.position };
        result.map(|()| rows.position.at)
    }

    /// Sends every row to the rules, which are the definition. Tests compare the fast path with this.
    pub fn without_fast_path(self) -> Self {
        Self { uses_fast_path: false, ..self }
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

    /// They are made again if more rows come.
    pub fn free_buffers(&mut self) {
        self.fast = None;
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

    pub(super) fn dropped(&self) -> u64 {
        self.tally.dropped
    }

    pub(super) fn delimiter(&self) -> Delimiter {
        self.plan.delimiter
    }
}
