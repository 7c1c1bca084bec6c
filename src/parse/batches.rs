//! Chooses, batch by batch, the fastest reader that will take the next bytes.

use super::{ParseErrorKind, Parser};

/// Small enough for a microcontroller's stack, and to be cleared for a single byte.
const SMALL_BATCH: usize = if cfg!(target_os = "none") { 4 } else { 32 };
/// Room for all that a wide path can give at once.
#[cfg(steps)]
const LARGE_BATCH: usize = crate::steps::MAX_ROWS + 8;
#[cfg(vector)]
const _: () = assert!(LARGE_BATCH >= crate::arch::FULL_ROOM);
/// The wide paths need a block of 64 bytes, and 32 more before or after it.
#[cfg(steps)]
const MIN_WIDE_LEN: usize = 96;
/// After they have declined, they rest for this many bytes, so that bad tokens cost little.
#[cfg(steps)]
const REST_LEN: usize = 2048;

/// [`Progress`](super::Progress) without the error, whose details stay in the parser until its
/// next call.
#[derive(Default)]
pub(crate) struct Cursor {
    pub read: usize,
    pub written: usize,
    /// The wide paths have declined the bytes before this position.
    #[cfg(steps)]
    pub(super) slow_until: usize,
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
        #[cfg(steps)]
        let mut large;
        #[cfg(steps)]
        if bytes.len() >= MIN_WIDE_LEN {
            large = [0; LARGE_BATCH];
            batch = &mut large;
        }
        while cursor.read < bytes.len() && most != Some(cursor.written) {
            if let Some(room) = most.map(|most| most - cursor.written)
                && room < batch.len()
            {
                batch = &mut batch[..room];
            }
            let len = self.next_batch(cursor, bytes, batch)?;
            take(batch.get(..len).unwrap_or_default());
            cursor.written += len;
        }
        Ok(())
    }

    /// Consumes at least one byte or gives at least one value, if `out` has room.
    #[cfg_attr(not(steps), inline(never))]
    pub(super) fn next_batch(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut [i64],
    ) -> Result<usize, ParseErrorKind> {
        if self.is_between_values() {
            #[cfg(steps)]
            if let Some(len) = self.take_wide(cursor, bytes, out) {
                return Ok(len);
            }
            // The wide paths get their turn again soon.
            #[cfg(steps)]
            let bytes = bytes.get(..cursor.slow_until + MIN_WIDE_LEN).unwrap_or(bytes);
            if let len @ 1.. = self.take_ordinary(bytes, &mut cursor.read, out) {
                return Ok(len);
            }
        }
        let Some(slot) = out.first_mut() else { return Ok(0) };
        Ok(self.next_value(bytes, &mut cursor.read)?.map_or(0, |value| {
            *slot = value;
            1
        }))
    }

    /// Tries the paths that take many values at once: the vector kernel's, then the steps.
    #[cfg(steps)]
    #[inline]
    fn take_wide(&mut self, cursor: &mut Cursor, bytes: &[u8], out: &mut [i64]) -> Option<usize> {
        if cursor.read < cursor.slow_until {
            return None;
        }
        #[cfg(vector)]
        if let Some(len) = self.take_integers(cursor, bytes, out) {
            return Some(len);
        }
        let is_worth_it = self.scale != 0
            && bytes.len() - cursor.read >= MIN_WIDE_LEN
            && out.len() >= SMALL_BATCH;
        let taken = is_worth_it.then(|| self.take_decimals(cursor, bytes, out)).flatten();
        // The vector kernel looks back, so it only waits for the first bytes to pass.
        if taken.is_none() && cursor.read >= MIN_WIDE_LEN {
            cursor.slow_until = cursor.read + REST_LEN;
        }
        taken
    }
}
