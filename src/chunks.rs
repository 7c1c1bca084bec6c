//! What the steps hand to a vector kernel: up to 64 rows or cells at a time, one for each bit of a mask.

#![cfg_attr(not(vector), allow(dead_code, reason = "the portable kernel takes one row at a time"))]

use core::ops::Range;

/// A bit for each byte that a `u16` can count, and two more words, so that a load can start at any of them.
pub type Bitmap = [u64; (1 << 16) / 64 + 2];

/// Rows in which to find one cell.
pub struct ShortRows<'a> {
    pub bounds: &'a Bitmap,
    /// Where each row starts, and where the last one ends.
    pub starts: &'a [u16; 65],
    pub len: usize,
    /// The usual counts of bounds in a row.
    pub counts: Range<i64>,
    /// The cell starts `gap` bytes after the bound that follows the first `skip`, or without those
    /// where the row does. It ends at the next bound.
    pub skip: Option<usize>,
    pub gap: i64,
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
