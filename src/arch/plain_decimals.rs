//! Takes cells of text, and gives the value of each that is `[+-]digits[.digits]` and needs no
//! rounding. Each cell has a lane of its own.
//!
//! A lane holds the cell's first 8, 16 or 24 bytes. The mark is squeezed out, and the digits are
//! shifted so that the last decimal to keep comes last. So nothing is multiplied by a power of ten,
//! and the count of decimals may differ from cell to cell at no cost.

use super::Simd;

/// The most 8-byte words that are loaded for a cell, and that its digits are shifted into.
const MAX_WORDS: usize = 3;
/// Sixteen more digits after a smaller number than this always fit in an `i64`.
const TOP_WORD_LIMIT: i64 = i64::MAX / 10_i64.pow(16);

/// Writes each cell's value times `10^decimals`, and returns the mask of the cells that it left
/// alone. `cells` holds the starts of up to 64 cells, then their ends.
#[inline(always)]
pub(crate) fn plain_decimals<const N: usize, S: Simd<N>>(
    simd: S,
    text: &[u8],
    [starts, ends]: [&[u16; 64]; 2],
    len: usize,
    mark: Option<u8>,
    decimals: u32,
    values: &mut [i64; 64],
) -> u64 {
    let lens: [u16; 64] = core::array::from_fn(|at| ends[at].wrapping_sub(starts[at]));
    let (longest, last_start) =
        (lens.into_iter().fold(0, u16::max), starts.iter().fold(0, |a, &b| b.max(a)));
    if usize::from(last_start) + 8 * MAX_WORDS > text.len() {
        return u64::MAX;
    }
    // A digit is never taken for the mark, so it stands for "no mark".
    let cells = Cells { text, starts, lens: &lens, len, mark: mark.unwrap_or(b'0'), decimals };
    // SAFETY: the check above leaves `MAX_WORDS` words of text after each start.
    unsafe {
        match longest {
            0..=8 if decimals <= 8 => cells.convert::<N, S, 1>(simd, values),
            0..=16 => cells.convert::<N, S, 2>(simd, values),
            _ => cells.convert::<N, S, MAX_WORDS>(simd, values),
        }
    }
}

struct Cells<'a> {
    text: &'a [u8],
    starts: &'a [u16; 64],
    lens: &'a [u16; 64],
    len: usize,
    mark: u8,
    decimals: u32,
}

impl Cells<'_> {
    /// # Safety
    ///
    /// `text` has `WORDS` words after each of `starts`.
    #[inline(always)]
    unsafe fn convert<const N: usize, S: Simd<N>, const WORDS: usize>(
        &self,
        simd: S,
        values: &mut [i64; 64],
    ) -> u64 {
        let cells = self.starts.as_chunks::<N>().0.iter().zip(self.lens.as_chunks::<N>().0);
        let vectors = cells.zip(values.as_chunks_mut::<N>().0).take(self.len.div_ceil(N));
        let mut converted = 0;
        for (vector, ((starts, lens), values)) in vectors.enumerate() {
            let mut words = [simd.splat(0); WORDS];
            for (place, word) in words.iter_mut().enumerate() {
                // SAFETY: the caller vouches for these bytes.
                *word = simd.load(starts.map(|start| unsafe {
                    let at = self.text.as_ptr().add(usize::from(start) + 8 * place);
                    at.cast::<i64>().read_unaligned()
                }));
            }
            let len_in_bits = simd.shift_left(simd.load(lens.map(i64::from)), simd.splat(3));
            let digits = Digits::of(simd, words, len_in_bits, self.mark);
            let (value, faults) = digits.value(simd, self.decimals);
            *values = simd.lanes(value);
            converted |= simd.lane_bits(simd.is_zero(faults)) << (N * vector);
        }
        !converted
    }
}

/// The digits of a cell in each lane. Lengths and places count bits, as shifts do.
struct Digits<const N: usize, S: Simd<N>, const WORDS: usize> {
    /// Each from 0 to 9, the first in the lowest byte. A sign has become 0, and the mark is gone.
    words: [S::Vector; WORDS],
    /// Where the mark was, or the cell's length.
    whole_len: S::Vector,
    /// Not 0 for a negative number.
    minus: S::Vector,
    /// Not 0 if the cell is no plain decimal.
    faults: S::Vector,
}

