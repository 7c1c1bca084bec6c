//! Takes rows of up to 64 bytes and a bitmap of their cells' bounds, and gives two neighbouring bounds
//! of each row. Each row has a lane of its own.

use super::Simd;
use crate::chunks::ShortRows;

/// Writes each row's cell, and returns the mask of the rows that are short and have a usual count of
/// bounds. The cells of the others mean nothing.
#[inline(always)]
pub(crate) fn select_in_short_rows<const N: usize, S: Simd<N>>(
    simd: S,
    rows: &ShortRows,
    [starts, ends]: [&mut [u16; 64]; 2],
) -> u64 {
    let (ones, mut usual) = (simd.splat(-1), 0);
    for vector in 0..rows.len.min(64).div_ceil(N) {
        let first = N * vector % 64;
        let start = simd.load(core::array::from_fn(|lane| rows.starts[first + lane].into()));
        let end = simd.load(core::array::from_fn(|lane| rows.starts[first + lane + 1].into()));
        let word = |lane: usize, next: usize| {
            rows.bounds[usize::from(rows.starts[first + lane]) / 64 + next].cast_signed()
        };
        let low = simd.load(core::array::from_fn(|lane| word(lane, 0)));
        let high = simd.load(core::array::from_fn(|lane| word(lane, 1)));
        let (shift, len) = (simd.and(start, simd.splat(63)), simd.sub(end, start));
        let bits = simd.or(
            simd.shift_right(low, shift),
            simd.shift_left(high, simd.sub(simd.splat(64), shift)),
        );
        let mut bits = simd.and_not(bits, simd.shift_left(ones, len));

        let count = simd.count_ones(bits);
        let is_usual = simd.and_not(
            simd.greater(simd.splat(rows.counts.end), count),
            simd.greater(simd.splat(rows.counts.start), count),
        );
        usual |= simd.lane_bits(simd.and(is_usual, simd.greater(simd.splat(65), len))) << first;

        let mut cell_start = start;
        if let Some(skip) = rows.skip {
            for _ in 0..skip.min(64) {
                bits = simd.and(bits, simd.add(bits, ones));
            }
            cell_start =
                simd.add(simd.add(start, simd.splat(rows.gap)), trailing_zeros(simd, bits));
            bits = simd.and(bits, simd.add(bits, ones));
        }
        let cell_end = simd.add(start, trailing_zeros(simd, bits));
        starts[first..][..N].copy_from_slice(&simd.narrow(cell_start));
        ends[first..][..N].copy_from_slice(&simd.narrow(cell_end));
    }
    usual
}

#[inline(always)]
fn trailing_zeros<const N: usize, S: Simd<N>>(simd: S, bits: S::Vector) -> S::Vector {
    simd.count_ones(simd.and_not(simd.add(bits, simd.splat(-1)), bits))
}
