//! The groups of 64 in which text is worked on, one for each bit of a `u64` mask: blocks of bytes, and
//! the rows and cells that the steps hand to a vector kernel.

#![cfg_attr(
    not(vector),
    allow(dead_code, reason = "the portable kernel selects one row at a time")
)]

use core::ops::Range;

use crate::kernel::digits::{LIMITS, POWERS, ZEROS};

/// Text is classified this many bytes at a time.
pub const BLOCK: usize = 64;

/// The bytes that follow those of `mask`. `carry` passes the last one on to the next block.
#[inline(always)]
pub fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | core::mem::replace(carry, mask >> (BLOCK - 1))
}

/// Each bit says whether `mask` has an odd number of bits up to and including that one.
#[inline(always)]
pub fn running_parity(mask: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(mask, |bits, by| bits ^ bits << by)
}

/// A bit for each byte that a `u16` can count, and room for a load of 16 bytes to start at any of them.
pub type BitmapBytes = [u8; (1 << 16) / 8 + 16];

/// Rows in which to find one cell.
pub struct ShortRows<'a> {
    pub boundaries: &'a BitmapBytes,
    /// Where each row starts, and where the last one ends.
    pub starts: &'a [u16; 65],
    pub len: usize,
    /// The usual counts of boundaries in a row.
    pub counts: Range<i64>,
    /// `None` asks for the cell with which the row starts. Otherwise so many boundaries are skipped, and
    /// the cell starts `separator_len` bytes after the next. It ends at the boundary after that.
    pub skip: Option<usize>,
    pub separator_len: i64,
}

/// Cells that should be `[+-]digits[.digits]`.
pub struct Decimals<'a> {
    pub text: &'a [u8],
    pub starts: &'a [u16; 64],
    pub ends: &'a [u16; 64],
    pub len: usize,
    pub mark: u8,
    /// A cell's value is its number times 10 to the power of `decimals` plus any exponent of its own,
    /// rounded half to even.
    pub decimals: i16,
    pub exponents: Option<&'a [i16; 64]>,
}

/// How to read cells of up to eight bytes that all have as many decimals as the first. Most columns are
/// like that, and knowing where the mark is saves most of the work.
///
/// The words apply to a cell that has been shifted until its last byte is the top one.
pub struct Uniform {
    /// XORing with this turns each digit into its value, and the mark into 0.
    pub zeros: u64,
    /// Adding this then carries into the top bit of each byte that was anything else.
    pub limits: u64,
    /// The bytes before the mark.
    pub whole: u64,
    /// What to multiply the digits by. It has at most 32 bits.
    pub unit: u64,
    /// The fewest bytes that a cell can have, without its sign.
    pub shortest: u64,
}

impl Decimals<'_> {
    /// `None` if the first cell is too long, or has to be rounded.
    #[inline(always)]
    pub fn uniform(&self) -> Option<Uniform> {
        let Self { text, starts, ends, mark, .. } = *self;
        let first = text.get(starts[0].into()..ends[0].into()).filter(|first| first.len() <= 8)?;
        let fraction = first.iter().rev().position(|&byte| byte == mark && mark != b'0');
        let zeros_to_add =
            usize::try_from(self.decimals).ok()?.checked_sub(fraction.unwrap_or(0))?;
        let at_mark = fraction
            .map_or(0, |fraction| 1_u64.unbounded_shl(56_u32.wrapping_sub(8 * fraction as u32)));
        Some(Uniform {
            zeros: ZEROS ^ (at_mark * u64::from(mark ^ b'0')),
            limits: LIMITS + at_mark * 9,
            whole: at_mark.saturating_sub(1),
            unit: *POWERS[..=9].get(zeros_to_add).filter(|_| self.exponents.is_none())?,
            shortest: fraction.map_or(1, |fraction| (fraction as u64 + 1).max(2)),
        })
    }
}
