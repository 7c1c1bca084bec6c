//! How [`Uspon`] takes many values at once.

use super::Uspon;
use crate::machine::batch::Batches;
use crate::machine::samples::{ClimbSummary, Sample, rise};
use crate::machine::strided::Strided;
#[cfg(vector)]
use crate::{
    Answer,
    kernel::{
        arch,
        vector::{CONTEXT, Climbs},
    },
    machine::batch::is_recent,
};

impl Batches for Uspon {
    #[cfg(vector)]
    #[inline(always)]
    fn take_window(&mut self, window: &[i64]) -> Option<()> {
        let (&last, batch) = (window.last()?, window.get(CONTEXT..)?);
        let count = self.count + batch.len() as u64;
        let (foot, best) = (self.foot, self.best.value);
        let expects_record = is_recent(self.best.start + self.best.len, self.count);
        let quick =
            if expects_record { None } else { arch::run(Climbs::<false> { window, foot, best }) };
        let climbs = match quick {
            Some(climbs) if climbs.all_rising || !climbs.beats_best => climbs,
            _ => arch::run(Climbs::<true> { window, foot, best })?,
        };
        if climbs.all_rising {
            self.climb_to(last, count);
        } else {
            // Single pushes find where the opening run ends.
            if self.foot_at == 0 {
                return None;
            }
            if climbs.beats_best {
                let (value, top) = climbs.largest;
                let steps = window.get(CONTEXT - 1..=CONTEXT + top)?.windows(2).rev();
                let rises = steps.take_while(|pair| pair[0] < pair[1]).count();
                let start =
                    if rises > top { self.foot_at } else { self.count + (top - rises) as u64 };
                self.best = Answer { value, start, len: self.count + top as u64 + 1 - start };
            }
            // The last run rises strictly, so its foot's value appears in it just once.
            let above_foot = batch.iter().rev().position(|&value| value == climbs.foot)?;
            (self.foot, self.foot_at) = (climbs.foot, count - 1 - above_foot as u64);
        }
        (self.last, self.count) = (last, count);
        Some(())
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
