//! How a host folds a slice into the tolerant climb or the fall.

use super::{Head, TolerantUspon, rise};
use crate::kernel::fold;
use crate::kernel::lane::Lane;
use crate::kernel::scalar::{LONG_WAVE, skip_run};
use crate::kernel::summary::{Climbs, Rule};
use crate::machine::batch::Folded;
use crate::machine::{Answer, Machine};

/// After a short wave, this many values are followed one by one before runs are tried again.
const ROUND: usize = 2048;

impl TolerantUspon {
    /// Pushes each `value ^ flip`.
    pub(super) fn fold_flipped<T: Lane>(&mut self, values: &[T], flip: i64) {
        let folded = Folded { values, first: self.count, flip };
        // What finds the last record again: the climb that led up to its segment, and the segment's end
        // if the record may start within it.
        let mut record = None;
        let rule =
            if self.tolerance == u64::MAX { Rule::Any } else { Rule::Tolerant(self.tolerance) };
        let left = fold::climbs(values, rule, flip, &mut |climbs| {
            let Self { tolerance, count, foot, foot_at, top, best, .. } = *self;
            let _ = self.merge(&Self::of_segment(climbs, tolerance));
            if self.best.value > best.value {
                let before = Self { count, foot, foot_at, top, ..Self::new(tolerance) };
                record = Some((before, (climbs.largest == self.best.value).then_some(self.count)));
            }
        });
        if let Some((mut replay, end)) = record {
            replay.find_foot(folded);
            if let Some(end) = end {
                // Starting with no best, it may note false records, which the true one then replaces.
                replay.follow_each(folded.slice(replay.count..end), flip);
                self.best = replay.best;
            } else {
                // The record starts at the earlier foot, so only its top must be found.
                replay.top = replay.foot.wrapping_add_unsigned(self.best.value);
                self.best = replay.climb_until(folded.first_with(replay.top, replay.count) + 1);
            }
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

    /// Pushes each `value ^ FLIP`, for a count that has room.
    #[inline(never)]
    fn follow_flipped<T: Lane, const FLIP: i64>(&mut self, mut values: &[T]) {
        while let Some(&first) = values.split_off_first() {
            let (mut last, len) = (T::widen(first) ^ FLIP, values.len());
            self.push(last);
            // Of values that keep falling or keep rising, only the last matters.
            for rises in [false, true] {
                let before = values.len();
                last = skip_run(&mut values, FLIP, last, rises);
                if values.len() < before {
                    self.count += (before - values.len()) as u64;
                    self.follow(last);
                }
            }
            if len - values.len() < LONG_WAVE {
                let round = values.split_off(..values.len().min(ROUND)).unwrap_or_default();
                self.follow_round::<T, FLIP>(round);
            }
        }
    }

    /// Pushes each `value ^ FLIP` into a machine that is not empty. The current climb stays in
    /// locals until a record or the head's end.
    #[inline(never)]
    fn follow_round<T: Lane, const FLIP: i64>(&mut self, values: &[T]) {
        let Self { tolerance, count, mut foot, foot_at, mut top, .. } = *self;
        let (mut best, mut head_limit) = (self.best.value, self.head_limit());
        // The loop counts from `count`, so the place of an earlier foot wraps around.
        let (mut foot_at, mut at) = (foot_at.wrapping_sub(count), 0);
        while at < values.len() {
            // The compiler unrolls this, which saves jumps.
            for _ in 0..4 {
                let Some(value) = values.get(at).map(|&value| T::widen(value) ^ FLIP) else {
                    break;
                };
                if value > top {
                    top = value;
                    if rise(foot, top) > best {
                        self.count = count + at as u64 + 1;
                        self.catch_up(foot, count.wrapping_add(foot_at), top);
                        (best, head_limit) = (self.best.value, self.head_limit());
                    }
                } else if value <= foot || rise(value, top) > tolerance {
                    if value < head_limit {
                        self.head.low = foot;
                        self.head.end(tolerance);
                        head_limit = i64::MIN;
                    }
                    (foot, foot_at, top) = (value, at as u64, value);
                }
                at += 1;
            }
        }
        self.count = count + values.len() as u64;
        self.catch_up(foot, count.wrapping_add(foot_at), top);
    }

    /// A value below this ends the head.
    fn head_limit(&self) -> i64 {
        let limit = self.head.top.saturating_sub_unsigned(self.tolerance);
        if self.head.lasts() { limit } else { i64::MIN }
    }

    /// Stores the loop's climb. If it is a record, `count` must end at its top.
    #[cold]
    fn catch_up(&mut self, foot: i64, foot_at: u64, top: i64) {
        (self.foot, self.foot_at) = (foot, foot_at);
        if self.head.lasts() {
            self.head.low = foot;
        }
        self.reach(top);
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
