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

/// The lowest of `values`, or possibly `ceiling` if that is lower. Starting near the lowest so far keeps
/// the portable kernel's branches predictable.
pub(crate) fn lowest<T: Lane>(values: &[T], ceiling: i64) -> Option<i64> {
    let first = *values.first()?;
    let first = T::try_from(ceiling).map_or(first, |ceiling| ceiling.min(first));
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
    /// Nothing.
    Any,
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

/// Gives `take` the climbs of consecutive segments of `value ^ flip`, where `flip` is 0 or -1.
/// [`Rule::Strict`] takes no flip.
///
/// Returns the values that are left, which only [`Rule::Tolerant`] has. Without vectors that rule needs
/// branches, and nothing beats pushing.
#[inline(never)]
pub(crate) fn climbs<'a, T: Lane>(
    values: &'a [T],
    rule: Rule,
    flip: i64,
    take: &mut dyn FnMut(&Climbs),
) -> &'a [T] {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::climbs(simd, values, rule, flip, take)).unwrap_or(values);
    for segment in values.chunks(MAX_SEGMENT) {
        take(&match rule {
            Rule::Strict => strict_climbs(segment),
            Rule::Tolerant(_) => return values,
            Rule::Any if flip == 0 => any_climbs::<T, 0>(segment),
            Rule::Any => any_climbs::<T, -1>(segment),
        });
    }
    &[]
}

#[inline(never)]
fn any_climbs<T: Lane, const FLIP: i64>(segment: &[T]) -> Climbs {
    let (len, mut foot, mut head_top, mut largest) = (segment.len() as u64, i64::MAX, i64::MIN, 0);
    for value in segment.iter().map(|&value| T::widen(value) ^ FLIP) {
        (foot, head_top) = (foot.min(value), head_top.max(value));
        largest = largest.max(value.wrapping_sub(foot).cast_unsigned());
    }
    Climbs { len, head_low: foot, head_top, head_has_ended: false, foot, top: foot, largest }
}

#[inline(never)]
fn strict_climbs<T: Lane>(segment: &[T]) -> Climbs {
    let mut values = segment.iter().map(|&value| T::widen(value)).peekable();
    let head_low = values.next().unwrap_or(0);
    let mut head_top = head_low;
    while let Some(value) = values.next_if(|&value| value > head_top) {
        head_top = value;
    }
    let (len, head_has_ended) = (segment.len() as u64, values.peek().is_some());
    let (mut foot, mut top, mut largest) = (head_low, head_top, head_top.abs_diff(head_low));
    values.for_each(|value| {
        (foot, top) = (select_unpredictable(value > top, foot, value), value);
        largest = largest.max(value.wrapping_sub(foot).cast_unsigned());
    });
    Climbs { len, head_low, head_top, head_has_ended, foot, top, largest }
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
