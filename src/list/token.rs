//! One token: the bytes between two separators, or the content of a cell.

use super::ParseErrorKind;
use crate::decimal::Decimal;

/// How much of a bad token an error shows.
pub(crate) const TEXT_LEN: usize = 32;

// Values of `Token::state`. A byte never moves it back up this list.
const ABSENT: u8 = 0;
const OPEN: u8 = 1;
const HAS_COMMA: u8 = 2;
const REPORTED: u8 = 3;

#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(crate) struct Token {
    state: u8,
    /// Not a `heapless::Vec`, which trusts its stored length: C may hand us any bytes.
    text_len: u8,
    /// Not 0 once any token has been rounded.
    pub has_rounded: u8,
    pub number: Decimal,
    text: [u8; TEXT_LEN],
    /// The byte offset of the token's start.
    pub offset: u64,
}

impl Token {
    pub const fn new() -> Self {
        Self {
            state: ABSENT,
            text_len: 0,
            has_rounded: 0,
            number: Decimal::EMPTY,
            text: [0; _],
            offset: 0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.state != ABSENT
    }

    /// The first bytes of the open token, or of the one just closed.
    pub fn text(&self) -> &[u8] {
        &self.text[..TEXT_LEN.min(self.text_len.into())]
    }

    /// Forgets the last token. The next would start at `offset`.
    pub fn restart(&mut self, offset: u64) {
        (self.state, self.text_len, self.offset) = (ABSENT, 0, offset);
        self.number.clear();
    }

    /// Adds a byte of a list. Fails, once, when the token is both bad and `TEXT_LEN` bytes long, so that
    /// an endless token cannot keep its error back. `scale` is the parser's.
    #[inline]
    pub fn push(&mut self, byte: u8, scale: u8) -> Result<(), ParseErrorKind> {
        let mark = if scale == 0 { b'0' } else { b'.' };
        let byte = self.add(byte, mark);
        self.number.push(byte, mark);
        if self.text().len() == TEXT_LEN {
            self.value(scale, &mut 0).inspect_err(|_| self.state = REPORTED)?;
        }
        Ok(())
    }

    /// Adds a byte to the text, and gives the one to add to the number. A stray comma stands for a
    /// digit there, so that `1,000` gets an error of its own.
    #[inline(always)]
    pub fn add(&mut self, byte: u8, mark: u8) -> u8 {
        self.record(byte);
        let (state, byte) =
            if byte == b',' && mark != b',' { (HAS_COMMA, b'0') } else { (OPEN, byte) };
        self.state = self.state.max(state);
        byte
    }

    /// Adds a byte to the text that an error shows, but not to the number.
    #[inline(always)]
    pub fn record(&mut self, byte: u8) {
        if let Some(slot) = self.text.get_mut(usize::from(self.text_len)) {
            *slot = byte;
            self.text_len += 1;
        }
    }

    /// Shortens the text that an error shows to at most `len` bytes.
    pub fn truncate_text(&mut self, len: u8) {
        self.text_len = self.text_len.min(len);
    }

    /// Ends the token, and writes its value to `out`. Says whether it had one.
    #[inline(always)]
    pub fn close(&mut self, scale: u8, out: &mut i64) -> Result<bool, ParseErrorKind> {
        let outcome = self.value(scale, out);
        self.state = ABSENT;
        outcome
    }

    /// There is no value if no token is open, or it has been reported.
    // Returning the value would cost firmware more flash and stack than writing it.
    fn value(&mut self, scale: u8, out: &mut i64) -> Result<bool, ParseErrorKind> {
        match self.state {
            ABSENT | REPORTED => Ok(false),
            _ if !self.number.is_valid() => Err(ParseErrorKind::NotAnInteger),
            HAS_COMMA => Err(ParseErrorKind::AmbiguousComma),
            _ => {
                let fixed =
                    self.number.scaled(scale.saturating_sub(1)).ok_or(ParseErrorKind::Overflow)?;
                // Only the command asks, so firmware need not pay for it.
                self.has_rounded |= u8::from(cfg!(feature = "cli") && fixed.is_rounded);
                *out = fixed.value;
                Ok(true)
            }
        }
    }
}
