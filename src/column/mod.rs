//! A push reader for one column of delimited text. This file is its interface, `row_grammar`
//! defines it a byte at a time, and `bulk` is its fast path on hosts.

#[cfg(steps)]
mod bulk;
pub(crate) mod missing;
mod row_grammar;

use crate::MAX_DECIMALS;
use crate::list::{Cursor, Token, writer};
use crate::{Machine, ParseError, ParseErrorKind, Progress};

// The bits of `ColumnReader::format`, which are C's flags.
const ALIGNED: u8 = 1;
const DECIMAL_COMMA: u8 = 2;
const SKIP_MISSING: u8 = 4;
const NO_QUOTES: u8 = 8;

/// Reads one column of delimited text, from bytes that arrive in pieces of any size.
///
/// It guesses nothing: you give the delimiter, the column and the length of the header.
///
/// - Each delimiter ends one cell, even if it is a space or a tab. LF, CRLF and CR end a line.
///   Rows may have any length, and their widths are not checked.
/// - Quotes follow RFC 4180, and spaces or tabs may precede the opening one. Any other quote is
///   text, as in `5" pipe`.
/// - The wanted cell is a value as [`Parser::with_decimals`](crate::Parser::with_decimals) reads
///   it, with or without an exponent such as `e-05`. It may be quoted, and padded with spaces or tabs.
/// - An empty cell or a blank line gives no value.
/// - A UTF-8 byte order mark at the start and a Ctrl-Z at the end are ignored.
///
/// For other formats, call [`aligned`](Self::aligned), [`decimal_comma`](Self::decimal_comma),
/// [`skip_missing`](Self::skip_missing) or [`no_quotes`](Self::no_quotes) before the first bytes.
///
/// Values and errors never depend on how the bytes were cut, or on the [`Kernel`](crate::Kernel).
/// After an error, call again with the unconsumed bytes to drop the row and go on.
///
/// ```
/// use dripfeed::{ColumnReader, Machine, Prices};
///
/// let (column, header_lines, decimals) = (2, 1, 2);
/// let mut reader = ColumnReader::new(b',', column, header_lines, decimals).unwrap();
/// let mut profit = Prices::new();
/// for piece in ["day,close\nmon,10.5\ntue,9.", "25\nwed,\nthu,\"12\""] {
///     reader.feed(piece.as_bytes(), &mut profit).result?;
/// }
/// reader.finish(&mut profit)?;
/// assert_eq!((profit.count(), profit.answer()?.value), (3, 275));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
// C may hand us any bytes, so the fields are integers only, and all zeros is `default()`.
// Byte fields come first because Thumb-1 reaches only small offsets in one instruction.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct ColumnReader {
    /// The delimiter, XORed with a comma.
    delimiter_bits: u8,
    decimals: u8,
    format: u8,
    /// Where in the row the reader is: one of the constants in `row_grammar`.
    state: u8,
    /// The last byte read.
    previous: u8,
    /// 1 if a Ctrl-Z has been consumed but not read, because it may be the last byte.
    holds_ctrl_z: u8,
    /// How many of the input's first bytes match the byte order mark.
    bom_len: u8,
    /// The length of the token's text before the padding or closing quote that has followed it, or 0.
    unpadded_len: u8,
    /// 1 if the cell is surely no run of dashes or stars, which the token's text may be too short to show.
    is_mixed: u8,
    token: Token,
    /// The wanted column, counted from 0.
    wanted: u32,
    /// The current column, counted from 0. It stops at one past the wanted column.
    column: u32,
    header_lines_left: u32,
    /// The low bits of the offset just after the last error, by which `bulk` judges how far to look ahead.
    last_error_at: u32,
    /// How many bytes have been read.
    offset: u64,
    line_ends: u64,
}

/// Column 1 at commas, with no header and no decimals.
impl Default for ColumnReader {
    fn default() -> Self {
        Self::ZEROED
    }
}

