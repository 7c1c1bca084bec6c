//! The column reader's functions.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use super::feeding;
use super::opaque::Opaque;
use super::parser::dripfeed_error;
use super::status::{DRIPFEED_ERR_BAD_ARGUMENT, required, status};
use crate::ColumnReader;

/// Runs of spaces and tabs separate the cells, in place of the delimiter. Leading and trailing ones
/// count for nothing.
pub const DRIPFEED_COLUMN_ALIGNED: u32 = 1;
/// The decimal mark is a comma, and a point is an error. If commas also delimit, such a number must
/// be quoted.
pub const DRIPFEED_COLUMN_DECIMAL_COMMA: u32 = 2;
/// Marks for a missing value, such as NA, NaN and null, give no value, like an empty cell.
pub const DRIPFEED_COLUMN_SKIP_MISSING: u32 = 4;
/// A quote is ordinary text, so a garbled byte on a serial line costs one row.
pub const DRIPFEED_COLUMN_NO_QUOTES: u32 = 8;

/// Reads one column of delimited text. See "Columns" above. All-zero bytes read column 1 at commas,
/// with no header and no decimals.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_column {
    opaque: [u64; 16],
}

impl Opaque for dripfeed_column {
    type Inner = ColumnReader;
}

/// Makes a reader of `column`, counted from 1, that skips the first `header_lines` lines whatever
/// they hold. Values are scaled and rounded as by dripfeed_parser_set_decimals.
/// DRIPFEED_ERR_BAD_ARGUMENT means column 0, more than 18 decimals, or a delimiter that is not
/// ASCII or is a quote, a line end, a digit, a sign or a point.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_column_init(
    reader: Option<&mut MaybeUninit<dripfeed_column>>,
    delimiter: c_char,
    column: u32,
    header_lines: u32,
    decimals: u32,
) -> i32 {
    status(|| {
        // `c_char` is signed on some targets only.
        let (place, delimiter) = (required(reader)?, delimiter.to_ne_bytes()[0]);
        if !ColumnReader::allows(delimiter, column, decimals) {
            return Err(DRIPFEED_ERR_BAD_ARGUMENT);
        }
        // Set in place, to keep a second reader off firmware's stack.
        let reader = dripfeed_column::cleared(place).inner_mut();
        reader.configure(delimiter, column, header_lines, decimals);
        Ok(())
    })
}

/// Sets the format to the DRIPFEED_COLUMN_ flags that are ORed in `flags`. Call it after init.
/// DRIPFEED_ERR_BAD_ARGUMENT means another bit, or that bytes have already been read.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_column_set_format(
    reader: Option<&mut dripfeed_column>,
    flags: u32,
) -> i32 {
    status(|| {
        let known = DRIPFEED_COLUMN_ALIGNED
            | DRIPFEED_COLUMN_DECIMAL_COMMA
            | DRIPFEED_COLUMN_SKIP_MISSING
            | DRIPFEED_COLUMN_NO_QUOTES;
        let reader = required(reader)?.inner_mut();
        let is_allowed = flags & !known == 0 && reader.set_format(flags as u8);
        is_allowed.then_some(()).ok_or(DRIPFEED_ERR_BAD_ARGUMENT)
    })
}

/// Writes values to `out` until the bytes end, `capacity` values are written or a row is bad.
/// Sets *consumed and *written even on a parse error; the values written all precede it. Entries
/// of `out` past *written may be overwritten.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_column_parse(
    reader: Option<&mut dripfeed_column>,
    bytes: *const c_void,
    len: usize,
    out: *mut i64,
    capacity: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
    written: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    let reader = reader.map(Opaque::inner_mut);
    // SAFETY: the header asks for `len` bytes and `capacity` values that overlap nothing.
    status(|| unsafe { feeding::parse(reader, bytes, len, out, capacity, consumed, written) })
}

/// Ends the input. If a last value had nothing after it, sets *last to it and *written to 1;
/// otherwise sets *written to 0. Fails if the last row is bad or a quote is still open.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_column_finish(
    reader: Option<&mut dripfeed_column>,
    last: Option<&mut MaybeUninit<i64>>,
    written: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| feeding::finish(reader.map(Opaque::inner_mut), last, written))
}

/// Describes the parse error that the reader's last call returned. Ask before passing it more.
/// The line is the one on which the error was found, and `declared` and `found` are 0.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_column_error(
    reader: Option<&dripfeed_column>,
    out: Option<&mut MaybeUninit<dripfeed_error>>,
) -> i32 {
    status(|| {
        let reader = required(reader)?.inner();
        dripfeed_error::write(required(out)?, reader.line(), reader.last_token(), (0, 0));
        Ok(())
    })
}
