//! Narrow samples against single pushes. `ffi-tests/hosted` adds the guard page.

use std::num::NonZero;

use dripfeed::{Fall, Machine, Metoxes2, Pismo, Prices, Sample, TolerantUspon, Uspon};
use fastrand::Rng;

use crate::measured::after;
use crate::on_each_kernel;

fn equals_single_pushes<M: Machine, S: Sample + Into<i64>>(start: M, samples: &[S], stride: usize) {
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
    let mut tolerant =
        TolerantUspon::new(rng.u64(..) >> rng.choice([0, 31, 32, 48, 60, 62, 63]).unwrap());
    tolerant.extend(&before);
    equals_single_pushes(tolerant, samples, stride);
    equals_single_pushes(after(Fall::new(tolerant.tolerance()), &before), samples, stride);
    equals_single_pushes(Uspon::from_iter(&before), samples, stride);
    equals_single_pushes(Metoxes2::from_iter(&before), samples, stride);
    equals_single_pushes(Pismo::from_iter(&before), samples, stride);
    equals_single_pushes(Prices::from_iter(&before), samples, stride);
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
    let mut nearly_full = Prices::new();
    for bit in 0..64 {
        nearly_full.merge(&nearly_full.clone()).unwrap();
        nearly_full.extend((bit < 62).then_some(7));
    }
    assert_eq!(nearly_full.count(), u64::MAX - 3);
    equals_single_pushes(nearly_full, &[5_i16, 4, 6, 1, 9], 1);
}
