//! How a host folds a slice into the tolerant climb or the fall.

use super::{Head, TolerantUspon};
use crate::kernel::fold::{self, Climbs, Rule};
use crate::kernel::lane::Lane;
use crate::machine::batch::{Folded, push_each};
use crate::machine::{Answer, Machine};

impl TolerantUspon {
    /// Pushes each `value ^ flip`.
    pub(super) fn fold_flipped<T: Lane>(&mut self, values: &[T], flip: i64) {
        let folded = Folded { values, first: self.count, flip };
        // What finds the last record again: the climb that led up to its segment, and the segment's end.
        let mut record = None;
        fold::climbs(values, Rule::Tolerant(self.tolerance), flip, &mut |climbs| {
            let Self { tolerance, count, foot, foot_at, top, best, .. } = *self;
            let _ = self.merge(&Self::of_segment(climbs, tolerance));
            if self.best.value > best.value {
                let before = Self { count, foot, foot_at, top, ..Self::new(tolerance) };
                record = Some((before, self.count));
            }
        });
        if let Some((mut replay, end)) = record {
            replay.find_foot(folded);
            let segment = folded.slice(replay.count..end);
            push_each(&mut replay, segment, flip);
            self.best = replay.best;
        }
        self.find_foot(folded);
        self.head.top_at = folded.first_with(self.head.top, self.head.top_at);
    }

    /// The machine of a segment, with each position at the end of the segment that its search starts from.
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
