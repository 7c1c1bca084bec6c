//! Takes one cell that is `[+-]digits[.digits]`, and gives its value, reading eight digits at a time.

use core::ops::Range;

use super::row_set::low_bits;
use crate::decimal::rounds_up;
use crate::kernel::chunks::{Decimals, Uniform};
use crate::kernel::digits::{LIMITS, POWERS, ZEROS, over_limits, value_of, word_at};

/// The number times `10^decimals`, rounded half to even, and whether it was rounded. `None` if it
/// is no such number, or too large. The text must go on for eight bytes after the cell.
#[inline(always)]
pub fn read(text: &[u8], cell: Range<usize>, mark: u8, decimals: isize) -> Option<(i64, bool)> {
    let text = text.get(..cell.end + 8).filter(|_| cell.start < cell.end)?;
    // Most cells that are no number start with a letter, and end here.
    let first = *text.get(cell.start).filter(|&&first| first <= b'9')?;
    let (is_negative, mut at) = sign(first, cell.start);
    let mut digits = Digits { mantissa: 0, exponent: decimals, has_mark: false, is_inexact: false };
    // The first word takes the odd bytes, so that all later ones are full.
    let len = cell.end.checked_sub(at + 1)? % 8 + 1;
    let word = |at: usize| Some(word_at(text, at)? ^ ZEROS);
    let is_lone_mark = cell.end == at + 1 && !text.get(at)?.is_ascii_digit();
    if is_lone_mark {
        return None;
    }
    digits.mantissa = digits.squeeze(word(at)? << (64 - 8 * len), cell.end - at - len, mark)?.0;
    at += len;
    while at < cell.end {
        let (value, count) = digits.squeeze(word(at)?, cell.end - at - 8, mark)?;
        digits.append(value, count);
        at += 8;
    }
    let (size, is_rounded) = digits.scaled()?;
    let size = i64::try_from(size).ok()?;
    Some((if is_negative { -size } else { size }, is_rounded))
}

/// A short cut for [`read`]: converts cells for as long as they fit the [`Uniform`] pattern of the first,
/// and returns the mask of those.
#[inline(never)]
pub fn read_uniform(cells: &Decimals, values: &mut [i64; 64]) -> u64 {
    let Some(Uniform { zeros, limits, whole, unit, shortest }) = cells.uniform() else { return 0 };
    let read = |at: usize| {
        let (start, len) = (cells.starts[at], cells.ends[at].wrapping_sub(cells.starts[at]));
        let word = word_at(cells.text, start.into())?;
        let minus = -i64::from(word as u8 == b'-');
        let unsigned_len = u64::from(len).wrapping_add_signed(minus);
        if len > 8 || unsigned_len.cast_signed() < shortest.cast_signed() {
            return None;
        }
        let digits = (word << (64 - 8 * len) ^ zeros) & u64::MAX << (64 - 8 * unsigned_len);
        if over_limits(digits, limits) != 0 {
            return None;
        }
        // The digits before the mark move up into its place.
        let size = value_of(digits & !whole | (digits & whole) << 8) * unit;
        Some((size.cast_signed() ^ minus) - minus)
    };
    for (at, slot) in values.iter_mut().enumerate().take(cells.len) {
        let Some(value) = read(at) else { return low_bits(at) };
        *slot = value;
    }
    u64::MAX
}

/// Whether `byte`, which is at `at`, is a minus sign, and where what follows any sign starts. There
/// is no branch, since signs are often random.
#[inline(always)]
pub fn sign(byte: u8, at: usize) -> (bool, usize) {
    (byte == b'-', at + usize::from(byte.wrapping_sub(b'+') & !(b'-' - b'+') == 0))
}

/// `mantissa * 10^exponent`, once all the digits are in.
struct Digits {
    mantissa: u64,
    exponent: isize,
    has_mark: bool,
    /// A digit other than 0 did not fit in the mantissa.
    is_inexact: bool,
}

impl Digits {
    /// The value of a word's digits, and how many it has. `later` bytes of the cell follow the word.
    #[inline(always)]
    fn squeeze(&mut self, word: u64, later: usize, mark: u8) -> Option<(u64, usize)> {
        let others = over_limits(word, LIMITS);
        if others == 0 {
            return Some((value_of(word), 8));
        }
        let bit = others.trailing_zeros() & 0x38;
        let is_mark = (word >> bit) as u8 == mark ^ b'0' && others & (others - 1) == 0;
        if !is_mark || self.has_mark {
            return None;
        }
        self.has_mark = true;
        self.exponent -= (later + 7 - bit as usize / 8) as isize;
        // The digits before the mark move up into its place.
        let from_mark = u64::MAX << bit;
        Some((value_of(word & from_mark << 8 | (word & !from_mark) << 8), 7))
    }

    #[inline(always)]
    fn append(&mut self, value: u64, count: usize) {
        if self.mantissa < POWERS[11] {
            self.mantissa = self.mantissa * POWERS[count] + value;
            return;
        }
        // It keeps 19 digits, which is one more than a rounded value can need.
        let kept = count.min(18_usize.saturating_sub(self.mantissa.ilog10() as usize));
        let unit = POWERS[(count - kept) % 16].max(1);
        self.mantissa = self.mantissa * POWERS[kept % 16] + value / unit;
        self.exponent += (count - kept) as isize;
        self.is_inexact |= !value.is_multiple_of(unit);
    }

    #[inline(always)]
    fn scaled(self) -> Option<(u64, bool)> {
        let Self { mantissa, exponent, is_inexact, .. } = self;
        if exponent >= 0 {
            let power = POWERS.get(exponent.cast_unsigned()).filter(|_| !is_inexact)?;
            return Some((mantissa.checked_mul(*power)?, false));
        }
        let Some(&power) = POWERS.get(exponent.unsigned_abs()) else {
            return Some((0, mantissa != 0));
        };
        let (floor, rest) = (mantissa.checked_div(power)?, mantissa % power);
        Some((
            floor + u64::from(rounds_up(floor, rest, power / 2, is_inexact)),
            rest != 0 || is_inexact,
        ))
    }
}
