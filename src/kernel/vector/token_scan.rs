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
#[derive(Clone, Copy, Default)]
struct ValidBlocks {
    count: usize,
    values: usize,
    line_ends: usize,
    /// The masks of their signs, ORed together.
    signs: u64,
    // For `after`: whether the last byte is of that kind.
    token_carry: u64,
    sign_carry: u64,
    cr_carry: u64,
    comma_carry: u64,
}

// The bytes that `ValidBlocks::extend` accepts. Each level adds to those before it.
const DIGITS_SPACE_LF: u8 = 0;
const SIGNS: u8 = 1;
const CR: u8 = 2;
const ALL_SEPARATORS: u8 = 3;

impl Scan<'_> {
    #[inline(always)]
    pub fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Option<Scanned> {
        let Self { window, out, guard_commas, range } = self;
        let (before, text) = window.split_first_chunk::<LOOKBACK>()?;
        let room = out.len().checked_sub(SLACK)?.min(MAX_TOKENS);
        let (blocks, mut tokens) = (text.as_chunks().0, [0; 1 + MAX_BLOCKS]);
        // Most lists have few kinds of byte. Each loop goes on where the cheaper one has stopped.
        let mut valid = ValidBlocks::default();
        valid.extend::<N, S, DIGITS_SPACE_LF>(simd, blocks, guard_commas, room, &mut tokens);
        valid.extend::<N, S, SIGNS>(simd, blocks, guard_commas, room, &mut tokens);
        valid.extend::<N, S, CR>(simd, blocks, guard_commas, room, &mut tokens);
        valid.extend::<N, S, ALL_SEPARATORS>(simd, blocks, guard_commas, room, &mut tokens);
        let mut count = valid.count;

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

        let written = convert_all(simd, window, &tokens, count, valid.signs != 0, out)?;
        if range != (i64::MIN..=i64::MAX) {
            let values = out.get(..written)?.iter();
            if !values.fold(true, |all, value| all & range.contains(value)) {
                return None;
            }
        }
        let last_byte = *text.get(consumed.checked_sub(1)?)?;
        let ends_crlf = before[LOOKBACK - 1] == b'\r' && text.first() == Some(&b'\n');
        let line_ends = valid.line_ends - usize::from(ends_crlf);
        Some(Scanned { consumed, written, line_ends, last_byte })
    }
}

impl ValidBlocks {
    /// Takes further blocks, and stores their token masks. Stops before a fault, a byte that `LEVEL` does
    /// not accept, or a block that could bring the count of values above `room`.
    #[inline(always)]
    fn extend<const N: usize, S: Simd<N>, const LEVEL: u8>(
        &mut self,
        simd: S,
        blocks: &[[u8; BLOCK]],
        guard_commas: bool,
        room: usize,
        tokens: &mut TokenMasks,
    ) {
        while let (Some(block), Some(slot)) =
            (blocks.get(self.count), tokens[1..].get_mut(self.count))
            && self.values + TOKENS_PER_BLOCK <= room
        {
            let mut next = *self;
            let (digit, lf) = (simd.find_digits(block), simd.find(block, [b'\n']));
            let sign = if LEVEL >= SIGNS { simd.find(block, *b"+-") } else { 0 };
            let cr = if LEVEL >= CR { simd.find(block, [b'\r']) } else { 0 };
            let (token, mut separator) = (digit | sign, lf | cr | simd.find(block, [b' ']));
            let after_token = after(token, &mut next.token_carry);
            let mut faults = sign & after_token | after(sign, &mut next.sign_carry) & !digit;
            if LEVEL >= ALL_SEPARATORS {
                separator |= simd.find(block, *b"\t,;\x0B\x0C");
                if guard_commas {
                    let ending_commas = simd.find(block, [b',']) & after_token;
                    faults |= after(ending_commas, &mut next.comma_carry) & digit;
                }
            }
            if faults | !(token | separator) != 0 {
                return;
            }
            next.count += 1;
            next.values += (after_token & !token).count_ones() as usize;
            next.line_ends += (cr | lf & !after(cr, &mut next.cr_carry)).count_ones() as usize;
            next.signs |= sign;
            (*self, *slot) = (next, token);
        }
    }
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
