//! Sums up segments of values, with the current kernel.
//!
//! The extremes and the closest pair do not depend on the order, so they are loops that the compiler can
//! vectorise for each kernel. For climbs and sums, each lane of a vector follows a segment of its own: see
//! `vector/segments.rs`.

use super::choice::vectorised;
use super::lane::Lane;
use super::summary::{Climbs, Rule, SEGMENT, Sums};
use super::{Kernel, scalar};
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

/// The lowest and the highest of `value ^ flip`.
#[inline(never)]
fn extremes<T: Lane>(values: &[T], flip: i64) -> Option<(i64, i64)> {
    let first = *values.first()?;
    // For samples, even the portable kernel is usually compiled to vectors.
    let (low, high) = if size_of::<T>() == 8 && Kernel::current() == Kernel::Portable {
        scalar::extremes(values)
    } else {
        vectorised(
            #[inline(always)]
            || {
                let (mut low, mut high) = (first, first);
                for &value in values {
                    (low, high) = (low.min(value), high.max(value));
                }
                (T::widen(low), T::widen(high))
            },
        )
    };
    Some(if flip == 0 { (low, high) } else { (!high, !low) })
}

/// [`climbs`], in far less time where the lowest and the highest value of a segment `suffice` for
/// `machine`. Such a segment is given as one climb, with 0 for the largest.
#[inline(always)]
pub(crate) fn screened_climbs<M, T: Lane>(
    machine: &mut M,
    mut values: &[T],
    rule: Rule,
    flip: i64,
    suffice: impl Fn(&M, i64, i64) -> bool,
    mut take: impl FnMut(&mut M, &Climbs),
) {
    /// It divides evenly among every kernel's lanes, into segments whose length is no power of two.
    const MIN_UNSCREENED: usize = 31 * 512;

    let mut unscreened = MIN_UNSCREENED;
    while let segment = &values[..values.len().min(SEGMENT)]
        && let Some((low, high)) = extremes(segment, flip)
    {
        if suffice(machine, low, high) {
            take(machine, &Climbs::between(low, high, segment.len()));
            (values, unscreened) = (&values[segment.len()..], MIN_UNSCREENED);
        } else {
            // The next segments are likely to need more as well, and the more so the longer that lasts.
            let (front, rest) = values.split_at(values.len().min(unscreened));
            climbs(front, rule, flip, &mut |climbs| take(machine, climbs));
            (values, unscreened) = (rest, 2 * front.len());
        }
    }
}

/// Gives `take` the climbs of consecutive segments of `value ^ flip`, where `flip` is 0 or -1.
/// [`Rule::Strict`] takes no flip.
#[inline(never)]
pub(crate) fn climbs<T: Lane>(values: &[T], rule: Rule, flip: i64, take: &mut dyn FnMut(&Climbs)) {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::climbs(simd, values, rule, flip, take)).unwrap_or(values);
    let mut largest = 0;
    for segment in values.chunks(SEGMENT) {
        // A loop for each flip has a register more, and an instruction less for each value.
        let climbs = match (rule, flip) {
            (Rule::Strict, _) => scalar::strict_climbs(segment, largest),
            (Rule::Tolerant(tolerance), 0) => scalar::tolerant_climbs::<T, 0>(segment, tolerance),
            (Rule::Tolerant(tolerance), _) => scalar::tolerant_climbs::<T, -1>(segment, tolerance),
            (Rule::Any, 0) => scalar::any_climbs::<T, 0>(segment),
            (Rule::Any, _) => scalar::any_climbs::<T, -1>(segment),
        };
        largest = climbs.largest;
        take(&climbs);
    }
}

/// Gives `take` consecutive segments that cover `values`, with their sums unless those are too large.
#[inline(never)]
pub(crate) fn sums<T: Lane>(values: &[T], take: &mut dyn FnMut(&[T], Option<Sums>)) {
    #[cfg(vector)]
    let values = dispatch!(|simd| vector::sums(simd, values, take)).unwrap_or(values);
    for segment in values.chunks(SEGMENT) {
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
