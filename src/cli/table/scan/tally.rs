//! Takes what a scan has skipped or doubted, and gives it as remarks. The tallies of neighbouring
//! pieces of a file add up.

use crate::cli::table::findings::{Flaw, Remark, Seen, Topic};
use crate::cli::table::number::Precision;
use crate::cli::table::plan::Plan;
use crate::cli::table::times;
use crate::kernel::steps::with_cpu_features;

/// What the tally records. `Tally::remarks` lists its topics in the same order.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    // Doubts, of which only the first is recorded.
    PointMayGroup,
    Rounded,
    OtherWidth,
    InnerTotal,
    // Skipped or special rows, which are all counted.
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
    /// The last value, and its line.
    last: (i64, u64),
    has_non_positive: bool,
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

    /// The line of the latest value, or 0.
    pub(super) fn last_line(&self) -> u64 {
        self.last.1
    }

    /// The first and the last line of the data so far, if it has any values.
    pub(super) fn lines_read(&self, plan: &Plan) -> Option<[u64; 2]> {
        self.has_values().then_some([plan.first_line, self.last_line()])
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
        let Some(&last) = values.last() else { return };
        self.values += values.len() as u64;
        self.last = (last, line);
        with_cpu_features(
            #[inline(always)]
            || {
                let (mut sum, mut signs) = (self.sum, 0);
                for &value in values {
                    (sum, signs) = (sum.wrapping_add(value), signs | value | value.wrapping_sub(1));
                }
                (self.sum, self.has_non_positive) = (sum, self.has_non_positive || signs < 0);
            },
        );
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
        self.has_non_positive |= later.has_non_positive;
        if later.values > 0 {
            self.last = (later.last.0, lines_before + later.last.1);
        }
    }

    /// The notes and warnings about the rows so far.
    pub(super) fn remarks(&self, plan: &Plan) -> Vec<Remark> {
        let rounded = self.seen[Kind::Rounded as usize].text.bytes();
        let precision = match plan.numbers.are_times {
            true => times::precision(rounded),
            false => Precision::of(rounded, plan.numbers.mark),
        };
        let topics = [
            Some(Topic::PointMayGroup),
            Some(Topic::Rounded(precision)),
            Some(Topic::OtherWidth { width: plan.shape.usual.filled }),
            Some(Topic::InnerTotal),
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

    /// The warnings that only the whole series can give cause for.
    pub fn closing_remarks(&self) -> Vec<Remark> {
        let (last, line) = self.last;
        let topics = [
            (self.values > 3 && last != 0 && self.sum == last.wrapping_mul(2), Topic::LastIsSum),
            (self.values > 0 && !self.has_non_positive, Topic::AllPositive),
            (self.values == 1, Topic::OneValue),
        ];
        topics
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, topic)| Remark::new(topic, line, b""))
            .collect()
    }
}
