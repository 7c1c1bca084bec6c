//! Positioned reads, so that any number of readers can share one open file.
//!
//! The file is not mapped: mapped pages count as resident memory, and a mapped file that shrinks
//! kills the process.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

#[derive(Clone)]
pub struct RegularFile {
    file: Arc<File>,
    /// Where the input begins. Not 0 if standard input has been partly read by someone else.
    start: u64,
    /// The file's size when it was opened.
    end: u64,
}

impl RegularFile {
    pub fn new(mut file: File) -> io::Result<Self> {
        let (start, end) = (file.stream_position()?, file.metadata()?.len());
        // Positioned reads move nothing, and whoever shares standard input expects it to be used up.
        file.seek(SeekFrom::Start(end.max(start)))?;
        Ok(Self { file: Arc::new(file), start, end })
    }

    pub fn len(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }

    /// Reads from `offset` to the end of the file.
    pub fn reader(&self, offset: u64) -> impl Read + Send + use<> {
        Reader { source: self.clone(), position: self.start + offset }
    }
}

struct Reader {
    source: RegularFile,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let RegularFile { file, end, .. } = &self.source;
        #[cfg(unix)]
        let len = std::os::unix::fs::FileExt::read_at(&**file, buffer, self.position)?;
        #[cfg(windows)]
        let len = std::os::windows::fs::FileExt::seek_read(&**file, buffer, self.position)?;
        // Files under /sys end before their stated size without having shrunk, hence the last test.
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
