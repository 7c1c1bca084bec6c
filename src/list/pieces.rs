//! What the command needs to parse a list in pieces, also on several threads.

use super::grammar::{UNCOUNTED, is_separator};
use super::{Cursor, ParseError, Parser};

/// A fold has a fixed cost, so a value takes half as long in such a batch as in one scan's. The length
/// divides evenly among every kernel's lanes. It is no power of two, so segments share no cache set.
const LONG_BATCH: usize = 31 * 128;
/// Enough for a kernel to scan as much as it can.
const ROOM: usize = 1100;
#[cfg(vector)]
const _: () = assert!(ROOM >= crate::kernel::arch::MAX_SCAN_SLOTS);

impl Parser {
    /// Gives every complete value to `take`, in long batches. Their 40 KB are too much for a library's stack.
    pub(crate) fn feed_with(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(&[i64]),
    ) -> Result<(), ParseError> {
        if self.scale > 0 {
            // The converter of decimals has a buffer of its own.
            return self.progress(bytes, None, take).result;
        }
        let (mut cursor, mut batch, mut len) = (Cursor::default(), [0; LONG_BATCH + ROOM], 0);
        let mut result = Ok(());
        while result.is_ok() && cursor.read < bytes.len() {
            result = self.next_batch(&mut cursor, bytes, &mut batch[len..]).map(|more| len += more);
            if len >= LONG_BATCH {
                take(&batch[..LONG_BATCH]);
                batch.copy_within(LONG_BATCH..len, 0);
                len -= LONG_BATCH;
            }
        }
        take(&batch[..len]);
        result.map_err(|kind| self.describe(kind))
    }

    /// Where in `bytes` a piece may start: after a separator that the next byte cannot change.
    pub(crate) fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        let is_cut = |pair: &[u8]| {
            is_separator(pair[0]) && pair != b"\r\n" && (pair[0] != b',' || self.mode != UNCOUNTED)
        };
        Some(bytes.windows(2).position(is_cut)? + 1)
    }

    /// A parser for a later piece. `None` before the count has been read.
    pub(crate) fn fork(&self) -> Option<Self> {
        let Self { mode, phase, scale, min_bits, max_bits, .. } = *self;
        self.is_past_count().then_some(Self {
            mode,
            phase,
            scale,
            min_bits,
            max_bits,
            offset: FORK_OFFSET,
            ..Self::counted()
        })
    }

    /// Takes over from a fork that started where this parser stands, unless either is within a token.
    pub(crate) fn join(&mut self, later: &Self) -> bool {
        let joins = self.is_between_values() && later.is_between_values();
        if joins {
            self.offset += later.offset - FORK_OFFSET;
            self.line_ends += later.line_ends;
            self.found += later.found;
            self.previous = later.previous;
            self.token.has_rounded |= later.token.has_rounded;
        }
        joins
    }

    pub(crate) fn has_rounded(&self) -> bool {
        self.token.has_rounded != 0
    }
}

/// Past where a byte order mark could stand.
const FORK_OFFSET: u64 = 3;
