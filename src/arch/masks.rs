//! Text as blocks of 64 bytes, each a bit of a mask, and the sizes that follow from that.

pub(crate) const BLOCK: usize = 64;
pub(super) const MAX_BLOCKS: usize = 32;
/// The most bytes that one scan takes. Its buffers then stay in the first-level cache.
pub(crate) const STRETCH: usize = BLOCK * MAX_BLOCKS;
/// Tokens are loaded backwards from their ends, so this many earlier bytes must be readable.
pub(crate) const LOOKBACK: usize = 32;
/// A token and its separator take two bytes or more.
pub(super) const TOKENS_PER_BLOCK: usize = BLOCK / 2;
/// Room for one vector past the last token.
pub(super) const SLACK: usize = 8;
/// The length of `out` that lets a scan take a whole stretch.
pub(crate) const FULL_ROOM: usize = MAX_BLOCKS * TOKENS_PER_BLOCK + SLACK;

/// The bytes that follow those of `mask`. `carry` passes the last one on to the next block.
#[inline(always)]
pub(super) fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | core::mem::replace(carry, mask >> (BLOCK - 1))
}