impl ColumnReader {
    const ZEROED: Self = Self {
        delimiter_bits: 0,
        decimals: 0,
        format: 0,
        state: row_grammar::CELL_START,
        previous: 0,
        holds_ctrl_z: 0,
        bom_len: 0,
        unpadded_len: 0,
        is_mixed: 0,
        token: Token::new(),
        wanted: 0,
        column: 0,
        header_lines_left: 0,
        offset: 0,
        line_ends: 0,
        last_error_at: 0,
    };

    /// A reader of `column`, counted from 1, that skips the first `header_lines` lines whatever
    /// they hold. Values are whole multiples of 10<sup>−decimals</sup>, rounded half to even.
    ///
    /// Gives `None` for column 0, for more than 18 decimals, and for a delimiter that is not ASCII
    /// or is a quote, a line end, a digit, a sign or a point.
    #[must_use]
    pub const fn new(delimiter: u8, column: u32, header_lines: u32, decimals: u32) -> Option<Self> {
        if !Self::allows(delimiter, column, decimals) {
            return None;
        }
        let mut reader = Self::ZEROED;
        reader.configure(delimiter, column, header_lines, decimals);
        Some(reader)
    }

    /// Lets runs of spaces and tabs separate the cells, in place of the delimiter. Leading and trailing
    /// ones count for nothing.
    ///
    /// ```
    /// let (column, header_lines, decimals) = (2, 0, 1);
    /// let reader = dripfeed::ColumnReader::new(b' ', column, header_lines, decimals).unwrap();
    /// let (mut reader, mut out) = (reader.aligned().decimal_comma().skip_missing(), [0; 3]);
    /// let progress = reader.parse(b"  9  12,5\n 10    NA\n 11   2E3\n", &mut out);
    /// assert_eq!(out[..progress.written], [125, 20_000]);
    /// ```
    #[must_use]
    pub const fn aligned(self) -> Self {
        Self { format: self.format | ALIGNED, ..self }
    }

    /// Reads `12,5`, and makes a point an error. If commas also delimit, such a number must be quoted.
    #[must_use]
    pub const fn decimal_comma(self) -> Self {
        Self { format: self.format | DECIMAL_COMMA, ..self }
    }

    /// Takes the command's marks for a missing value, such as `NA`, `NaN` and `null`, for empty cells.
    #[must_use]
    pub const fn skip_missing(self) -> Self {
        Self { format: self.format | SKIP_MISSING, ..self }
    }

    /// Takes a quote for ordinary text, so that a garbled byte on a serial line costs one row.
    #[must_use]
    pub const fn no_quotes(self) -> Self {
        Self { format: self.format | NO_QUOTES, ..self }
    }

    /// Writes values to `out` until the bytes end, `out` is full or a row is bad.
    ///
    /// A value is complete once the delimiter or line end after it has been seen. Entries of `out`
    /// past [`Progress::written`] may be overwritten. Room for 2,048 values gives full speed.
    ///
    /// ```
    /// let (column, header_lines, decimals) = (2, 0, 0);
    /// let mut reader = dripfeed::ColumnReader::new(b';', column, header_lines, decimals).unwrap();
    /// let mut out = [0; 8];
    /// let progress = reader.parse(b"a;4\nb;-7\nc\n", &mut out);
    /// assert_eq!(out[..progress.written], [4, -7]);
    /// assert_eq!(progress.result.unwrap_err().line(), 3);
    /// ```
    pub fn parse(&mut self, bytes: &[u8], out: &mut [i64]) -> Progress {
        self.progress(bytes, Some(out.len()), writer(out))
    }

    /// Pushes values into `machine` until the bytes end or a row is bad.
    ///
    /// On return the machine holds every complete value so far. [`ColumnReader`] has an example.
    pub fn feed(&mut self, bytes: &[u8], machine: &mut impl Machine) -> Progress {
        self.progress(bytes, None, |values| machine.push_slice(values))
    }

    /// Ends the input of [`feed`](Self::feed), and pushes a last value that nothing followed.
    ///
    /// # Errors
    ///
    /// The last row is bad, or a quote is still open.
    pub fn finish(&mut self, machine: &mut impl Machine) -> Result<(), ParseError> {
        let mut last = None;
        self.finish_parse(&mut last).map(|()| machine.extend(last))
    }

