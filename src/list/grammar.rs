//! The portable parser: the grammar, a byte at a time. It is the definition of the fast paths.

use super::token::Token;
use super::{ParseErrorKind, Parser};

// Values of `Parser::mode`.
pub(super) const COUNTED: u8 = 0;
pub(super) const UNCOUNTED: u8 = 1;
pub(super) const UNCOUNTED_WITH_COMMAS: u8 = 2;

// Values of `Parser::phase`.
pub(super) const AT_COUNT: u8 = 0;
pub(super) const AT_VALUES: u8 = 1;
const FINISHED: u8 = 2;
const FAILED: u8 = 3;

/// DOS programs end a file with this.
pub(crate) const CTRL_Z: u8 = 0x1A;
/// Windows programs start a UTF-8 file with this.
pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

enum Role {
    Separator,
    InToken(u8),
    /// The next byte will tell.
    Held,
}

impl Parser {
    /// Reads from `bytes[*read..]` until a `value` is complete, a token is bad or the bytes end. Says
    /// whether it was the first.
    pub(super) fn next_value(
        &mut self,
        bytes: &[u8],
        read: &mut usize,
        value: &mut i64,
    ) -> Result<bool, ParseErrorKind> {
        if self.phase >= FINISHED && *read < bytes.len() {
            // Taking every byte ends the caller's "go on after an error" loop.
            *read = bytes.len();
            return Err(self.final_error());
        }
        while let Some(&next) = bytes.get(*read) {
            let role = if self.held == 0 {
                *read += 1;
                self.take(next)
            } else {
                self.release_held(next)
            };
            match role {
                Role::Separator if self.end_token(value)? => return Ok(true),
                Role::InToken(byte) => self.extend_token(byte)?,
                _ => {}
            }
        }
        Ok(false)
    }

    /// Ends the last token, then checks the count. The value, if any, comes even with an error.
    pub(crate) fn end_input(&mut self, last: &mut Option<i64>) -> Result<(), ParseErrorKind> {
        *last = None;
        if self.phase == FAILED {
            return Err(self.final_error());
        }
        // A held comma turns out to be a separator, and a held Ctrl-Z the end of the file.
        self.held = 0;
        let mut value = 0;
        *last = self.end_token(&mut value)?.then_some(value);
        self.token.restart(self.offset);
        if self.phase == AT_COUNT {
            return Err(self.fail(ParseErrorKind::MissingCount));
        }
        self.phase = FINISHED;
        if self.mode == COUNTED && self.found != self.declared {
            return Err(ParseErrorKind::CountMismatch);
        }
        Ok(())
    }

    fn take(&mut self, byte: u8) -> Role {
        let previous = core::mem::replace(&mut self.previous, byte);
        self.offset += 1;
        if byte == b'\r' || (byte == b'\n' && previous != b'\r') {
            self.line_ends += 1;
        }
        match byte {
            b',' if self.mode == UNCOUNTED && previous.is_ascii_digit() => self.hold(byte),
            CTRL_Z => self.hold(byte),
            _ if is_separator(byte) => Role::Separator,
            _ => Role::InToken(byte),
        }
    }

    fn hold(&mut self, byte: u8) -> Role {
        self.held = byte;
        Role::Held
    }

    fn release_held(&mut self, next: u8) -> Role {
        match core::mem::take(&mut self.held) {
            b',' if !next.is_ascii_digit() => Role::Separator,
            held => Role::InToken(held),
        }
    }

    // Inlined, it would cost firmware more flash and stack.
    #[cfg_attr(not(vector), inline(never))]
    fn extend_token(&mut self, byte: u8) -> Result<(), ParseErrorKind> {
        if !self.token.is_open() {
            self.token.restart(self.offset - 1);
        }
        self.token.push(byte, self.token_scale()).map_err(|fault| self.drop_token(fault))?;
        if self.offset == 3 && is_byte_order_mark(&self.token) {
            self.token.restart(self.offset);
        }
        Ok(())
    }

    /// Says whether the token gave a `value`.
    #[cfg_attr(vector, inline(always))]
    #[cfg_attr(not(vector), inline(never))]
    fn end_token(&mut self, value: &mut i64) -> Result<bool, ParseErrorKind> {
        match self.token.close(self.token_scale(), value) {
            Ok(false) => Ok(false),
            Ok(true) if self.phase == AT_COUNT && *value >= 0 => {
                (self.declared, self.phase) = (value.cast_unsigned(), AT_VALUES);
                Ok(false)
            }
            Ok(true) if self.phase != AT_COUNT && self.range().contains(value) => {
                self.found += 1;
                Ok(true)
            }
            outcome => Err(self.drop_token(outcome.err().unwrap_or(ParseErrorKind::OutOfRange))),
        }
    }

    /// A bad value still counts toward N. A bad N is final.
    fn drop_token(&mut self, fault: ParseErrorKind) -> ParseErrorKind {
        if self.phase == AT_COUNT {
            return self.fail(ParseErrorKind::BadCount);
        }
        self.found += 1;
        fault
    }

    /// The count is an integer whatever the values are.
    fn token_scale(&self) -> u8 {
        if self.phase == AT_COUNT { 0 } else { self.scale }
    }

    /// Whether a fast path may start here.
    pub(super) fn is_between_values(&self) -> bool {
        self.phase == AT_VALUES && self.held == 0 && !self.token.is_open()
    }

    pub(super) fn is_past_count(&self) -> bool {
        matches!(self.phase, AT_VALUES | FINISHED)
    }

    fn fail(&mut self, kind: ParseErrorKind) -> ParseErrorKind {
        self.phase = FAILED;
        kind
    }

    fn final_error(&self) -> ParseErrorKind {
        match self.phase {
            FINISHED => ParseErrorKind::AlreadyFinished,
            _ if self.token.text().is_empty() => ParseErrorKind::MissingCount,
            _ => ParseErrorKind::BadCount,
        }
    }
}

#[inline(always)]
pub(crate) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | b';' | b',')
}

fn is_byte_order_mark(token: &Token) -> bool {
    matches!(token.text(), BYTE_ORDER_MARK)
}
