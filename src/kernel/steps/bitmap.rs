//! A bit for each byte of a batch's text.

use core::ops::Range;

use crate::kernel::chunks::{BLOCK, BitmapBytes};

pub struct Bitmap(pub(super) BitmapBytes);

impl Bitmap {
    #[inline(always)]
    pub const fn new() -> Self {
        Self([0; _])
    }

    /// Sets the bits of the block that starts at `at`.
    #[inline(always)]
    pub(super) fn set_block(&mut self, at: usize, mask: u64) {
        self.0.as_chunks_mut().0[usize::from(at as u16) / BLOCK] = mask.to_le_bytes();
    }

    /// The bytes of the map from the one that has the bit of `at` on.
    #[inline(always)]
    fn bytes<const LEN: usize>(&self, at: usize) -> [u8; LEN] {
        self.0[usize::from(at as u16) / 8..].first_chunk().copied().unwrap_or([0; LEN])
    }

    /// The bits of the first [`BLOCK`] of `bytes`. There must be at least one byte.
    #[inline(always)]
    pub(super) fn window(&self, bytes: Range<usize>) -> u64 {
        let bits = u128::from_le_bytes(self.bytes(bytes.start)) >> (bytes.start % 8);
        let beyond = BLOCK.saturating_sub(bytes.end.wrapping_sub(bytes.start)) % BLOCK;
        bits as u64 & u64::MAX >> beyond
    }

    #[inline(always)]
    pub fn contains(&self, at: usize) -> bool {
        u8::from_le_bytes(self.bytes(at)) >> (at % 8) & 1 == 1
    }

    /// The first byte from `at` on whose bit is set. What lies beyond the batch means nothing.
    #[inline(always)]
    pub fn next_from(&self, mut at: usize) -> usize {
        let mut bits = u64::from_le_bytes(self.bytes(at)) >> (at % 8);
        while bits == 0 && at <= u16::MAX.into() {
            at = at / 8 * 8 + BLOCK;
            bits = u64::from_le_bytes(self.bytes(at));
        }
        at + bits.trailing_zeros() as usize
    }
}
