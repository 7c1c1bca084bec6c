//! Validates a stretch of text and finds where its tokens end, 64 bytes at a time.

use core::ops::RangeInclusive;

use super::integers::convert;
use super::token_lengths::{self, GROUP};
use crate::kernel::arch::Simd;
use crate::kernel::arch::scan_sizes::{LOOKBACK, MAX_BLOCKS, MAX_TOKENS, SLACK, TOKENS_PER_BLOCK};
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

/// For each block, the bytes that belong to tokens. The first is for the block before the text.
type TokenMasks = [u64; 1 + MAX_BLOCKS];

/// About the valid blocks at the start of a stretch.
struct ValidBlocks {
    count: usize,
    has_signs: bool,
    line_ends: usize,
}

impl Scan<'_> {
    #[inline(always)]
    pub fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Option<Scanned> {
        let Self { window, out, guard_commas, range } = self;
        let (before, text) = window.split_first_chunk::<LOOKBACK>()?;
        let room = out.len().checked_sub(SLACK)?.min(MAX_TOKENS);
        let follows_cr = before[LOOKBACK - 1] == b'\r';
        let (blocks, mut tokens) = (text.as_chunks().0, [0; 1 + MAX_BLOCKS]);
        let ValidBlocks { mut count, has_signs, line_ends } =
            validate(simd, blocks, follows_cr, guard_commas, room, &mut tokens);

        let consumed = loop {
            let (last_block, last_tokens) =
                (blocks.get(count.checked_sub(1)?)?, tokens.get_mut(count)?);
            if guard_commas && last_block[BLOCK - 1] == b',' {
                // Whether this comma ends a value depends on a byte that we have not checked.
                *last_tokens |= 1 << (BLOCK - 1);
            }
            if *last_tokens != u64::MAX {
                break count * BLOCK - last_tokens.leading_ones() as usize;
            }
            count -= 1;
        };

        let written = convert_all(simd, window, &tokens, count, has_signs, out)?;
        if range != (i64::MIN..=i64::MAX) {
            let values = out.get(..written)?.iter();
            if !values.fold(true, |all, value| all & range.contains(value)) {
                return None;
            }
        }
        let last_byte = *text.get(consumed.checked_sub(1)?)?;
        Some(Scanned { consumed, written, line_ends, last_byte })
    }
}

/// Stops before a fault, or before a block that could bring the count of tokens above `room`.
#[inline(always)]
fn validate<const N: usize, S: Simd<N>>(
    simd: S,
    blocks: &[[u8; BLOCK]],
    follows_cr: bool,
    guard_commas: bool,
    room: usize,
    tokens: &mut TokenMasks,
) -> ValidBlocks {
    let mut valid = ValidBlocks { count: 0, has_signs: false, line_ends: 0 };
    let (mut token_carry, mut sign_carry, mut comma_carry) = (0, 0, 0);
    let (mut cr_carry, mut found) = (u64::from(follows_cr), 0);
    let (mut seeks_crs, mut seeks_others) = (follows_cr, false);
    for (block, slot) in blocks.iter().zip(&mut tokens[1..]) {
        // Most lists have nothing but digits, spaces and LF. Each other kind of byte is looked for from
        // the first block that needs it on, which keeps the branches predictable.
        let (digit, lf) = (simd.find_digits(block), simd.find(block, [b'\n']));
        let (mut token, mut separator) = (digit, lf | simd.find(block, [b' ']));
        let (mut faults, mut line_ends) = (0, lf);
        if valid.has_signs || token | separator != u64::MAX {
            let sign = simd.find(block, *b"+-");
            token |= sign;
            let after_token = after(token, &mut { token_carry });
            faults = sign & after_token | after(sign, &mut sign_carry) & !digit;
            valid.has_signs |= sign != 0;
        }
        let after_token = after(token, &mut token_carry);
        if seeks_crs || token | separator != u64::MAX {
            let cr = simd.find(block, [b'\r']);
            (separator, seeks_crs) = (separator | cr, true);
            line_ends = cr | lf & !after(cr, &mut cr_carry);
            if seeks_others || token | separator != u64::MAX {
                faults |= !(token | separator | simd.find(block, *b"\t,;\x0B\x0C"));
                if guard_commas {
                    faults |=
                        after(simd.find(block, [b',']) & after_token, &mut comma_carry) & digit;
                }
                seeks_others = true;
            }
        }
        if faults != 0 || found + TOKENS_PER_BLOCK > room {
            break;
        }
        (*slot, found) = (token, found + (after_token & !token).count_ones() as usize);
        valid.count += 1;
        valid.line_ends += line_ends.count_ones() as usize;
    }
    valid
}

/// Converts the tokens of `count` blocks, and says how many there were.
#[inline(always)]
fn convert_all<const N: usize, S: Simd<N>>(
    simd: S,
    window: &[u8],
    tokens: &TokenMasks,
    count: usize,
    has_signs: bool,
    out: &mut [i64],
) -> Option<usize> {
    let mut words = [0; MAX_BLOCKS / GROUP];
    let words = words.get_mut(..count.div_ceil(GROUP))?;
    let groups = tokens.as_chunks().0.iter().zip(tokens[1..].as_chunks().0);
    for (words, (earlier, blocks)) in words.iter_mut().zip(groups) {
        *words = token_lengths::words(earlier, blocks);
    }
    let (mut from, mut written) = (0, 0);
    while let Some(rest @ [first, ..]) = words.get(from / GROUP..)
        && from < count
    {
        // Neighbouring groups that are alike go together.
        let to = count.min(from + GROUP * rest.iter().take_while(|&own| own == first).count());
        let (&earlier, tokens) = tokens.get(from..=to)?.split_first()?;
        let (window, out) = (window.get(BLOCK * from..)?, out.get_mut(written..)?);
        written += match (*first, has_signs) {
            (1, false) => convert::<N, S, 1, false>(simd, window, earlier, tokens, out),
            (1, true) => convert::<N, S, 1, true>(simd, window, earlier, tokens, out),
            (2, false) => convert::<N, S, 2, false>(simd, window, earlier, tokens, out),
            (2, true) => convert::<N, S, 2, true>(simd, window, earlier, tokens, out),
            (3, _) => convert::<N, S, 3, true>(simd, window, earlier, tokens, out),
            // Only leading zeros make a value that long.
            _ => None,
        }?;
        from = to;
    }
    Some(written)
}
