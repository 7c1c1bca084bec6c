//! Each machine's `push`, over a buffer of narrow samples, in 32-bit arithmetic.
//!
//! A Cortex-M0 has eight handy registers. So each loop is a function of its own, and what it
//! seldom writes lies behind a reference.

use super::samples::{Sample, Summary};
use super::tolerant_uspon::Head;
use super::{Answer, Fall, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};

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

#[inline(always)]
fn rise(from: i32, to: i32) -> u32 {
    to.wrapping_sub(from).cast_unsigned()
}

impl Summary for Uspon {
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self {
        let sample = move |index| sample(index).into();
        let (first, last): (i32, i32) = (sample(0), sample(len - 1));
        let (mut head_top, mut head_len) = (first, 1);
        while head_len < len && sample(head_len) > head_top {
            (head_top, head_len) = (sample(head_len), head_len + 1);
        }
        let mut climbs = ClimbSummary { foot: first, ..ClimbSummary::default() };
        climbs.reach(rise(first, head_top), head_len - 1);
        strict_climbs(&mut climbs, head_top, head_len..len, sample);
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
    positions: core::ops::Range<usize>,
    sample: impl Fn(usize) -> i32,
) {
    for at in positions {
        let value = sample(at);
        if value <= last {
            (climbs.foot, climbs.foot_at) = (value, at);
        } else {
            climbs.reach(rise(climbs.foot, value), at);
        }
        last = value;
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
    fn follow(&mut self, len: usize, sample: impl Fn(usize) -> i32) -> i32 {
        let mut top = self.climbs.foot;
        for at in 1..len {
            let value = sample(at);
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

impl Summary for TolerantUspon {
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self {
        let first = sample(0).into();
        let mut found = TolerantClimbs {
            climbs: ClimbSummary { foot: first, ..ClimbSummary::default() },
            tolerance: self.tolerance.try_into().unwrap_or(u32::MAX),
            head_low: first,
            head_top: first,
            ..TolerantClimbs::default()
        };
        let top = found.follow(len, move |index| sample(index).into());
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
            count: len as u64,
            foot: found.climbs.foot.into(),
            foot_at: found.climbs.foot_at as u64,
            top: top.into(),
            head,
            best: found.climbs.answer(),
        }
    }
}

impl Summary for Fall {
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self {
        let complement = move |index| -> i32 { !sample(index).into() };
        Self { mirrored: self.mirrored.summary(len, complement) }
    }
}

impl Summary for Metoxes2 {
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self {
        // The best suffix follows the last lowest prefix.
        let (mut total, zero) = (S::Sum::default(), S::Sum::default());
        let (low, low_len) = last_lowest(zero, 1..len + 1, |taken| {
            total = total + S::Sum::from(sample(taken - 1));
            total
        });
        let (total, low): (i128, i128) = (total.into(), low.into());
        Self { count: len as u64, total, best: total - low, len: (len - low_len) as u64 }
    }
}

impl Summary for Prices {
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self {
        let sample = move |index| -> i32 { sample(index).into() };
        let last = sample(len - 1).into();
        let (low, low_at) = last_lowest(sample(0), 1..len, sample);
        Self { count: len as u64, low: low.into(), low_at: low_at as u64, last }
    }
}

/// The lowest value and its last position, given the value at position 0.
#[inline(never)]
fn last_lowest<T: Ord>(
    mut low: T,
    positions: core::ops::Range<usize>,
    mut value_at: impl FnMut(usize) -> T,
) -> (T, usize) {
    let mut low_at = 0;
    for at in positions {
        let value = value_at(at);
        if value <= low {
            (low, low_at) = (value, at);
        }
    }
    (low, low_at)
}

impl Summary for Pismo {
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self {
        let sample = move |index| -> i32 { sample(index).into() };
        let (first, last) = (sample(0).into(), sample(len - 1).into());
        let mut closest = (if len < 2 { 0 } else { u32::MAX }, 1);
        find_closer_pairs(&mut closest, len, sample);
        let (gap, gap_end) = closest;
        Self { count: len as u64, first, last, gap: gap.into(), gap_at: gap_end as u64 - 1 }
    }
}

/// `closest` is a gap and the position where it ends.
#[inline(never)]
fn find_closer_pairs(closest: &mut (u32, usize), len: usize, sample: impl Fn(usize) -> i32) {
    let mut last = sample(0);
    for at in 1..len {
        let value = sample(at);
        if value.abs_diff(last) < closest.0 {
            *closest = (value.abs_diff(last), at);
        }
        last = value;
    }
}
