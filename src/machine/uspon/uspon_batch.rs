//! How [`Uspon`] takes many values at once.

use super::Uspon;
use crate::Answer;
use crate::machine::batch::Batches;
use crate::machine::samples::{Sample, merge_summaries, rise};
use crate::machine::strided::Strided;
#[cfg(folds)]
use crate::{
    Machine,
    kernel::{fold, lane::Lane, summary::Rule},
    machine::batch::{Folded, push_each},
};

impl Batches for Uspon {
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        let folded = Folded { values, first: self.count, flip: 0 };
        // What finds the last record again: the run that led up to its segment, and the segment's end.
        let mut record = None;
        fold::climbs(values, Rule::Strict, 0, &mut |climbs| {
            let Self { count, foot, foot_at, last, best, .. } = *self;
            let _ = self.merge(&Self {
                count: climbs.len,
                first: climbs.head_low,
                head_top: climbs.head_top,
                head_len: if climbs.head_has_ended { 1 } else { climbs.len },
                foot: climbs.foot,
                foot_at: if climbs.head_has_ended { climbs.len - 1 } else { 0 },
                last: climbs.top,
                best: Answer::somewhere(climbs.largest, climbs.len),
            });
            if self.best.value > best.value {
                record = Some((Self { count, foot, foot_at, last, ..Self::new() }, self.count));
            }
        });
        if let Some((mut replay, end)) = record {
            replay.foot_at = folded.last_with(replay.foot, replay.foot_at);
            let segment = folded.slice(replay.count..end);
            push_each(&mut replay, segment, 0);
            self.best = replay.best;
        }
        self.foot_at = folded.last_with(self.foot, self.foot_at);
        self.head_len = folded.first_with(self.head_top, self.head_len - 1) + 1;
    }

    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        merge_summaries(self, samples, |samples| {
            let (len, first, last) = (samples.len(), samples.value(0), samples.last());
            let (mut head_top, mut head_len) = (first, 1);
            while head_len < len && samples.value(head_len) > head_top {
                (head_top, head_len) = (samples.value(head_len), head_len + 1);
            }
            let mut climbs = ClimbSummary { foot: first, ..ClimbSummary::default() };
            climbs.reach(rise(first, head_top), head_len - 1);
            strict_climbs(&mut climbs, head_top, head_len, samples);
            Self {
                count: len as u64,
                first: first.into(),
                head_top: head_top.into(),
                head_len: head_len as u64,
                foot: climbs.foot.into(),
                foot_at: climbs.foot_at as u64,
                last: last.into(),
                best: climbs.answer(),
            }
        });
    }
}

/// The best climb and the current foot.
#[derive(Default)]
struct ClimbSummary {
    foot: i32,
    foot_at: usize,
    best: u32,
    best_from: usize,
    best_to: usize,
}

impl ClimbSummary {
    #[inline(always)]
    fn reach(&mut self, size: u32, at: usize) {
        if size > self.best {
            (self.best, self.best_from, self.best_to) = (size, self.foot_at, at);
        }
    }

    fn answer(&self) -> Answer {
        let len = if self.best == 0 { 0 } else { self.best_to + 1 - self.best_from };
        Answer { value: self.best.into(), start: self.best_from as u64, len: len as u64 }
    }
}

#[inline(never)]
fn strict_climbs(
    climbs: &mut ClimbSummary,
    mut last: i32,
    from: usize,
    samples: Strided<impl Sample>,
) {
    for at in from..samples.len() {
        let value = samples.value(at);
        if value <= last {
            (climbs.foot, climbs.foot_at) = (value, at);
        } else {
            climbs.reach(rise(climbs.foot, value), at);
        }
        last = value;
    }
}
