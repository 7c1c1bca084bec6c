//! The machines for measured data: the tolerant climb and prices.

use std::cmp::Reverse;

use dripfeed::{Answer, Fall, Machine, MachineError, Metoxes2, Prices, StateError, TolerantUspon};
use fastrand::Rng;
use proptest::prelude::*;

use crate::states::{GOLDEN, forged};
use crate::support::seeded;
use crate::{fewer_if_emulated, on_each_kernel, pushed, series};

pub fn after<M: Machine>(mut machine: M, values: &[i64]) -> M {
    machine.extend(values.iter().copied());
    machine
}

fn tolerant_by_definition(values: &[i64], tolerance: u64) -> Answer {
    let is_climb = |range: &[i64]| {
        (0..range.len()).all(|later| {
            range[..later]
                .iter()
                .all(|&earlier| i128::from(earlier) - i128::from(range[later]) <= tolerance.into())
        })
    };
    (0..values.len())
        .flat_map(|from| (from + 1..values.len()).map(move |to| (from, to)))
        .filter(|&(from, to)| values[to] > values[from] && is_climb(&values[from..=to]))
        .map(|(from, to)| Answer {
            value: values[to].abs_diff(values[from]),
            start: from as u64,
            len: (to + 1 - from) as u64,
        })
        .min_by_key(|climb| (Reverse(climb.value), climb.start + climb.len, climb.len))
        .unwrap_or_default()
}

fn prices_by_definition(prices: &[i64]) -> Answer {
    let last = prices.last().copied().unwrap_or_default();
    (0..prices.len())
        .filter(|&bought| prices[bought] < last)
        .map(|bought| Answer {
            value: last.abs_diff(prices[bought]),
            start: bought as u64,
            len: (prices.len() - bought) as u64,
        })
        .max_by_key(|trade| (trade.value, trade.start))
        .unwrap_or_default()
}

/// Cuts anywhere, also into empty parts, and merges in a random bracketing.
fn bracketed<M: Machine>(empty: M, values: &[i64], rng: &mut Rng) -> M {
    if rng.usize(0..=values.len()) == 0 {
        return after(empty, values);
    }
    let (earlier, later) = values.split_at(rng.usize(0..=values.len()));
    let mut merged = bracketed(empty, earlier, rng);
    merged.merge(&bracketed(empty, later, rng)).unwrap();
    merged
}

