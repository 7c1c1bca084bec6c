//! Answers and spans: worked examples, and the definitions through every way in.

use std::num::NonZero;

use dripfeed::{
    Answer, Fall, Machine, MachineError, Metoxes2, Parser, PercentFall, Pismo, Prices,
    TolerantUspon, Uspon,
};
use proptest::prelude::*;

use super::{Tested, after, every_series, merged};
use crate::support::{EXAMPLES, seeded};
use crate::{fewer_if_emulated, on_each_kernel, series};

fn span(value: u64, start: u64, len: u64) -> Answer {
    Answer { value, start, len }
}

#[test]
fn the_tasks_examples() {
    for (problem, values, value, span) in EXAMPLES {
        let answer = match problem {
            "uspon" => Uspon::from_iter(values).answer(),
            "metoxes2" => Metoxes2::from_iter(values).answer(),
            _ => Pismo::from_iter(values).answer(),
        };
        let (start, len) = span.map_or((0, 0), |(from, to)| (from - 1, to - from + 1));
        assert_eq!(answer, Ok(Answer { value, start, len }), "{problem} {values:?}");
    }
}

#[test]
fn worked_examples() {
    let road = [100, 120, 119, 140, 140, 160];
    assert_eq!(Uspon::from_iter(road).answer(), Ok(span(21, 2, 2)));
    for (tolerance, values, expected) in [
        (0, &road[..], span(41, 2, 4)),
        (1, &road, span(60, 0, 6)),
        (0, &[5, 5, 9, 9], span(4, 1, 2)),
        (5, &[10, 30, 27, 24, 21, 40], span(20, 0, 2)),
        (u64::MAX, &[7, 1, 5, 3, 6, 4], span(5, 1, 4)),
    ] {
        assert_eq!(after(TolerantUspon::new(tolerance), values).answer(), Ok(expected));
    }
    assert_eq!(Prices::from_iter([5, 3, 4, 3, 8]).answer(), Ok(span(5, 3, 2)));
    assert_eq!(Prices::from_iter([5, 9, 2]).answer(), Ok(Answer::default()));
}

#[test]
fn worked_examples_in_percent() {
    const MAX: i64 = i64::MAX;
    for (values, expected) in [
        (&[10, 5, 100, 60][..], span(50_000_000, 0, 2)),
        (&[3, 2], span(33_333_333, 0, 2)),
        (&[4, 2, 8, 4], span(50_000_000, 0, 2)),
        (&[0, 0, 4, 4, 0, 0], span(100_000_000, 3, 2)),
        (&[10, 4, 0], span(100_000_000, 1, 2)),
        (&[0, 1, 1, 2], Answer::default()),
        // Halves go to the even neighbour, and a fall too small to show keeps its span.
        (&[200_000_000, 199_999_999], span(0, 0, 2)),
        (&[200_000_000, 199_999_997], span(2, 0, 2)),
        (&[200_000_000, 199_999_995], span(2, 0, 2)),
        (&[MAX, 1], span(100_000_000, 0, 2)),
        // A `double` cannot tell these falls apart.
        (&[MAX - 1, MAX - 2, MAX, MAX - 1], span(0, 0, 2)),
        (&[MAX - 1, MAX / 2, MAX, MAX / 2], span(50_000_000, 2, 2)),
    ] {
        assert_eq!(PercentFall::from_iter(values).answer(), Ok(expected), "{values:?}");
        equals_its_definition(PercentFall::new(), values);
    }
    assert_eq!(PercentFall::from_iter([-1, 4, 2]).answer(), Err(MachineError::NegativeValue));
}

#[test]
fn worked_examples_of_current() {
    let fall = after(Fall::new(u64::MAX), &[10, 12, 7, 9]);
    assert_eq!((fall.answer(), fall.current()), (Ok(span(5, 1, 2)), span(5, 1, 3)));
    let fall = after(Fall::new(3), &[900, 905, 880, 882, 860, 870, 866]);
    assert_eq!((fall.answer(), fall.current()), (Ok(span(45, 1, 4)), span(4, 5, 2)));
    assert_eq!(after(TolerantUspon::new(2), &[10, 14, 13]).current(), span(4, 0, 3));
    assert_eq!(after(TolerantUspon::new(2), &[10, 14, 13, 11]).current(), Answer::default());
    assert_eq!(Uspon::from_iter([1, 9, 2, 4]).current(), span(2, 2, 2));
}

#[test]
fn the_ends_of_i64_are_exact() {
    let (ends, whole) = ([i64::MIN, i64::MAX], Ok(span(u64::MAX, 0, 2)));
    assert_eq!(Uspon::from_iter(ends).answer(), whole);
    assert_eq!(Pismo::from_iter(ends).answer(), whole);
    assert_eq!(Prices::from_iter(ends).answer(), whole);
    let climb = after(TolerantUspon::new(u64::MAX), &[i64::MAX, i64::MIN, i64::MAX]);
    assert_eq!(climb.answer(), Ok(span(u64::MAX, 1, 2)));

    let mut profit = Metoxes2::from_iter([i64::MAX, i64::MAX, 2]);
    assert_eq!(profit.answer(), Err(MachineError::AnswerOverflow));
    profit.push(-1);
    assert_eq!(profit.answer(), Ok(span(u64::MAX, 0, 4)));
}

#[test]
fn machines_are_small_and_start_empty() {
    fn check<M: Tested>(empty: M) {
        assert_eq!((size_of::<M>(), empty.count(), empty), (M::SIZE, 0, M::default()));
        assert_eq!(M::from_iter([2, 1]), after(empty, &[2, 1]));
    }
    for_every_machine!(0, check());
}

/// Pushes, slices, samples, text, merges and saved states must all make the same machine, whose
/// answers are those of the definition.
fn equals_its_definition<M: Tested>(empty: M, values: &[i64]) {
    let whole = after(empty, values);
    assert_eq!(whole.answer(), empty.by_definition(values), "{values:?}, {whole:?}");
    if let Some([current, expected]) = whole.currents(values) {
        assert_eq!(current, expected, "{values:?}, {whole:?}");
    }

    let samples: Option<Vec<i32>> = values.iter().map(|&value| value.try_into().ok()).collect();
    let text: String = values.iter().map(|value| format!("{value}\n")).collect();
    on_each_kernel(|kernel| {
        let [mut sliced, mut fed, mut sampled] = [empty; 3];
        sliced.push_slice(values);
        Parser::uncounted().feed(text.as_bytes(), &mut fed).result.unwrap();
        assert_eq!([sliced, fed], [whole; 2], "{kernel}, {values:?}");
        if let Some(samples) = &samples {
            sampled.push_samples(samples, NonZero::<usize>::MIN);
            assert_eq!(sampled, whole, "{kernel}, {values:?}");
        }
    });
    for cut in 0..=values.len() {
        let (earlier, later) = values.split_at(cut);
        let earlier = after(empty, earlier);
        assert_eq!(M::load(earlier.save().as_ref()), Ok(earlier));
        assert_eq!(merged(earlier, after(empty, later)), whole, "{values:?} cut at {cut}");
    }
}

#[test]
fn every_short_series() {
    for values in every_series(6) {
        (0..3).for_each(|tolerance| for_every_machine!(tolerance, equals_its_definition(&values)));
    }
}

proptest! {
    #![proptest_config(seeded(fewer_if_emulated(5000)))]

    #[test]
    fn any_series(values in series::short(), tolerance in series::tolerances()) {
        for_every_machine!(tolerance, equals_its_definition(&values));
    }
}
