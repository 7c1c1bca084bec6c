//! Chooses, batch by batch, the fastest reader that will take the next bytes.

use super::{ParseErrorKind, Parser};
#[cfg(vector)]
use crate::kernel::arch::{BLOCK, LOOKBACK, MAX_SCAN_SLOTS};

/// Small enough for a microcontroller's stack, and to be cleared for a single byte.
const SMALL_BATCH: usize = if cfg!(target_os = "none") { 4 } else { 32 };

/// [`Progress`](super::Progress) without the error, whose details stay in the parser until its
/// next call.
#[derive(Default)]
pub(crate) struct Cursor {
    pub read: usize,
    pub written: usize,
    /// The kernel has declined the bytes before this position.
    #[cfg(vector)]
    pub(super) portable_until: usize,
    /// The converter of decimals has declined the bytes before this position.
    #[cfg(steps)]
    pub(super) decimals_from: usize,
}

impl Parser {
    /// Gives values to `take` until the bytes end, a token is bad or it has had `most`.
    #[inline(always)]
    pub(crate) fn in_batches(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        most: Option<usize>,
        mut take: impl FnMut(&[i64]),
    ) -> Result<(), ParseErrorKind> {
        let mut batch: &mut [i64] = &mut [0; SMALL_BATCH];
        #[cfg(vector)]
        let mut large;
        #[cfg(vector)]
        if bytes.len() >= LOOKBACK + BLOCK && most.is_none_or(|most| most > SMALL_BATCH) {
            large = [0; MAX_SCAN_SLOTS];
            batch = &mut large;
        }
        loop {
            #[cfg(steps)]
            self.take_decimals(cursor, bytes, most.unwrap_or(usize::MAX), &mut take);
            if cursor.read >= bytes.len() || most == Some(cursor.written) {
                return Ok(());
            }
            if let Some(room) = most.map(|most| most - cursor.written)
                && room < batch.len()
            {
                batch = &mut batch[..room];
            }
            let len = self.next_batch(cursor, bytes, batch)?;
            take(batch.get(..len).unwrap_or_default());
            cursor.written += len;
        }
    }

    /// Consumes at least one byte or gives at least one value, if `out` has room.
    #[cfg_attr(not(vector), inline(never))]
    pub(super) fn next_batch(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut [i64],
    ) -> Result<usize, ParseErrorKind> {
        if self.is_between_values() {
            #[cfg(vector)]
            if let Some(len) = self.skim(cursor, bytes, out) {
                return Ok(len);
            }
            // The kernel gets its turn again soon.
            #[cfg(vector)]
            let bytes = bytes.get(..cursor.portable_until + BLOCK).unwrap_or(bytes);
            if let len @ 1.. = self.take_ordinary(bytes, &mut cursor.read, out) {
                return Ok(len);
            }
        }
        let Some(slot) = out.first_mut() else { return Ok(0) };
        self.next_value(bytes, &mut cursor.read, slot).map(usize::from)
    }
}
