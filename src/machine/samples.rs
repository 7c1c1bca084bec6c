//! Pushes the narrow samples of converters: a host folds them, and a chip does it
//! by summing a buffer up in 32-bit arithmetic and merging it.

use core::ops::Add;

use super::Answer;
use super::batch::Batches;
use super::strided::Strided;
use crate::kernel::lane::Lane;

/// `i16`, `u16` or `i32`: what [`Machine::push_samples`](super::Machine::push_samples) takes.
/// The trait is sealed.
pub trait Sample: Narrow {}

/// Public only to be a bound of [`Sample`], which it seals.
pub trait Narrow: Lane + Into<i32> {
    /// Holds the sum of `MAX_SUMMED` samples.
    type Sum: Copy + Default + Ord + Add<Output = Self::Sum> + From<Self> + Into<i128>;
}

const MAX_SUMMED: usize = 1 << 15;

impl Sample for i16 {}
impl Narrow for i16 {
    type Sum = i32;
}

impl Sample for u16 {}
impl Narrow for u16 {
    type Sum = i32;
}

impl Sample for i32 {}
impl Narrow for i32 {
    type Sum = i64;
}

#[inline(always)]
pub(crate) fn push<S: Sample>(machine: &mut impl Batches, mut samples: Strided<S>) {
    #[cfg(folds)]
    if cfg!(folds) {
        return super::batch::push_samples(machine, samples);
    }
    // On AVR a summary and its merge would take 5 KB more flash, which is scarcer than time there.
    if cfg!(target_arch = "avr") {
        return (0..samples.len()).for_each(|at| machine.push(samples.value(at).into()));
    }
    if let Ok(room) = usize::try_from(u64::MAX - machine.count()) {
        samples = samples.take(room);
    }
    while samples.len() > 0 {
        let later = machine.summary(samples.take(MAX_SUMMED));
        // The count fits and the tolerance is the same, so this cannot fail.
        let _ = machine.merge(&later);
    }
}

/// The best climb and the current foot.
#[derive(Default)]
pub(super) struct ClimbSummary {
    pub foot: i32,
    pub foot_at: usize,
    pub best: u32,
    pub best_from: usize,
    pub best_to: usize,
}

impl ClimbSummary {
    #[inline(always)]
    pub fn reach(&mut self, size: u32, at: usize) {
        if size > self.best {
            (self.best, self.best_from, self.best_to) = (size, self.foot_at, at);
        }
    }

    pub fn answer(&self) -> Answer {
        let len = if self.best == 0 { 0 } else { self.best_to + 1 - self.best_from };
        Answer { value: self.best.into(), start: self.best_from as u64, len: len as u64 }
    }
}

#[inline(always)]
pub(super) fn rise(from: i32, to: i32) -> u32 {
    to.wrapping_sub(from).cast_unsigned()
}

/// The lowest of `low` and each `map(sample)`, and how many samples reach up to the last that has it.
#[inline(never)]
pub(super) fn last_lowest<S: Sample, T: Ord>(
    mut low: T,
    samples: Strided<S>,
    mut map: impl FnMut(S) -> T,
) -> (T, usize) {
    let mut low_end = 0;
    for at in 0..samples.len() {
        let value = map(samples.get(at));
        if value <= low {
            (low, low_end) = (value, at + 1);
        }
    }
    (low, low_end)
}
