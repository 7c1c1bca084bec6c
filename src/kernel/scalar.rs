//! Follows climbs without vectors.
//!
//! A branch is cheaper than a select if it can be predicted, and far dearer if not. So these loops
//! branch on what is rare or regular, such as a record or the end of a long run. Only a tolerance
//! needs a branch for each value of short runs too.

use core::hint::select_unpredictable;

use super::lane::{Lane, rise};
use super::summary::Climbs;

/// A wave is a fall and the rise after it. Following one by branches costs two mispredictions, which
/// pays from about this length on.
const LONG_WAVE: usize = 12;

/// The climbs of one segment, by `Rule::Strict`. Starting from an earlier segment's `largest` leaves few
/// records to mispredict.
#[inline(never)]
pub(super) fn strict_climbs<T: Lane>(mut values: &[T], mut largest: u64) -> Climbs {
    let len = values.len() as u64;
    let first = values.split_off_first().map_or(0, |&first| T::widen(first));
    let head_top = skip_run(&mut values, 0, first, true);
    let (head_has_ended, mut foot) = (!values.is_empty(), first);
    largest = largest.max(rise(first, head_top));
    let mut top = skip_waves(&mut values, 0, head_top, |bottom, peak| {
        (foot, largest) = (bottom, largest.max(rise(bottom, peak)));
    });
    loop {
        skip_while(&mut values, |value| {
            (foot, top) = (select_unpredictable(value > top, foot, value), value);
            rise(foot, top) <= largest
        });
        if values.split_off_first().is_none() {
            break;
        }
        largest = rise(foot, top);
    }
    Climbs { len, head_low: first, head_top, head_has_ended, foot, top, largest }
}

/// The climbs of one segment of `value ^ FLIP`, by `Rule::Any`.
#[inline(never)]
pub(super) fn any_climbs<T: Lane, const FLIP: i64>(mut values: &[T]) -> Climbs {
    let len = values.len();
    let first = values.first().map_or(0, |&first| T::widen(first) ^ FLIP);
    let (mut foot, mut high, mut largest) = (first, first, 0);
    skip_waves(&mut values, FLIP, first, |bottom, peak| {
        foot = foot.min(bottom);
        (high, largest) = (high.max(peak), largest.max(rise(foot, peak)));
    });
    loop {
        skip_while(&mut values, |value| {
            let value = value ^ FLIP;
            foot = select_unpredictable(value > foot, foot, value);
            rise(foot, value) <= largest
        });
        // Only a record can be a new high.
        let Some(top) = values.split_off_first().map(|&top| T::widen(top) ^ FLIP) else { break };
        (high, largest) = (high.max(top), rise(foot, top));
    }
    Climbs { largest, ..Climbs::between(foot, high, len) }
}

/// The climbs of one segment of `value ^ FLIP`, by `Rule::Tolerant`.
#[inline(never)]
pub(super) fn tolerant_climbs<T: Lane, const FLIP: i64>(
    mut values: &[T],
    tolerance: u64,
) -> Climbs {
    let first = values.first().map_or(0, |&first| T::widen(first) ^ FLIP);
    let mut climbs = Climbs::between(first, first, values.len());
    skip_waves(&mut values, FLIP, first, |bottom, peak| {
        climbs.follow(bottom, tolerance);
        climbs.top = climbs.top.max(peak);
    });
    // With a loop of its own, the head costs nothing once it has ended. Both loops follow the value
    // that ends it, which changes nothing the second time.
    if !climbs.head_has_ended {
        skip_while(
            &mut values,
            #[inline(always)]
            |value| {
                climbs.follow(value ^ FLIP, tolerance);
                !climbs.head_has_ended
            },
        );
    }
    if climbs.head_has_ended {
        skip_while(
            &mut values,
            #[inline(always)]
            |value| {
                climbs.follow(value ^ FLIP, tolerance);
                true
            },
        );
    }
    climbs.note_climb();
    climbs
}

impl Climbs {
    /// The tolerant rule. `largest` and the head lack the current climb until `note_climb`.
    #[inline(always)]
    fn follow(&mut self, value: i64, tolerance: u64) {
        if value > self.top {
            self.top = value;
        } else if value <= self.foot || rise(value, self.top) > tolerance {
            self.note_climb();
            self.head_has_ended = self.head_has_ended || rise(value, self.head_top) > tolerance;
            (self.foot, self.top) = (value, value);
        }
    }

    #[inline(always)]
    fn note_climb(&mut self) {
        self.largest = self.largest.max(rise(self.foot, self.top));
        if !self.head_has_ended {
            (self.head_low, self.head_top) = (self.foot, self.head_top.max(self.top));
        }
    }
}

/// The lowest and the highest of `values`.
#[inline(never)]
pub(super) fn extremes<T: Lane>(mut values: &[T]) -> (i64, i64) {
    // Starting from the extremes of a few values leaves the loop few to find, and to mispredict.
    let few = values.iter().step_by(16).chain(values.last()).map(|&value| T::widen(value));
    let (mut low, mut high) =
        few.fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    while let Some(&value) = values.split_off_first() {
        (low, high) = (low.min(T::widen(value)), high.max(T::widen(value)));
        skip_while(&mut values, |value| rise(low, value) <= rise(low, high));
    }
    (low, high)
}

/// Gives `take` the bottom and the peak of each wave after `last`, while the waves are long on average.
/// Returns the last value skipped, or else `last`.
#[inline(always)]
fn skip_waves<T: Lane>(
    values: &mut &[T],
    flip: i64,
    mut last: i64,
    mut take: impl FnMut(i64, i64),
) -> i64 {
    // Two waves are free, since a segment may start within one.
    let mut most_left = values.len() + 2 * LONG_WAVE;
    while (1..most_left).contains(&values.len()) {
        let bottom = skip_run(values, flip, last, false);
        last = skip_run(values, flip, bottom, true);
        take(bottom, last);
        most_left = most_left.saturating_sub(LONG_WAVE);
    }
    last
}

/// Skips a run after `last` that `rises`, or that never does. Gives its last value, or else `last`.
#[inline(always)]
fn skip_run<T: Lane>(values: &mut &[T], flip: i64, mut last: i64, rises: bool) -> i64 {
    skip_while(values, |value| {
        let goes_on = (value ^ flip > last) == rises;
        if goes_on {
            last = value ^ flip;
        }
        goes_on
    });
    last
}

/// Skips values while they satisfy `test`. It also sees the first that fails, which stays in `values`.
/// The compiler would not unroll this by itself.
#[inline(always)]
fn skip_while<T: Lane>(values: &mut &[T], mut test: impl FnMut(i64) -> bool) {
    while let Some((eight, rest)) = values.split_first_chunk::<8>() {
        if let Some(len) = eight.iter().position(|&value| !test(T::widen(value))) {
            return *values = &values[len..];
        }
        *values = rest;
    }
    let len = values.iter().take_while(|&&value| test(T::widen(value))).count();
    *values = values.get(len..).unwrap_or_default();
}
