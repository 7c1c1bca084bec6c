//! Validates a stretch of text and finds where its tokens end, 64 bytes at a time.

use core::ops::RangeInclusive;

use super::integers::convert;
use super::long_tokens;
use crate::kernel::arch::Simd;
use crate::kernel::arch::scan_sizes::{LOOKBACK, MAX_BLOCKS, SLACK, TOKENS_PER_BLOCK};
use crate::kernel::chunks::{BLOCK, after};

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
struct ValidBlocks {
    has_signs: bool,
    line_ends: usize,
}

impl Scan<'_> {
    #[inline(always)]
    pub fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Option<Scanned> {
        let Self { window, out, guard_commas, range } = self;
        let (before, text) = window.split_first_chunk::<LOOKBACK>()?;
        let room = out.len().checked_sub(SLACK)? / TOKENS_PER_BLOCK;
        let blocks = text.as_chunks().0;
        let blocks = blocks.get(..blocks.len().min(room).min(MAX_BLOCKS))?;
        let follows_cr = before[LOOKBACK - 1] == b'\r';
        let mut tokens = TokenMasks::new();
        let ValidBlocks { has_signs, line_ends } = if guard_commas {
            validate::<N, S, true>(simd, blocks, follows_cr, &mut tokens)
        } else {
            validate::<N, S, false>(simd, blocks, follows_cr, &mut tokens)
        };

        let consumed = loop {
            let last_block = tokens.len().checked_sub(1)?;
            let last_tokens = tokens.last_mut()?;
            if guard_commas && blocks.get(last_block)?[BLOCK - 1] == b',' {
                // Whether this comma ends a value depends on a byte that we have not checked.
                *last_tokens |= 1 << (BLOCK - 1);
            }
            if *last_tokens != u64::MAX {
                break (last_block + 1) * BLOCK - last_tokens.leading_ones() as usize;
            }
            tokens.pop();
        };

        let (words, has_longer) = long_tokens::words_per_token(&tokens);
        let written = match (words, has_signs) {
            (1, false) => convert::<N, S, 1, false>(simd, window, &tokens, out),
            (1, true) => convert::<N, S, 1, true>(simd, window, &tokens, out),
            (2, false) => convert::<N, S, 2, false>(simd, window, &tokens, out),
            (2, true) => convert::<N, S, 2, true>(simd, window, &tokens, out),
            _ => convert::<N, S, 3, true>(simd, window, &tokens, out),
        }?;
        if has_longer {
            long_tokens::mend(text, &tokens, words, out)?;
        }
        if range != (i64::MIN..=i64::MAX) {
            let values = out.get(..written)?.iter();
            values.fold(true, |all, value| all & range.contains(value)).then_some(())?;
        }
        let last_byte = *text.get(consumed.checked_sub(1)?)?;
        Some(Scanned { consumed, written, line_ends, last_byte })
    }
}

#[inline(always)]
fn validate<const N: usize, S: Simd<N>, const GUARD_COMMAS: bool>(
    simd: S,
    blocks: &[[u8; BLOCK]],
    follows_cr: bool,
    tokens: &mut TokenMasks,
) -> ValidBlocks {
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
    ValidBlocks { has_signs: signs != 0, line_ends }
}