impl<const N: usize, S: Simd<N>, const WORDS: usize> Digits<N, S, WORDS> {
    #[inline(always)]
    fn of(simd: S, mut words: [S::Vector; WORDS], len: S::Vector, mark: u8) -> Self {
        let (zero, ones) = (simd.splat(0), simd.splat(-1));
        let minus = simd.and(simd.equals(words[0], b'-'), simd.splat(0xFF));
        let plus = simd.and(simd.equals(words[0], b'+'), simd.splat(0xFF));
        let mut faults = simd.greater(len, simd.splat(64 * WORDS as i64));
        let (mut sign, mut in_whole) = (simd.or(minus, plus), ones);
        let (mut whole_len, mut no_digits, mut fractions) = (zero, ones, [zero; WORDS]);
        for (place, (word, fraction)) in words.iter_mut().zip(&mut fractions).enumerate() {
            let past_end = bytes_from(simd, len, place);
            let others = simd.or(simd.non_digits(*word), past_end);
            let stops = simd.and_not(others, core::mem::replace(&mut sign, zero));
            // Subtracting one sets the bytes before the first stop, and changes no later byte.
            let borrowed = simd.add(stops, ones);
            let whole = simd.and(simd.and_not(borrowed, stops), in_whole);
            let up_to_stop = simd
                .or(simd.shift_left(whole, simd.splat(8)), simd.and(in_whole, simd.splat(0xFF)));
            let allowed = simd.or(simd.and(simd.equals(*word, mark), up_to_stop), past_end);
            faults = simd.or(faults, simd.and_not(stops, allowed));
            whole_len = simd.add(whole_len, simd.count_ones(whole));
            (in_whole, no_digits) =
                (simd.and(in_whole, simd.is_zero(stops)), simd.and(no_digits, others));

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

    /// The number times `10^decimals`, and its faults. A digit that would be lost is one of them.
    #[inline(always)]
    fn value(self, simd: S, decimals: u32) -> (S::Vector, S::Vector) {
        let (zero, parts) = (simd.splat(0), MAX_WORDS.min(WORDS + 1));
        let end = simd.add(self.whole_len, simd.splat(8 * i64::from(decimals)));
        let mut faults = simd.or(self.faults, simd.greater(end, simd.splat(64 * parts as i64)));
        for (place, word) in self.words.into_iter().enumerate() {
            faults = simd.or(faults, simd.and(word, bytes_from(simd, end, place)));
        }
        // Part 0 is the eight digits before `end`, part 1 the eight before those, and so on.
        let mut size = zero;
        for part in (0..parts).rev() {
            let mut digits = zero;
            for (place, word) in self.words.into_iter().enumerate() {
                // One of the two counts is negative, which shifts everything out, or both are 0.
                let left = simd.sub(simd.splat(64 * (place + part + 1) as i64), end);
                let moved = simd
                    .or(simd.shift_left(word, left), simd.shift_right(word, simd.sub(zero, left)));
                digits = simd.or(digits, moved);
            }
            let number = simd.decimal(simd.reverse_bytes(digits));
            if part == 2 {
                faults = simd.or(faults, simd.greater(number, simd.splat(TOP_WORD_LIMIT - 1)));
            }
            size = simd.add(size, simd.shift_digits(number, part));
        }
        // With `positive` all ones this is -1 - !size; with it zero, 0 - size.
        let positive = simd.is_zero(self.minus);
        (simd.sub(positive, simd.xor(size, positive)), faults)
    }
}

/// The mask of the bytes of word `place` that lie at or after `offset`, which counts bits.
#[inline(always)]
fn bytes_from<const N: usize, S: Simd<N>>(simd: S, offset: S::Vector, place: usize) -> S::Vector {
    let within = simd.sub(offset, simd.splat(64 * place as i64));
    let mask = simd.shift_left(simd.splat(-1), within);
    if place == 0 { mask } else { simd.or(mask, simd.greater(simd.splat(0), within)) }
}
