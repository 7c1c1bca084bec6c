//! The 32-bit machines against the 64-bit ones.

use dripfeed::{Answer, Answer32, Climb32, Fall, Fall32, Machine, TolerantUspon};
use fastrand::Rng;

const ENDS: [i32; 7] = [i32::MIN, i32::MIN + 1, -1, 0, 1, i32::MAX - 1, i32::MAX];
const TOLERANCES: [u32; 9] = [0, 1, 2, 50, (1 << 31) - 1, 1 << 31, (1 << 31) + 1, !1, u32::MAX];

/// What a 32-bit machine must answer if its first value had position `offset`.
fn narrowed(answer: Answer, values: &[i32], offset: u32) -> Answer32 {
    if answer.value == 0 {
        return Answer32::default();
    }
    Answer32 {
        value: answer.value.try_into().unwrap(),
        start: offset.wrapping_add(answer.start as u32),
        len: answer.len as u32,
        first: values[answer.start as usize],
    }
}

/// The documented layout of a machine that has a tolerance and a count, and nothing else.
fn empty_at(tolerance: u32, count: u32) -> [u8; 36] {
    let mut bytes = [0; 36];
    bytes[..4].copy_from_slice(&tolerance.to_le_bytes());
    bytes[4..8].copy_from_slice(&count.to_le_bytes());
    bytes
}

fn agree_after_each_value(values: &[i32], tolerance: u32, offset: u32) {
    let empty = empty_at(tolerance, offset);
    let (mut climb32, mut fall32) = (Climb32::from_bytes(&empty), Fall32::from_bytes(&empty));
    let (mut climb, mut fall) = (TolerantUspon::new(tolerance.into()), Fall::new(tolerance.into()));
    for &value in values {
        climb32.push(value);
        fall32.push(value);
        climb.push(value.into());
        fall.push(value.into());
        let wide =
            [climb.answer().unwrap(), climb.current(), fall.answer().unwrap(), fall.current()];
        assert_eq!(
            [climb32.answer(), climb32.current(), fall32.answer(), fall32.current()],
            wide.map(|answer| narrowed(answer, values, offset)),
            "{values:?}, tolerance {tolerance}, from position {offset}"
        );
    }
}

#[test]
fn every_short_series_of_the_ends_of_i32() {
    for code in 0..ENDS.len().pow(5) {
        let values = [0, 1, 2, 3, 4].map(|place| ENDS[code / ENDS.len().pow(place) % ENDS.len()]);
        TOLERANCES.iter().for_each(|&tolerance| agree_after_each_value(&values, tolerance, 0));
    }
}

#[test]
fn random_series_across_a_wrap_of_the_position() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let shift = rng.u32(0..31);
        let (is_walk, mut last) = (rng.bool(), rng.choice(ENDS).unwrap());
        let values: [i32; 60] = std::array::from_fn(|_| {
            let step = rng.i32(..) >> shift;
            last = if is_walk { last.wrapping_add(step) } else { step };
            last
        });
        let tolerance = [rng.u32(..) >> shift, rng.choice(TOLERANCES).unwrap()][rng.usize(..2)];
        agree_after_each_value(&values, tolerance, u32::MAX - rng.u32(..70));
    }
}

#[test]
fn a_span_whose_length_wraps_to_0_keeps_its_value() {
    let mut climb = Climb32::new(0);
    climb.push(5);
    let mut bytes = climb.to_bytes();
    // As after 2³² - 2 more values within the climb.
    bytes[4..8].copy_from_slice(&u32::MAX.to_le_bytes());
    let mut climb = Climb32::from_bytes(&bytes);
    climb.push(9);
    assert_eq!(
        [climb.answer(), climb.current()],
        [Answer32 { value: 4, start: 0, len: 0, first: 5 }; 2]
    );
}

#[test]
fn zero_bytes_are_an_empty_machine() {
    let (climb, fall) = (Climb32::from_bytes(&[0; 36]), Fall32::from_bytes(&[0; 36]));
    assert_eq!([Climb32::new(0), Climb32::default()], [climb; 2]);
    assert_eq!([Fall32::new(0), Fall32::default()], [fall; 2]);
    let answers = [climb.answer(), climb.current(), fall.answer(), fall.current()];
    assert_eq!(answers, [Answer32::default(); 4]);
}

#[test]
fn any_bytes_are_safe_and_come_back() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10_000 {
        let bytes = std::array::from_fn(|_| [0, 0xFF, rng.u8(..)][rng.usize(..3)]);
        let mut fall = Fall32::from_bytes(&bytes);
        assert_eq!(fall.to_bytes(), bytes);
        let before = fall.answer().value;
        fall.extend([rng.i32(..), rng.choice(ENDS).unwrap()]);
        let _ = fall.current();
        assert!(fall.answer().value >= before);
    }
}

#[test]
fn the_bytes_are_the_golden_ones() {
    let values = [-7, 3, i32::MIN, i32::MIN + 9, 1 << 30, (1 << 30) + 2, 40, -5, 1000, 990];
    let (mut climb, mut fall) = (Climb32::new(50), Fall32::new(50));
    climb.extend(values);
    fall.extend(values);
    let golden = include_bytes!("../data/states/climb32.bytes");
    assert_eq!((&climb.to_bytes(), Climb32::from_bytes(golden)), (golden, climb));
    let golden = include_bytes!("../data/states/fall32.bytes");
    assert_eq!((&fall.to_bytes(), Fall32::from_bytes(golden)), (golden, fall));
}
