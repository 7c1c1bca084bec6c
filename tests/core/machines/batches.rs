//! Slices and narrow samples against single pushes. `ffi-tests/hosted` adds the guard page.

use std::num::NonZero;

use dripfeed::{Kernel, Machine, Sample};
use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{after, merged};
use crate::support::seeded;
use crate::{fewer_if_emulated, on_each_kernel, series};

#[test]
fn a_lacking_kernel_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { Kernel::Avx2 } else { Kernel::Neon };
    on_each_kernel(|kernel| {
        assert!(foreign.force().is_err());
        assert_eq!(Kernel::current(), kernel);
    });
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(5000)))]

    #[test]
    fn push_slice_equals_push(values in series::long(), tolerance in series::tolerances(), cut: Index) {
        fn check<M: Machine>(empty: M, values: &[i64], cut: usize) {
            let expected = after(empty, values);
            on_each_kernel(|kernel| {
                let mut machine = empty;
                machine.push_slice(&values[..cut]);
                machine.push_slice(&values[cut..]);
                assert_eq!(machine, expected, "{kernel}");
            });
        }
        for_every_machine!(tolerance, check(&values, cut.index(values.len() + 1)));
    }
}

fn equals_single_pushes<M: Machine, S: Sample + Into<i64>>(
    empty: M,
    before: &[i64],
    samples: &[S],
    stride: usize,
) {
    let start = after(empty, before);
    let mut expected = start;
    expected.extend(samples.iter().step_by(stride).map(|&sample| Into::<i64>::into(sample)));
    on_each_kernel(|kernel| {
        let mut machine = start;
        machine.push_samples(samples, NonZero::new(stride).unwrap());
        assert_eq!(machine, expected, "{kernel}, {} samples, stride {stride}", samples.len());
    });
}

fn on_every_machine<S: Sample + Into<i64>>(samples: &[S], stride: usize, rng: &mut Rng) {
    let before: Vec<i64> = (0..rng.usize(0..3)).map(|_| rng.i64(..) >> rng.u32(0..64)).collect();
    let tolerance = rng.u64(..) >> rng.choice([0, 31, 32, 48, 60, 62, 63]).unwrap();
    for_every_machine!(tolerance, equals_single_pushes(&before, samples, stride));
}

fn of_every_type(bits: &[i32], stride: usize, rng: &mut Rng) {
    on_every_machine(bits, stride, rng);
    // The ends of each type come from the ends of `i32`.
    let narrow = |&bits: &i32| bits.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let signed: Vec<i16> = bits.iter().map(narrow).collect();
    on_every_machine(&signed, stride, rng);
    let unsigned: Vec<u16> = signed.iter().map(|&sample| sample as u16 ^ 0x8000).collect();
    on_every_machine(&unsigned, stride, rng);
}

fn shaped(shape: usize, len: usize, rng: &mut Rng) -> Vec<i32> {
    let mut last = 0;
    let mut next = |index| match shape {
        0 => rng.i32(-2..=2),
        1 => rng.i32(..),
        2 => rng.choice([i32::MIN, i32::MAX]).unwrap(),
        3 => i32::MAX,
        4 => i32::MIN,
        5 => index as i32 - 30_000,
        _ => {
            last += rng.i32(-3..=3);
            last
        }
    };
    (0..len).map(&mut next).collect()
}

#[test]
fn push_samples_equals_push() {
    let mut rng = Rng::with_seed(1);
    for shape in 0..7 {
        for len in (0..40).chain([255, 256, 257, 514, 515, 1500]) {
            for stride in [1, 2, 3, 7, usize::MAX] {
                of_every_type(&shaped(shape, len, &mut rng), stride, &mut rng);
            }
        }
    }
}

#[test]
fn long_buffers_do_not_overflow() {
    let mut rng = Rng::with_seed(2);
    for shape in 0..7 {
        for (len, stride) in [(32_769, 1), (65_537, 1), (140_001, 2)] {
            of_every_type(&shaped(shape, len, &mut rng), stride, &mut rng);
        }
    }
}

#[test]
fn a_machine_fills_up_as_with_single_pushes() {
    fn check<M: Machine>(mut nearly_full: M) {
        for bit in 0..64 {
            nearly_full = merged(nearly_full, nearly_full);
            nearly_full.extend((bit < 62).then_some(7));
        }
        assert_eq!(nearly_full.count(), u64::MAX - 3);
        equals_single_pushes(nearly_full, &[], &[5_i16, 4, 6, 1, 9], 1);
    }
    for_every_machine!(1, check());
}
