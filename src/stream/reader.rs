//! What the driver needs from a format.

use super::buffer::Buffer;
use super::events::{Error, Notice};
use super::series::{Part, Values};
use crate::table::Fault;

/// Where values go.
pub(super) trait Sink {
    fn take(&mut self, values: Values);

    /// This input's values will all come again.
    fn restart(&mut self);
}

impl Sink for Part {
    fn take(&mut self, values: Values) {
        Part::take(self, values);
    }

    fn restart(&mut self) {
        *self = self.emptied();
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// Only what is known of the input's opening.
    Failed,
    Running,
    Finished,
}

pub(super) trait Reader: Send + Sized {
    /// Forks get nothing of this many last bytes.
    const TAIL: u64;
    /// How far the buffer may have to grow.
    const MAX_UNREAD: usize;

    /// Takes out of `buffer` what it is done with.
    fn read(&mut self, buffer: &mut Buffer, is_end: bool, sink: &mut dyn Sink)
    -> Result<(), Error>;

    /// The input has paused, so values that are held back are due. Gives the fault that the bytes
    /// so far have. It never ends the run, since later bytes could lift it.
    fn pause(&mut self, _buffer: &Buffer, _sink: &mut dyn Sink) -> Option<Fault> {
        None
    }

    /// It wants no more bytes.
    fn is_done(&self) -> bool {
        false
    }

    fn notices(&self, stage: Stage) -> Vec<Notice>;

    /// A reader for a later piece, once there can be one.
    fn fork(&self) -> Option<Self>;

    /// Where in `bytes` a piece seems to start.
    fn piece_start(&self, bytes: &[u8]) -> Option<usize>;

    /// Takes over from a fork that started where this reader stands, and returns how many lines the
    /// fork's places lack. `None` if the fork started from a wrong guess.
    fn join(&mut self, later: &Self) -> Option<u64>;
}
