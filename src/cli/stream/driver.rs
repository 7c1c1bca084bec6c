//! Takes one input and a format's reader, and moves the bytes through the reader in order. This
//! defines the result: with `threads`, the driver only skips pieces that it would have read the same.

use std::time::{Duration, Instant};

use super::buffer::{Buffer, READ_SIZE};
use super::collector::{Collector, Stage};
use super::events::{Error, Notice};
use super::input::Input;
use super::value_rows::ValueRows;

/// A shorter wait is just a pipe catching up, and not worth a note.
const MIN_PAUSE: Duration = Duration::from_millis(50);
/// After this long, even the shortest wait brings out the notes, so that a user with a steady
/// stream is not left without a word.
const MAX_SILENCE: Duration = Duration::from_secs(1);
/// How much of the input's start is kept, to say what it looks like.
pub const START_LEN: usize = 16 * 1024;

/// Takes values in the order of the input, and for a table their rows.
pub type Sink<'a> = &'a mut dyn FnMut(&[i64], Option<ValueRows>);

/// A format, list or table: it takes bytes, and gives values and notices.
pub trait FormatReader: Send + Sized {
    /// Gives `sink` the values in `buffer`, and discards the bytes that it has finished with.
    /// Returns whether it needs no more, as after the range of `--lines`.
    fn read(&mut self, buffer: &mut Buffer, is_end: bool, sink: Sink) -> Result<bool, Error>;

    /// `start` is [`Driver::start`].
    fn notices(&self, stage: Stage, start: &[u8]) -> Vec<Notice>;

    /// A reader for a later piece of the file, if there can be one yet.
    fn fork(&self) -> Option<Self>;

    /// Frees what only reading needs, because this fork has finished and may wait long to be joined.
    fn free_buffers(&mut self) {}

    /// Where in `bytes` a piece seems to start.
    fn piece_start(&self, bytes: &[u8]) -> Option<usize>;

    /// Continues from the end of a fork that started where this reader stands, and returns what to
    /// add to the fork's line numbers. `None` if the fork started from a wrong guess.
    fn join(&mut self, later: &Self) -> Option<u64>;
}

pub struct Driver<'a> {
    pub input: Input,
    pub buffer: Buffer,
    pub has_ended: bool,
    pub collector: Collector<'a>,
    /// The first bytes. A line end stands for the end of the input.
    pub start: Vec<u8>,
    started: Instant,
}

impl<'a> Driver<'a> {
    pub fn new(mut input: Input, collector: Collector<'a>) -> Result<Self, Error> {
        input.text.expects_text = collector.job.table().is_some();
        let (buffer, started) = (Buffer::new(READ_SIZE)?, Instant::now());
        Ok(Self { input, buffer, has_ended: false, collector, start: Vec::new(), started })
    }

    /// Reads once, up to offset `limit` at most, and gives the bytes to the reader.
    pub fn step(&mut self, reader: &mut impl FormatReader, limit: u64) -> Result<(), Error> {
        self.fill(limit, |start| reader.notices(Stage::Running, start))?;
        self.feed(reader)
    }

    /// Reads once. A live run first puts out its results so far, and it tells of the `notices` once
    /// it is plain that the input does not end here.
    pub fn fill(
        &mut self,
        limit: u64,
        notices: impl Fn(&[u8]) -> Vec<Notice>,
    ) -> Result<(), Error> {
        let is_live = self.collector.job.every.is_some();
        if is_live {
            self.collector.flush()?;
            let is_overdue = self.started.elapsed() > MAX_SILENCE;
            if self.input.would_wait(if is_overdue { Duration::ZERO } else { MIN_PAUSE }) {
                self.collector.tell(notices(&self.start), Stage::Running);
            }
        }
        let new = self.buffer.fill(&mut self.input.text, limit)?;
        self.has_ended = new.is_empty();
        if is_live && !self.has_ended {
            let mut notices = notices(&self.start);
            notices.retain(|notice| !matches!(notice, Notice::Waiting(_)));
            self.collector.tell(notices, Stage::Running);
        }
        let new = if self.has_ended { b"\n" } else { new };
        self.start.extend(&new[..new.len().min(START_LEN - self.start.len())]);
        self.show_progress();
        Ok(())
    }

    pub fn feed(&mut self, reader: &mut impl FormatReader) -> Result<(), Error> {
        let sink: Sink = &mut |values, rows| self.collector.take(values, rows);
        self.has_ended |= reader.read(&mut self.buffer, self.has_ended, sink)?;
        Ok(())
    }

    pub fn show_progress(&mut self) {
        let total = self.input.file.as_ref().map(|file| file.len());
        self.collector.observer.progress(self.buffer.end(), total);
    }
}
