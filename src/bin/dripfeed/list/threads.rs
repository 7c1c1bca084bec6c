//! Solves pieces of a large file on several threads and merges them in order.
//!
//! Neighbouring pieces share one whitespace byte. It ends the earlier piece's last value, and it
//! lies on that piece's last line and the later piece's first, so that lines add up wherever the
//! cut falls, even between CR and LF.

use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use dripfeed::{Machine, Parser};

use super::fault::Fault;
use crate::input::{READ_SIZE, read_some};
use crate::regular_file::RegularFile;

/// With a stack and a buffer each, this many keep the address space under 16 MB.
const MAX_THREADS: usize = 16;
const STACK_SIZE: usize = 192 * 1024;
/// A thread that cannot map its signal stack aborts the process, so one starts only if this much
/// more could be allocated.
const HEADROOM: usize = 1024 * 1024;
/// Less than this is done before a thread would have paid for itself.
const MIN_PIECE: u64 = 1024 * 1024;
/// Many pieces a thread, so that a slow core holds nobody up.
const PIECES_PER_THREAD: u64 = 64;
/// How far to look for whitespace before giving a cut up.
const CUT_SEARCH: usize = 4096;

pub struct Plan {
    file: RegularFile,
    /// Where each piece starts. The last runs to the end of the file.
    starts: Vec<u64>,
    threads: usize,
}

/// A piece's machine, and how many lines lie wholly before its last byte.
type Solved<M> = Result<(M, u64), Fault>;

impl Plan {
    /// Cuts up what follows `offset`, if threads would help.
    pub fn new(file: RegularFile, offset: u64, threads: Option<NonZeroUsize>) -> Option<Self> {
        let len = file.len().checked_sub(offset).filter(|&len| len >= 2 * MIN_PIECE)?;
        let threads =
            threads.or_else(|| thread::available_parallelism().ok())?.get().min(MAX_THREADS);
        if threads == 1 {
            return None;
        }
        let pieces = (len / MIN_PIECE).min(threads as u64 * PIECES_PER_THREAD);
        let cuts =
            (1..pieces).filter_map(|piece| next_whitespace(&file, offset + len / pieces * piece));
        let starts: Vec<u64> = [offset].into_iter().chain(cuts).collect();
        (starts.len() > 1).then(|| Self { threads: threads.min(starts.len()), file, starts })
    }

    /// `first` is the parser that has read up to the first piece; `later` is a fresh one.
    pub fn run<M: Machine>(
        &self,
        first: &Parser,
        later: &Parser,
        buffer: &mut [u8],
    ) -> Result<M, Fault> {
        let (next, earliest_fault) = (AtomicUsize::new(0), AtomicUsize::new(self.starts.len()));
        // Allocated in full now, so that the threads allocate nothing.
        let results = Mutex::new(Vec::with_capacity(self.starts.len()));
        let work = |buffer: &mut [u8]| {
            loop {
                let piece = next.fetch_add(1, Relaxed);
                let is_wanted = || piece < earliest_fault.load(Relaxed);
                let parser = if piece == 0 { first } else { later };
                let Some(solved) =
                    self.solve::<M>(piece, parser.clone(), buffer, is_wanted).transpose()
                else {
                    break;
                };
                if solved.is_err() {
                    earliest_fault.fetch_min(piece, Relaxed);
                }
                results.lock().unwrap_or_else(PoisonError::into_inner).push((piece, solved));
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads {
                let Some(mut buffer) = spare_buffer() else { break };
                let builder = thread::Builder::new().stack_size(STACK_SIZE);
                if builder.spawn_scoped(scope, move || work(&mut buffer)).is_err() {
                    break;
                }
            }
            work(buffer);
        });
        merge_in_order(results.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Gives `None` if the piece is not wanted, or not any more.
    fn solve<M: Machine>(
        &self,
        piece: usize,
        mut parser: Parser,
        buffer: &mut [u8],
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<(M, u64)>, Fault> {
        let Some(&start) = self.starts.get(piece) else { return Ok(None) };
        let len = self.starts.get(piece + 1).map(|next| next + 1 - start);
        let mut reader = self.file.reader(start).take(len.unwrap_or(u64::MAX));
        let mut machine = M::default();
        while is_wanted() {
            let read = read_some(&mut reader, buffer).map_err(Fault::Io)?;
            if read == 0 {
                if len.is_none() {
                    parser.finish(&mut machine)?;
                }
                return Ok(Some((machine, parser.line() - 1)));
            }
            parser.feed(&buffer[..read], &mut machine).result?;
        }
        Ok(None)
    }
}

/// Every piece up to the earliest fault is among `results`.
fn merge_in_order<M: Machine>(mut results: Vec<(usize, Solved<M>)>) -> Result<M, Fault> {
    results.sort_unstable_by_key(|&(piece, _)| piece);
    let (mut whole, mut lines_before) = (M::default(), 0);
    for (_, solved) in results {
        let (machine, lines) = solved.map_err(|fault| match fault {
            Fault::Token { error, .. } => Fault::Token { error, lines_before },
            other => other,
        })?;
        whole.merge(&machine).expect("no file is 2⁶⁴ values long");
        lines_before += lines;
    }
    Ok(whole)
}

/// A read error just means no cut here: the piece that covers the place will report it.
fn next_whitespace(file: &RegularFile, from: u64) -> Option<u64> {
    let mut window = [0; CUT_SEARCH];
    let len = file.reader(from).read(&mut window).ok()?;
    Some(from + window[..len].iter().position(|byte| matches!(byte, b' ' | b'\t'..=b'\r'))? as u64)
}

fn spare_buffer() -> Option<Vec<u8>> {
    let (mut buffer, mut headroom) = (Vec::new(), Vec::<u8>::new());
    buffer.try_reserve_exact(READ_SIZE).ok()?;
    headroom.try_reserve_exact(STACK_SIZE + HEADROOM).ok()?;
    std::hint::black_box(headroom);
    buffer.resize(READ_SIZE, 0);
    Some(buffer)
}
