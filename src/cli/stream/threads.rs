//! Takes a driver at work on a large file, reads the rest in pieces on several threads, and has the
//! driver join them in order.
//!
//! Where a piece starts is a guess, since a line end may lie in a quoted cell. A thread also gives
//! up on a fault or a very long row. Either way the driver reads that stretch itself, so the result
//! is always the same as with one thread.

use std::ops::Range;
use std::sync::{Barrier, Condvar, Mutex, MutexGuard};
use std::thread;

use super::buffer::{Buffer, READ_SIZE};
use super::builder::SeriesBuilder;
use super::decoder;
use super::driver::{Driver, Piece};
use super::events::Error;
use super::os;
use super::reader::FormatReader;
use super::regular_file::RegularFile;

/// With a stack and a buffer each, this many keep the address space under 16 MB.
const MAX_THREADS: usize = 16;
/// A little less than one thread reads at once, so that 16 threads read a list in under 8 MB.
const BUFFER_SIZE: usize = READ_SIZE / 4 * 3;
/// Ample for a reader, which does not recurse. The default of 2 MiB would break that limit.
const STACK_SIZE: usize = 256 * 1024;
/// Ample for what a thread allocates once it is at work: a reader's buffers, and its waiting pieces.
const WORKING_MEMORY: usize = 192 * 1024;
/// A thread that cannot map its signal stack aborts the process, so one starts only with this much
/// to spare.
const HEADROOM: usize = 1024 * 1024;
/// Each thread gets many small pieces, so that a slow core does not hold up the rest.
const PIECES_PER_THREAD: u64 = 64;
/// How many finished pieces for each thread may wait for an earlier one. This bounds their memory.
const WAITING_PER_THREAD: usize = 2;
/// How far to look for a piece's start: first a little, then as far as a buffer reaches.
const SEARCHES: [u64; 2] = [512, BUFFER_SIZE as u64];

/// Equal stretches of a file. A piece starts at the first good place in its stretch.
struct Stretches {
    file: RegularFile,
    bytes: Range<u64>,
    pieces: usize,
}

/// What the threads share. `started` and `joined` count pieces.
struct Queue<'d, 'a, R> {
    driver: &'d mut Driver<'a, R>,
    started: usize,
    joined: usize,
    /// By piece, modulo its length. The inner `None` is a piece that was given up.
    finished: Vec<Option<Option<Piece<R>>>>,
    error: Option<Error>,
}

/// Does nothing unless threads would help. The driver is left to read the rest.
pub(super) fn read_ahead<R: FormatReader>(driver: &mut Driver<R>) -> Result<(), Error> {
    let job = driver.collector.job;
    // Running results and a chart both need the values in order.
    let Some(file) = driver.input.file.clone().filter(|_| job.every.is_none() && !job.chart) else {
        return Ok(());
    };
    if !driver.input.reader.passes(true) {
        return Ok(());
    }
    let bytes = driver.offset..file.len().saturating_sub(R::UNFORKED_END);
    let most_pieces = bytes.end.saturating_sub(bytes.start) / job.min_piece;
    let threads =
        || job.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let threads = if most_pieces < 2 {
        1
    } else {
        threads().min(most_pieces.min(MAX_THREADS as u64) as usize)
    };
    let Some(mut buffer) = (threads > 1).then(|| spare_buffer::<R>(0)).flatten() else {
        return Ok(());
    };
    let stretches = Stretches {
        file,
        bytes,
        pieces: most_pieces.min(threads as u64 * PIECES_PER_THREAD) as usize,
    };

    let finished = (0..threads * WAITING_PER_THREAD).map(|_| None).collect();
    let queue = Mutex::new(Queue { driver, started: 0, joined: 0, finished, error: None });
    let (has_room, has_started) = (Condvar::new(), Barrier::new(2));
    thread::scope(|scope| {
        // Threads start one at a time, and the lock keeps them idle, so that each check of the
        // free address space is accurate.
        let holding_back = lock(&queue);
        for idle in 1..threads {
            let Some(mut buffer) = spare_buffer::<R>(idle) else { break };
            let shared = (&stretches, &queue, &has_room, &has_started);
            let spawned =
                thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                    let (stretches, queue, has_room, has_started) = shared;
                    has_started.wait();
                    work(stretches, queue, has_room, &mut buffer);
                });
            if spawned.is_err() {
                break;
            }
            has_started.wait();
        }
        drop(holding_back);
        work(&stretches, &queue, &has_room, &mut buffer);
    });
    lock(&queue).error.take().map_or(Ok(()), Err)
}

