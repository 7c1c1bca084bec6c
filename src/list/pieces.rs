//! What the command needs to parse the pieces of a list on several threads.

use super::grammar::{UNCOUNTED, is_separator};
use super::{ParseError, Parser};

impl Parser {
    /// Gives every complete value to `take`, in batches.
    pub(crate) fn feed_with(
        &mut self,
        bytes: &[u8],
        take: impl FnMut(&[i64]),
    ) -> Result<(), ParseError> {
        self.progress(bytes, None, take).result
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
