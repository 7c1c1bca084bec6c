//! The trait of a format, list or table: it takes bytes, and gives values and notices.

use super::buffer::Buffer;
use super::builder::SeriesBuilder;
use super::events::{Error, Notice};
use super::values::Values;
use crate::cli::table::{Fault, Layout};

/// Where values go.
pub(super) trait Sink {
    fn take(&mut self, values: Values);

    /// Forgets this input's values, because they will all come again by this layout. Its text starts
    /// at `offset` in the input. A fork never does that.
    fn restart(&mut self, _layout: &Layout, _offset: u64) -> Result<(), Error> {
        Ok(())
    }
}

impl Sink for SeriesBuilder {
    fn take(&mut self, values: Values) {
        SeriesBuilder::take(self, values);
    }
}

/// How far the reading of an input has got, which decides what notices it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It ended in an error, so only the notices about its first lines hold.
    Failed,
    Running,
    Finished,
}

pub(super) trait FormatReader: Send + Sized {
    /// No fork reads this many last bytes of a file, since rows there may close a table.
    const UNFORKED_END: u64;
    /// The most bytes that `read` may leave in the buffer.
    const MAX_UNREAD: usize;
    /// Whether the input may hold more than ASCII, after any byte order mark.
    const HAS_TEXT: bool;

    /// Gives `sink` the values in `buffer`, and discards the bytes that it has finished with.
    fn read(&mut self, buffer: &mut Buffer, is_end: bool, sink: &mut dyn Sink)
    -> Result<(), Error>;

    /// Gives `sink` any values that are held back, because the input has paused. It returns the fault
    /// that the bytes so far have, which does not end the run: later bytes may resolve it.
    fn pause(&mut self, _buffer: &Buffer, _sink: &mut dyn Sink) -> Option<Fault> {
        None
    }

    /// Whether it needs no more bytes, as after the range of `--lines`.
    fn is_done(&self) -> bool {
        false
    }

    fn notices(&self, stage: Stage) -> Vec<Notice>;

    /// A reader for a later piece of the file. `None` until the first lines have been read.
    fn fork(&self) -> Option<Self>;

    /// Frees what only reading needs, because this fork has finished and may wait long to be joined.
    fn free_buffers(&mut self) {}

    /// Where in `bytes` a piece seems to start.
    fn piece_start(&self, bytes: &[u8]) -> Option<usize>;

    /// Continues from the end of a fork that started where this reader stands, and returns what to
    /// add to the fork's line numbers. `None` if the fork started from a wrong guess.
    fn join(&mut self, later: &Self) -> Option<u64>;
}
