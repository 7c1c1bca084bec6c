//! Taking many values at once, which changes nothing but speed.
//!
//! A kernel first sums up a batch without positions, which is enough unless the batch holds a new
//! best span. One record often brings another, so after one it finds the positions straight away.

use super::strided::Strided;
use super::{Machine, Sample};
#[cfg(vector)]
use crate::kernel::{
    Kernel,
    vector::{BATCH_STEP, CONTEXT, MAX_BATCH},
};

/// A machine's batch paths. The defaults push one value at a time.
pub(crate) trait Batches: Machine {
    /// For the vector kernels. `window` is `CONTEXT` values that the machine already holds, then a
    /// batch. Takes the batch whole, or returns `None` having changed nothing.
    #[cfg(vector)]
    fn take_window(&mut self, _window: &[i64]) -> Option<()> {
        None
    }

    /// For 32-bit chips: what a machine like this one, but empty, would be after 1 to `MAX_SUMMED`
    /// samples. The default does not suit a machine that has a tolerance.
    ///
    /// A Cortex-M0 has eight handy registers. So each loop is best a function of its own, with what
    /// it seldom writes behind a reference.
    fn summary<S: Sample>(&self, samples: Strided<S>) -> Self {
        (0..samples.len()).map(|at| i64::from(samples.value(at))).collect()
    }
}

/// Pushes `values` batch by batch, and returns those that are left to push.
#[cfg(vector)]
pub(super) fn in_batches<'a, M: Batches>(machine: &mut M, values: &'a [i64]) -> &'a [i64] {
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
        if machine.take_window(window).is_none() {
            push_each(machine, &window[CONTEXT..]);
        }
        start += MAX_BATCH;
    }
    left
}

#[cfg(vector)]
#[inline(never)]
fn push_each<M: Machine>(machine: &mut M, values: &[i64]) {
    // A local copy stays in registers.
    let mut copy = *machine;
    values.iter().for_each(|&value| copy.push(value));
    *machine = copy;
}

/// Whether a span that ends at `end` was found in the last batch or so.
#[cfg(vector)]
pub(super) fn is_recent(end: u64, count: u64) -> bool {
    count - end <= MAX_BATCH as u64
}
