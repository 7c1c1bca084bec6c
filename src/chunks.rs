//! The pieces of 64 in which text is worked on, one for each bit of a `u64` mask: blocks of bytes, and
//! the rows and cells that the steps hand to a vector kernel.

#![cfg_attr(not(vector), allow(dead_code, reason = "the portable kernel takes one row at a time"))]

use core::ops::Range;

/// Text is classified this many bytes at a time.
pub const BLOCK: usize = 64;

/// The bytes that follow those of `mask`. `carry` passes the last one on to the next block.
#[inline(always)]
pub fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | core::mem::replace(carry, mask >> (BLOCK - 1))
}

/// A bit for each byte that a `u16` can count, and two more words, so that a load can start at any of them.
pub type Bitmap = [u64; (1 << 16) / 64 + 2];

/// Rows in which to find one cell.
pub struct ShortRows<'a> {
    pub boundaries: &'a Bitmap,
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
