//! Takes cells of text, and gives the value of each that is `[+-]digits[.digits]`, of up to 24 bytes.
//! Each cell has a lane of its own.
//!
//! A lane holds the cell's first 8, 16 or 24 bytes. The mark is squeezed out, and the digits are
//! shifted so that the last decimal to keep comes last. So no cell needs a scale factor of its own,
//! and the count of decimals may differ from cell to cell at no cost.

use super::integers::MAX_TOP_WORD;
use super::uniform_decimals::uniform_decimals;
use crate::kernel::arch::Simd;
use crate::kernel::chunks::Decimals;

/// The most 8-byte words that are loaded for a cell, and that its digits are shifted into.
const CELL_WORDS: usize = 3;

/// Writes the values, and returns the mask of the cells that it converted, and of those that it
/// rounded.
#[inline(always)]
pub(crate) fn plain_decimals<const N: usize, S: Simd<N>>(
    simd: S,
    cells: &Decimals,
    values: &mut [i64; 64],
) -> (u64, u64) {
    let vectors = uniform_decimals(simd, cells, values).unwrap_or(0)..cells.len.min(64).div_ceil(N);
    let uniform = !u64::MAX.unbounded_shl((N * vectors.start) as u32);
    if vectors.is_empty() {
        return (uniform, 0);
    }
    let (mut lens, mut decimals, exponents) =
        ([0; 64], [0; 64], cells.exponents.unwrap_or(&[0; 64]));
    let (mut longest, mut last_start, mut most_decimals) = (0, 0, 0);
    for at in 0..64 {
        let (len, own) = (
            cells.ends[at].wrapping_sub(cells.starts[at]),
            cells.decimals.wrapping_add(exponents[at]),
        );
        (lens[at], decimals[at]) = (8 * i64::from(len), 8 * i64::from(own));
        (longest, most_decimals) = (len.max(longest), own.max(most_decimals));
        last_start = cells.starts[at].max(last_start);
    }
    if longest == 0 || usize::from(last_start) + 8 * CELL_WORDS > cells.text.len() {
        return (uniform, 0);
    }
    // SAFETY: the check above leaves `CELL_WORDS` words of text after each start.
    let (converted, rounded) = unsafe {
        match longest {
            0..=8 if most_decimals <= 8 => {
                convert::<N, S, 1>(simd, cells, [&lens, &decimals], vectors, values)
            }
            0..=16 => convert::<N, S, 2>(simd, cells, [&lens, &decimals], vectors, values),
            _ => convert::<N, S, CELL_WORDS>(simd, cells, [&lens, &decimals], vectors, values),
        }
    };
    (uniform | converted, rounded)
}

/// `bits` has each cell's length and then its decimals, times eight.
///
/// # Safety
///
/// The text has `WORDS` words after each cell's start.
#[inline(always)]
unsafe fn convert<const N: usize, S: Simd<N>, const WORDS: usize>(
    simd: S,
    cells: &Decimals,
    bits: [&[i64; 64]; 2],
    vectors: core::ops::Range<usize>,
    values: &mut [i64; 64],
) -> (u64, u64) {
    let (mut converted, mut rounded) = (0, 0);
    for vector in vectors {
        let first = N * vector % 64;
        let mut words = [simd.splat(0); WORDS];
        for (place, word) in words.iter_mut().enumerate() {
            let text = cells.text.get(8 * place..).unwrap_or_default();
            // SAFETY: the caller vouches for these bytes.
            *word = unsafe { simd.words_at::<1>(text, &cells.starts[first..]) };
        }
        let len = simd.load(core::array::from_fn(|lane| bits[0][first + lane]));
        let decimals = simd.load(core::array::from_fn(|lane| bits[1][first + lane]));
        let mut digits = LaneDigits::of(simd, words, len, cells.mark);
        let end = simd.add(digits.whole_len, decimals);
        let mut magnitude = digits.magnitude(simd, end);
        // Most cells have no more digits than are kept. The mark takes one byte of a cell.
        let is_longer = simd.or(
            simd.greater(len, simd.add(end, simd.splat(8))),
            simd.greater(simd.splat(0), decimals),
        );
        if simd.any(is_longer)
            && let beyond_end = digits.digits_from(simd, end)
            && simd.any(beyond_end)
        {
            magnitude = digits.rounded(simd, magnitude, end);
            rounded |= simd.lane_bits(simd.xor(simd.is_zero(beyond_end), simd.splat(-1))) << first;
        }
        // With `positive` all ones this is -1 - !magnitude; with it zero, 0 - magnitude.
        let positive = simd.is_zero(digits.minus);
        values[first..][..N]
            .copy_from_slice(&simd.lanes(simd.sub(positive, simd.xor(magnitude, positive))));
        converted |= simd.lane_bits(simd.is_zero(digits.faults)) << first;
    }
    (converted, rounded & converted)
}

/// The digits of a cell in each lane. Lengths and places count bits, as shifts do.
struct LaneDigits<const N: usize, S: Simd<N>, const WORDS: usize> {
    /// Each from 0 to 9, the first in the lowest byte. A sign has become 0, and the mark is gone.
    words: [S::Vector; WORDS],
    /// Where the mark was, or the cell's length.
    whole_len: S::Vector,
    /// Not 0 for a negative number.
    minus: S::Vector,
    /// Not 0 if the cell is no plain decimal.
    faults: S::Vector,
}

