//! Takes one input and a format's reader, and moves the bytes through the reader in order. This
//! defines the result: with `threads`, the driver only skips pieces that it would have read the same.

use std::io::{BufReader, Read};
use std::time::{Duration, Instant};

use super::buffer::{Buffer, READ_SIZE};
use super::builder::SeriesBuilder;
use super::collector::Collector;
use super::events::{Error, Notice};
use super::input::Input;
use super::reader::{FormatReader, Stage};
use super::regular_file::RegularFile;

/// A shorter wait is just a pipe catching up, and not worth a note.
const MIN_PAUSE: Duration = Duration::from_millis(50);
/// After this long, even the shortest wait brings out the notes, so that a user with a steady
/// stream is not left without a word.
const MAX_SILENCE: Duration = Duration::from_secs(1);
/// How much of the input's start is kept, to say what it is if it cannot be read.
const START_LEN: usize = 4096;

pub(super) struct Driver<'a, R> {
    pub reader: R,
    pub collector: Collector<'a>,
    pub input: Input,
    pub buffer: Buffer,
    /// How many bytes have been read.
    pub offset: u64,
    pub has_ended: bool,
    /// The first bytes. A line end stands for the end of the input.
    start: Vec<u8>,
    started: Instant,
}

/// What a fork has made of the bytes from `start` to `end`.
pub(super) struct Piece<R> {
    pub start: u64,
    pub end: u64,
    pub is_ascii: bool,
    pub reader: R,
    pub builder: SeriesBuilder,
}

impl<'a, R: FormatReader> Driver<'a, R> {
    pub fn new(reader: R, mut input: Input, collector: Collector<'a>) -> Result<Self, Error> {
        input.reader.expects_text = R::HAS_TEXT;
        Ok(Self {
            reader,
            collector,
            input,
            buffer: Buffer::new(READ_SIZE)?,
            offset: 0,
            has_ended: false,
            start: Vec::new(),
            started: Instant::now(),
        })
    }

    /// Reads once, up to offset `limit` at most, and gives the bytes to the reader.
    pub fn step(&mut self, limit: u64) -> Result<(), Error> {
        let is_live = self.collector.job.every.is_some();
        if is_live {
            self.before_waiting()?;
        }
        let len = self.buffer.fill(&mut self.input.reader, self.offset, limit - self.offset)?;
        if is_live && len > 0 {
            self.collector.tell(self.reader.notices(Stage::Running), Stage::Running);
        }
        let bytes = self.buffer.bytes();
        let new = if len == 0 { b"\n" } else { &bytes[bytes.len() - len..] };
        self.start.extend(new.iter().take(START_LEN - self.start.len()));
        self.advance(len as u64);
        self.reader.read(&mut self.buffer, len == 0, &mut self.collector)?;
        self.has_ended = len == 0 || self.reader.is_done();
        Ok(())
    }

    /// For the end of a run. It reads on if need be, so the line does not depend on where reads ended.
    pub fn first_line(&mut self) -> Vec<u8> {
        let rest = BufReader::new(&mut self.input.reader).bytes().map_while(Result::ok);
        let bytes = self.start.iter().copied().chain(rest).take(START_LEN);
        let line: Vec<u8> = bytes.take_while(|byte| !b"\r\n".contains(byte)).collect();
        line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).into()
    }

    /// If the next read would block, first puts out the running results and the notes so far.
    fn before_waiting(&mut self) -> Result<(), Error> {
        let would_wait = self.input.would_wait(Duration::ZERO);
        let fault =
            if would_wait { self.reader.pause(&self.buffer, &mut self.collector) } else { None };
        self.collector.flush()?;
        if would_wait && (self.started.elapsed() > MAX_SILENCE || self.input.would_wait(MIN_PAUSE))
        {
            let notices =
                self.reader.notices(Stage::Running).into_iter().chain(fault.map(Notice::Waiting));
            self.collector.tell(notices, Stage::Running);
        }
        Ok(())
    }

    fn advance(&mut self, len: u64) {
        self.offset += len;
        self.collector
            .observer
            .progress(self.offset, self.input.file.as_ref().map(RegularFile::len));
    }

    /// Reads up to the piece. If the fork's guesses were right, takes its result and skips the piece.
    pub fn join(&mut self, piece: Piece<R>, file: &RegularFile) -> Result<(), Error> {
        while self.offset < piece.start && !self.has_ended {
            self.step(piece.start)?;
        }
        if self.offset == piece.start
            && self.buffer.bytes().is_empty()
            && self.input.reader.passes(piece.is_ascii)
            && let Some(lines_before) = self.reader.join(&piece.reader)
        {
            self.collector.builder.append(piece.builder, lines_before);
            self.advance(piece.end - piece.start);
            self.input.reader.resume(file.reader(self.offset));
        }
        Ok(())
    }
}
