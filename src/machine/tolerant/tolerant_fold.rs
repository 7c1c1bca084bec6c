//! How a host folds a slice into the tolerant climb or the fall.

use super::{Head, TolerantUspon};
use crate::kernel::fold;
use crate::kernel::lane::{Lane, rise};
use crate::kernel::summary::{Climbs, Rule};
use crate::machine::batch::{Folded, push_each};
use crate::machine::{Answer, Machine};

impl TolerantUspon {
    /// Pushes each `value ^ flip`.
    pub(super) fn fold_flipped<T: Lane>(&mut self, values: &[T], flip: i64) {
        let folded = Folded { values, first: self.count, flip };
        // What finds the last record again: the machine before its segment, and the segment's end if
        // the record may start within it.
        let mut record = None;
        let take = |this: &mut Self, climbs: &Climbs| {
            let before = *this;
            let _ = this.merge(&Self::of_segment(climbs, this.tolerance));
            if this.best.value > before.best.value {
                record = Some((before, (climbs.largest == this.best.value).then_some(this.count)));
            }
        };
        let rule =
            if self.tolerance == u64::MAX { Rule::Any } else { Rule::Tolerant(self.tolerance) };
        fold::screened_climbs(self, values, rule, flip, Self::needs_only_extremes, take);
        if let Some((mut replay, end)) = record {
            replay.find_foot(folded);
            if let Some(end) = end {
                let segment = folded.slice(replay.count..end);
                push_each(&mut replay, segment, flip);
                self.best = replay.best;
            } else {
                // The record starts at the earlier foot, so only its top must be found.
                replay.top = replay.foot.wrapping_add_unsigned(self.best.value);
                self.best = replay.climb_until(folded.first_with(replay.top, replay.count) + 1);
            }
        }
        self.find_foot(folded);
        self.head.top_at = folded.first_with(self.head.top, self.head.top_at);
    }

    /// Whether a segment of values from `low` to `high` is one climb, and no record starts within it.
    #[inline(always)]
    fn needs_only_extremes(&self, low: i64, high: i64) -> bool {
        let goes_on = self.count > 0 && low > self.foot && !self.falls_too_far(self.top, low);
        rise(low, high) <= self.tolerance && (goes_on || rise(low, high) <= self.best.value)
    }

    /// The machine of a segment, with each position where the search for it starts: first or last.
    #[inline(always)]
    fn of_segment(climbs: &Climbs, tolerance: u64) -> Self {
        let Climbs { len, head_low, head_top, head_has_ended, foot, top, largest } = *climbs;
        let mut head = Head { low: head_low, top: head_top, top_at: 0, has_ended: 0 };
        if head_has_ended {
            head.end(tolerance);
        }
        let best = Answer::somewhere(largest, len);
        Self { tolerance, count: len, foot, foot_at: len - 1, top, head, best }
    }

    /// Any value that equals the foot became the foot. The values after it give the top.
    fn find_foot<T: Lane>(&mut self, folded: Folded<T>) {
        let foot_at = folded.last_with(self.foot, self.foot_at);
        let above = folded.forwards(foot_at).take((self.foot_at - foot_at) as usize + 1);
        (self.top, self.foot_at) = (above.fold(self.top, i64::max), foot_at);
    }
}
