//! The push parser's functions. Feeding a machine is in `machines`.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use super::feeding;
use super::opaque::Opaque;
use super::status::{DRIPFEED_ERR_BAD_ARGUMENT, required, status};
use crate::Parser;

/// Parser mode: a count N, then exactly N values.
pub const DRIPFEED_COUNTED: u32 = 0;
/// Parser mode: values alone. "1,000" could be one number, so it is a bad token.
pub const DRIPFEED_UNCOUNTED: u32 = 1;
/// Parser mode: values alone, and "1,5" is two of them.
pub const DRIPFEED_UNCOUNTED_COMMAS: u32 = 2;

/// Reads a list of integers from text. It would take every cell of a table: for one column, use
/// dripfeed_column. All-zero bytes are a fresh DRIPFEED_COUNTED parser.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_parser {
    opaque: [u64; 20],
}

impl Opaque for dripfeed_parser {
    type Inner = Parser;
}

/// Where a parser or a column reader failed. If no token is at fault, the text is empty and the
/// place is the end of the short row or of the input.
#[repr(C)]
pub struct dripfeed_error {
    /// Counts from 1. LF, CRLF and a lone CR each end a line.
    line: u64,
    /// Of the bad token's first byte, from 0.
    offset: u64,
    /// The count N, or 0 if there is none.
    declared: u64,
    /// The tokens after the count so far, bad ones included.
    found: u64,
    /// At most 32.
    text_len: u32,
    /// The token's first text_len bytes, then NUL. They are raw input: escape them to print them.
    text: [c_char; 36],
}

impl dripfeed_error {
    #[inline(always)]
    pub(super) fn write(
        out: &mut MaybeUninit<Self>,
        line: u64,
        (offset, text): (u64, &[u8]),
        (declared, found): (u64, u64),
    ) {
        let text_len = text.len() as u32;
        let error = out.write(Self { line, offset, declared, found, text_len, text: [0; 36] });
        for (slot, &byte) in error.text.iter_mut().zip(text) {
            *slot = byte as c_char;
        }
    }
}

/// Makes a fresh parser in mode DRIPFEED_COUNTED, DRIPFEED_UNCOUNTED or
/// DRIPFEED_UNCOUNTED_COMMAS. Any other mode is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_parser_init(
    parser: Option<&mut MaybeUninit<dripfeed_parser>>,
    mode: u32,
) -> i32 {
    status(|| {
        let place = required(parser)?;
        if mode > DRIPFEED_UNCOUNTED_COMMAS {
            return Err(DRIPFEED_ERR_BAD_ARGUMENT);
        }
        // Set in place: a second parser on the stack would be most of firmware's stack budget.
        let parser = dripfeed_parser::cleared(place).inner_mut();
        if mode != DRIPFEED_COUNTED {
            parser.set_uncounted();
        }
        if mode != DRIPFEED_UNCOUNTED {
            parser.set_commas();
        }
        Ok(())
    })
}

/// From now on a value outside min..max, both included, is a bad token. The count is not subject
/// to the range. min > max is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_parser_set_range(
    parser: Option<&mut dripfeed_parser>,
    min: i64,
    max: i64,
) -> i32 {
    status(|| {
        let parser = required(parser)?.inner_mut();
        (min <= max).then(|| parser.set_range(min, max)).ok_or(DRIPFEED_ERR_BAD_ARGUMENT)
    })
}

/// From now on "23.45", "-0.5", "5." and ".5" are read, and every value is given as a whole
/// multiple of 10^-decimals: 2345 with 2. Further digits are rounded half to even. A range applies
/// to the scaled value, and the count stays an integer. Exponents and decimal commas are not read.
/// More than 18 decimals is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_parser_set_decimals(
    parser: Option<&mut dripfeed_parser>,
    decimals: u32,
) -> i32 {
    status(|| {
        let is_allowed = required(parser)?.inner_mut().set_decimals(decimals);
        is_allowed.then_some(()).ok_or(DRIPFEED_ERR_BAD_ARGUMENT)
    })
}

/// Writes values to `out` until the bytes end, `capacity` values are written or a token is bad.
/// Sets *consumed and *written even on a parse error; the values written all precede it. Entries
/// of `out` past *written may be overwritten.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_parser_parse(
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    out: *mut i64,
    capacity: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
    written: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    let parser = parser.map(Opaque::inner_mut);
    // SAFETY: the header asks for `len` bytes and `capacity` values that overlap nothing.
    status(|| unsafe { feeding::parse(parser, bytes, len, out, capacity, consumed, written) })
}

/// Ends the input of dripfeed_parser_parse. If a last value had no separator after it, sets *last
/// to it and *written to 1, even if the count is then found wrong; otherwise sets *written to 0.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_parser_finish(
    parser: Option<&mut dripfeed_parser>,
    last: Option<&mut MaybeUninit<i64>>,
    written: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| feeding::finish(parser.map(Opaque::inner_mut), last, written))
}

/// Describes the parse error that the parser's last call returned. Ask before passing it more.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_parser_error(
    parser: Option<&dripfeed_parser>,
    out: Option<&mut MaybeUninit<dripfeed_error>>,
) -> i32 {
    status(|| {
        let parser = required(parser)?.inner();
        dripfeed_error::write(required(out)?, parser.line(), parser.last_token(), parser.counts());
        Ok(())
    })
}
