//! Takes a driver at work on a large file, has several threads read the rest in pieces, and joins
//! those in order.
//!
//! Where a piece starts is a guess, since a line end may lie in a quoted cell. A thread also gives
//! up on a fault or a very long row. Either way the driver reads that stretch itself, so the result
//! is always the same as with one thread.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Barrier, Mutex, mpsc};
use std::thread;

use super::buffer::{Buffer, READ_SIZE};
use super::builder::SeriesBuilder;
use super::driver::{Driver, FormatReader, Sink};
use super::events::Error;
use super::input::RegularFile;
use super::{decoder, os};
use crate::cli::table::{MAX_CLOSING, MAX_ROW};

/// With a stack and a buffer each, this many keep the address space under 16 MB.
const MAX_THREADS: u64 = 16;
/// A little less than one thread reads at once, so that 16 threads read a list in under 8 MB.
const BUFFER_SIZE: usize = READ_SIZE / 4 * 3;
/// Ample for a reader, which does not recurse. The default of 2 MiB would break that limit.
const STACK_SIZE: usize = 256 * 1024;
/// Ample for what a thread allocates once it is at work: a reader's buffers, and its waiting pieces.
const WORKING_MEMORY: usize = 192 * 1024;
/// A thread that cannot map its signal stack aborts the process, so one starts only with 1 MiB to
/// spare, even once the driver's buffer has grown for the longest row.
const HEADROOM: usize = 1024 * 1024 + 2 * MAX_ROW;
/// Each thread gets many small pieces, so that a slow core does not hold up the rest.
const PIECES_PER_THREAD: u64 = 64;
/// How many pieces for each thread may be handed out and not yet joined. This bounds their memory.
const OPEN_PER_THREAD: usize = 2;
/// How far to look for a piece's start: first a little, then as far as a buffer reaches.
const SEARCHES: [u64; 2] = [512, BUFFER_SIZE as u64];

/// A fork of the reader, and what it makes of some bytes of the file.
struct Piece<R> {
    bytes: Range<u64>,
    is_ascii: bool,
    reader: R,
    builder: SeriesBuilder,
}

/// Does nothing unless threads would help. The driver is left to read the rest.
pub fn read_ahead<R: FormatReader>(driver: &mut Driver, reader: &mut R) -> Result<(), Error> {
    let (job, is_table) = (driver.collector.job, driver.collector.job.table().is_some());
    let Some(file) = &driver.input.file.clone() else { return Ok(()) };
    // The last rows of a table may close it, which a fork cannot tell.
    let end = file.len().saturating_sub(if is_table { MAX_CLOSING as u64 } else { 0 });
    let start = driver.buffer.end().min(end);
    let most_pieces = (end - start) / job.min_piece;
    // Running results and a chart both need the values in order, and so does decoding.
    let needs_order = job.every.is_some() || job.chart || !driver.input.text.passes(true);
    if driver.has_ended || needs_order || most_pieces < 2 {
        return Ok(());
    }
    let threads = job.threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, |count| count.get() as u64).min(MAX_THREADS).min(most_pieces);
    if threads == 1 {
        return Ok(());
    }
    let pieces = most_pieces.min(threads * PIECES_PER_THREAD);
    let len = (end - start) / pieces;
    let mut stretches = (0..pieces).map(|index| start + index * len..start + (index + 1) * len);

    let (orders, queue) = mpsc::channel::<(Box<Piece<R>>, mpsc::SyncSender<_>)>();
    let queue = Mutex::new(queue);
    let next_order = || queue.lock().ok()?.recv().ok();
    let work = &|mut buffer| {
        while let Some((mut piece, reply)) = next_order() {
            if piece.read(file, end, &mut buffer, is_table).is_some() {
                // After an error, nobody waits for it.
                let _ = reply.send(piece);
            }
        }
    };
    let has_started = &Barrier::new(2);
    thread::scope(move |scope| {
        // Threads start one at a time, and before any has work, so that each check of the free
        // address space is accurate.
        let spawn = |count: usize| {
            let needed = BUFFER_SIZE + STACK_SIZE + count * WORKING_MEMORY + HEADROOM;
            let buffer = os::has_address_space(needed).then(|| Buffer::new(BUFFER_SIZE))?.ok()?;
            let run = move || {
                has_started.wait();
                work(buffer);
            };
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, run).ok()?;
            Some(has_started.wait())
        };
        let most_open = OPEN_PER_THREAD * (1..=threads as usize).map_while(spawn).count();
        let mut open = VecDeque::new();
        loop {
            for bytes in stretches.by_ref().take(most_open - open.len()) {
                let Some(reader) = reader.fork() else { continue };
                let builder = driver.collector.builder.emptied();
                let (reply, outcome) = mpsc::sync_channel(1);
                let piece = Box::new(Piece { bytes, is_ascii: true, reader, builder });
                orders.send((piece, reply)).expect("the queue outlives the threads");
                open.push_back(outcome);
            }
            let Some(outcome) = open.pop_front() else { return Ok(()) };
            if let Ok(piece) = outcome.recv() {
                piece.join(file, driver, reader)?;
            }
        }
    })
}

impl<R: FormatReader> Piece<R> {
    /// Moves both ends of `bytes` to places where a piece can start, and reads what lies between.
    /// It stays before `limit`. Any error just gives the piece up: the driver will meet it, and report it.
    fn read(
        &mut self,
        file: &RegularFile,
        limit: u64,
        buffer: &mut Buffer,
        is_table: bool,
    ) -> Option<()> {
        let [start, end] = [self.bytes.start, self.bytes.end].map(|from| {
            SEARCHES.into_iter().find_map(|reach| {
                buffer.restart(from);
                let bytes = buffer.fill(&mut file.at(from), limit.min(from + reach)).ok()?;
                Some(from + self.reader.piece_start(bytes)? as u64)
            })
        });
        let (start, end) = (start?, end.unwrap_or(self.bytes.end));
        let mut source = file.at(start);
        buffer.restart(start);
        while buffer.end() < end && !buffer.is_crowded() {
            let new = buffer.fill(&mut source, end).ok().filter(|new| !new.is_empty())?;
            self.is_ascii = self.is_ascii && (!is_table || decoder::is_ascii(new));
            let sink: Sink = &mut |values, rows| self.builder.take(values, rows);
            self.reader.read(buffer, false, sink).ok()?;
        }
        self.reader.free_buffers();
        self.bytes = start..buffer.offset();
        (!self.bytes.is_empty()).then_some(())
    }

    /// Reads up to the piece. If the fork's guesses were right, takes its result and skips the piece.
    fn join(self, file: &RegularFile, driver: &mut Driver, reader: &mut R) -> Result<(), Error> {
        while driver.buffer.end() < self.bytes.start && !driver.has_ended {
            driver.step(reader, self.bytes.start)?;
        }
        if driver.buffer.end() == self.bytes.start
            && driver.buffer.bytes().is_empty()
            && driver.input.text.passes(self.is_ascii)
            && let Some(lines_before) = reader.join(&self.reader)
        {
            driver.collector.builder.append(self.builder, lines_before);
            driver.buffer.restart(self.bytes.end);
            driver.input.text.resume(file.at(self.bytes.end));
            driver.show_progress();
        }
        Ok(())
    }
}
