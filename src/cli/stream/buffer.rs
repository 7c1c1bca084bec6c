//! Takes an input, and gives the bytes that have been read from it but not yet used.

use std::io::{self, Read};
use std::ops::Range;

/// Large enough to make system calls cheap, small enough to stay in the second-level cache.
pub const READ_SIZE: usize = 128 * 1024;

pub struct Buffer {
    storage: Vec<u8>,
    unread: Range<usize>,
}

impl Buffer {
    pub fn new() -> io::Result<Self> {
        let mut buffer = Self { storage: Vec::new(), unread: 0..0 };
        buffer.grow().map(|()| buffer)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.storage[self.unread.clone()]
    }

    /// Takes a range out of [`Self::bytes`].
    pub fn discard(&mut self, range: Range<usize>) {
        if range.start == 0 {
            self.unread.start += range.end;
        } else {
            let start = self.unread.start;
            self.storage.copy_within(start + range.end..self.unread.end, start + range.start);
            self.unread.end -= range.len();
        }
    }

    pub fn clear(&mut self) {
        self.unread = 0..0;
    }

    /// Whether so little room is left that [`Self::fill`] would allocate more.
    pub fn is_crowded(&self) -> bool {
        self.storage.len() - self.unread.len() < READ_SIZE / 2
    }

    /// Reads once, at most `most` bytes, and gives their count. 0 means the end of the input.
    pub fn fill(&mut self, reader: &mut (impl Read + ?Sized), most: u64) -> io::Result<usize> {
        if self.unread.start > 0 {
            self.storage.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        if self.is_crowded() {
            self.grow()?;
        }
        let room = &mut self.storage[self.unread.end..];
        let len = most.min(READ_SIZE as u64).min(room.len() as u64) as usize;
        let len = loop {
            match reader.read(&mut room[..len]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.unread.end += len;
        Ok(len)
    }

    fn grow(&mut self) -> io::Result<()> {
        self.storage.try_reserve_exact(READ_SIZE)?;
        self.storage.resize(self.storage.len() + READ_SIZE, 0);
        Ok(())
    }
}
