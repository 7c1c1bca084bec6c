//! Takes a block's masks, and gives the mask of the bytes that lie within quotes.
//!
//! It first assumes that quotes open and close in turn. Where that gives an unlikely result, such as
//! a string that opens at `5" pipe`, it looks at the text, corrects the one quote and tries again.

use super::operations::Operations;
use super::syntax::Syntax;
use crate::kernel::chunks::{BLOCK, after};

pub struct QuoteMasks {
    pub quotes: u64,
    pub delimiters: u64,
    pub line_ends: u64,
    /// The byte after each delimiter or line end.
    pub cell_starts: u64,
    /// Only in JSON.
    pub backslashes: u64,
    /// A string may go on past a line end.
    pub spans_lines: bool,
}

/// What one block passes on to the next.
#[derive(Default)]
pub struct Quotes {
    /// All ones within a string.
    inside: u64,
    /// 1 if the last block ended with a closing quote, which the next byte may double.
    closing_carry: u64,
    /// Only JSON carries these three, since only there does every block pass through `resolve`.
    opener_carry: u64,
    padding_carry: u64,
    escape_carry: u64,
    /// An earlier block had an unlikely quote, so allow for a space before quotes from the start.
    were_padded: bool,
}

impl Quotes {
    #[inline(always)]
    pub fn are_pending(&self) -> bool {
        self.inside | self.closing_carry != 0
    }

    /// Returns the bytes within strings, and the places where a string ends badly: at a line end, or
    /// under `spans_lines` before more text of its cell. The block starts at `text[at]`.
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
        let QuoteMasks { mut quotes, delimiters, line_ends, cell_starts, backslashes, spans_lines } =
            masks;
        // A line end within a string is added to `quotes`, as if it closed the string.
        let cuts = if spans_lines { 0 } else { line_ends };
        // Where a quote surely opens a string, and where none closes one.
        let (mut openers, escaped) = match syntax {
            Syntax::Pairs { is_json: true } => (
                after(operations.find(block, *b"=:{[,"), &mut self.opener_carry),
                after(backslashes, &mut self.escape_carry),
            ),
            Syntax::Pairs { is_json: false } => (operations.find(block, *b"=:") << 1, 0),
            _ => (cell_starts, 0),
        };
        let (was_inside, carry) = (self.inside, self.closing_carry);
        // A doubled quote closes the string and opens it again.
        let after_closing = |closing: u64| match syntax {
            Syntax::Pairs { .. } => 0,
            _ => closing << 1 | carry,
        };
        let unlikely = |quotes: u64, inside: u64, openers: u64| {
            let closing = quotes & !inside;
            inside & (quotes & !(openers | after_closing(closing)) | cuts) | closing & escaped
        };
        let mut inside = operations.running_parity(quotes) ^ was_inside;
        // One space before a quote is common enough to settle for the whole block at once.
        if self.were_padded || unlikely(quotes, inside, openers) != 0 {
            self.were_padded = true;
            let padding = openers & operations.find(block, *b" ");
            openers |= match syntax {
                Syntax::Pairs { is_json: true } => after(padding, &mut self.padding_carry),
                _ => padding << 1,
            };
            let mut checked = 0;
            while let unlikely @ 1.. = unlikely(quotes, inside, openers) & !checked {
                let first = unlikely & unlikely.wrapping_neg();
                let before = text.get(..at + first.trailing_zeros() as usize).unwrap_or_default();
                let is_real_quote = match (first & cuts != 0, first & inside == 0) {
                    (true, _) => false,
                    (_, true) => !syntax.escapes_quote(before),
                    _ => syntax.opens_quote(before),
                };
                quotes ^= if is_real_quote { 0 } else { first };
                (inside, checked) =
                    (operations.running_parity(quotes) ^ was_inside, checked | first);
            }
        }
        let closing = quotes & !inside;
        self.inside = (inside.cast_signed() >> (BLOCK - 1)).cast_unsigned();
        self.closing_carry =
            if let Syntax::Pairs { .. } = syntax { 0 } else { closing >> (BLOCK - 1) };
        let stray = after_closing(closing) & !(quotes | delimiters | line_ends);
        (inside, if spans_lines { stray } else { quotes & line_ends })
    }
}
