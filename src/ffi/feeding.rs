//! The bodies of `_parse` and `_finish`, which the parser and the column reader share.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::arrays::{output, slice};
use super::status::{self, DRIPFEED_ERR_NULL, Status, required};
use crate::list::Cursor;
use crate::{ColumnReader, ParseErrorKind, Parser};

/// Turns pushed bytes into values.
pub(super) trait Reader {
    /// Gives values to `take` until the bytes end, the input is bad or it has had `most`.
    fn read(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        most: usize,
        take: impl FnMut(&[i64]),
    ) -> Result<(), ParseErrorKind>;

    /// Ends the input, and sets `last` to a value that nothing followed.
    fn end(&mut self, last: &mut Option<i64>) -> Result<(), ParseErrorKind>;
}

macro_rules! impl_reader {
    ($($reader:ty),*) => {$(
        impl Reader for $reader {
            #[inline(always)]
            fn read(
                &mut self,
                cursor: &mut Cursor,
                bytes: &[u8],
                most: usize,
                take: impl FnMut(&[i64]),
            ) -> Result<(), ParseErrorKind> {
                self.in_batches(cursor, bytes, Some(most), take)
            }

            #[inline(always)]
            fn end(&mut self, last: &mut Option<i64>) -> Result<(), ParseErrorKind> {
                self.end_input(last)
            }
        }
    )*};
}

impl_reader!(Parser, ColumnReader);

/// # Safety
///
/// `bytes` is NULL or points to `len` bytes, and `out` is NULL or has room for `capacity` values.
/// Neither overlaps another argument.
#[inline(always)]
pub(super) unsafe fn parse(
    reader: Option<&mut impl Reader>,
    bytes: *const c_void,
    len: usize,
    out: *mut i64,
    capacity: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
    written: Option<&mut MaybeUninit<usize>>,
) -> Status {
    let (Some(reader), Some(consumed), Some(written)) = (reader, consumed, written) else {
        return Err(DRIPFEED_ERR_NULL);
    };
    // SAFETY: the caller's contract is that of `slice` and `output`.
    let (bytes, out) = unsafe { (slice(bytes.cast(), len)?, output(out, capacity)?) };
    let mut cursor = Cursor::default();
    let mut slots = out.iter_mut();
    let result = reader.read(&mut cursor, bytes, capacity, |values| {
        values.iter().zip(&mut slots).for_each(|(&value, slot)| *slot = MaybeUninit::new(value));
    });
    consumed.write(cursor.read);
    written.write(cursor.written);
    result.map_err(status::of_parser)
}

#[inline(always)]
pub(super) fn finish(
    reader: Option<&mut impl Reader>,
    last: Option<&mut MaybeUninit<i64>>,
    written: Option<&mut MaybeUninit<usize>>,
) -> Status {
    let (written, last, mut value) = (required(written)?.write(0), required(last)?, None);
    let result = required(reader)?.end(&mut value);
    if let Some(value) = value {
        last.write(value);
        *written = 1;
    }
    result.map_err(status::of_parser)
}
