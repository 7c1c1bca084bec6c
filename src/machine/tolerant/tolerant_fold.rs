//! How a host folds a slice into the tolerant climb or the fall.

use super::{Head, TolerantUspon, rise};
use crate::kernel::fold::{self, Climbs, Rule};
use crate::kernel::lane::Lane;
use crate::machine::batch::Folded;
use crate::machine::{Answer, Machine};

impl TolerantUspon {
    /// Pushes each `value ^ flip`.
    pub(super) fn fold_flipped<T: Lane>(&mut self, values: &[T], flip: i64) {
        let folded = Folded { values, first: self.count, flip };
        // What finds the last record again: the climb that led up to its segment, and the segment's end.
        let mut record = None;
        let rule =
            if self.tolerance == u64::MAX { Rule::Any } else { Rule::Tolerant(self.tolerance) };
        let left = fold::climbs(values, rule, flip, &mut |climbs| {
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
            replay.follow_each(segment, flip);
            self.best = replay.best;
        }
        if self.count > folded.first {
            self.find_foot(folded);
            self.head.top_at = folded.first_with(self.head.top, self.head.top_at);
        }
        self.follow_each(left, flip);
    }

    /// A loop for each flip has a register more, and an instruction less for each value.
    fn follow_each<T: Lane>(&mut self, values: &[T], flip: i64) {
        if flip == 0 {
            self.follow_flipped::<T, 0>(values)
        } else {
            self.follow_flipped::<T, -1>(values)
        }
    }

    /// `push` in a tight loop, for a count that has room. It follows only the current climb, and tells
    /// the machine of one that ends with a record, or ends the head.
    #[inline(never)]
    fn follow_flipped<T: Lane, const FLIP: i64>(&mut self, values: &[T]) {
        let get =
            |at: u64| values.get(usize::try_from(at).ok()?).map(|&value| T::widen(value) ^ FLIP);
        let (Some(value), first) = (get(0), self.count) else { return };
        self.push(value);
        // The loop counts from `first`, so the place of an earlier foot wraps around.
        let position = |at: u64| first.wrapping_add(at);
        let Self { tolerance, mut foot, mut top, .. } = *self;
        let (mut foot_at, mut top_at) = (self.foot_at.wrapping_sub(first), 0);
        let (mut best, mut head_limit, mut at) = (self.best.value, self.head_limit(), 1);
        while let Some(mut value) = get(at) {
            if value > top {
                (top, top_at) = (value, at);
            } else if value <= foot || rise(value, top) > tolerance {
                // Only the bottom of a fall matters.
                while let Some(next) = get(at + 1).filter(|&next| next <= value) {
                    (value, at) = (next, at + 1);
                }
                if rise(foot, top) > best || value < head_limit {
                    self.catch_up([foot, top], [foot_at, top_at + 1, at + 1].map(position));
                    self.follow(value);
                    (best, head_limit) = (self.best.value, self.head_limit());
                }
                (foot, foot_at, top) = (value, at, value);
            }
            at += 1;
        }
        self.catch_up([foot, top], [foot_at, top_at + 1, at].map(position));
    }

    /// A value below this ends the head.
    fn head_limit(&self) -> i64 {
        let limit = self.head.top.saturating_sub_unsigned(self.tolerance);
        if self.head.has_ended == 0 { limit } else { i64::MIN }
    }

    /// Takes a climb whose top came just before position `top_end`.
    #[cold]
    fn catch_up(&mut self, [foot, top]: [i64; 2], [foot_at, top_end, count]: [u64; 3]) {
        (self.foot, self.foot_at, self.top, self.count) = (foot, foot_at, foot, top_end);
        if self.head.has_ended == 0 {
            self.head.low = foot;
        }
        if top > foot {
            self.follow(top);
        }
        self.count = count;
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
