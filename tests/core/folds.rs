//! Slices that are long enough to be folded, against single pushes.

use std::num::NonZero;

use dripfeed::{Fall, Machine, Metoxes2, PercentFall, Pismo, Prices, Sample, TolerantUspon, Uspon};
use fastrand::Rng;

use crate::{fewer_if_emulated, on_each_kernel};

/// A series, the places where it is cut into slices, and a tolerance that suits its steps.
struct Case {
    values: Vec<i64>,
    cuts: Vec<usize>,
    tolerance: u64,
}

impl Case {
    /// The values have `bits` bits, and wrap around at their ends. Ties are frequent at every scale.
    fn new(seed: u32, bits: u32) -> Self {
        let mut rng = Rng::with_seed(seed.into());
        // The longest fill the longest segments, and come to the screen again after it has failed twice.
        let len = match seed % 64 {
            63 => 66_000,
            _ => [300, 1100, 3300, 19_000][(seed % 16 * 3 / 15) as usize],
        };
        let shifts = [0, 0, 0, 3, bits / 2 - 6, bits / 2 - 1, bits - 11, bits - 3, bits - 1];
        let unit = 1_i64 << rng.choice(shifts).unwrap();
        let highest = i64::MAX >> (64 - bits);
        let mut last = rng.choice([0, 0, highest - 40, !highest + 40, !highest]).unwrap();
        let mut values = Vec::new();
        while values.len() < len {
            let (shape, tooth, base) = (rng.u8(0..13), rng.i64(2..70), last);
            for index in 0..rng.choice([1, 5, 40, 300, len as i64]).unwrap() {
                let (from, steps) = match shape {
                    0 => (last, 0),
                    1 => (last, 1),
                    2 => (last, -1),
                    3 => (last, rng.i64(-2..=2)),
                    4 => (last, rng.i64(-2..=3)),
                    5 => (last, rng.i64(-3..=2)),
                    6 => (base, rng.i64(-3..=3)),
                    7 => (base, index % tooth),
                    8 => (base, index % 2 * index),
                    9 => (base, (len as i64 - index) * (index % 2)),
                    10 => (base, 3 * (index % tooth) - index),
                    11 => (base, index - 3 * (index % tooth)),
                    _ if rng.i64(0..tooth) > 0 => (base, 0),
                    _ => (rng.choice([highest, !highest, base ^ 1 << (bits / 2 - 1)]).unwrap(), 0),
                };
                last = from.wrapping_add(unit.wrapping_mul(steps)) << (64 - bits) >> (64 - bits);
                values.push(last);
            }
        }
        values.truncate(len);
        let mut cuts: Vec<usize> = (0..rng.usize(0..3)).map(|_| rng.usize(0..=len)).collect();
        cuts.extend([0, len]);
        cuts.sort();
        let steps = unit.cast_unsigned().saturating_mul(rng.choice([0, 1, 2, 5, 30, 999]).unwrap());
        let end_of_lane = u64::MAX >> rng.choice([0, 1, 32, 33, 48, 49]).unwrap();
        let tolerance = [steps, steps, end_of_lane][rng.usize(0..3)].saturating_sub(rng.u64(0..2));
        Self { values, cuts, tolerance }
    }

    fn check<M: Machine>(&self, empty: M, way: &impl Way) {
        let mut expected = empty;
        let slices = self.cuts.windows(2).map(|cut| &self.values[cut[0]..cut[1]]);
        for slice in slices {
            let before = expected;
            expected.extend(slice.iter().map(|&value| way.stands_for(value)));
            on_each_kernel(|kernel| {
                let mut machine = before;
                way.push(&mut machine, slice);
                assert_eq!(machine, expected, "{kernel}, after {before:?}");
            });
        }
    }
}

/// A way to give a machine many values.
trait Way {
    fn push(&self, machine: &mut impl Machine, values: &[i64]);
    fn stands_for(&self, value: i64) -> i64;
}

struct Slice;

impl Way for Slice {
    fn push(&self, machine: &mut impl Machine, values: &[i64]) {
        machine.push_slice(values);
    }

    fn stands_for(&self, value: i64) -> i64 {
        value
    }
}

struct Samples<S>(fn(i64) -> S);

impl<S: Sample + Into<i64>> Way for Samples<S> {
    fn push(&self, machine: &mut impl Machine, values: &[i64]) {
        machine.push_samples(
            &Vec::from_iter(values.iter().copied().map(self.0)),
            NonZero::<usize>::MIN,
        );
    }

    fn stands_for(&self, value: i64) -> i64 {
        self.0(value).into()
    }
}

fn equals_single_pushes(way: impl Way, bits: u32, cases: u32) {
    for seed in 0..fewer_if_emulated(cases) {
        let case = Case::new(seed, bits);
        case.check(TolerantUspon::new(case.tolerance), &way);
        case.check(Fall::new(case.tolerance), &way);
        case.check(Uspon::new(), &way);
        case.check(Metoxes2::new(), &way);
        case.check(Prices::new(), &way);
        case.check(Pismo::new(), &way);
        case.check(PercentFall::new(), &way);
        // Most series go below 0, which leaves a fall in percent little to do.
        let low = case
            .values
            .iter()
            .min()
            .map_or(0, |&low| low.min(0) - i64::from(low > i64::MIN && seed % 2 == 0));
        let raised =
            case.values.iter().map(|value| value.wrapping_sub(low) & i64::MAX >> (64 - bits));
        Case { values: raised.collect(), ..case }.check(PercentFall::new(), &way);
    }
}

#[test]
fn values_of_64_bits() {
    equals_single_pushes(Slice, 64, 1600);
}

#[test]
fn samples_of_32_bits() {
    equals_single_pushes(Samples(|value| value as i32), 32, 640);
}

#[test]
fn samples_of_16_bits() {
    equals_single_pushes(Samples(|value| value as i16), 16, 640);
    equals_single_pushes(Samples(|value| value as u16 ^ 0x8000), 16, 384);
}