    /// Ends the input of [`parse`](Self::parse), and sets `last` to a last value that nothing
    /// followed, if there is one.
    ///
    /// # Errors
    ///
    /// As for [`finish`](Self::finish).
    pub fn finish_parse(&mut self, last: &mut Option<i64>) -> Result<(), ParseError> {
        self.end_input(last).map_err(|kind| self.describe(kind))
    }

    fn progress(
        &mut self,
        bytes: &[u8],
        most: Option<usize>,
        take: impl FnMut(&[i64]),
    ) -> Progress {
        let mut cursor = Cursor::default();
        let result = self.in_batches(&mut cursor, bytes, most, take);
        let result = result.map_err(|kind| self.describe(kind));
        Progress { consumed: cursor.read, written: cursor.written, result }
    }

    fn describe(&self, kind: ParseErrorKind) -> ParseError {
        ParseError::new(kind, self.line(), self.last_token(), (0, 0), true)
    }
}

/// What the methods above share with the C surface, which works in place and on error kinds alone
/// to keep firmware small.
impl ColumnReader {
    pub(crate) const fn allows(delimiter: u8, column: u32, decimals: u32) -> bool {
        let is_reserved =
            matches!(delimiter, b'"' | b'\r' | b'\n' | b'0'..=b'9' | b'+' | b'-' | b'.');
        delimiter.is_ascii() && !is_reserved && column > 0 && decimals <= MAX_DECIMALS
    }

    /// Sets up a zeroed reader, with arguments that [`allows`](Self::allows) has accepted.
    pub(crate) const fn configure(
        &mut self,
        delimiter: u8,
        column: u32,
        header_lines: u32,
        decimals: u32,
    ) {
        (self.delimiter_bits, self.decimals) = (delimiter ^ b',', decimals as u8);
        (self.wanted, self.header_lines_left) = (column - 1, header_lines);
    }

    /// Says whether it could, which is only before the first byte.
    #[cfg(feature = "ffi")]
    pub(crate) fn set_format(&mut self, format: u8) -> bool {
        let is_new = self.offset == 0 && self.holds_ctrl_z == 0;
        if is_new {
            self.format = format;
        }
        is_new
    }

    /// Gives values to `take` until the bytes end, a row is bad or it has had `most`.
    #[inline(always)]
    pub(crate) fn in_batches(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        most: Option<usize>,
        mut take: impl FnMut(&[i64]),
    ) -> Result<(), ParseErrorKind> {
        #[cfg(steps)]
        {
            let most = most.unwrap_or(usize::MAX);
            self.read_in_bulk(bulk::Call { cursor, bytes, most, take: &mut take })
        }
        #[cfg(not(steps))]
        self.read_bytewise(cursor, bytes, most, &mut take)
    }

    /// The same, by the grammar alone.
    #[inline(always)]
    fn read_bytewise(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        most: Option<usize>,
        take: &mut impl FnMut(&[i64]),
    ) -> Result<(), ParseErrorKind> {
        let mut value = 0;
        while cursor.read < bytes.len() && most != Some(cursor.written) {
            if self.next_value(bytes, &mut cursor.read, &mut value)? {
                take(core::slice::from_ref(&value));
                cursor.written += 1;
            }
        }
        Ok(())
    }

    /// The line, counted from 1, of the last byte read. A line end belongs to the line it ends.
    pub(crate) fn line(&self) -> u64 {
        self.line_ends + u64::from(!matches!(self.previous, b'\r' | b'\n'))
    }

    /// The offset and first bytes of the cell that the last error is about.
    pub(crate) fn last_token(&self) -> (u64, &[u8]) {
        (self.token.offset, self.token.text())
    }

    fn delimiter(&self) -> u8 {
        self.delimiter_bits ^ b','
    }

    fn mark(&self) -> u8 {
        if self.has(DECIMAL_COMMA) { b',' } else { b'.' }
    }

    fn has(&self, flag: u8) -> bool {
        self.format & flag != 0
    }
}
