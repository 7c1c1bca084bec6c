//! What the standard library lacks: waiting for a descriptor, borrowing one, and probing for room.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

pub use system::*;

/// Reads and writes as if the descriptor blocked, whatever another program has made of it.
#[derive(Clone)]
pub struct Patient(pub Arc<File>);

impl Patient {
    fn retry<T>(
        &self,
        direction: Direction,
        mut attempt: impl FnMut(&File) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt(&self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    _ = is_ready(&self.0, direction, None)
                }
                outcome => return outcome,
            }
        }
    }

    /// Whether a read would return within `patience`.
    pub(super) fn is_readable(&self, patience: Duration) -> bool {
        is_ready(&self.0, Direction::In, Some(patience))
    }
}

impl Read for Patient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Direction::In, |mut file| file.read(buffer))
    }
}

impl Write for Patient {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Out, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub enum Direction {
    In,
    Out,
}

#[cfg(unix)]
mod system {
    use std::fs::Metadata;
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};

    use super::*;

    pub fn standard_input() -> io::Result<File> {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    }

    pub fn standard_output() -> io::Result<impl Write + Send> {
        Ok(Patient(Arc::new(io::stdout().as_fd().try_clone_to_owned()?.into())))
    }

    /// The descriptor that `/dev/fd/N` names. Opening the path instead would give a place in the
    /// file of its own, and the shell's next write would overwrite ours.
    pub fn own_descriptor(folder: &Path, name: &str) -> Option<io::Result<File>> {
        let is_own = folder == Path::new("/dev/fd")
            || std::fs::canonicalize("/proc/self/fd").is_ok_and(|own| own == folder);
        let number = name
            .parse()
            .ok()
            .filter(|&number| is_own && number >= 0 && folder.join(name).exists())?;
        // SAFETY: the descriptor is open, since its path exists. It is only duplicated, before any
        // other thread runs that could close it.
        Some(unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned().map(File::from))
    }

    pub fn is_ready(file: &File, direction: Direction, patience: Option<Duration>) -> bool {
        let flags = match direction {
            Direction::In => PollFlags::IN,
            Direction::Out => PollFlags::OUT,
        };
        let patience = patience.and_then(|patience| patience.try_into().ok());
        poll(&mut [PollFd::new(file, flags)], patience.as_ref()).is_ok_and(|ready| ready > 0)
    }

    /// Asks the system itself: the allocator could answer from memory that it already holds.
    pub fn has_address_space(len: usize) -> bool {
        // SAFETY: the mapping is new, lies where the system chooses, and is never used.
        unsafe {
            mmap_anonymous(std::ptr::null_mut(), len, ProtFlags::empty(), MapFlags::PRIVATE)
                .is_ok_and(|start| munmap(start, len).is_ok())
        }
    }

    /// Only root may give a file away, so this does what it can.
    pub fn keep_owner(new: &File, old: &Metadata) {
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }

    /// Makes a rename last. Not every folder can be opened or synced, and the file is in place anyway.
    pub fn sync_folder(folder: &Path) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsHandle;
    use std::path::Path;

    use super::*;

    pub fn standard_input() -> io::Result<File> {
        io::stdin().as_handle().try_clone_to_owned().map(File::from)
    }

    /// Through the standard library, which converts text for a console.
    pub fn standard_output() -> io::Result<impl Write + Send> {
        Ok(io::stdout())
    }

    pub fn own_descriptor(_: &Path, _: &str) -> Option<io::Result<File>> {
        None
    }

    /// There is no asking a pipe, so each read is taken to be a pause.
    pub fn is_ready(_: &File, _: Direction, _: Option<Duration>) -> bool {
        false
    }

    pub fn has_address_space(_: usize) -> bool {
        true
    }

    pub fn keep_owner(_: &File, _: &std::fs::Metadata) {}

    pub fn sync_folder(_: &Path) {}
}
