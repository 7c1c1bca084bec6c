//! What the machines need to know about a segment of values, less the positions.
//!
//! The lowest value and the closest pair are plain loops, which the compiler vectorises for each
//! kernel. Climbs and sums depend on the order, so there each lane of a vector follows a segment of its
//! own: see `vector/segments.rs`.

use core::hint::select_unpredictable;

use super::choice::vectorised;
use super::lane::Lane;
#[cfg(vector)]
use super::{arch::dispatch, vector};

/// The most values in a segment, which is as far as a machine searches for a position. It is no power
/// of two, so that the segments of a batch do not compete for one set of the cache.
pub(crate) const MAX_SEGMENT: usize = 504;

pub(crate) fn lowest<T: Lane>(values: &[T]) -> Option<i64> {
    let first = *values.first()?;
    Some(T::widen(vectorised(
        #[inline(always)]
        || {
            let mut low = first;
            for &value in values {
                low = low.min(value);
            }
            low
        },
    )))
}

/// The smallest difference of neighbours.
pub(crate) fn closest<T: Lane>(values: &[T]) -> Option<u64> {
    let first = T::distance(*values.first()?, *values.get(1)?);
    let gap = vectorised(
        #[inline(always)]
        || {
            let mut gap = first;
            for at in 1..values.len() {
                gap = gap.min(T::distance(values[at - 1], values[at]));
            }
            gap
        },
    );
    Some(gap.into())
}

/// What ends a climb.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// A value that does not rise.
    Strict,
    /// A value more than this far below the climb's top.
    Tolerant(u64),
}

/// A segment, taken as a series of its own. Its head is the longest prefix that is one climb.
pub(crate) struct Climbs {
    pub len: u64,
    pub head_low: i64,
    pub head_top: i64,
    pub head_has_ended: bool,
    /// Of the last climb.
    pub foot: i64,
    /// Of the last climb. A top within the tolerance of the foot cannot end it, and may be given lower.
    pub top: i64,
    pub largest: u64,
}

/// Gives `take` the climbs of consecutive segments that cover `values`, each taken as `value ^ flip`.
/// `flip` is 0 or -1.
#[inline(never)]
pub(crate) fn climbs<T: Lane>(values: &[T], rule: Rule, flip: i64, take: &mut dyn FnMut(&Climbs)) {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::climbs(simd, values, rule, flip, take)).unwrap_or(values);
    for segment in values.chunks(MAX_SEGMENT) {
        let values = segment.iter().map(|&value| T::widen(value));
        take(&if flip == 0 {
            Climbs::of(values, rule)
        } else {
            Climbs::of(values.map(|x| !x), rule)
        });
    }
}

impl Climbs {
    /// The portable form. `values` is not empty.
    #[inline(never)]
    fn of(mut values: impl ExactSizeIterator<Item = i64>, rule: Rule) -> Self {
        let rise = |low: i64, high: i64| high.wrapping_sub(low).cast_unsigned();
        let (len, first) = (values.len() as u64, values.next().unwrap_or(0));
        let (mut foot, mut top, mut largest) = (first, first, 0);
        let mut extend_head = |value: i64, most: u64| {
            let high = top.max(value);
            if rise(value, high) <= most {
                (foot, top) = (foot.min(value), high);
                largest = largest.max(rise(foot, value));
            }
            rise(value, high) <= most
        };
        let after_head = match rule {
            Rule::Strict => {
                let after_head = values.find(|&value| {
                    let last = top;
                    top = top.max(value);
                    value <= last
                });
                largest = rise(foot, top);
                after_head
            }
            // Nothing ends this head.
            Rule::Tolerant(u64::MAX) => values.find(|&value| !extend_head(value, u64::MAX)),
            Rule::Tolerant(most) => values.find(|&value| !extend_head(value, most)),
        };
        let (head_low, head_top, head_has_ended) = (foot, top, after_head.is_some());
        if let Some(value) = after_head {
            (foot, top) = (value, value);
        } else if matches!(rule, Rule::Tolerant(most) if rise(foot, top) <= most) {
            // The head's top may have come before the foot.
            top = foot;
        }
        match rule {
            Rule::Strict => values.for_each(|value| {
                (foot, top) = (select_unpredictable(value > top, foot, value), value);
                largest = largest.max(rise(foot, value));
            }),
            Rule::Tolerant(most) => values.for_each(|value| {
                if value > top {
                    (top, largest) = (value, largest.max(rise(foot, value)));
                } else if value <= foot || rise(value, top) > most {
                    (foot, top) = (value, value);
                }
            }),
        }
        Self { len, head_low, head_top, head_has_ended, foot, top, largest }
    }
}

/// A segment's sum, and the lowest sum of a prefix, which may be empty.
pub(crate) struct Sums {
    pub total: i64,
    pub low: i64,
}

impl Sums {
    /// 64-bit sums start here. While they stay at or above 0, none has overflowed.
    pub(super) const ORIGIN: i64 = 1 << 62;

    /// From sums that started at `origin`.
    #[inline(always)]
    pub(super) fn above(origin: i64, total: i64, low: i64) -> Option<Self> {
        (low >= 0).then(|| Self { total: total - origin, low: low - origin })
    }
}

/// Gives `take` consecutive segments that cover `values`, with their sums unless those are too large.
#[inline(never)]
pub(crate) fn sums<T: Lane>(values: &[T], take: &mut dyn FnMut(&[T], Option<Sums>)) {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::sums(simd, values, take)).unwrap_or(values);
    for segment in values.chunks(MAX_SEGMENT) {
        let (mut total, mut low) = (Sums::ORIGIN, Sums::ORIGIN);
        for &value in segment {
            total = total.wrapping_add(T::widen(value));
            low = low.min(total);
        }
        take(segment, Sums::above(Sums::ORIGIN, total, low));
    }
}
