//! The lowest and highest of a batch's values or running sums, for the command's chart.

use crate::kernel::arch::{Simd, Task};

/// Gives the lowest, the highest and the batch's sum. If `SUMS`, the first two are of the running
/// sums, and the result is `None` if those could overflow. Otherwise the sum is given as 0.
pub(crate) struct Extremes<'a, const SUMS: bool> {
    /// Its length is a multiple of `BATCH_STEP`.
    pub batch: &'a [i64],
}

impl<const SUMS: bool> Task for Extremes<'_, SUMS> {
    type Output = Option<[i64; 3]>;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Option<[i64; 3]> {
        // A power of two. No sum overflows if every value lies from `-limit` up to `limit`.
        let limit = (1 << 61) / self.batch.len().next_power_of_two() as i64;
        let zero = simd.splat(0);
        let (mut low, mut high) = (simd.splat(i64::MAX), simd.splat(i64::MIN));
        let (mut sums, mut bits, mut earlier) = (zero, zero, [zero; 3]);
        for &values in self.batch.as_chunks().0 {
            let mut points = simd.load(values);
            if SUMS {
                bits = simd.or(bits, simd.add(points, simd.splat(limit)));
                // By doubling, each lane becomes the sum of the `N` values that end at it.
                for (back, earlier) in [1, 2, 4].into_iter().zip(&mut earlier) {
                    if back < N {
                        let before = core::mem::replace(earlier, points);
                        points = simd.add(points, simd.shift_in(back, before, points));
                    }
                }
                sums = simd.add(sums, points);
                points = sums;
            }
            low = simd.min(low, points);
            high = simd.select(simd.greater(points, high), points, high);
        }
        let low = simd.lanes(low).into_iter().fold(i64::MAX, i64::min);
        let high = simd.lanes(high).into_iter().fold(i64::MIN, i64::max);
        let could_overflow = simd.any(simd.and(bits, simd.splat(-2 * limit)));
        (!could_overflow).then_some([low, high, simd.lanes(sums)[N - 1]])
    }
}