/// A buffer for one more thread, if the address space has room for that thread, and for what the `idle`
/// ones have yet to allocate.
fn spare_buffer<R: FormatReader>(idle: usize) -> Option<Buffer> {
    let thread = BUFFER_SIZE + STACK_SIZE + WORKING_MEMORY;
    os::has_address_space(thread + idle * WORKING_MEMORY + 2 * R::MAX_UNREAD + HEADROOM)
        .then(|| Buffer::new(BUFFER_SIZE))?
        .ok()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}

/// Reads pieces until none is left, and joins each as soon as those before it are joined.
fn work<R: FormatReader>(
    stretches: &Stretches,
    shared: &Mutex<Queue<R>>,
    has_room: &Condvar,
    buffer: &mut Buffer,
) {
    let mut queue = lock(shared);
    let window = queue.finished.len();
    loop {
        let is_full =
            |queue: &mut Queue<R>| queue.started >= queue.joined + window && queue.error.is_none();
        queue = has_room.wait_while(queue, is_full).expect("no thread panics");
        let index = queue.started;
        if index == stretches.pieces || queue.error.is_some() {
            return;
        }
        queue.started += 1;
        let (fork, builder) =
            (queue.driver.reader.fork(), queue.driver.collector.builder.emptied());
        drop(queue);

        let piece = fork.and_then(|fork| stretches.read(index, fork, builder, buffer));

        queue = lock(shared);
        queue.finished[index % window] = Some(piece);
        let Queue { driver, joined, finished, error, .. } = &mut *queue;
        while error.is_none()
            && let Some(piece) = finished[*joined % window].take()
        {
            *error = piece.and_then(|piece| driver.join(piece, &stretches.file).err());
            *joined += 1;
        }
        has_room.notify_all();
    }
}

impl Stretches {
    /// Any error just gives the piece up: the driver will meet it, and report it.
    fn read<R: FormatReader>(
        &self,
        index: usize,
        mut reader: R,
        mut builder: SeriesBuilder,
        buffer: &mut Buffer,
    ) -> Option<Piece<R>> {
        let start = self.start(index, &reader, buffer)?;
        let end = self.start(index + 1, &reader, buffer).unwrap_or(self.stretch(index + 1));
        let (mut source, mut offset) = (self.file.reader(start), start);
        let mut is_ascii = true;
        buffer.clear();
        while offset < end && !buffer.is_crowded() {
            let len = buffer.fill(&mut source, offset, end - offset).ok().filter(|&len| len > 0)?;
            offset += len as u64;
            is_ascii = is_ascii && (!R::HAS_TEXT || decoder::is_ascii(buffer.bytes()));
            reader.read(buffer, false, &mut builder).ok()?;
        }
        reader.free_buffers();
        let end = offset - buffer.bytes().len() as u64;
        (end > start).then_some(Piece { start, end, is_ascii, reader, builder })
    }

    /// The offset at which a stretch begins.
    fn stretch(&self, index: usize) -> u64 {
        let len = u128::from(self.bytes.end - self.bytes.start);
        self.bytes.start + (len * index as u128 / self.pieces as u128) as u64
    }

    /// The offset at which a stretch's piece starts.
    fn start(&self, index: usize, reader: &impl FormatReader, buffer: &mut Buffer) -> Option<u64> {
        let from = self.stretch(index);
        SEARCHES.into_iter().find_map(|reach| {
            buffer.clear();
            buffer
                .fill(&mut self.file.reader(from), from, reach.min(self.bytes.end - from))
                .ok()?;
            Some(from + reader.piece_start(buffer.bytes())? as u64)
        })
    }
}
