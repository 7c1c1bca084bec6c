//! How [`Uspon`] takes many values at once.

use super::Uspon;
use crate::machine::batch::Batches;
use crate::machine::samples::{ClimbSummary, Sample, rise};
use crate::machine::strided::Strided;
#[cfg(folds)]
use crate::{
    Answer, Machine,
    kernel::{fold, lane::Lane},
    machine::batch::{Folded, push_each},
};

impl Batches for Uspon {
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        let folded = Folded { values, first: self.count, flip: 0 };
        // What finds the last record again: the run that led up to its segment, and the segment's end.
        let mut record = None;
        fold::climbs(values, fold::Rule::Strict, 0, &mut |climbs| {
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

    fn summary<S: Sample>(&self, samples: Strided<S>) -> Self {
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
