//! Takes cells that fit the [`Uniform`] pattern of the first, and gives their values, for a third of the
//! work of `plain_decimals`.

use crate::kernel::arch::Simd;
use crate::kernel::chunks::{Decimals, Uniform};
use crate::kernel::digits::ONES;

/// Writes the values of whole vectors of cells, up to the first vector that has another kind of cell,
/// and returns how many vectors that is. `None` if the first cell sets no pattern that fits in a lane.
#[inline(always)]
pub(super) fn uniform_decimals<const N: usize, S: Simd<N>>(
    simd: S,
    cells: &Decimals,
    values: &mut [i64; 64],
) -> Option<usize> {
    let Decimals { text, starts, ends, .. } = *cells;
    let Uniform { zeros, limits, whole, unit, shortest } = cells.uniform()?;
    // The text is loaded from each cell's start, and shifted until the cell's last byte is the top one.
    let last_start = starts.iter().fold(0, |last, &start| start.max(last));
    text.get(usize::from(last_start) + 7)?;

    let [zeros, limits, whole, tops, unit, shortest] =
        [zeros, limits, whole, ONES * 0x80, unit, shortest].map(
            #[inline(always)]
            |word| simd.splat(word.cast_signed()),
        );

    let vectors = cells.len.min(64).div_ceil(N);
    for vector in 0..vectors {
        let first = N * vector % 64;
        let len = simd.sub(simd.widen(&ends[first..]), simd.widen(&starts[first..]));
        // SAFETY: the check above leaves eight bytes of text at each start.
        let word = unsafe { simd.words_at::<1>(text, &starts[first..]) };
        // All ones for a minus sign, which the digits' mask then leaves out.
        let minus =
            simd.is_zero(simd.xor(simd.and(word, simd.splat(0xFF)), simd.splat(b'-'.into())));
        let (word, unsigned_len) =
            (simd.shift_left(word, bits_before(simd, len)), simd.add(len, minus));
        let digits = simd.and(
            simd.xor(word, zeros),
            simd.shift_left(simd.splat(-1), bits_before(simd, unsigned_len)),
        );

        let too_large = simd.and(simd.or(simd.add(digits, limits), digits), tops);
        let misfits =
            simd.or(simd.greater(shortest, unsigned_len), simd.greater(len, simd.splat(8)));
        if simd.any(simd.or(too_large, misfits)) {
            return Some(vector);
        }
        // The digits before the mark move up into its place.
        let digits = simd.or(
            simd.and_not(digits, whole),
            simd.shift_left(simd.and(digits, whole), simd.splat(8)),
        );
        let magnitude = simd.mul_low(simd.decimal(simd.reverse_bytes(digits)), unit);
        values[first..][..N]
            .copy_from_slice(&simd.lanes(simd.sub(simd.xor(magnitude, minus), minus)));
    }
    Some(vectors)
}

/// How many bits of a word lie below its last `len` bytes.
#[inline(always)]
fn bits_before<const N: usize, S: Simd<N>>(simd: S, len: S::Vector) -> S::Vector {
    simd.sub(simd.splat(64), simd.shift_left(len, simd.splat(3)))
}
