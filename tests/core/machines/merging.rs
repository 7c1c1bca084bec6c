//! Merged parts against the whole.

use dripfeed::{Fall, Machine, MachineError, TolerantUspon};
use fastrand::Rng;
use proptest::prelude::*;

use super::{Tested, after, every_series, merged};
use crate::support::seeded;
use crate::{fewer_if_emulated, on_each_kernel, series};

#[test]
fn every_short_series_at_every_cut() {
    fn check<M: Tested>(empty: M, values: &[i64]) {
        let whole = after(empty, values);
        assert_eq!(whole.answer(), empty.by_definition(values));
        for cut in 0..=values.len() {
            let [earlier, later] = [&values[..cut], &values[cut..]].map(|part| after(empty, part));
            assert_eq!(merged(earlier, later), whole, "{values:?} cut at {cut}");
        }
    }
    for values in every_series(7) {
        (0..3).for_each(|tolerance| for_every_machine!(tolerance, check(&values)));
    }
}

#[test]
fn other_tolerances_do_not_merge() {
    fn check<M: Machine>(empty: M) {
        for (earlier, later) in [(&[][..], &[][..]), (&[1], &[]), (&[], &[1]), (&[1], &[2])] {
            let mut machine = after(empty, earlier);
            let outcome = machine.merge(&after(M::default(), later));
            assert_eq!(outcome, Err(MachineError::ToleranceMismatch));
            assert_eq!(machine, after(empty, earlier));
        }
    }
    check(TolerantUspon::new(1));
    check(Fall::new(1));
}

#[test]
fn a_full_machine_changes_no_more() {
    fn check<M: Machine>(empty: M, value: i64) {
        let mut machine = after(empty, &[value]);
        for _ in 0..63 {
            machine = after(merged(machine, machine), &[value]);
        }
        let full = machine;
        assert_eq!(full.count(), u64::MAX);
        assert_eq!(machine.merge(&after(empty, &[1])), Err(MachineError::CountOverflow));
        on_each_kernel(|_| machine.push_slice(&[value; 100]));
        assert_eq!(M::load(machine.save().as_ref()), Ok(full));
    }
    for value in [i64::MIN, i64::MAX] {
        for_every_machine!(1, check(value));
    }
}

/// Cuts anywhere, also into empty parts, and merges in a random bracketing.
fn bracketed<M: Machine>(empty: M, values: &[i64], rng: &mut Rng) -> M {
    if rng.usize(0..=values.len()) == 0 {
        return after(empty, values);
    }
    let (earlier, later) = values.split_at(rng.usize(0..=values.len()));
    merged(bracketed(empty, earlier, rng), bracketed(empty, later, rng))
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(3000)))]

    #[test]
    fn any_three_parts_merge_in_either_order(values in series::short(), tolerance in series::tolerances()) {
        fn check<M: Machine>(empty: M, values: &[i64]) {
            let whole = after(empty, values);
            for second in 0..=values.len() {
                for first in 0..=second {
                    let parts = [&values[..first], &values[first..second], &values[second..]];
                    let [a, b, c] = parts.map(|part| after(empty, part));
                    assert_eq!([merged(merged(a, b), c), merged(a, merged(b, c))], [whole; 2]);
                }
            }
        }
        for_every_machine!(tolerance, check(&values));
    }

    #[test]
    fn any_bracketing_gives_the_whole(values in series::short(), tolerance in series::tolerances(), seed: u64) {
        fn check<M: Machine>(empty: M, values: &[i64], rng: &mut Rng) {
            (0..8).for_each(|_| assert_eq!(bracketed(empty, values, rng), after(empty, values)));
        }
        for_every_machine!(tolerance, check(&values, &mut Rng::with_seed(seed)));
    }
}