impl<const N: usize, S: Simd<N>, const WORDS: usize> LaneDigits<N, S, WORDS> {
    #[inline(always)]
    fn of(simd: S, mut words: [S::Vector; WORDS], len: S::Vector, mark: u8) -> Self {
        let (zero, ones) = (simd.splat(0), simd.splat(-1));
        let minus = simd.and(simd.equals(words[0], b'-'), simd.splat(0xFF));
        let plus = simd.and(simd.equals(words[0], b'+'), simd.splat(0xFF));
        let mut faults = simd.greater(len, simd.splat(64 * WORDS as i64));
        let (mut sign, mut is_before_mark) = (simd.or(minus, plus), ones);
        let (mut whole_len, mut no_digits, mut fractions) = (zero, ones, [zero; WORDS]);
        for (place, (word, fraction)) in words.iter_mut().zip(&mut fractions).enumerate() {
            let past_end = bytes_from(simd, len, place);
            let others = simd.or(simd.non_digits(*word), past_end);
            let non_digits = simd.and_not(others, core::mem::replace(&mut sign, zero));
            // Subtracting one sets the bytes before the first non-digit, and changes no later byte.
            let borrowed = simd.add(non_digits, ones);
            let whole = simd.and(simd.and_not(borrowed, non_digits), is_before_mark);
            let up_to_non_digit = simd.or(
                simd.shift_left(whole, simd.splat(8)),
                simd.and(is_before_mark, simd.splat(0xFF)),
            );
            // The first non-digit may be the mark. Any other within the cell is a fault.
            let allowed = simd.or(simd.and(simd.equals(*word, mark), up_to_non_digit), past_end);
            faults = simd.or(faults, simd.and_not(non_digits, allowed));
            whole_len = simd.add(whole_len, simd.count_masked_bits(whole));
            (is_before_mark, no_digits) =
                (simd.and(is_before_mark, simd.is_zero(non_digits)), simd.and(no_digits, others));

            let digits = simd.and_not(simd.and(*word, simd.splat(0x0F0F_0F0F_0F0F_0F0F)), others);
            (*word, *fraction) = (simd.and(digits, whole), simd.and_not(digits, whole));
        }
        for (place, word) in words.iter_mut().enumerate() {
            *word = simd.or(*word, simd.shift_right(fractions[place], simd.splat(8)));
            if let Some(&next) = fractions.get(place + 1) {
                *word = simd.or(*word, simd.shift_left(next, simd.splat(56)));
            }
        }
        let faults = simd.or(faults, simd.is_zero(simd.xor(no_digits, ones)));
        Self { words, whole_len, minus, faults }
    }

    /// The number that the digits before `end` make, with zeros after them if they stop short of it.
    #[inline(always)]
    fn magnitude(&mut self, simd: S, end: S::Vector) -> S::Vector {
        let (zero, parts) = (simd.splat(0), CELL_WORDS.min(WORDS + 1));
        self.faults = simd.or(self.faults, simd.greater(end, simd.splat(64 * parts as i64)));
        // Part 0 is the eight digits before `end`, part 1 the eight before those, and so on.
        let mut magnitude = zero;
        for part in (0..parts).rev() {
            let mut digits = zero;
            // `end` lies within the parts, so words only move up, and later ones cannot reach this part.
            for (place, word) in self.words.into_iter().enumerate().take(parts - part) {
                // One of the two counts is negative, which shifts everything out, or both are 0.
                let left = simd.sub(simd.splat(64 * (place + part + 1) as i64), end);
                digits = simd.or(digits, simd.shift_left(word, left));
                if place + part + 1 < parts {
                    digits = simd.or(digits, simd.shift_right(word, simd.sub(zero, left)));
                }
            }
            let number = simd.decimal(simd.reverse_bytes(digits));
            if part == 2 {
                // Below that limit, any sixteen more digits fit.
                self.faults =
                    simd.or(self.faults, simd.greater(number, simd.splat(MAX_TOP_WORD - 1)));
            }
            magnitude = simd.add(magnitude, simd.shift_digits(number, part));
        }
        magnitude
    }

    /// Not 0 if a digit at or after `offset` is not 0.
    #[inline(always)]
    fn digits_from(&self, simd: S, offset: S::Vector) -> S::Vector {
        let mut digits = simd.splat(0);
        for (place, word) in self.words.into_iter().enumerate() {
            // An exponent can put the offset before the first digit.
            let all = simd.greater(simd.splat(0), offset);
            let mask = if place == 0 {
                simd.or(bytes_from(simd, offset, 0), all)
            } else {
                bytes_from(simd, offset, place)
            };
            digits = simd.or(digits, simd.and(word, mask));
        }
        digits
    }

    /// Rounds `magnitude`, which the digits before `end` make, half to even.
    #[inline(always)]
    fn rounded(&self, simd: S, magnitude: S::Vector, end: S::Vector) -> S::Vector {
        let (one, mut next) = (simd.splat(1), simd.splat(0));
        for (place, word) in self.words.into_iter().enumerate() {
            next =
                simd.or(next, simd.shift_right(word, simd.sub(end, simd.splat(64 * place as i64))));
        }
        let is_exact = simd.is_zero(self.digits_from(simd, simd.add(end, simd.splat(8))));
        let breaks_tie = simd.or(simd.and(magnitude, one), simd.and_not(one, is_exact));
        let next = simd.add(simd.and(next, simd.splat(0xFF)), breaks_tie);
        simd.sub(magnitude, simd.greater(next, simd.splat(5)))
    }
}

/// The mask of the bytes of word `place` that lie at or after `offset`, which counts bits from 0 up.
#[inline(always)]
fn bytes_from<const N: usize, S: Simd<N>>(simd: S, offset: S::Vector, place: usize) -> S::Vector {
    let within = simd.sub(offset, simd.splat(64 * place as i64));
    let mask = simd.shift_left(simd.splat(-1), within);
    if place == 0 { mask } else { simd.or(mask, simd.greater(simd.splat(0), within)) }
}
