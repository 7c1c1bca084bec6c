//! Follows the running sum of a batch, with a segment in each lane.

use super::segments::Segments;
use crate::kernel::arch::Simd;
use crate::kernel::lane::Lane;
use crate::kernel::summary::Sums;

/// See [`fold::sums`](crate::kernel::fold::sums). Returns the values that are left.
#[inline(always)]
pub(crate) fn sums<'a, const N: usize, S: Simd<N>, T: Lane>(
    simd: S,
    values: &'a [T],
    take: &mut dyn FnMut(&[T], Option<Sums>),
) -> &'a [T] {
    if const { size_of::<T>() == 2 } {
        in_lanes::<N, S, T, i32>(simd, values, take)
    } else {
        in_lanes::<N, S, T, i64>(simd, values, take)
    }
}

/// A lane holds one 64-bit value, or two samples, whose sums need the room.
#[inline(always)]
fn in_lanes<'a, const N: usize, S: Simd<N>, T: Lane, L: Lane>(
    simd: S,
    mut values: &'a [T],
    take: &mut dyn FnMut(&[T], Option<Sums>),
) -> &'a [T] {
    let origin = Sums::ORIGIN >> (64 - 8 * size_of::<L>());
    while let Some((segments, rest)) = Segments::<N, S, T, L>::split(simd, values) {
        let [mut total, mut low] = [[segments.splat(origin); 2]; 2];
        let half = 4 * size_of::<L>() as i64;
        let (low_half, sign) = (segments.splat((1 << half) - 1), segments.splat(T::LOWEST));
        segments.walk(
            0,
            #[inline(always)]
            |turn, pair| {
                for lanes in pair {
                    let halves = [lanes, simd.shift_right(lanes, simd.splat(half))];
                    for &(mut value) in &halves[..size_of::<L>() / size_of::<T>()] {
                        if size_of::<T>() < size_of::<L>() {
                            // Extends the sign, if the sample has one.
                            value =
                                simd.add_of::<L>(simd.and(simd.xor(value, sign), low_half), sign);
                        }
                        total[turn] = simd.add_of::<L>(total[turn], value);
                        low[turn] = simd.min_of::<L>(low[turn], total[turn]);
                    }
                }
                true
            },
        );
        let lanes = segments.lanes(&total).iter().zip(segments.lanes(&low));
        for (segment, (&total, &low)) in segments.batch.chunks(segments.len.max(1)).zip(lanes) {
            take(segment, Sums::above(origin, L::widen(total), L::widen(low)));
        }
        values = rest;
    }
    values
}
