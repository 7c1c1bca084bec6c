//! Validates a stretch of text and finds where its tokens end, 64 bytes at a time.

use core::ops::RangeInclusive;

use super::convert::convert;
use super::{Job, Simd};

pub(crate) const BLOCK: usize = 64;
pub(super) const MAX_BLOCKS: usize = 32;
/// The most bytes that one scan takes. Its buffers then stay in the first-level cache.
pub(crate) const STRETCH: usize = BLOCK * MAX_BLOCKS;
/// Tokens are loaded backwards from their ends, so this many earlier bytes must be readable.
pub(crate) const LOOKBACK: usize = 32;
/// A token and its separator take two bytes or more.
pub(super) const TOKENS_PER_BLOCK: usize = BLOCK / 2;
/// Room for one vector past the last token.
const SLACK: usize = 8;
/// The length of `out` that lets a scan take a whole stretch.
pub(crate) const FULL_ROOM: usize = MAX_BLOCKS * TOKENS_PER_BLOCK + SLACK;

/// Parses whole values from `window[LOOKBACK..]`, which starts between two tokens. It stops before
/// the first block with a fault in it, and gives `None` if it can take nothing.
pub(crate) struct Scan<'a> {
    pub window: &'a [u8],
    pub out: &'a mut [i64],
    /// Whether a comma between two digits is a fault.
    pub guard_commas: bool,
    pub range: RangeInclusive<i64>,
}

pub(crate) struct Scanned {
    /// Bytes taken, up to and including a separator.
    pub consumed: usize,
    pub written: usize,
    pub line_ends: usize,
    pub last_byte: u8,
}

/// For each block, the bytes that belong to tokens.
type TokenMasks = heapless::Vec<u64, MAX_BLOCKS>;

/// About the valid blocks at the start of a stretch.
struct Survey {
    has_signs: bool,
    line_ends: usize,
}

impl Job for Scan<'_> {
    type Output = Option<Scanned>;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Option<Scanned> {
        let Self { window, out, guard_commas, range } = self;
        let (before, text) = window.split_first_chunk::<LOOKBACK>()?;
        let room = out.len().checked_sub(SLACK)? / TOKENS_PER_BLOCK;
        let blocks = text.as_chunks().0;
        let blocks = blocks.get(..blocks.len().min(room).min(MAX_BLOCKS))?;
        let follows_cr = before[LOOKBACK - 1] == b'\r';
        let mut tokens = TokenMasks::new();
        let Survey { has_signs, line_ends } = if guard_commas {
            survey::<N, S, true>(simd, blocks, follows_cr, &mut tokens)
        } else {
            survey::<N, S, false>(simd, blocks, follows_cr, &mut tokens)
        };

        let last_block = tokens.len().checked_sub(1)?;
        let last_tokens = tokens.last_mut()?;
        if guard_commas && blocks.get(last_block)?[BLOCK - 1] == b',' {
            // Whether this comma ends a value depends on a byte that we have not checked.
            *last_tokens |= 1 << (BLOCK - 1);
        }
        let consumed = (last_block + 1) * BLOCK - last_tokens.leading_ones() as usize;

        let written = match (words_per_token(&tokens), has_signs) {
            (1, false) => convert::<N, S, 1, false>(simd, window, &tokens, out),
            (1, true) => convert::<N, S, 1, true>(simd, window, &tokens, out),
            (2, false) => convert::<N, S, 2, false>(simd, window, &tokens, out),
            (2, true) => convert::<N, S, 2, true>(simd, window, &tokens, out),
            (3, _) => convert::<N, S, 3, true>(simd, window, &tokens, out),
            _ => None,
        }?;
        if range != (i64::MIN..=i64::MAX) {
            let values = out.get(..written)?.iter();
            values.fold(true, |all, value| all & range.contains(value)).then_some(())?;
        }
        let last_byte = *text.get(consumed.checked_sub(1)?)?;
        Some(Scanned { consumed, written, line_ends, last_byte })
    }
}

#[inline(always)]
fn survey<const N: usize, S: Simd<N>, const GUARD_COMMAS: bool>(
    simd: S,
    blocks: &[[u8; BLOCK]],
    follows_cr: bool,
    tokens: &mut TokenMasks,
) -> Survey {
    let (mut signs, mut line_ends) = (0, 0);
    let (mut token_carry, mut sign_carry, mut comma_carry) = (0, 0, 0);
    let mut cr_carry = u64::from(follows_cr);
    for block in blocks {
        let is = simd.classify(block);
        let token = is.digit | is.sign;
        let after_token = after(token, &mut token_carry);
        let mut faults = !(token | is.separator)
            | (is.sign & after_token)
            | (after(is.sign, &mut sign_carry) & !is.digit);
        if GUARD_COMMAS {
            faults |= after(is.comma & after_token, &mut comma_carry) & is.digit;
        }
        if faults != 0 || tokens.push(token).is_err() {
            break;
        }
        signs |= is.sign;
        line_ends += (is.cr | (is.lf & !after(is.cr, &mut cr_carry))).count_ones() as usize;
    }
    Survey { has_signs: signs != 0, line_ends }
}

/// The bytes that follow those of `mask`. `carry` passes the last one on to the next block.
#[inline(always)]
pub(super) fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | core::mem::replace(carry, mask >> (BLOCK - 1))
}

/// How many 8-byte words hold the longest token; 4 stands for "more than 3".
#[inline(always)]
fn words_per_token(tokens: &[u64]) -> usize {
    let (mut over_8, mut over_16, mut over_24) = (0, 0, 0);
    let mut note_runs = |mask: u64| {
        let run_2 = mask & mask >> 1;
        let run_4 = run_2 & run_2 >> 2;
        let run_8 = run_4 & run_4 >> 4;
        let run_9 = run_8 & run_8 >> 1;
        let run_17 = run_9 & run_9 >> 8;
        over_8 |= run_9;
        over_16 |= run_17;
        over_24 |= run_17 & run_17 >> 8;
    };
    note_runs(tokens.first().copied().unwrap_or(0));
    for (&earlier, &later) in tokens.iter().zip(tokens.get(1..).unwrap_or_default()) {
        note_runs(later);
        note_runs(earlier >> 32 | later << 32);
    }
    1 + usize::from(over_8 != 0) + usize::from(over_16 != 0) + usize::from(over_24 != 0)
}
