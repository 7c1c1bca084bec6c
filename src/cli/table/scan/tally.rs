//! Counts what a scan has read and skipped. The tallies of neighbouring pieces of a file add up.

use std::mem::discriminant;

use crate::cli::table::findings::{Remark, Seen, Topic};
use crate::kernel::choice::vectorised;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// One for each kind of topic, in the order of their first rows.
    pub remarks: Vec<Remark>,
    pub values: u64,
    /// The wrapping sum of the values, by which a row of totals is recognised.
    pub(super) sum: i64,
    /// The line of the latest value, or 0.
    pub(super) last_line: u64,
}

impl Tally {
    /// Counts rows whose lines no remark needs.
    #[inline(always)]
    pub(super) fn add(&mut self, topic: Topic, count: u64) {
        if count > 0 {
            self.record(&topic, count, Seen::default);
        }
    }

    /// Counts one row.
    pub(super) fn note(&mut self, topic: Topic, line: u64, text: &[u8]) {
        self.record(&topic, 1, || Seen::at(line, text));
    }

    fn record(&mut self, topic: &Topic, count: u64, first: impl FnOnce() -> Seen) {
        let is_alike = |it: &&mut Remark| discriminant(&it.topic) == discriminant(topic);
        let Some(known) = self.remarks.iter_mut().find(is_alike) else {
            return self
                .remarks
                .push(Remark { topic: topic.clone(), seen: Seen { count, ..first() } });
        };
        match (&mut known.topic, topic) {
            // The fast path does not count these, and the remark names only the first.
            (Topic::OtherWidth { .. }, _) => return,
            (Topic::HashRows { comments }, Topic::HashRows { comments: more }) => *comments += more,
            _ => {}
        }
        known.seen.count += count;
    }

    /// `line` is that of the last value.
    #[inline]
    pub(super) fn add_values(&mut self, values: &[i64], line: u64) {
        (self.values, self.last_line) = (self.values + values.len() as u64, line);
        self.sum = vectorised(
            #[inline(always)]
            || values.iter().fold(self.sum, |sum, &value| sum.wrapping_add(value)),
        );
    }

    /// Adds the tally of the next piece, whose line 1 is really line `lines_before + 1`.
    pub(super) fn append(&mut self, later: &Self, lines_before: u64) {
        for Remark { topic, seen } in &later.remarks {
            let line = if seen.line == 0 { 0 } else { lines_before + seen.line };
            self.record(topic, seen.count, || Seen { line, ..seen.clone() });
        }
        (self.values, self.sum) = (self.values + later.values, self.sum.wrapping_add(later.sum));
        if later.values > 0 {
            self.last_line = lines_before + later.last_line;
        }
    }
}
