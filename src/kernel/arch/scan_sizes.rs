//! The sizes of the buffers for scanning a list of integers.

use crate::kernel::chunks::BLOCK;

/// With this many tokens and blocks, the buffers of a scan stay in the first-level cache.
pub(crate) const MAX_TOKENS: usize = 1024;
pub(crate) const MAX_BLOCKS: usize = 128;
/// The most bytes that one scan takes.
pub(crate) const MAX_SCAN_LEN: usize = BLOCK * MAX_BLOCKS;
/// Tokens are loaded backwards from their ends, so this many earlier bytes must be readable.
pub(crate) const LOOKBACK: usize = 32;
/// A token and its separator take two bytes or more.
pub(crate) const TOKENS_PER_BLOCK: usize = BLOCK / 2;
/// Room for one vector past the last token.
pub(crate) const SLACK: usize = 8;
/// The length of `out` that lets a scan take a whole stretch.
pub(crate) const MAX_SCAN_SLOTS: usize = MAX_TOKENS + SLACK;
