//! Scanning: applies a plan to a piece of bytes, and gives values and a tally.
//!
//! `walk` is the loop over rows. It takes ordinary rows from `fast`, and gives the others to `rules`.

mod closing;
mod conversion;
mod fast;
mod first_cell;
mod reading;
mod rules;
mod tally;
mod value_batch;
mod walk;
mod wanted;

use std::sync::Arc;

use closing::Lookahead;
pub use closing::MAX_CLOSING;
use fast::FastPath;
use rules::{Context, Noted};
pub use tally::Tally;
pub use value_batch::Batch;

use super::findings::{Fault, Topic};
use super::plan::{Layout, Plan};
use super::rows::{Jump, Position, Rows};
use crate::kernel::steps::Syntax;

pub struct Scanner {
    pub(super) plan: Arc<Plan>,
    position: Position,
    pub tally: Tally,
    context: Context,
    noted: Noted,
    lookahead: Lookahead,
    /// Only for a fork: the context that it assumed at its first row.
    assumed: Option<Context>,
    /// `None` if every row goes to the rules.
    syntax: Option<Syntax>,
    /// It is made when it is first needed.
    fast: Option<Box<FastPath>>,
}

impl Scanner {
    /// For the text that the layout came from, and all that follows.
    pub fn new(layout: &Layout) -> Self {
        let (plan, position) = (Arc::new(layout.plan.clone()), layout.start);
        let (context, syntax) = (Context::new(&plan), fast::syntax(&plan));
        let (mut tally, noted, lookahead, assumed, fast) = <(Tally, _, _, _, _)>::default();
        tally.add(Topic::Dropped, layout.dropped);
        Self { plan, position, tally, context, noted, lookahead, assumed, syntax, fast }
    }

    /// Reads whole rows, and returns how many bytes it is done with. The rest must come again.
    pub fn scan(
        &mut self,
        text: &[u8],
        is_end: bool,
        take: &mut dyn FnMut(&Batch),
    ) -> Result<usize, Fault> {
        let (plan, mut fast) = (self.plan.clone(), self.fast.take());
        let is_behind = |last: &Jump| self.assumed.is_some() || last.from < self.position.line;
        let jumps = if plan.jumps.last().is_none_or(is_behind) { &[] } else { &plan.jumps[..] };
        let mut rows = Rows { jumps, ..Rows::new(text, is_end, self.position) };
        let mut batch = Batch::new(&plan, rows.text);
        let result = self.scan_rows(&mut fast, &mut rows, &mut batch, take);
        take(&batch);
        (self.fast, self.position) = (fast, Position { at: 0, ..rows.position });
        result.map(|()| rows.position.at)
    }

    /// Sends every row to the rules, which are the definition. Tests compare the fast path with this.
    pub fn without_fast_path(self) -> Self {
        Self { syntax: None, ..self }
    }

    /// The range of `--lines` is behind it.
    pub fn is_done(&self) -> bool {
        self.position.line > self.plan.last_line
    }

    /// A scanner for a later piece that starts at a row and ends at least `MAX_CLOSING` bytes before
    /// the end. `None` if the plan needs lines to be counted from the first.
    pub fn fork(&self) -> Option<Self> {
        let (plan, position, assumed) = (self.plan.clone(), Position::START, Some(self.context));
        let (tally, lookahead, fast) = Default::default();
        let fork = Self { plan, position, tally, lookahead, assumed, fast, ..*self };
        (self.plan.last_line == u64::MAX).then_some(fork)
    }

    /// They are made again if more rows come.
    pub fn free_buffers(&mut self) {
        self.fast = None;
    }

    /// Takes over from a fork that started where this scanner stands, and returns how many lines
    /// lie before that place. `None` if the fork assumed wrongly, and its piece must be read again.
    pub fn join(&mut self, later: &Self) -> Option<u64> {
        if later.assumed != Some(self.context) {
            return None;
        }
        let lines_before = self.position.line - 1;
        self.tally.append(&later.tally, lines_before);
        self.position = Position { line: lines_before + later.position.line, ..later.position };
        self.context = later.context;
        Some(lines_before)
    }
}
