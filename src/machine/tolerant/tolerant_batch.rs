//! How the tolerant climb and the fall take many values at once.

use super::{Fall, Head, TolerantUspon};
use crate::machine::batch::Batches;
use crate::machine::samples::{ClimbSummary, Sample, rise};
use crate::machine::strided::Strided;

impl Batches for TolerantUspon {
    #[cfg(folds)]
    fn fold<T: crate::kernel::lane::Lane>(&mut self, values: &[T]) {
        self.fold_flipped(values, 0);
    }

    fn summary<S: Sample>(&self, samples: Strided<S>) -> Self {
        self.mapped_summary(samples, |value| value)
    }
}

impl Batches for Fall {
    #[cfg(folds)]
    fn fold<T: crate::kernel::lane::Lane>(&mut self, values: &[T]) {
        self.mirrored.fold_flipped(values, -1);
    }

    fn summary<S: Sample>(&self, samples: Strided<S>) -> Self {
        Self { mirrored: self.mirrored.mapped_summary(samples, |value| !value) }
    }
}

impl TolerantUspon {
    /// The summary of `map(sample)` for each sample.
    fn mapped_summary(&self, samples: Strided<impl Sample>, map: impl Fn(i32) -> i32) -> Self {
        let first = map(samples.value(0));
        let mut found = TolerantClimbs {
            climbs: ClimbSummary { foot: first, ..ClimbSummary::default() },
            tolerance: self.tolerance.try_into().unwrap_or(u32::MAX),
            head_low: first,
            head_top: first,
            ..TolerantClimbs::default()
        };
        let top = found.follow(samples, map);
        found.close_climb(top);
        let mut head = Head {
            low: found.head_low.into(),
            top: found.head_top.into(),
            top_at: found.head_top_at as u64,
            has_ended: 0,
        };
        if found.head_has_ended {
            head.end(self.tolerance);
        }
        Self {
            tolerance: self.tolerance,
            count: samples.len() as u64,
            foot: found.climbs.foot.into(),
            foot_at: found.climbs.foot_at as u64,
            top: top.into(),
            head,
            best: found.climbs.answer(),
        }
    }
}

#[derive(Default)]
struct TolerantClimbs {
    climbs: ClimbSummary,
    tolerance: u32,
    top_at: usize,
    head_low: i32,
    head_top: i32,
    head_top_at: usize,
    head_has_ended: bool,
}

impl TolerantClimbs {
    /// The best climb and the head can change only when the foot is about to move, or at the end.
    #[inline(always)]
    fn close_climb(&mut self, top: i32) {
        self.climbs.reach(rise(self.climbs.foot, top), self.top_at);
        if !self.head_has_ended && top > self.head_top {
            (self.head_top, self.head_top_at) = (top, self.top_at);
        }
    }

    /// Returns the last climb's top.
    #[inline(never)]
    fn follow(&mut self, samples: Strided<impl Sample>, map: impl Fn(i32) -> i32) -> i32 {
        let mut top = self.climbs.foot;
        for at in 1..samples.len() {
            let value = map(samples.value(at));
            if value > top {
                (top, self.top_at) = (value, at);
            } else if (value <= self.climbs.foot) | (rise(value, top) > self.tolerance) {
                // `|` rather than `||` saves two instructions a sample on a Cortex-M0.
                self.close_climb(top);
                if !self.head_has_ended {
                    if rise(value, self.head_top) > self.tolerance {
                        self.head_has_ended = true;
                    } else {
                        self.head_low = value;
                    }
                }
                (self.climbs.foot, self.climbs.foot_at, top) = (value, at, value);
            }
        }
        top
    }
}
