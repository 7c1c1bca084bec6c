//! Follows climbs without vectors.
//!
//! A branch is cheaper than a select if it can be predicted, and far dearer if not. So these loops
//! branch on what is rare or regular, such as a record. They branch on whether a value rises only
//! while runs are long.

use core::hint::select_unpredictable;

use super::lane::Lane;
use super::summary::{Climbs, MAX_SEGMENT};

/// A wave is a fall and the rise after it. Following one by branches costs two mispredictions, which
/// pays from about this length on.
pub(crate) const LONG_WAVE: usize = 12;

/// The climbs of one segment of `value ^ FLIP`, by the strict rule or else by `Rule::Any`.
#[inline(never)]
pub(super) fn climbs<T: Lane, const FLIP: i64, const STRICT: bool>(mut values: &[T]) -> Climbs {
    let len = values.len() as u64;
    let first = values.split_off_first().map_or(0, |&first| T::widen(first) ^ FLIP);
    let first_top = skip_run(&mut values, FLIP, first, true);
    let head_has_ended = STRICT && !values.is_empty();
    let (mut foot, mut last, mut high, mut largest) =
        (first, first_top, first_top, first_top.abs_diff(first));
    // Go on while the waves are long on average. Two are free, since a segment may start within one.
    let mut most_left = values.len() + 2 * LONG_WAVE;
    while (1..most_left).contains(&values.len()) {
        let bottom = skip_run(&mut values, FLIP, last, false);
        (foot, last) = (
            if STRICT { bottom } else { foot.min(bottom) },
            skip_run(&mut values, FLIP, bottom, true),
        );
        (high, largest) = (high.max(last), largest.max(last.abs_diff(foot)));
        most_left = most_left.saturating_sub(LONG_WAVE);
    }
    while !values.is_empty() {
        skip_while(&mut values, |value| {
            let value = value ^ FLIP;
            let rises = value > if STRICT { last } else { foot };
            (foot, last) = (select_unpredictable(rises, foot, value), value);
            value.wrapping_sub(foot).cast_unsigned() <= largest
        });
        // The value that failed is a record, and has been followed too. Only a record can be a new high.
        values.split_off_first();
        (high, largest) = (high.max(last), largest.max(last.abs_diff(foot)));
    }
    let (head_low, head_top, top) =
        if STRICT { (first, first_top, last) } else { (foot, high, foot) };
    Climbs { len, head_low, head_top, head_has_ended, foot, top, largest }
}

/// Gives `take` the climbs of each segment of `value ^ FLIP`, by `Rule::Any`.
///
/// Most segments need only their extremes, because no climb within them can be a record. If one
/// segment needs more, the next is likely to as well.
pub(super) fn any_climbs<T: Lane, const FLIP: i64>(values: &[T], take: &mut dyn FnMut(&Climbs)) {
    let (mut foot, mut best, mut extremes_sufficed) = (i64::MAX, 0, false);
    for segment in values.chunks(MAX_SEGMENT) {
        // Above the foot, a climb from that foot is larger. Within `best`, an earlier one is as large.
        let suffice = |it: &Climbs| it.foot > foot || it.head_top.abs_diff(it.foot) <= best;
        let found = extremes_sufficed.then(|| extremes::<T, FLIP>(segment)).filter(suffice);
        let found = found.unwrap_or_else(|| climbs::<T, FLIP, false>(segment));
        extremes_sufficed = suffice(&found);
        best = best.max(found.largest).max(found.head_top.max(foot).abs_diff(foot));
        foot = foot.min(found.foot);
        take(&found);
    }
}

/// The climbs by `Rule::Any`, but with 0 for the largest.
#[inline(never)]
fn extremes<T: Lane, const FLIP: i64>(mut values: &[T]) -> Climbs {
    let len = values.len() as u64;
    // Starting from the extremes of a few values leaves the loop few to find, and to mispredict.
    let few = values.iter().step_by(16).chain(values.last()).map(|&value| T::widen(value));
    let (mut low, mut high) =
        few.fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    while let Some(&value) = values.split_off_first() {
        (low, high) = (low.min(T::widen(value)), high.max(T::widen(value)));
        let span = high.wrapping_sub(low).cast_unsigned();
        skip_while(&mut values, |value| value.wrapping_sub(low).cast_unsigned() <= span);
    }
    let (foot, head_top) = if FLIP == 0 { (low, high) } else { (!high, !low) };
    Climbs { len, head_low: foot, head_top, head_has_ended: false, foot, top: foot, largest: 0 }
}

/// Skips a run after `last` that `rises`, or that never does. Gives its last value, or else `last`.
#[inline(always)]
pub(crate) fn skip_run<T: Lane>(values: &mut &[T], flip: i64, mut last: i64, rises: bool) -> i64 {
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
    while let Some((four, rest)) = values.split_first_chunk::<4>() {
        if let Some(len) = four.iter().position(|&value| !test(T::widen(value))) {
            return *values = &values[len..];
        }
        *values = rest;
    }
    let len = values.iter().take_while(|&&value| test(T::widen(value))).count();
    *values = values.get(len..).unwrap_or_default();
}
