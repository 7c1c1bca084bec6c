//! What the standard library lacks, or does differently on each system. The functions take open
//! files, and give the same kind of answer on Unix and on Windows.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod system;

pub use system::*;

/// The pause between attempts on a file that cannot be polled. It is too short for a person to
/// notice, and long enough to leave the CPU idle.
const RETRY_PAUSE: Duration = Duration::from_millis(10);

/// What the system says about an open file's type.
#[derive(Clone, Copy)]
pub struct FileType {
    /// From `Metadata::is_file`. On Windows that is also true of a pipe.
    pub claims_to_be_file: bool,
    /// False for a pipe or a device on Windows. Always true on Unix.
    pub is_on_disk: bool,
}

impl FileType {
    pub fn of(file: &File) -> Self {
        let claims_to_be_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
        Self { claims_to_be_file, is_on_disk: is_on_disk(file) }
    }

    /// Whether the file has a size, and can be read at any offset.
    pub fn is_regular(self) -> bool {
        self.claims_to_be_file && self.is_on_disk
    }
}

#[derive(Clone, Copy)]
pub enum Direction {
    Read,
    Write,
}

/// A pipe, terminal or socket whose reads and writes always block. The descriptor is shared with
/// other programs, and one of them may have made it non-blocking.
#[derive(Clone)]
pub struct BlockingIo(Arc<File>);

impl BlockingIo {
    pub fn new(file: File) -> Self {
        Self(Arc::new(file))
    }

    /// Whether a read is known to return within `timeout`.
    pub fn is_readable(&self, timeout: Duration) -> bool {
        becomes_ready(&self.0, Direction::Read, Some(timeout))
    }

    fn retry<T>(
        &self,
        direction: Direction,
        mut attempt: impl FnMut(&File) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt(&self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    if !becomes_ready(&self.0, direction, None) {
                        thread::sleep(RETRY_PAUSE);
                    }
                }
                outcome => return outcome,
            }
        }
    }
}

impl Read for BlockingIo {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Direction::Read, |mut file| file.read(buffer))
    }
}

impl Write for BlockingIo {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Write, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
