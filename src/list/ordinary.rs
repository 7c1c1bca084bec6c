//! A tight loop for ordinary integers, on any CPU. It takes only what it is sure of, and leaves the
//! rest to `grammar`: every error, every decimal, and any token that the bytes cut.

use super::grammar::UNCOUNTED;
use super::{Parser, is_separator};
#[cfg(not(target_os = "none"))]
use crate::kernel::digits::{LIMITS, POWERS, ZEROS, over_limits, value_of};

/// A small chip multiplies 64 bits in software, and its values are short.
#[cfg(target_os = "none")]
type Word = i32;
#[cfg(not(target_os = "none"))]
type Word = i64;
/// So many digits always fit in a `Word`.
const SAFE_DIGITS: usize = Word::MAX.ilog10() as usize;

impl Parser {
    /// Reads values from `bytes[*read..]` into `out`, and says how many.
    #[inline(never)]
    pub(super) fn take_ordinary(
        &mut self,
        bytes: &[u8],
        read: &mut usize,
        out: &mut [i64],
    ) -> usize {
        let (range, mut previous) = (self.range(), self.previous);
        let (mut at, mut written, mut line_ends) = (*read, 0, 0_usize);
        while let (Some(&first), Some(slot)) = (bytes.get(at), out.get_mut(written)) {
            #[cfg(not(target_os = "none"))]
            if self.scale == 0
                && let Some((value, len, separator @ (b' ' | b'\t'..=b'\r'))) =
                    short_token(&bytes[at..])
                && range.contains(&value)
            {
                line_ends += usize::from(matches!(separator, b'\r' | b'\n'));
                (*slot, written, at, previous) = (value, written + 1, at + len + 1, separator);
                continue;
            }
            let mut separator = first;
            if !is_separator(first) {
                let Some((value, end)) = self.ordinary_token(bytes, at, first) else { break };
                separator = bytes.get(end).copied().unwrap_or_default();
                let may_group = separator == b','
                    && self.mode == UNCOUNTED
                    && bytes.get(end + 1).is_none_or(u8::is_ascii_digit);
                if !is_separator(separator) || may_group || !range.contains(&value) {
                    break;
                }
                (*slot, written, at, previous) = (value, written + 1, end, first);
            }
            line_ends +=
                usize::from(separator == b'\r' || (separator == b'\n' && previous != b'\r'));
            (previous, at) = (separator, at + 1);
        }
        self.note_taken(at - *read, written, line_ends, previous);
        *read = at;
        written
    }

    /// The value that starts at `start`, with the byte `first`, and where it ends.
    #[allow(clippy::useless_conversion, reason = "`Word` depends on the target")]
    #[inline(always)]
    fn ordinary_token(&self, bytes: &[u8], start: usize, first: u8) -> Option<(i64, usize)> {
        let from = start + usize::from(first == b'-');
        let mut magnitude: Word = 0;
        let end = add_digits(bytes, from, &mut magnitude);
        let value = if first == b'-' { magnitude.wrapping_neg() } else { magnitude };
        (self.scale == 0 && (1..=SAFE_DIGITS).contains(&(end - from)))
            .then_some((i64::from(value), end))
    }

    /// Catches up with a fast path that has taken whole tokens and separators.
    #[inline(always)]
    pub(super) fn note_taken(
        &mut self,
        bytes: usize,
        values: usize,
        line_ends: usize,
        last_byte: u8,
    ) {
        self.offset += bytes as u64;
        self.found += values as u64;
        self.line_ends += line_ends as u64;
        self.previous = last_byte;
    }
}

/// An integer of under eight bytes, its length and the byte after it. With no branch on its sign or
/// its digits, a mix of tokens costs no mispredictions.
#[cfg(not(target_os = "none"))]
#[inline(always)]
fn short_token(bytes: &[u8]) -> Option<(i64, usize, u8)> {
    let word = bytes.first_chunk()?;
    let (values, sign) = (u64::from_le_bytes(*word) ^ ZEROS, u64::from(word[0] == b'-'));
    let len = (over_limits(values, LIMITS) & !(sign << 7)).trailing_zeros() as usize / 8;
    let after = *word.get(len).filter(|_| len > sign as usize)?;
    let size = value_of((values & !(sign * 0xFF)) << (64 - 8 * len));
    Some(((size ^ sign.wrapping_neg()).wrapping_add(sign).cast_signed(), len, after))
}

/// Returns where the digits end.
#[inline(always)]
fn add_digits(bytes: &[u8], mut at: usize, magnitude: &mut Word) -> usize {
    #[cfg(not(target_os = "none"))]
    if let Some(&word) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let values = u64::from_le_bytes(word) ^ ZEROS;
        let len = over_limits(values, LIMITS).trailing_zeros() / 8;
        let digits = value_of(values.unbounded_shl(64 - 8 * len)).cast_signed();
        *magnitude =
            magnitude.wrapping_mul(POWERS[len as usize].cast_signed()).wrapping_add(digits);
        at += len as usize;
        if len < 8 {
            return at;
        }
    }
    while let Some(digit @ 0..10) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
        *magnitude = magnitude.wrapping_mul(10).wrapping_add(digit.into());
        at += 1;
    }
    at
}
