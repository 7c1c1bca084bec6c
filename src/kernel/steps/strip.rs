//! Takes a cell, and strips off one part of its spelling: a wrapping, a unit, an affix, an
//! exponent or the leading groups. What is left after all of them is a plain decimal, if the cell is a number.
//!
//! A cell that breaks the spelling is left as it is or emptied, so that it fails to convert.

use core::ops::Range;

use super::plain_number::sign;
use super::spelling::{Affix, Spelling};
use crate::kernel::digits::{LIMITS, ONES, ZEROS, word_at};

#[inline(always)]
fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or_default()
}

#[inline(always)]
fn word(text: &[u8], at: usize) -> u64 {
    word_at(text, at).unwrap_or_default()
}

/// Strips the quotes around the cell. It is a short cut for [`unwrapped`], for cells without padding.
#[inline(always)]
pub fn quotes(text: &[u8], cell: Range<usize>) -> Range<usize> {
    match text.get(cell.clone()) {
        Some([b'"', .., b'"']) => cell.start + 1..cell.end - 1,
        _ => cell,
    }
}

/// Strips the padding and the quotes around the cell.
#[inline(always)]
pub fn unwrapped(text: &[u8], cell: Range<usize>) -> Range<usize> {
    // Padding and quotes come before `#` in ASCII, and all that a number has comes after.
    let (first, last) = (byte(text, cell.start), byte(text, cell.end.wrapping_sub(1)));
    let mut bare = cell.clone();
    if first == b'"' && last == b'"' {
        bare = cell.start + 1..cell.end - 1;
    } else if first == b' ' {
        // Numbers are often aligned to the right, so spaces go a word at a time.
        loop {
            let spaces = (word(text, bare.start) ^ (ONES * u64::from(b' '))).trailing_zeros() / 8;
            bare.start += spaces as usize;
            if spaces < 8 {
                break;
            }
        }
        bare.end -= usize::from(last == b' ');
    }
    let is_bare = byte(text, bare.start) > b'"' && byte(text, bare.end.wrapping_sub(1)) > b'"';
    if is_bare && bare.start < bare.end { bare } else { any_wrapping(text, cell) }
}

#[inline(never)]
fn any_wrapping(text: &[u8], cell: Range<usize>) -> Range<usize> {
    let without_padding = |Range { mut start, mut end }| {
        while let Some([b' ' | b'\t', ..]) = text.get(start..end) {
            start += 1;
        }
        while let Some([.., b' ' | b'\t']) = text.get(start..end) {
            end -= 1;
        }
        start..end
    };
    let cell = without_padding(cell);
    match text.get(cell.clone()) {
        Some([b'"', .., b'"']) => without_padding(cell.start + 1..cell.end - 1),
        _ => cell,
    }
}

/// Strips the column's unit, if it has one. Each number must then have it. `unit` holds its first
/// eight bytes, and any others.
#[inline(always)]
pub fn unit(text: &[u8], mut cell: Range<usize>, unit: &[Option<Affix>; 2]) -> Range<usize> {
    let [Some(first), second] = unit else { return cell };
    if let Some(second) = second {
        let end = cell.end.wrapping_sub(second.len);
        cell.end = if second.is_at(text, end) { end } else { 0 };
    }
    match suffix(text, cell.clone(), first) {
        Some(end) if byte(text, end.wrapping_sub(1)).is_ascii_digit() => cell.start..end,
        _ => 0..0,
    }
}

/// Strips the sign and the symbol, and says whether the number is negative.
#[inline(always)]
pub fn affixes(text: &[u8], cell: Range<usize>, spelling: &Spelling) -> (Range<usize>, bool) {
    let (mut is_negative, mut start) = sign(byte(text, cell.start), cell.start);
    let mut end = cell.end;
    match &spelling.symbol {
        Some(symbol) if symbol.is_at(text, start) => {
            let has_sign = start > cell.start;
            start += symbol.len;
            start += usize::from(spelling.may_be_wrapped && byte(text, start) == b' ');
            if !has_sign {
                (is_negative, start) = sign(byte(text, start), start);
            }
        }
        Some(symbol) if !symbol.starts_with_letter() => {
            end = suffix(text, start..end, symbol).unwrap_or(end)
        }
        _ => {}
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

/// Strips `e-05`, `E3` and the like, and gives its value.
#[inline(always)]
pub fn exponent(text: &[u8], cell: Range<usize>) -> (Range<usize>, i16) {
    let (mut rest, mut size, mut scale) = (text.get(cell.clone()).unwrap_or_default(), 0, 1);
    while let ([before @ .., digit @ b'0'..=b'9'], ..1000) = (rest, scale) {
        (rest, size, scale) = (before, size + scale * i16::from(digit - b'0'), 10 * scale);
    }
    match rest {
        _ if scale == 1 => (cell, 0),
        [number @ .., b'e' | b'E', b'-'] => (cell.start..cell.start + number.len(), -size),
        [number @ .., b'e' | b'E', b'+'] | [number @ .., b'e' | b'E'] => {
            (cell.start..cell.start + number.len(), size)
        }
        _ => (cell, 0),
    }
}

/// Strips all groups but the last from a number that has no sign, and gives their value in thousands.
/// That is 0 if it has no valid groups.
#[inline(always)]
pub fn groups(text: &[u8], cell: Range<usize>, separators: &[Affix]) -> (Range<usize>, u64) {
    // How many digits stand at a place, up to four, and their value.
    let digits = |at: usize| {
        let word = (word(text, at) ^ ZEROS) as u32;
        let others = (word.wrapping_add(LIMITS as u32) | word) & 0x8080_8080;
        let count = others.trailing_zeros() / 8;
        // The digits move to the top, and are then added up in pairs, as `value_of` does.
        let pairs = word.wrapping_shl(32 - 8 * count).wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF;
        (count as usize, u64::from(pairs.wrapping_mul(100 << 16 | 1) >> 16))
    };
    let (count, mut thousands) = digits(cell.start);
    let mut at = cell.start + count;
    let is_first_group =
        matches!(count, 1..=3) && word(text, cell.start) as u8 != b'0' && at < cell.end;
    let mut separators = separators.iter().filter(|_| is_first_group);
    let Some(separator) = separators.find(|separator| separator.is_at(text, at)) else {
        return (cell, 0);
    };
    loop {
        let group = at + separator.len;
        let (count, value) = digits(group);
        at = group + count;
        if count != 3 || at > cell.end {
            return (cell, 0);
        }
        if at == cell.end || !separator.is_at(text, at) {
            return (group..cell.end, thousands);
        }
        thousands = thousands.min(u32::MAX.into()) * 1000 + value;
    }
}
