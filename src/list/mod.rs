//! The push parser's interface. `grammar` holds the rules; `ordinary`, `stretches` and `decimals`
//! are fast paths.

mod batches;
#[cfg(steps)]
mod decimals;
mod error;
mod grammar;
mod ordinary;
#[cfg(feature = "cli")]
mod pieces;
#[cfg(vector)]
mod stretches;
mod token;

use core::ops::RangeInclusive;

use crate::Machine;
pub(crate) use batches::Cursor;
pub use error::{ParseError, ParseErrorKind};
use grammar::{AT_COUNT, AT_VALUES, COUNTED, UNCOUNTED, UNCOUNTED_WITH_COMMAS};
pub(crate) use grammar::{BYTE_ORDER_MARK, CTRL_Z, is_separator};
pub(crate) use token::{TEXT_LEN, Token};

/// Reads a list of integers from bytes that arrive in pieces of any size.
///
/// - A value is `[+-]?[0-9]+` within `i64`. It is taken whole or refused.
///   [`with_decimals`](Self::with_decimals) allows a decimal point too.
/// - Space, tab, CR, LF, VT, FF, `;` and `,` separate values, in any mix.
/// - A UTF-8 byte order mark at the start and a Ctrl-Z at the end are ignored.
///
/// Values and errors never depend on how the bytes were cut, or on the [`Kernel`](crate::Kernel).
/// After a bad token, call again with the unconsumed bytes to drop it and go on:
///
/// ```
/// use dripfeed::{Machine, Parser, Pismo};
///
/// let (mut parser, mut closest) = (Parser::uncounted(), Pismo::new());
/// let mut bytes = &b"10 2#7 14\n"[..];
/// while !bytes.is_empty() {
///     let progress = parser.feed(bytes, &mut closest);
///     if let Err(error) = progress.result {
///         assert_eq!(error.text(), b"2#7");
///     }
///     bytes = &bytes[progress.consumed..];
/// }
/// parser.finish(&mut closest)?;
/// assert_eq!(closest.answer()?.value, 4);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
// C may hand us any bytes, so the fields are integers only, and all zeros is `counted()`.
// Byte fields come first because Thumb-1 reaches only small offsets in one instruction.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub struct Parser {
    mode: u8,
    phase: u8,
    /// The last byte consumed.
    previous: u8,
    /// A consumed comma or Ctrl-Z that waits for the next byte, or 0.
    held: u8,
    /// One more than the decimals to keep, or 0 for integers alone.
    scale: u8,
    token: Token,
    offset: u64,
    line_ends: u64,
    declared: u64,
    /// Tokens after the count, dropped ones included.
    found: u64,
    /// The range's ends, XORed with `i64::MIN` and `i64::MAX`.
    min_bits: i64,
    max_bits: i64,
}

/// How far a call of `parse` or `feed` got, on a [`Parser`] or a
/// [`ColumnReader`](crate::ColumnReader).
///
/// ```
/// let progress = dripfeed::Parser::uncounted().parse(b"1 2 x 3 ", &mut [0; 8]);
/// assert_eq!((progress.consumed, progress.written), (6, 2));
/// assert!(progress.result.is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "`result` may hold an error"]
#[non_exhaustive]
pub struct Progress {
    /// Bytes consumed. The rest must be passed again.
    pub consumed: usize,
    /// Values written to `out` or pushed into the machine. They all precede any error.
    pub written: usize,
    /// The error that stopped the call, if one did.
    pub result: Result<(), ParseError>,
}

/// A parser for a count and then values: [`Parser::counted`].
impl Default for Parser {
    fn default() -> Self {
        Self::counted()
    }
}

impl Parser {
    /// A parser for a count N followed by exactly N values. Nothing is sized from N.
    pub const fn counted() -> Self {
        Self {
            mode: COUNTED,
            phase: AT_COUNT,
            previous: 0,
            held: 0,
            scale: 0,
            token: Token::new(),
            offset: 0,
            line_ends: 0,
            declared: 0,
            found: 0,
            min_bits: 0,
            max_bits: 0,
        }
    }

    /// A parser for values alone.
    ///
    /// `1,000` could be one number and no count would catch the mistake, so a comma between two
    /// digits makes a bad token, unless you call [`with_commas`](Self::with_commas).
    pub const fn uncounted() -> Self {
        let mut parser = Self::counted();
        parser.set_uncounted();
        parser
    }

    /// Reads `1,5` as two values, as a counted parser always does.
    ///
    /// ```
    /// let mut out = [0; 2];
    /// dripfeed::Parser::uncounted().with_commas().parse(b"1,5\n", &mut out).result?;
    /// assert_eq!(out, [1, 5]);
    /// # Ok::<(), dripfeed::ParseError>(())
    /// ```
    #[must_use]
    pub const fn with_commas(mut self) -> Self {
        self.set_commas();
        self
    }

    /// Makes a value outside `range` a bad token. The count is not subject to it.
    ///
    /// ```
    /// use dripfeed::{ParseErrorKind, Parser};
    ///
    /// let progress = Parser::uncounted().with_range(0..=4095).parse(b"7 4096\n", &mut [0; 2]);
    /// assert_eq!(progress.result.unwrap_err().kind(), ParseErrorKind::OutOfRange);
    /// ```
    #[must_use]
    pub const fn with_range(mut self, range: RangeInclusive<i64>) -> Self {
        self.set_range(*range.start(), *range.end());
        self
    }

