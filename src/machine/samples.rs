//! Pushes the narrow samples of converters: a host folds them, and a chip follows them in 32-bit
//! arithmetic.

use core::ops::Add;

use super::Machine;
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
pub(crate) fn push<S: Sample>(machine: &mut impl Batches, samples: Strided<S>) {
    #[cfg(folds)]
    if cfg!(folds) {
        return super::batch::push_samples(machine, samples);
    }
    // On AVR a 32-bit path would take kilobytes more flash, which is scarcer than time there.
    if cfg!(target_arch = "avr") {
        return push_singly(machine, samples);
    }
    machine.push_narrow(samples);
}

#[inline(always)]
pub(super) fn push_singly(machine: &mut impl Machine, samples: Strided<impl Sample>) {
    (0..samples.len()).for_each(|at| machine.push(samples.value(at).into()));
}

/// `summary` gives what an empty machine would be after 1 to `MAX_SUMMED` samples.
///
/// A Cortex-M0 has eight handy registers. So its loop is best a function of its own, with what it
/// seldom writes behind a reference.
#[inline(always)]
pub(super) fn merge_summaries<M: Machine, S: Sample>(
    machine: &mut M,
    mut samples: Strided<S>,
    summary: impl Fn(Strided<S>) -> M,
) {
    if let Ok(room) = usize::try_from(u64::MAX - machine.count()) {
        samples = samples.take(room);
    }
    while samples.len() > 0 {
        let later = summary(samples.take(MAX_SUMMED));
        // The count fits, so this cannot fail.
        let _ = machine.merge(&later);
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
    let mut low_at = usize::MAX;
    for at in 0..samples.len() {
        let value = map(samples.get(at));
        if value <= low {
            (low, low_at) = (value, at);
        }
    }
    (low, low_at.wrapping_add(1))
}

/// A 64-bit host folds samples, so the public interface cannot test the chips' paths there.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Fall, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};

    fn check<M: Batches>(mut expected: M, shift: u32, rng: &mut fastrand::Rng) {
        expected.extend((0..rng.u8(..3)).map(|_| rng.i64(..) >> rng.u32(30..36)));
        // Each round doubles the count and may add 1, so 64 of them nearly fill a machine.
        for round in 0..rng.choice([0, 0, 0, 32, 62, 64]).unwrap() {
            let _ = expected.merge(&expected.clone());
            expected.extend((round < 59).then_some(0));
        }
        let (mut narrow, is_walk) = (expected, rng.bool());
        let mut last = rng.choice([i32::MIN, 0, i32::MAX]).unwrap();
        for len in [rng.usize(..4), rng.usize(..40), rng.usize(..40)] {
            let buffer = [0; 40].map(|_| {
                let step = (rng.i32(..) >> shift).saturating_add(1);
                last = if is_walk { last.saturating_add(step) } else { step };
                last
            });
            expected.extend(buffer[..len].iter().map(|&sample| i64::from(sample)));
            narrow.push_narrow(Strided::new(&buffer[..len], core::num::NonZero::<usize>::MIN));
            assert_eq!(narrow, expected);
        }
    }

    #[test]
    fn the_chips_paths_equal_single_pushes() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let shift = rng.choice([0, 1, 16, 28, 29, 30]).unwrap();
            let tolerance = rng.u64(..) >> rng.choice([0, 31, 32 + shift, 33 + shift]).unwrap();
            check(TolerantUspon::new(tolerance), shift, rng);
            check(Fall::new(tolerance), shift, rng);
            check(Uspon::new(), shift, rng);
            check(Metoxes2::new(), shift, rng);
            check(Prices::new(), shift, rng);
            check(Pismo::new(), shift, rng);
        }
    }
}
