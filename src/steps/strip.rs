//! Takes a cell, and strips off one part of its spelling: a wrapping, an affix, an exponent or the
//! leading groups. What is left after all four is a plain decimal, if the cell is a number.
//!
//! A cell that breaks the spelling is left as it is or emptied, so that it fails to convert.

use core::ops::Range;

use super::number::sign;
use super::spelling::{Affix, Spelling};
use crate::digits::{LIMITS, ONES, ZEROS, over_limits, value_of};

#[inline(always)]
fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or_default()
}

#[inline(always)]
fn word(text: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(text.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default())
}

/// Strips the padding and the quotes around the cell.
#[inline(always)]
pub fn wrapping(text: &[u8], cell: Range<usize>) -> Range<usize> {
    // Padding and quotes come before `#` in ASCII, and all that a number has comes after.
    match text.get(cell.clone()) {
        Some([b'"', b'#'..=0xFF, .., b'#'..=0xFF, b'"']) => return cell.start + 1..cell.end - 1,
        Some([b'#'..=0xFF, .., b'#'..=0xFF]) => return cell,
        _ => {}
    }
    let cell = padding(text, cell);
    match text.get(cell.clone()) {
        Some([b'"', .., b'"']) => padding(text, cell.start + 1..cell.end - 1),
        _ => cell,
    }
}

#[inline(always)]
fn padding(text: &[u8], Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    while let Some([b' ' | b'\t', ..]) = text.get(start..end) {
        // Numbers are often aligned to the right, so spaces go a word at a time.
        let spaces = (word(text, start) ^ (ONES * u64::from(b' '))).trailing_zeros() / 8;
        start = end.min(start + spaces.max(1) as usize);
    }
    while let Some([.., b' ' | b'\t']) = text.get(start..end) {
        end -= 1;
    }
    start..end
}

/// Strips the unit, which a number must have.
#[inline(always)]
pub fn unit(text: &[u8], cell: Range<usize>, unit: &Affix) -> Range<usize> {
    match suffix(text, cell.clone(), unit) {
        Some(end) if byte(text, end.wrapping_sub(1)).is_ascii_digit() => cell.start..end,
        _ => 0..0,
    }
}

/// Strips brackets, the sign and the symbol, and says whether the number is negative.
#[inline(always)]
pub fn affixes(text: &[u8], cell: Range<usize>, spelling: &Spelling) -> (Range<usize>, bool) {
    let (first, mut end) = (byte(text, cell.start), cell.end);
    let (mut is_negative, mut start) = sign(first, cell.start);
    if first == b'('
        && byte(text, end.wrapping_sub(1)) == b')'
        && spelling.is_extended
        && spelling.unit.is_none()
    {
        (is_negative, start, end) = (true, start + 1, end - 1);
    }
    match &spelling.symbol {
        Some(symbol) if symbol.is_at(text, start) => {
            let has_sign = start > cell.start;
            start += symbol.len;
            start += usize::from(byte(text, start) == b' ');
            if !has_sign {
                (is_negative, start) = sign(byte(text, start), start);
            }
        }
        Some(symbol) => end = suffix(text, start..end, symbol).unwrap_or(end),
        None => {}
    }
    let has_two_signs = sign(byte(text, start), 0).1 > 0;
    (if has_two_signs || start > end { 0..0 } else { start..end }, is_negative)
}

/// Where the cell ends without the suffix and one space before it.
#[inline(always)]
fn suffix(text: &[u8], cell: Range<usize>, suffix: &Affix) -> Option<usize> {
    let end = cell
        .end
        .checked_sub(suffix.len)
        .filter(|&end| end > cell.start && suffix.is_at(text, end))?;
    Some(end - usize::from(byte(text, end - 1) == b' '))
}

/// Strips `e-05` and the like, and gives its value.
#[inline(always)]
pub fn exponent(text: &[u8], cell: Range<usize>) -> (Range<usize>, i16) {
    let (mut rest, mut size, mut unit) = (text.get(cell.clone()).unwrap_or_default(), 0, 1);
    while let ([before @ .., digit @ b'0'..=b'9'], ..1000) = (rest, unit) {
        (rest, size, unit) = (before, size + unit * i16::from(digit - b'0'), 10 * unit);
    }
    match rest {
        _ if unit == 1 => (cell, 0),
        [number @ .., b'e' | b'E', b'-'] => (cell.start..cell.start + number.len(), -size),
        [number @ .., b'e' | b'E', b'+'] | [number @ .., b'e' | b'E'] => {
            (cell.start..cell.start + number.len(), size)
        }
        _ => (cell, 0),
    }
}

/// Strips all groups but the last from a number that has no sign, and gives their value.
#[inline(always)]
pub fn groups(text: &[u8], cell: Range<usize>, separators: &[Affix]) -> (Range<usize>, u64) {
    // How many digits stand at a place, up to four, and their value.
    let digits = |at: usize| {
        let word = word(text, at) ^ ZEROS;
        let count = (over_limits(word, LIMITS) | 1 << 39).trailing_zeros() as usize / 8;
        (count, value_of(word.unbounded_shl(64 - 8 * count as u32)))
    };
    let (count, mut thousands) = digits(cell.start);
    let mut at = cell.start + count;
    let is_first_group = matches!(count, 1..=3) && byte(text, cell.start) != b'0' && at < cell.end;
    let mut separators = separators.iter().filter(|_| is_first_group);
    let Some(separator) = separators.find(|separator| separator.is_at(text, at)) else {
        return (cell, 0);
    };
    loop {
        let group = at + separator.len;
        let (3, value) = digits(group) else { return (cell, 0) };
        at = group + 3;
        if at >= cell.end || !separator.is_at(text, at) {
            return if at <= cell.end { (group..cell.end, thousands) } else { (cell, 0) };
        }
        thousands = thousands.saturating_mul(1000).saturating_add(value);
    }
}
