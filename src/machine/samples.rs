//! Pushes the narrow samples of converters: through the vector folds where there are any, and
//! otherwise by summing a buffer up in 32-bit arithmetic and merging it.

use core::num::NonZeroUsize;
use core::ops::Add;

use super::Machine;

/// `i16`, `u16` or `i32`: what [`Machine::push_samples`] takes. The trait is sealed.
pub trait Sample: Narrow {}

/// Public only to be a bound of [`Sample`], which it seals.
pub trait Narrow: Copy + Default + Into<i32> {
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

pub(crate) trait Summary: Machine {
    /// What a machine like this one, but empty, would be after `len` samples, 1 to `MAX_SUMMED`.
    fn summary<S: Sample>(&self, len: usize, sample: impl Fn(usize) -> S) -> Self;
}

pub(super) fn push_slice<S: Sample>(
    machine: &mut impl Summary,
    samples: &[S],
    stride: NonZeroUsize,
) {
    let sample = |index| samples.get(index * stride.get()).copied().unwrap_or_default();
    push(machine, samples.len().div_ceil(stride.get()), sample);
}

/// Pushes `sample(0)` to `sample(len - 1)`, and asks for no other.
#[inline(always)]
pub(crate) fn push<S: Sample>(
    machine: &mut impl Summary,
    len: usize,
    sample: impl Fn(usize) -> S + Copy,
) {
    #[cfg(vector)]
    if crate::Kernel::current() != crate::Kernel::Portable {
        return push_widened(machine, len, sample);
    }
    // On AVR a summary and its merge would take 5 KB more flash, which is scarcer than time there.
    if cfg!(target_arch = "avr") {
        return (0..len).for_each(|index| machine.push(i64::from(sample(index).into())));
    }
    let len = usize::try_from(u64::MAX - machine.count()).map_or(len, |room| len.min(room));
    let mut done = 0;
    while done < len {
        let part = MAX_SUMMED.min(len - done);
        let later = machine.summary(part, move |index| sample(done + index));
        // The count fits and the tolerance is the same, so this cannot fail.
        let _ = machine.merge(&later);
        done += part;
    }
}

#[cfg(vector)]
fn push_widened<S: Sample>(machine: &mut impl Machine, len: usize, sample: impl Fn(usize) -> S) {
    use crate::kernel::vector::{CONTEXT, MAX_BATCH};

    let (mut wide, mut done) = ([0; CONTEXT + 2 * MAX_BATCH], 0);
    while done < len {
        let part = wide.len().min(len - done);
        for (index, value) in wide[..part].iter_mut().enumerate() {
            *value = i64::from(sample(done + index).into());
        }
        machine.push_slice(&wide[..part]);
        done += part;
    }
}
