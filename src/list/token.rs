//! One token: the bytes between two separators, or the content of a cell.

use super::ParseErrorKind;

/// How much of a bad token an error shows.
pub(crate) const TEXT_LEN: usize = 32;

// What the token looks like so far. It only ever moves down this list.
const ABSENT: u8 = 0;
const NO_DIGIT_YET: u8 = 1;
const NUMBER: u8 = 2;
const TOO_LARGE: u8 = 3;
const HAS_COMMA: u8 = 4;
const GARBLED: u8 = 5;
const REPORTED: u8 = 6;

const MAX: u64 = i64::MAX.cast_unsigned();
/// `Token::excess` for exactly half a unit.
const HALF: u8 = 10;

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Token {
    shape: u8,
    /// Not a `heapless::Vec`, which trusts its stored length: C may hand us any bytes.
    text_len: u8,
    /// 0 before a decimal point. Then it counts the point, the digits kept and one more.
    fraction: u8,
    /// Twice the first digit that is not kept, plus one if any later digit is not 0.
    excess: u8,
    /// Not 0 once any token has been rounded.
    pub has_rounded: u8,
    text: [u8; TEXT_LEN],
    magnitude: u64,
    /// The byte offset of the token's start.
    pub offset: u64,
}

impl Token {
    pub const fn new() -> Self {
        Self {
            shape: ABSENT,
            text_len: 0,
            fraction: 0,
            excess: 0,
            has_rounded: 0,
            text: [0; TEXT_LEN],
            magnitude: 0,
            offset: 0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.shape != ABSENT
    }

    /// The first bytes of the open token, or of the one just closed.
    pub fn text(&self) -> &[u8] {
        &self.text[..TEXT_LEN.min(self.text_len.into())]
    }

    /// Forgets the last token. The next would start at `offset`.
    pub fn restart(&mut self, offset: u64) {
        (self.shape, self.text_len, self.magnitude, self.offset) = (ABSENT, 0, 0, offset);
        (self.fraction, self.excess) = (0, 0);
    }

    /// Adds a byte. Fails, once, when the token is both bad and `TEXT_LEN` bytes long, so that an
    /// endless token cannot keep its error back. `scale` is the parser's.
    #[inline]
    pub fn push(&mut self, byte: u8, scale: u8) -> Result<(), ParseErrorKind> {
        self.add(byte, scale);
        if (TOO_LARGE..REPORTED).contains(&self.shape) && self.text().len() == TEXT_LEN {
            let fault = self.fault();
            self.shape = REPORTED;
            return Err(fault);
        }
        Ok(())
    }

    /// Adds a byte, and leaves any error to [`close`](Self::close).
    // This and `close` are inlined so that firmware with one reader pays for no shared calls.
    #[inline(always)]
    pub fn add(&mut self, byte: u8, scale: u8) {
        let shape = match byte {
            b'0'..=b'9' => self.take_digit(byte - b'0', scale),
            b'+' | b'-' if self.shape == ABSENT => NO_DIGIT_YET,
            b'.' if scale != 0 && self.fraction == 0 => {
                self.fraction = 1;
                NO_DIGIT_YET
            }
            b',' => HAS_COMMA,
            _ => GARBLED,
        };
        self.shape = self.shape.max(shape);
        self.record(byte);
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

    /// Makes the token bad, whatever its bytes are.
    pub fn spoil(&mut self) {
        self.shape = GARBLED;
    }

    /// Ends the token. There is nothing to give if none was open or it has been reported.
    #[inline(always)]
    pub fn close(&mut self, scale: u8) -> Result<Option<i64>, ParseErrorKind> {
        if scale != 0 && self.shape == NUMBER {
            self.scale_and_round(scale);
        }
        let outcome = match self.shape {
            ABSENT | REPORTED => Ok(None),
            NUMBER if self.is_negative() => Ok(Some(self.magnitude.wrapping_neg().cast_signed())),
            NUMBER => Ok(Some(self.magnitude.cast_signed())),
            _ => Err(self.fault()),
        };
        self.shape = ABSENT;
        outcome
    }

    #[inline(always)]
    fn take_digit(&mut self, digit: u8, scale: u8) -> u8 {
        if self.fraction > scale {
            self.excess |= u8::from(digit != 0);
            return NUMBER;
        }
        if self.fraction != 0 {
            self.fraction = self.fraction.wrapping_add(1);
            if self.fraction > scale {
                self.excess = 2 * digit;
                return NUMBER;
            }
        }
        self.add_digit(digit)
    }

    #[inline(always)]
    fn scale_and_round(&mut self, scale: u8) {
        for _ in self.fraction.max(1)..scale {
            self.shape = self.shape.max(self.add_digit(0));
        }
        // Only the command asks, so firmware need not pay for it.
        if cfg!(feature = "cli") {
            self.has_rounded |= self.excess;
        }
        let rounds_up = self.excess > HALF || (self.excess == HALF && self.magnitude % 2 == 1);
        self.magnitude = self.magnitude.wrapping_add(rounds_up.into());
        self.shape = self.shape.max(self.size_shape());
    }

    #[cfg_attr(not(vector), inline(never))]
    fn add_digit(&mut self, digit: u8) -> u8 {
        if self.magnitude > MAX / 10 {
            return TOO_LARGE;
        }
        self.magnitude = self.magnitude * 10 + u64::from(digit);
        self.size_shape()
    }

    fn size_shape(&self) -> u8 {
        if self.magnitude > MAX + u64::from(self.is_negative()) { TOO_LARGE } else { NUMBER }
    }

    fn is_negative(&self) -> bool {
        self.text[0] == b'-'
    }

    fn fault(&self) -> ParseErrorKind {
        match self.shape {
            TOO_LARGE => ParseErrorKind::Overflow,
            HAS_COMMA => ParseErrorKind::AmbiguousComma,
            _ => ParseErrorKind::NotAnInteger,
        }
    }
}
