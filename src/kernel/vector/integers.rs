//! Turns validated tokens into values: gathers each token's last bytes into a lane, then converts
//! a vector of lanes at a time.

use core::mem::MaybeUninit;

use crate::kernel::arch::Simd;
use crate::kernel::arch::scan_sizes::{LOOKBACK, MAX_SCAN_SLOTS, MAX_TOKENS, TOKENS_PER_BLOCK};
use crate::kernel::chunks::{BLOCK, after};

/// The largest value of the digits above the last 16 in an `i64`.
pub(super) const MAX_TOP_WORD: i64 = i64::MAX / 10_i64.pow(16);

#[repr(align(64))]
struct Planes<const WORDS: usize>([[MaybeUninit<i64>; MAX_SCAN_SLOTS]; WORDS]);

/// Writes the value of each token that ends within the blocks, and returns how many there are.
/// `tokens` masks the token bytes of each block of `window[LOOKBACK..]`, and `earlier` those of the
/// block before. No token is longer than `WORDS` words. Gives `None` for a value outside `i64`.
#[inline(always)]
pub(super) fn convert<const N: usize, S: Simd<N>, const WORDS: usize, const SIGNED: bool>(
    simd: S,
    window: &[u8],
    earlier: u64,
    tokens: &[u64],
    out: &mut [i64],
) -> Option<usize> {
    const { assert!(8 * WORDS <= LOOKBACK && MAX_TOKENS + N <= MAX_SCAN_SLOTS) };
    if window.len() < LOOKBACK + BLOCK * tokens.len() {
        return None;
    }
    let mut planes = Planes([[MaybeUninit::uninit(); MAX_SCAN_SLOTS]; WORDS]);
    let planes = planes.0.each_mut().map(|plane| plane.as_mut_ptr().cast::<i64>());

    let (mut count, mut most, mut carry) = (0, 0, earlier >> (BLOCK - 1));
    for (index, &token) in tokens.iter().enumerate() {
        let ends = after(token, &mut carry) & !token;
        let found = ends.count_ones() as usize;
        most = found.max(most);
        if count > MAX_TOKENS - TOKENS_PER_BLOCK {
            return None;
        }
        // SAFETY: the two checks keep the block and its lookback inside `window`, and leave 32 slots in
        // each plane. An end follows a token's byte and is none itself, so no two are adjacent.
        unsafe {
            let block = window.as_ptr().add(LOOKBACK + BLOCK * index);
            simd.gather(block, ends, most, planes.map(|plane| plane.add(count)));
        }
        count += found;
    }
    for plane in planes {
        // SAFETY: a plane has `N` slots more than there can be tokens.
        unsafe { plane.add(count).cast::<[i64; N]>().write([0; N]) };
    }

    let mut too_large = simd.splat(0);
    let vectors = out.as_chunks_mut::<N>().0.get_mut(..count.div_ceil(N))?;
    for (index, values) in vectors.iter_mut().enumerate() {
        // SAFETY: `N * index` is below `count`, and the first `count + N` slots were written above.
        let words = planes.map(|plane| unsafe { plane.add(N * index).cast::<[i64; N]>().read() });
        *values = simd.lanes(to_values::<N, S, WORDS, SIGNED>(simd, words, &mut too_large));
    }
    (!simd.any(too_large)).then_some(count)
}

/// `words[0]` holds each token's last eight bytes, reversed, `words[1]` the eight before, and so on.
#[inline(always)]
fn to_values<const N: usize, S: Simd<N>, const WORDS: usize, const SIGNED: bool>(
    simd: S,
    words: [[i64; N]; WORDS],
    too_large: &mut S::Vector,
) -> S::Vector {
    let ones = simd.splat(-1);
    let (mut value, mut minus, mut in_digits) = (simd.splat(0), simd.splat(0), ones);
    for (place, word) in words.into_iter().enumerate() {
        let bytes = simd.load(word);
        let stops = simd.non_digits(bytes);
        // Subtracting one sets the bytes below the first stop, and leaves the stop itself at 0xFE.
        let borrowed = simd.add(stops, ones);
        let digit_bytes = simd.and(simd.and(borrowed, simd.xor(stops, ones)), in_digits);
        let digits = simd.and(simd.and(bytes, simd.splat(0x0F0F_0F0F_0F0F_0F0F)), digit_bytes);
        let part = simd.decimal(digits);
        if place == 2 {
            *too_large = simd.or(*too_large, simd.greater(part, simd.splat(MAX_TOP_WORD)));
        }
        value = simd.add(value, simd.shift_digits(part, place));
        let up_to_stop = simd.and(simd.xor(borrowed, stops), in_digits);
        minus = simd.or(minus, simd.and(simd.equals(bytes, b'-'), up_to_stop));
        in_digits = simd.and(in_digits, simd.is_zero(stops));
    }
    if !SIGNED {
        return value;
    }
    // With `positive` all ones this is -1 - !value; with it zero, 0 - value.
    let positive = simd.is_zero(minus);
    let (signed, zero) = (simd.sub(positive, simd.xor(value, positive)), simd.splat(0));
    if WORDS > 2 {
        let has_wrapped =
            simd.blend(positive, simd.greater(zero, signed), simd.greater(signed, zero));
        *too_large = simd.or(*too_large, has_wrapped);
    }
    signed
}
