//! What the parser and the column reader say about bad input.

use core::fmt;

use super::Parser;
use super::token::TEXT_LEN;

/// What is wrong with the input.
///
/// ```
/// use dripfeed::{ParseErrorKind, Parser};
///
/// let error = Parser::counted().finish_parse(&mut None).unwrap_err();
/// assert_eq!(error.kind(), ParseErrorKind::MissingCount);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A token is not `[+-]?[0-9]+`, or under [`Parser::with_decimals`] no decimal number.
    NotAnInteger,
    /// A value, once scaled by any decimals, is outside `i64`.
    Overflow,
    /// A value is outside the range given to [`Parser::with_range`].
    OutOfRange,
    /// An uncounted list has a comma between two digits. See [`Parser::with_commas`].
    AmbiguousComma,
    /// The first token is not a count from 0 to `i64::MAX`. Later calls repeat this error.
    BadCount,
    /// The input ended before the count. Later calls repeat this error.
    MissingCount,
    /// The count differs from the number of tokens after it, dropped ones included.
    CountMismatch,
    /// Bytes came after the input was finished.
    AlreadyFinished,
    /// A row has too few cells to have the wanted column.
    ShortRow,
    /// A quoted cell is still open at the end of the input.
    OpenQuote,
}

/// Bad input: what, where and which text.
///
/// Its `Display` form escapes the text, so it is safe to print.
///
/// ```
/// use dripfeed::{ParseErrorKind, Parser};
///
/// let error = Parser::counted().parse(b"2\n1 4x\n", &mut [0; 2]).result.unwrap_err();
/// assert_eq!(error.kind(), ParseErrorKind::NotAnInteger);
/// assert_eq!((error.line(), error.offset(), error.text()), (2, 4, &b"4x"[..]));
/// assert_eq!(error.to_string(), r#"line 2: "4x" is not an integer"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ParseErrorKind,
    text: heapless::Vec<u8, TEXT_LEN, u8>,
    line: u64,
    offset: u64,
    declared: u64,
    found: u64,
    has_decimals: bool,
}

impl ParseError {
    pub(crate) fn new(
        kind: ParseErrorKind,
        line: u64,
        (offset, text): (u64, &[u8]),
        (declared, found): (u64, u64),
        has_decimals: bool,
    ) -> Self {
        let text = heapless::Vec::from_slice(text).unwrap_or_default();
        Self { kind, text, line, offset, declared, found, has_decimals }
    }

    /// What is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The line of the bad token or short row, or else the last line. Counts from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The byte offset of the bad token, of a short row's end, or else of the input's end.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The first 32 bytes of the bad token, unescaped. Empty if no token is at fault.
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

impl Parser {
    /// The error that the last call returned as `kind`.
    pub(super) fn describe(&self, kind: ParseErrorKind) -> ParseError {
        ParseError::new(kind, self.line(), self.last_token(), self.counts(), self.scale != 0)
    }

    /// The offset and first bytes of the token that the last error is about.
    pub(crate) fn last_token(&self) -> (u64, &[u8]) {
        (self.token.offset, self.token.text())
    }

    /// The count N and the number of tokens after it.
    pub(crate) fn counts(&self) -> (u64, u64) {
        (self.declared, self.found)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use ParseErrorKind::*;
        let Self { line, declared, found, .. } = self;
        let cause = match self.kind {
            NotAnInteger if self.has_decimals => "is not a number",
            NotAnInteger => "is not an integer",
            Overflow if self.has_decimals => "is too large to keep with its decimals",
            Overflow => "does not fit in a signed 64-bit integer",
            OutOfRange => "is outside the allowed range",
            AmbiguousComma => "could be one number or several",
            BadCount => "is not a count of values",
            MissingCount => return f.write_str("the input ends before its count"),
            AlreadyFinished => return f.write_str("the input is already finished"),
            CountMismatch => return write!(f, "the count is {declared}, but the list has {found}"),
            ShortRow => return write!(f, "line {line}: the row is too short to have the column"),
            OpenQuote => {
                return write!(f, "line {line}: a quote is still open at the end of the input");
            }
        };
        write!(f, "line {line}: \"{}\" {cause}", self.text.escape_ascii())
    }
}

impl core::error::Error for ParseError {}

/// The text is logged as bytes, so it needs no escaping.
#[cfg(feature = "defmt")]
impl defmt::Format for ParseError {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "line {=u64}: {}: {=[u8]:a}", self.line, self.kind, self.text());
    }
}
