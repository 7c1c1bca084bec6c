//! Takes an input, and gives the bytes that have been read from it but not yet used.

use std::io::{self, Read};
use std::ops::Range;

/// Large enough to make system calls cheap, small enough to stay in the second-level cache.
pub const READ_SIZE: usize = 128 * 1024;
/// The system copies slowly to an address that lies a few bytes further into its page than the source
/// does. So a read lands at the same place in a cache line as it has in the file.
const CACHE_LINE: usize = 64;

pub struct Buffer {
    storage: Vec<u8>,
    unread: Range<usize>,
    /// Where in the input the unread bytes end.
    end: u64,
}

impl Buffer {
    /// `size` must be over half of [`READ_SIZE`], or the buffer would grow at once.
    pub fn new(size: usize) -> io::Result<Self> {
        let mut buffer = Self { storage: Vec::new(), unread: 0..0, end: 0 };
        buffer.grow(size + CACHE_LINE).map(|()| buffer)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.storage[self.unread.clone()]
    }

    /// Where in the input [`Self::bytes`] start.
    pub fn offset(&self) -> u64 {
        self.end - self.unread.len() as u64
    }

    /// Where in the input the next read starts.
    pub fn end(&self) -> u64 {
        self.end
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

    /// Drops the unread bytes. The next read starts at `offset` in the input.
    pub fn restart(&mut self, offset: u64) {
        (self.unread, self.end) = (0..0, offset);
    }

    /// Whether so little room is left that [`Self::fill`] would allocate more.
    pub fn is_crowded(&self) -> bool {
        self.room() < READ_SIZE / 2
    }

    /// Reads once, up to offset `limit` at most, and gives the new bytes: none at the input's end.
    pub fn fill(&mut self, reader: &mut impl Read, limit: u64) -> io::Result<&[u8]> {
        if self.is_crowded() {
            self.grow(READ_SIZE)?;
        }
        let earliest_address = self.storage.as_ptr().addr() + self.unread.len();
        let start = (self.end as usize).wrapping_sub(earliest_address) % CACHE_LINE;
        if start != self.unread.start {
            self.storage.copy_within(self.unread.clone(), start);
            self.unread = start..start + self.unread.len();
        }
        let len = (limit - self.end).min(READ_SIZE.min(self.room()) as u64) as usize;
        let room = &mut self.storage[self.unread.end..][..len];
        let len = loop {
            match reader.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.unread.end += len;
        self.end += len as u64;
        Ok(&room[..len])
    }

    /// How many more bytes fit, wherever in a cache line they start.
    fn room(&self) -> usize {
        self.storage.len() - CACHE_LINE - self.unread.len()
    }

    fn grow(&mut self, more: usize) -> io::Result<()> {
        self.storage.try_reserve_exact(more)?;
        self.storage.resize(self.storage.len() + more, 0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_keep_their_order_and_their_place_in_a_cache_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        let input: Vec<u8> = (0..20 * READ_SIZE).map(|_| rng.u8(..)).collect();
        let (mut buffer, mut used, mut offset) = (Buffer::new(READ_SIZE).unwrap(), 0, 0);
        while offset < input.len() {
            let limit = offset as u64 + rng.u64(1..2 * READ_SIZE as u64);
            offset += buffer.fill(&mut &input[offset..], limit).unwrap().len();
            assert!(buffer.bytes() == &input[used..offset]);
            assert_eq!(buffer.bytes().as_ptr().addr() % CACHE_LINE, used % CACHE_LINE);
            let len = rng.usize(0..=offset - used) * rng.usize(0..2);
            buffer.discard(0..len);
            used += len;
        }
    }
}
