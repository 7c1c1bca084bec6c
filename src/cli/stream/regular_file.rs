//! Takes an open regular file, and gives any number of readers that start at any offset. They use
//! positioned reads, so threads can share the file.
//!
//! The file is not memory-mapped: mapped pages count as resident memory, and a mapped file that
//! shrinks kills the process.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

#[derive(Clone)]
pub struct RegularFile {
    file: Arc<File>,
    /// The offset at which the input begins. It is 0 unless another program has read part of
    /// standard input.
    start: u64,
    /// The file's size when it was opened.
    end: u64,
}

impl RegularFile {
    pub fn new(mut file: File) -> io::Result<Self> {
        let (start, end) = (file.stream_position()?, file.metadata()?.len());
        // Positioned reads leave the file offset alone, but the next program to read the same
        // standard input expects us to have consumed it.
        file.seek(SeekFrom::Start(end.max(start)))?;
        Ok(Self { file: Arc::new(file), start, end })
    }

    /// The input's size when it was opened. A reader also returns what has been appended since.
    pub fn len(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }

    /// Reads from `offset` to the end of the file.
    pub fn reader(&self, offset: u64) -> impl Read + Send + use<> {
        PositionedReader { source: self.clone(), position: self.start + offset }
    }
}

struct PositionedReader {
    source: RegularFile,
    position: u64,
}

impl Read for PositionedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let RegularFile { file, end, .. } = &self.source;
        #[cfg(unix)]
        let len = std::os::unix::fs::FileExt::read_at(&**file, buffer, self.position)?;
        #[cfg(windows)]
        let len = std::os::windows::fs::FileExt::seek_read(&**file, buffer, self.position)?;
        // An early end is an error only if the size has changed: files under /sys overstate theirs.
        if len == 0 && !buffer.is_empty() && self.position < *end && file.metadata()?.len() != *end
        {
            return Err(io::Error::other("the file shrank while it was being read"));
        }
        self.position += len as u64;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_shrinks_is_an_error() {
        let file = tempfile::tempfile().unwrap();
        file.set_len(100).unwrap();
        let mut reader = RegularFile::new(file.try_clone().unwrap()).unwrap().reader(10);
        file.set_len(50).unwrap();
        let error = reader.read_to_end(&mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("shrank"));
    }
}