    /// Reads `23.45`, `-0.5`, `5.` and `.5` as whole multiples of 10<sup>−decimals</sup>, or gives
    /// `None` for more than 18 decimals.
    ///
    /// Further digits are rounded half to even. A range applies to the scaled value, and a count
    /// stays an integer. Exponents and decimal commas are not read.
    ///
    /// ```
    /// let mut parser = dripfeed::Parser::uncounted().with_decimals(2).unwrap();
    /// let mut out = [0; 3];
    /// parser.parse(b"23.45 -7 .125\n", &mut out).result?;
    /// assert_eq!(out, [2345, -700, 12]);
    /// # Ok::<(), dripfeed::ParseError>(())
    /// ```
    #[must_use]
    pub const fn with_decimals(mut self, decimals: u32) -> Option<Self> {
        if self.set_decimals(decimals) { Some(self) } else { None }
    }

    /// Writes values to `out` until the bytes end, `out` is full or a token is bad.
    ///
    /// A value is complete once the separator after it has been seen. Entries of `out` past
    /// [`Progress::written`] may be overwritten. Room for 2,048 values gives full speed.
    ///
    /// ```
    /// let (mut parser, mut out) = (dripfeed::Parser::uncounted(), [0; 8]);
    /// let progress = parser.parse(b"4 -7 1", &mut out);
    /// assert_eq!(out[..progress.written], [4, -7]);
    ///
    /// let mut last = None;
    /// parser.finish_parse(&mut last)?;
    /// assert_eq!(last, Some(1));
    /// # Ok::<(), dripfeed::ParseError>(())
    /// ```
    pub fn parse(&mut self, bytes: &[u8], out: &mut [i64]) -> Progress {
        self.progress(bytes, Some(out.len()), writer(out))
    }

    /// Pushes values into `machine` until the bytes end or a token is bad.
    ///
    /// On return the machine holds every complete value so far. [`Parser`] has an example.
    pub fn feed(&mut self, bytes: &[u8], machine: &mut impl Machine) -> Progress {
        self.progress(bytes, None, |values| machine.push_slice(values))
    }

    /// Ends the input of [`feed`](Self::feed): pushes a last value that no separator followed,
    /// then checks the count.
    ///
    /// # Errors
    ///
    /// The last token is bad (call again to check the count), or the count is bad, missing or
    /// not the number of tokens after it.
    pub fn finish(&mut self, machine: &mut impl Machine) -> Result<(), ParseError> {
        self.finish_into(machine).map_err(|kind| self.describe(kind))
    }

    /// Ends the input of [`parse`](Self::parse): sets `last` to a last value that no separator
    /// followed, if there is one, then checks the count.
    ///
    /// # Errors
    ///
    /// As for [`finish`](Self::finish). `last` is set even if the count is wrong.
    pub fn finish_parse(&mut self, last: &mut Option<i64>) -> Result<(), ParseError> {
        self.end_input(last).map_err(|kind| self.describe(kind))
    }

    /// The count N, once a counted parser has read it.
    ///
    /// ```
    /// let mut parser = dripfeed::Parser::counted();
    /// parser.parse(b"3\r\n10\r\n", &mut [0; 3]).result?;
    /// assert_eq!((parser.declared_count(), parser.line()), (Some(3), 2));
    /// # Ok::<(), dripfeed::ParseError>(())
    /// ```
    pub fn declared_count(&self) -> Option<u64> {
        (self.mode == COUNTED && self.is_past_count()).then_some(self.declared)
    }

    /// The line, counted from 1, of the last byte consumed. LF, CRLF and a lone CR each end a
    /// line and belong to the line that they end.
    pub fn line(&self) -> u64 {
        self.line_ends + u64::from(!matches!(self.previous, b'\r' | b'\n'))
    }
}

/// What the methods above share with the C surface, which works in place and on error kinds alone
/// to keep firmware small.
impl Parser {
    pub(crate) const fn set_uncounted(&mut self) {
        (self.mode, self.phase) = (UNCOUNTED, AT_VALUES);
    }

    pub(crate) const fn set_commas(&mut self) {
        if self.mode == UNCOUNTED {
            self.mode = UNCOUNTED_WITH_COMMAS;
        }
    }

    pub(crate) const fn set_range(&mut self, min: i64, max: i64) {
        (self.min_bits, self.max_bits) = (min ^ i64::MIN, max ^ i64::MAX);
    }

    /// Says whether `decimals` is allowed.
    pub(crate) const fn set_decimals(&mut self, decimals: u32) -> bool {
        let is_allowed = decimals <= crate::MAX_DECIMALS;
        if is_allowed {
            self.scale = decimals as u8 + 1;
        }
        is_allowed
    }

    pub(crate) fn finish_into(&mut self, machine: &mut impl Machine) -> Result<(), ParseErrorKind> {
        let mut last = None;
        let result = self.end_input(&mut last);
        if let Some(value) = last {
            machine.push(value);
        }
        result
    }

    #[cfg(feature = "ffi")]
    #[inline(always)]
    pub(crate) fn feed_from(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        machine: &mut impl Machine,
    ) -> Result<(), ParseErrorKind> {
        self.in_batches(cursor, bytes, None, |values| machine.push_slice(values))
    }

    fn range(&self) -> RangeInclusive<i64> {
        self.min_bits ^ i64::MIN..=self.max_bits ^ i64::MAX
    }

    /// Gives values to `take` until the bytes end, a token is bad or it has had `most`.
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
}

/// Writes batches of values to `out`, one after another.
pub(crate) fn writer(mut out: &mut [i64]) -> impl FnMut(&[i64]) {
    move |values| {
        if let Some(slots) = out.split_off_mut(..values.len()) {
            slots.copy_from_slice(values);
        }
    }
}
