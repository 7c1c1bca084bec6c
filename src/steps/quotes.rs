//! Takes a block's masks, and gives the mask of the bytes that lie within quotes.
//!
//! It first assumes that quotes open and close in turn. Where that gives an unlikely result, such as
//! a string that opens at `5" pipe`, it looks at the text, corrects the one quote and tries again.

use super::operations::Operations;
use super::syntax::Syntax;
use crate::chunks::{BLOCK, after};

pub struct QuoteMasks {
    pub quotes: u64,
    pub separators: u64,
    pub line_ends: u64,
}

/// What one block passes on to the next.
#[derive(Default)]
pub struct Quotes {
    /// All ones within a string.
    inside: u64,
    /// 1 if the last block ended with a closing quote, which the next byte may double.
    closing_carry: u64,
}

impl Quotes {
    #[inline(always)]
    pub fn are_pending(&self) -> bool {
        self.inside | self.closing_carry != 0
    }

    /// Returns the bytes within strings, and the line ends that cut a string short. Every line starts
    /// outside quotes, so a stray quote affects its own line alone. The block starts at `text[at]`.
    #[inline(always)]
    pub fn resolve(
        &mut self,
        operations: impl Operations,
        masks: QuoteMasks,
        syntax: Syntax,
        block: &[u8; BLOCK],
        text: &[u8],
        at: usize,
    ) -> (u64, u64) {
        let QuoteMasks { mut quotes, separators, line_ends } = masks;
        // The bytes after which a quote surely opens a string, and those after which none closes one.
        let (before_strings, backslashes) = match syntax {
            Syntax::Pairs { is_json: true } => {
                (operations.find(block, *b"=:{,"), operations.find(block, *b"\\"))
            }
            Syntax::Pairs { is_json: false } => (operations.find(block, *b"=:"), 0),
            _ => (separators | line_ends, 0),
        };
        let previous = text.get(at.wrapping_sub(1)).copied().unwrap_or(b'\n');
        let (opens_first, escapes_first) = match syntax {
            Syntax::Pairs { is_json } => {
                (previous == b':' || (previous == b',' && is_json), previous == b'\\' && is_json)
            }
            _ => (previous == b'\n' || syntax == Syntax::Delimited(previous), false),
        };
        let mut openers = before_strings << 1 | u64::from(opens_first);
        let escaped = backslashes << 1 | u64::from(escapes_first);
        let (mut checked, mut allows_space_before) = (0, false);
        loop {
            let parity =
                [1, 2, 4, 8, 16, 32].into_iter().fold(quotes, |bits, by| bits ^ bits << by);
            let inside = parity ^ self.inside;
            let (closing, mut carry) = (quotes & !inside, self.closing_carry);
            // A doubled quote closes the string and opens it again.
            let doubled = match syntax {
                Syntax::Pairs { .. } => 0,
                _ => after(closing, &mut carry),
            };
            let unlikely = inside & (quotes & !(openers | doubled) | line_ends) | closing & escaped;
            let mut unlikely = unlikely & !checked;
            if unlikely != 0 && !core::mem::replace(&mut allows_space_before, true) {
                // One space before a quote is common enough to settle for the whole block at once.
                let padded = (openers & operations.find(block, *b" ")) << 1;
                (openers, unlikely) = (openers | padded, unlikely & !(padded & quotes & inside));
            }
            if unlikely == 0 {
                self.inside = (inside.cast_signed() >> (BLOCK - 1)).cast_unsigned();
                self.closing_carry = carry;
                return (inside, quotes & line_ends);
            }
            let first = unlikely & unlikely.wrapping_neg();
            let before = text.get(..at + first.trailing_zeros() as usize).unwrap_or_default();
            let is_real_quote = match (first & line_ends != 0, first & closing != 0) {
                (true, _) => false,
                (_, true) => !syntax.escapes_quote(before),
                _ => syntax.opens_quote(before),
            };
            quotes ^= if is_real_quote { 0 } else { first };
            checked |= first;
        }
    }
}
