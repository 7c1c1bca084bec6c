//! Taking many values at once, which changes nothing but speed.
//!
//! A host *folds* a slice. A kernel sums up each segment of it without positions, and the machine
//! merges those summaries, noting only in which segment each position lies. At the end it looks up
//! the few positions that still matter.

use super::strided::Strided;
use super::{Machine, Sample};
#[cfg(folds)]
use crate::kernel::lane::Lane;

/// A machine's batch paths. The defaults push one value at a time.
pub(crate) trait Batches: Machine {
    /// For hosts: the same as pushing each value. There is one at least, and the count has room for them.
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        push_each(self, values, 0);
    }

    /// For 32-bit chips: the same as pushing each sample.
    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        super::samples::push_singly(self, samples);
    }
}

/// Fewer values are not worth a fold.
#[cfg(folds)]
const MIN_FOLD: usize = 16;

#[cfg(folds)]
#[inline(always)]
pub(super) fn push_slice<T: Lane>(machine: &mut impl Batches, values: &[T]) {
    if values.len() >= MIN_FOLD && machine.count().checked_add(values.len() as u64).is_some() {
        machine.fold(values);
    } else {
        values.iter().for_each(|&value| machine.push(T::widen(value)));
    }
}

/// Samples that lie apart are first copied together.
#[cfg(folds)]
pub(super) fn push_samples<S: Sample>(machine: &mut impl Batches, mut samples: Strided<S>) {
    if let Some(slice) = samples.as_slice() {
        return push_slice(machine, slice);
    }
    let mut buffer = [S::default(); 1024];
    while samples.len() > 0 {
        let part = samples.take(buffer.len());
        let buffer = &mut buffer[..part.len()];
        buffer.iter_mut().enumerate().for_each(|(at, slot)| *slot = part.get(at));
        push_slice(machine, buffer);
    }
}

/// Pushes each `value ^ flip`.
#[cfg(folds)]
#[inline(never)]
pub(super) fn push_each<T: Lane>(machine: &mut impl Machine, values: &[T], flip: i64) {
    // A local copy stays in registers.
    let mut copy = *machine;
    values.iter().for_each(|&value| copy.push(T::widen(value) ^ flip));
    *machine = copy;
}

/// A slice that is being folded, by position in the series. The positions before it are exact, so a
/// search from one of them stays where it is.
#[cfg(folds)]
#[derive(Clone, Copy)]
pub(super) struct Folded<'a, T> {
    pub values: &'a [T],
    /// The position of `values[0]`.
    pub first: u64,
    /// 0, or -1 to complement each value.
    pub flip: i64,
}

#[cfg(folds)]
impl<'a, T: Lane> Folded<'a, T> {
    /// The values at `positions`, or none unless the slice has them all.
    pub fn slice(self, positions: core::ops::Range<u64>) -> &'a [T] {
        let index = |at: u64| usize::try_from(at.checked_sub(self.first)?).ok();
        let slice = || self.values.get(index(positions.start)?..index(positions.end)?);
        slice().unwrap_or_default()
    }

    /// From position `at` to the end of the slice.
    pub fn forwards(self, at: u64) -> impl Iterator<Item = i64> {
        let end = self.first + self.values.len() as u64;
        self.slice(at..end).iter().map(move |&value| T::widen(value) ^ self.flip)
    }

    /// From position `at` to the start of the slice.
    pub fn backwards(self, at: u64) -> impl Iterator<Item = i64> {
        let values = self.slice(self.first..at.wrapping_add(1));
        values.iter().rev().map(move |&value| T::widen(value) ^ self.flip)
    }

    /// The first position from `at` on that has `value`.
    pub fn first_with(self, value: i64, at: u64) -> u64 {
        at + self.forwards(at).position(|own| own == value).unwrap_or(0) as u64
    }

    /// The last position up to `at` that has `value`.
    pub fn last_with(self, value: i64, at: u64) -> u64 {
        at - self.backwards(at).position(|own| own == value).unwrap_or(0) as u64
    }
}

#[cfg(folds)]
impl super::Answer {
    /// A climb of size `value`, somewhere in a segment of `len` values.
    pub(super) fn somewhere(value: u64, len: u64) -> Self {
        Self { value, start: 0, len: if value == 0 { 0 } else { len } }
    }
}
