//! Takes cells of up to eight bytes that all have as many decimals as the first, and gives their
//! values. Most columns are like that, and knowing where the mark is saves two thirds of the work of
//! `plain_decimals`.

use super::Simd;
use crate::chunks::Decimals;
use crate::digits::{LIMITS, ONES, POWERS, ZEROS};

/// Writes the values of whole vectors of cells, up to the first vector that has another kind of cell,
/// and returns how many vectors that is. `None` if the first cell sets no pattern that fits in a lane.
#[inline(always)]
pub(super) fn uniform_decimals<const N: usize, S: Simd<N>>(
    simd: S,
    cells: &Decimals,
    values: &mut [i64; 64],
) -> Option<usize> {
    let Decimals { text, starts, ends, mark, .. } = *cells;
    let first = text.get(starts[0].into()..ends[0].into()).filter(|first| first.len() <= 8)?;
    let fraction = first.iter().rev().position(|&byte| byte == mark && mark != b'0');
    let zeros_to_add = usize::try_from(cells.decimals).ok()?.checked_sub(fraction.unwrap_or(0))?;
    // A lane multiplies 32 bits.
    let unit = *POWERS[..=9].get(zeros_to_add).filter(|_| cells.exponents.is_none())?;
    // The text is loaded from each cell's start, and shifted until the cell's last byte is the top one.
    let last_start = starts.iter().fold(0, |last, &start| start.max(last));
    text.get(usize::from(last_start) + 7)?;

    let at_mark = fraction
        .map_or(0, |fraction| 1_u64.unbounded_shl(56_u32.wrapping_sub(8 * fraction as u32)));
    let [zeros, limits, whole, tops, unit, shortest] = [
        // This turns each digit into its value and the mark into 0, which is then its only valid value.
        ZEROS ^ (at_mark * u64::from(mark ^ b'0')),
        LIMITS + at_mark * 9,
        at_mark.saturating_sub(1),
        ONES * 0x80,
        unit,
        // In bytes, without a sign.
        fraction.map_or(1, |fraction| (fraction as u64 + 1).max(2)),
    ]
    .map(
        #[inline(always)]
        |word| simd.splat(word.cast_signed()),
    );

    let vectors = cells.len.min(64).div_ceil(N);
    for vector in 0..vectors {
        let first = N * vector % 64;
        let len = simd.sub(simd.widen(&ends[first..]), simd.widen(&starts[first..]));
        // SAFETY: the check above leaves eight bytes of text at each start.
        let word = simd.load(core::array::from_fn(|lane| unsafe {
            text.as_ptr().add(starts[first + lane].into()).cast::<i64>().read_unaligned()
        }));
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
