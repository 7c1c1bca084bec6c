//! Takes what a scan has skipped, and gives it as remarks. The tallies of neighbouring
//! pieces of a file add up.

use crate::cli::table::findings::{Flaw, Remark, Seen, Topic};
use crate::cli::table::plan::Plan;
use crate::kernel::steps::with_cpu_features;

/// What the tally records. `Tally::remarks` lists its topics in the same order.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Only the first is recorded. The other kinds are counted.
    OtherWidth,
    Missing,
    Bad,
    HashRow,
    HeaderAgain,
    Totals,
    Footer,
}

const KINDS: usize = Kind::Footer as usize + 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    seen: [Seen; KINDS],
    pub(super) first_flaw: Option<Flaw>,
    pub(super) comments: u64,
    pub(super) dropped: u64,
    pub(super) values: u64,
    /// The wrapping sum of the values, by which a row of totals is recognised.
    pub(super) sum: i64,
    /// The line of the latest value, or 0.
    pub(super) last_line: u64,
}

impl Tally {
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.seen[kind as usize].count > 0
    }

    /// Counts more of a kind whose first has been noted.
    pub(super) fn add(&mut self, kind: Kind, count: u64) {
        self.seen[kind as usize].count += count;
    }

    /// Records one row. Only the first of a kind keeps its line and text.
    pub(super) fn note(&mut self, kind: Kind, line: u64, text: &[u8]) {
        match &mut self.seen[kind as usize] {
            seen if seen.count == 0 => *seen = Seen::at(line, text),
            seen => seen.count += u64::from(kind as usize >= Kind::Missing as usize),
        }
    }

    /// The first and the last line of the data so far, if it has any values.
    pub(super) fn lines_read(&self, plan: &Plan) -> Option<[u64; 2]> {
        self.has_values().then_some([plan.first_line, self.last_line])
    }

    pub fn value_count(&self) -> u64 {
        self.values
    }

    pub fn has_values(&self) -> bool {
        self.values > 0
    }

    /// `line` is that of the last value.
    #[inline]
    pub(super) fn add_values(&mut self, values: &[i64], line: u64) {
        self.values += values.len() as u64;
        with_cpu_features(
            #[inline(always)]
            || self.sum = values.iter().fold(self.sum, |sum, &value| sum.wrapping_add(value)),
        );
        self.last_line = line;
    }

    /// Adds the tally of the next piece, whose line 1 is really line `lines_before + 1`.
    pub(super) fn append(&mut self, later: &Self, lines_before: u64) {
        for (kind, (seen, later)) in self.seen.iter_mut().zip(&later.seen).enumerate() {
            if seen.count == 0 && later.count > 0 {
                *seen = Seen { line: lines_before + later.line, ..later.clone() };
            } else if kind >= Kind::Missing as usize {
                seen.count += later.count;
            }
        }
        self.first_flaw = self.first_flaw.or(later.first_flaw);
        self.comments += later.comments;
        self.dropped += later.dropped;
        self.values += later.values;
        self.sum = self.sum.wrapping_add(later.sum);
        if later.values > 0 {
            self.last_line = lines_before + later.last_line;
        }
    }

    /// The notes about the rows so far.
    pub(super) fn remarks(&self, plan: &Plan) -> Vec<Remark> {
        let topics = [
            Some(Topic::OtherWidth { width: plan.shape.usual.filled }),
            Some(Topic::Missing),
            self.first_flaw.map(Topic::Bad),
            Some(Topic::HashRows { comments: self.comments }),
            Some(Topic::HeaderAgain),
            Some(Topic::Totals),
            Some(Topic::Footer),
            Some(Topic::Dropped),
        ];
        let dropped = Seen { count: self.dropped, ..Seen::default() };
        let all = topics.into_iter().zip(self.seen.iter().cloned().chain([dropped]));
        all.filter(|(_, seen)| seen.count > 0)
            .filter_map(|(topic, seen)| Some(Remark { topic: topic?, seen }))
            .collect()
    }
}
