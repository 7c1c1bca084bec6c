//! Takes rows of up to 64 bytes and a bitmap of their cells' boundaries, and gives one cell of each
//! row. Each row has a lane of its own.

use crate::kernel::arch::Simd;
use crate::kernel::chunks::ShortRows;

/// Writes each row's cell, and returns the mask of the rows that are short and have a usual count of
/// boundaries. The cells of the others mean nothing.
#[inline(always)]
pub(crate) fn select_in_short_rows<const N: usize, S: Simd<N>>(
    simd: S,
    rows: &ShortRows,
    cells: [&mut [u16; 64]; 2],
) -> u64 {
    // One load at any bit gives 56 bits or more. Rows that average under 52 bytes mostly fit in that.
    let len = rows.len.min(64);
    match usize::from(rows.starts[len].wrapping_sub(rows.starts[0])) <= 52 * len {
        true => select::<N, S, 56>(simd, rows, cells),
        false => select::<N, S, 64>(simd, rows, cells),
    }
}

#[inline(always)]
fn select<const N: usize, S: Simd<N>, const LONGEST: i64>(
    simd: S,
    rows: &ShortRows,
    [starts, ends]: [&mut [u16; 64]; 2],
) -> u64 {
    let (ones, mut usual) = (simd.splat(-1), 0);
    for vector in 0..rows.len.min(64).div_ceil(N) {
        let first = N * vector % 64;
        let start = simd.widen(&rows.starts[first..]);
        let len = simd.sub(simd.widen(&rows.starts[first + 1..]), start);
        // SAFETY: a start's bit lies in the bitmap's first 2¹³ bytes, and 16 more follow those.
        let [low, high] = unsafe {
            [
                simd.words_at::<8>(rows.boundaries, &rows.starts[first..]),
                simd.words_at::<8>(&rows.boundaries[8..], &rows.starts[first..]),
            ]
        };
        let shift = simd.and(start, simd.splat(7));
        let mut bits = simd.shift_right(low, shift);
        if LONGEST > 56 {
            bits = simd.or(bits, simd.shift_left(high, simd.sub(simd.splat(64), shift)));
        }
        bits = simd.and_not(bits, simd.shift_left(ones, len));

        let count = simd.count_ones(bits);
        let is_usual = simd.and_not(
            simd.greater(simd.splat(rows.counts.end), count),
            simd.greater(simd.splat(rows.counts.start), count),
        );
        usual |=
            simd.lane_bits(simd.and(is_usual, simd.greater(simd.splat(LONGEST + 1), len))) << first;

        let mut cell_start = start;
        if let Some(skip) = rows.skip {
            for _ in 0..skip.min(64) {
                bits = simd.and(bits, simd.add(bits, ones));
            }
            cell_start = simd
                .add(simd.add(start, simd.splat(rows.separator_len)), trailing_zeros(simd, bits));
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
