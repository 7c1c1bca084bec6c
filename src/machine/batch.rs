//! `push_slice` on the vector kernels.
//!
//! A kernel sums up a batch without positions. That is enough unless the batch holds a new best
//! span (or, for metoxes2, could overflow); then the batch goes through the plain `push`.

use super::{Machine, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};
use crate::Kernel;
use crate::arch::{self, BATCH_STEP, CONTEXT, Climbs, CloserPair, Lowest, MAX_BATCH, Suffix};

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
    if values.len() < CONTEXT + BATCH_STEP || !count_fits || Kernel::current() == Kernel::Portable {
        return values;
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

impl Uspon {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        in_batches(self, values, |machine, window| {
            let (&last, batch) = (window.last()?, window.get(CONTEXT..)?);
            let count = machine.count + batch.len() as u64;
            let climbs =
                arch::run(Climbs { window, foot: machine.foot, best: machine.best.value })?;
            if climbs.all_rising {
                machine.climb_to(last, count);
            } else if climbs.beats_best || machine.foot_at == 0 {
                return None;
            } else {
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
            if machine.gap > 0 && arch::run(CloserPair { window, gap: machine.gap })? {
                return None;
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

impl TolerantUspon {
    pub(super) fn push_batches<'a>(&mut self, values: &'a [i64]) -> &'a [i64] {
        push_each(self, values);
        &[]
    }
}
