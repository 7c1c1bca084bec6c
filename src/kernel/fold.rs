//! Sums up segments of values, with the current kernel.
//!
//! The lowest value and the closest pair are plain loops, which the compiler vectorises for each
//! kernel. Climbs and sums depend on the order, so there each lane of a vector follows a segment of its
//! own: see `vector/segments.rs`.

use super::choice::vectorised;
use super::lane::Lane;
use super::scalar;
use super::summary::{Climbs, MAX_SEGMENT, Rule, Sums};
#[cfg(vector)]
use super::{arch::dispatch, vector};

/// The lowest of `values`, or possibly `ceiling` if that is lower. Starting from the lowest of
/// `ceiling` and both ends keeps the portable kernel's branches predictable.
pub(crate) fn lowest<T: Lane>(values: &[T], ceiling: i64) -> Option<i64> {
    let first = *values.first()?.min(values.last()?);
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

/// Gives `take` the climbs of consecutive segments of `value ^ flip`, where `flip` is 0 or -1.
/// [`Rule::Strict`] takes no flip.
///
/// Returns the values that are left, which only [`Rule::Tolerant`] has. Without vectors that rule needs
/// branches, and the machine follows it itself.
#[inline(never)]
pub(crate) fn climbs<'a, T: Lane>(
    values: &'a [T],
    rule: Rule,
    flip: i64,
    take: &mut dyn FnMut(&Climbs),
) -> &'a [T] {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::climbs(simd, values, rule, flip, take)).unwrap_or(values);
    match rule {
        Rule::Strict => {
            values.chunks(MAX_SEGMENT).for_each(|it| take(&scalar::climbs::<T, 0, true>(it)))
        }
        Rule::Tolerant(_) => return values,
        Rule::Any if flip == 0 => scalar::any_climbs::<T, 0>(values, take),
        Rule::Any => scalar::any_climbs::<T, -1>(values, take),
    }
    &[]
}

/// Gives `take` consecutive segments that cover `values`, with their sums unless those are too large.
#[inline(never)]
pub(crate) fn sums<T: Lane>(values: &[T], take: &mut dyn FnMut(&[T], Option<Sums>)) {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::sums(simd, values, take)).unwrap_or(values);
    for segment in values.chunks(MAX_SEGMENT) {
        // With a single lowest sum, each comparison would wait for the one before it.
        let (mut total, mut lows) = (Sums::ORIGIN, [Sums::ORIGIN; 4]);
        let mut add = |values: &[T]| {
            for (low, &value) in lows.iter_mut().zip(values) {
                total = total.wrapping_add(T::widen(value));
                *low = total.min(*low);
            }
        };
        let (fours, rest) = segment.as_chunks::<4>();
        fours.iter().for_each(|four| add(four));
        add(rest);
        take(segment, Sums::above(Sums::ORIGIN, total, lows.into_iter().fold(total, i64::min)));
    }
}
