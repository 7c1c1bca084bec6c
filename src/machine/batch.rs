//! `push_slice` on the vector kernels.
//!
//! A kernel first sums up a batch without positions, which is enough unless the batch holds a new
//! best span. One record often brings another, so after one it finds the positions straight away.

use core::hint::select_unpredictable;

use super::{Answer, Fall, Machine, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};
use crate::Kernel;
use crate::kernel::arch;
use crate::kernel::vector::{
    BATCH_STEP, CONTEXT, Climbs, ClosestPair, HasCloserPair, Lowest, MAX_BATCH, Suffix,
};

/// Offers each batch to `shortcut`, preceded by `CONTEXT` values that the machine already holds.
/// `shortcut` takes the batch whole, or returns `None` having changed nothing. Returns the values
/// that are left to push.
#[inline(always)]
fn in_batches<'a, M: Machine>(
    machine: &mut M,
    values: &'a [i64],
    shortcut: impl Fn(&mut M, &[i64]) -> Option<()>,
) -> &'a [i64] {
    let count_fits = machine.count().checked_add(values.len() as u64).is_some();
    if values.len() < CONTEXT + BATCH_STEP || !count_fits {
        return values;
    }
    if Kernel::current() == Kernel::Portable {
        push_each(machine, values);
        return &[];
    }
    push_each(machine, &values[..CONTEXT]);
    let (batched, left) = values.split_at(values.len() - (values.len() - CONTEXT) % BATCH_STEP);
    let mut start = 0;
    while let Some(rest) = batched.get(start..).filter(|rest| rest.len() > CONTEXT) {
        let window = &rest[..rest.len().min(CONTEXT + MAX_BATCH)];
        if shortcut(machine, window).is_none() {
            push_each(machine, &window[CONTEXT..]);
        }
        start += MAX_BATCH;
    }
    left
}

#[inline(never)]
fn push_each<M: Machine>(machine: &mut M, values: &[i64]) {
    // A local copy stays in registers.
    let mut copy = *machine;
    values.iter().for_each(|&value| copy.push(value));
    *machine = copy;
}

/// Whether a span that ends at `end` was found in the last batch or so.
fn is_recent(end: u64, count: u64) -> bool {
    count - end <= MAX_BATCH as u64
}

impl Uspon {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| {
            let (&last, batch) = (window.last()?, window.get(CONTEXT..)?);
            let count = machine.count + batch.len() as u64;
            let (foot, best) = (machine.foot, machine.best.value);
            let expects_record = is_recent(machine.best.start + machine.best.len, machine.count);
            let quick = if expects_record {
                None
            } else {
                arch::run(Climbs::<false> { window, foot, best })
            };
            let climbs = match quick {
                Some(climbs) if climbs.all_rising || !climbs.beats_best => climbs,
                _ => arch::run(Climbs::<true> { window, foot, best })?,
            };
            if climbs.all_rising {
                machine.climb_to(last, count);
            } else {
                // The opening run ends in this batch.
                (machine.foot_at > 0).then_some(())?;
                if climbs.beats_best {
                    let (value, top) = climbs.largest;
                    let steps = window.get(CONTEXT - 1..=CONTEXT + top)?.windows(2).rev();
                    let rises = steps.take_while(|pair| pair[0] < pair[1]).count();
                    let start = if rises > top {
                        machine.foot_at
                    } else {
                        machine.count + (top - rises) as u64
                    };
                    machine.best =
                        Answer { value, start, len: machine.count + top as u64 + 1 - start };
                }
                // The last run rises strictly, so its foot's value appears in it just once.
                let above_foot = batch.iter().rev().position(|&value| value == climbs.foot)?;
                (machine.foot, machine.foot_at) = (climbs.foot, count - 1 - above_foot as u64);
            }
            (machine.last, machine.count) = (last, count);
            Some(())
        })
    }
}

impl Metoxes2 {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| {
            let batch = window.get(CONTEXT..)?;
            let suffix = arch::run(Suffix { batch })??;
            let later = Self {
                count: batch.len() as u64,
                total: suffix.total.into(),
                best: suffix.best.into(),
                len: suffix.len,
            };
            machine.merge(&later).ok()
        })
    }
}

impl Pismo {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| {
            let is_recent = is_recent(machine.gap_at, machine.count);
            if machine.gap > 0
                && (is_recent || arch::run(HasCloserPair { window, gap: machine.gap })?)
            {
                let (gap, second) = arch::run(ClosestPair { window })?;
                if gap < machine.gap {
                    (machine.gap, machine.gap_at) = (gap, machine.count + second as u64 - 1);
                }
            }
            machine.last = *window.last()?;
            machine.count += (window.len() - CONTEXT) as u64;
            Some(())
        })
    }
}

impl Prices {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| {
            let (&last, batch) = (window.last()?, window.get(CONTEXT..)?);
            let low = arch::run(Lowest { batch })?;
            if low <= machine.low {
                let at = batch.iter().rposition(|&price| price == low)?;
                (machine.low, machine.low_at) = (low, machine.count + at as u64);
            }
            (machine.last, machine.count) = (last, machine.count + batch.len() as u64);
            Some(())
        })
    }
}

impl Fall {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| machine.mirrored.take_batch(window, |x| !x))
    }
}

impl TolerantUspon {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| machine.take_batch(window, |x| x))
    }

    /// Pushes `map(value)` for each value of the window's batch, unless it holds a new best climb.
    ///
    /// Each foot depends on the top before it, so there is no vector form. This avoids branches
    /// instead, which a wandering series makes unpredictable.
    #[inline(always)]
    fn take_batch(&mut self, window: &[i64], map: impl Fn(i64) -> i64) -> Option<()> {
        let batch = window.get(CONTEXT..).filter(|_| self.head.has_ended != 0)?;
        let values = || batch.iter().map(|&value| map(value));
        // A value at or below `floor` starts a new climb.
        let too_far = |top: i64| top.saturating_sub_unsigned(self.tolerance.saturating_add(1));
        let (mut foot, mut floor, mut largest) = (self.foot, self.foot.max(too_far(self.top)), 0);
        for value in values() {
            let starts_anew = value <= floor;
            floor = select_unpredictable(starts_anew, value, floor.max(too_far(value)));
            foot = select_unpredictable(starts_anew, value, foot);
            largest = largest.max(value.wrapping_sub(foot).cast_unsigned());
        }
        (largest <= self.best.value).then_some(())?;
        // Any value that equals the foot becomes the foot.
        let (mut top, mut foot_at) = (foot, None);
        for (at, value) in values().enumerate().rev() {
            if value == foot {
                foot_at = Some(self.count + at as u64);
                break;
            }
            top = top.max(value);
        }
        self.top = if foot_at.is_some() { top } else { top.max(self.top) };
        (self.foot, self.foot_at) = (foot, foot_at.unwrap_or(self.foot_at));
        self.count += batch.len() as u64;
        Some(())
    }
}
