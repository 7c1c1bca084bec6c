//! `Fall` and `current` against their definitions, through every way of giving a machine values.

use std::cmp::Reverse;
use std::num::NonZero;

use dripfeed::{Answer, Fall, Machine, MachineError, StateError, TolerantUspon, Uspon};
use proptest::prelude::*;

use crate::measured::{after, tolerances};
use crate::states::GOLDEN;
use crate::support::seeded;
use crate::{fewer_if_emulated, on_each_kernel, series};

fn span(value: u64, start: usize, end: usize) -> Answer {
    Answer { value, start: start as u64, len: (end - start) as u64 }
}

/// Whether `allowed(earlier, later)` holds for every two values, neighbours or not.
fn every_pair(values: &[i64], allowed: impl Fn(i128, i128) -> bool) -> bool {
    (0..values.len()).all(|later| {
        values[..later].iter().all(|&earlier| allowed(earlier.into(), values[later].into()))
    })
}

fn is_fall(values: &[i64], tolerance: u64) -> bool {
    every_pair(values, |earlier, later| later - earlier <= tolerance.into())
}

fn largest_fall(values: &[i64], tolerance: u64) -> Answer {
    (0..values.len())
        .flat_map(|from| (from + 1..values.len()).map(move |to| (from, to)))
        .filter(|&(from, to)| values[to] < values[from] && is_fall(&values[from..=to], tolerance))
        .map(|(from, to)| span(values[from].abs_diff(values[to]), from, to + 1))
        .min_by_key(|fall| (Reverse(fall.value), fall.start + fall.len, fall.len))
        .unwrap_or_default()
}

/// In the longest suffix that `is_one` accepts, from the last value with the lowest `height`.
fn current(values: &[i64], is_one: impl Fn(&[i64]) -> bool, height: fn(i128) -> i128) -> Answer {
    let height = |at: usize| height(values[at].into());
    let suffix = (0..).find(|&start| is_one(&values[start..])).unwrap()..values.len();
    let Some(foot) = suffix.rev().min_by_key(|&at| height(at)) else { return Answer::default() };
    match (foot..values.len()).map(height).max().unwrap() - height(foot) {
        0 => Answer::default(),
        size => span(size as u64, foot, values.len()),
    }
}

/// The machines that pushes, slices, samples, merges and saved states make of the values.
fn every_way<M: Machine>(empty: M, values: &[i64]) -> Vec<M> {
    let mut machines = vec![after(empty, values)];
    let samples: Option<Vec<i32>> = values.iter().map(|&value| value.try_into().ok()).collect();
    on_each_kernel(|_| {
        let (mut sliced, mut sampled) = (empty, empty);
        sliced.push_slice(values);
        machines.push(sliced);
        if let Some(samples) = &samples {
            sampled.push_samples(samples, NonZero::<usize>::MIN);
            machines.push(sampled);
        }
    });
    for cut in 0..=values.len() {
        let earlier = M::load(after(empty, &values[..cut]).save().as_ref()).unwrap();
        let mut merged = earlier;
        merged.merge(&after(empty, &values[cut..])).unwrap();
        machines.extend([merged, after(earlier, &values[cut..])]);
    }
    machines
}

fn check(values: &[i64], tolerance: u64) {
    let going_on = current(values, |suffix| is_fall(suffix, tolerance), |value| -value);
    let expected = (Ok(largest_fall(values, tolerance)), going_on);
    for fall in every_way(Fall::new(tolerance), values) {
        assert_eq!((fall.answer(), fall.current()), expected, "{values:?}, {tolerance}");
    }

    let dips_little = |earlier: i128, later: i128| earlier - later <= tolerance.into();
    let expected = current(values, |suffix| every_pair(suffix, dips_little), |value| value);
    for climb in every_way(TolerantUspon::new(tolerance), values) {
        assert_eq!(climb.current(), expected, "{values:?}, {tolerance}");
    }

    let expected = current(values, |suffix| suffix.is_sorted_by(|a, b| a < b), |value| value);
    for climb in every_way(Uspon::new(), values) {
        assert_eq!(climb.current(), expected, "{values:?}");
    }
}

#[test]
fn worked_examples() {
    let fall = after(Fall::new(u64::MAX), &[10, 12, 7, 9]);
    assert_eq!((fall.answer(), fall.current()), (Ok(span(5, 1, 3)), span(5, 1, 4)));
    let fall = after(Fall::new(3), &[900, 905, 880, 882, 860, 870, 866]);
    assert_eq!((fall.answer(), fall.current()), (Ok(span(45, 1, 5)), span(4, 5, 7)));
    assert_eq!(after(TolerantUspon::new(2), &[10, 14, 13]).current(), span(4, 0, 3));
    assert_eq!(after(TolerantUspon::new(2), &[10, 14, 13, 11]).current(), Answer::default());
    assert_eq!(after(Uspon::new(), &[1, 9, 2, 4]).current(), span(2, 2, 4));
}

#[test]
fn every_short_series() {
    for code in 0..4_i64.pow(6) {
        let values: Vec<i64> = (0..6).map(|place| code >> (2 * place) & 3).collect();
        (0..3).for_each(|tolerance| check(&values, tolerance));
    }
}

#[test]
fn falls_of_other_tolerances_do_not_merge() {
    assert_eq!(Fall::new(1).merge(&Fall::default()), Err(MachineError::ToleranceMismatch));
}

#[test]
fn the_version_1_state_loads_as_a_fall_only() {
    let golden = include_bytes!("../data/states/fall-v1.state");
    let fall = after(Fall::new(50), &GOLDEN);
    assert_eq!((Fall::load(golden), &fall.save()), (Ok(fall), golden));
    assert_eq!(TolerantUspon::load(golden), Err(StateError::OtherProblem));
    assert_eq!(Fall::load(&TolerantUspon::new(50).save()), Err(StateError::OtherProblem));
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(1000)))]

    #[test]
    fn any_series(values in series::short(), tolerance in tolerances()) {
        check(&values, tolerance);
    }
}