pub fn tolerances() -> impl Strategy<Value = u64> {
    let ends = prop::sample::select(&[(1 << 63) - 1, 1 << 63, u64::MAX - 1, u64::MAX][..]);
    prop_oneof![
        0..4_u64,
        0..1500_u64,
        ends,
        (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
    ]
}

#[test]
fn worked_examples() {
    let road = [100, 120, 119, 140, 140, 160];
    let span =
        |value, from: u64, to: u64| Ok(Answer { value, start: from - 1, len: to + 1 - from });
    assert_eq!(pushed::<dripfeed::Uspon>(&road).answer(), span(21, 3, 4));
    for (tolerance, values, expected) in [
        (0, &road[..], span(41, 3, 6)),
        (1, &road, span(60, 1, 6)),
        (0, &[5, 5, 9, 9], span(4, 2, 3)),
        (5, &[10, 30, 27, 24, 21, 40], span(20, 1, 2)),
        (u64::MAX, &[7, 1, 5, 3, 6, 4], span(5, 2, 5)),
        (u64::MAX, &[i64::MAX, i64::MIN, i64::MAX], span(u64::MAX, 2, 3)),
    ] {
        assert_eq!(after(TolerantUspon::new(tolerance), values).answer(), expected, "{values:?}");
    }
    assert_eq!(pushed::<Prices>(&[5, 3, 4, 3, 8]).answer(), span(5, 4, 5));
    assert_eq!(pushed::<Prices>(&[5, 9, 2]).answer(), Ok(Answer::default()));
    assert_eq!(pushed::<Prices>(&[i64::MIN, i64::MAX]).answer(), span(u64::MAX, 1, 2));
}

#[test]
fn every_short_series_at_every_cut() {
    for code in 0..4_i64.pow(7) {
        let values: Vec<i64> = (0..7).map(|place| code >> (2 * place) & 3).collect();
        for empty in [0, 1, 2].map(TolerantUspon::new) {
            let whole = after(empty, &values);
            assert_eq!(whole.answer(), Ok(tolerant_by_definition(&values, empty.tolerance())));
            for cut in 0..=values.len() {
                let mut merged = after(empty, &values[..cut]);
                merged.merge(&after(empty, &values[cut..])).unwrap();
                assert_eq!(merged, whole, "{values:?} cut at {cut}");
            }
        }
    }
}

#[test]
fn other_tolerances_do_not_merge() {
    assert_eq!(TolerantUspon::from_iter([1, 2]), after(TolerantUspon::new(0), &[1, 2]));
    for (earlier, later) in [(&[][..], &[][..]), (&[1], &[]), (&[], &[1]), (&[1], &[2])] {
        let before = after(TolerantUspon::new(1), earlier);
        let mut machine = before;
        let outcome = machine.merge(&after(TolerantUspon::default(), later));
        assert_eq!((outcome, machine), (Err(MachineError::ToleranceMismatch), before));
    }
}

#[test]
fn version_1_states_load_whole() {
    fn check<M: Machine>(empty: M, golden: &[u8]) {
        assert_eq!(M::load(golden), Ok(after(empty, &GOLDEN)));
        assert_eq!(after(empty, &GOLDEN).save().as_ref(), golden);
        assert_eq!(Metoxes2::load(golden), Err(StateError::OtherProblem));
    }
    check(TolerantUspon::new(50), include_bytes!("../data/states/tolerant-uspon-v1.state"));
    check(Prices::new(), include_bytes!("../data/states/prices-v1.state"));
}

#[test]
fn fields_that_contradict_each_other_are_refused() {
    fn check<M: Machine>(machine: M, forgeries: &[(usize, i64)]) {
        for &(field, value) in forgeries {
            let loaded = forged(machine, |state| {
                state[8 + 8 * field..][..8].copy_from_slice(&value.to_le_bytes())
            });
            assert_eq!(loaded, Err(StateError::Damaged), "field {field} = {value}");
        }
    }
    check(
        after(TolerantUspon::new(1), &[4, 6, 2, 5, 4, 7]),
        &[
            (0, 0),
            (0, 5),
            (1, 9),
            (2, 8),
            (3, 6),
            (4, 99),
            (5, 6),
            (7, 6),
            (8, 0),
            (8, 2),
            (9, 4),
            (10, 3),
            (11, 1),
        ],
    );
    check(pushed::<Prices>(&[5, 3, 8]), &[(0, 0), (0, 2), (1, 9), (2, 2), (2, 3), (3, 3)]);
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(2000)))]

    #[test]
    fn machines_equal_their_definitions(values in series::short(), tolerance in tolerances()) {
        let climb = after(TolerantUspon::new(tolerance), &values);
        prop_assert_eq!(climb.answer(), Ok(tolerant_by_definition(&values, tolerance)));
        prop_assert_eq!(pushed::<Prices>(&values).answer(), Ok(prices_by_definition(&values)));
    }

    #[test]
    fn any_bracketing_gives_the_whole(values in series::short(), tolerance in tolerances(), seed: u64) {
        fn check<M: Machine>(empty: M, values: &[i64], rng: &mut Rng) {
            let whole = after(empty, values);
            assert_eq!(M::load(whole.save().as_ref()), Ok(whole));
            (0..8).for_each(|_| assert_eq!(bracketed(empty, values, rng), whole));
        }
        check(TolerantUspon::new(tolerance), &values, &mut Rng::with_seed(seed));
        check(Fall::new(tolerance), &values, &mut Rng::with_seed(seed));
        check(Prices::new(), &values, &mut Rng::with_seed(seed));
    }

    #[test]
    fn push_slice_equals_push(values in series::long(), tolerance in tolerances(), cut: prop::sample::Index) {
        fn check<M: Machine>(empty: M, values: &[i64], cut: usize) {
            on_each_kernel(|kernel| {
                let mut machine = empty;
                machine.push_slice(&values[..cut]);
                machine.push_slice(&values[cut..]);
                assert_eq!(machine, after(empty, values), "{kernel}");
            });
        }
        check(TolerantUspon::new(tolerance), &values, cut.index(values.len()));
        check(Fall::new(tolerance), &values, cut.index(values.len()));
        check(Prices::new(), &values, cut.index(values.len()));
    }
}
