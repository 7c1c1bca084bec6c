//! Takes a path or standard input, and gives an [`Input`]: its text, as UTF-8.
//! A compressed file is recognised and refused.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::decoder::Decoder;
use super::events::{Error, Packing};
use super::os;

/// The magic numbers of compressed files. `?` matches any byte. None is a prefix of another, so the
/// first full match decides.
const SIGNATURES: [(&[u8], Packing); 6] = [
    (b"\x1F\x8B", Packing::Gzip),
    (b"PK\x03\x04", Packing::Zip),
    (b"PK\x05\x06", Packing::Zip),
    (b"\xFD7zXZ\0", Packing::Xz),
    (b"\x28\xB5\x2F\xFD", Packing::Zstd),
    (b"BZh?1AY&SY", Packing::Bzip2),
];

pub struct Input {
    pub(super) text: Decoder,
    /// Set for a regular file, which never pauses, and which threads can read at any offset.
    pub(super) file: Option<RegularFile>,
    /// Set for a pipe or a device, which can be asked whether it has paused.
    stream: Option<File>,
}

/// Opens the file at `path`, or standard input for `None`. If that is a terminal, it runs `on_terminal`.
pub(super) fn open_file(path: Option<&Path>, on_terminal: impl FnOnce()) -> io::Result<File> {
    let file = path.map_or_else(os::standard_input, |it| os::open_options().read(true).open(it))?;
    if file.is_terminal() {
        on_terminal();
    }
    Ok(file)
}

impl Input {
    pub(super) fn new(file: File) -> Result<Self, Error> {
        if os::is_regular(&file) {
            let file = RegularFile::new(file)?;
            unless_packed(file.at(0))?;
            return Ok(Self { text: Decoder::new(file.at(0)), file: Some(file), stream: None });
        }
        Ok(Self { stream: Some(file.try_clone()?), ..Self::pausing(os::blocking(file))? })
    }

    /// An input that seems to pause before every read.
    pub fn pausing(reader: impl Read + 'static) -> Result<Self, Error> {
        Ok(Self { text: Decoder::new(unless_packed(reader)?), file: None, stream: None })
    }

    /// Whether the next read may wait for longer than `timeout`.
    pub(super) fn would_wait(&self, timeout: Duration) -> bool {
        self.file.is_none() && !self.stream.as_ref().is_some_and(|it| os::is_readable(it, timeout))
    }
}

/// Gives a reader of all the bytes, or fails if they are compressed.
///
/// The signature is read a byte at a time, so that live input never waits for a byte that cannot
/// change the outcome.
fn unless_packed(mut reader: impl Read) -> Result<impl Read, Error> {
    let mut start = Vec::new();
    let rest = loop {
        let may_match = |magic: &[u8]| {
            magic.iter().zip(&start).all(|(&wanted, &byte)| wanted == byte || wanted == b'?')
        };
        match SIGNATURES.iter().find(|(magic, _)| may_match(magic)) {
            None => break u64::MAX,
            Some(&(magic, packing)) if magic.len() == start.len() => {
                return Err(Error::Packed(packing));
            }
            // The input has ended. A terminal would wait for a second Ctrl-D if it were read again.
            Some(_) if reader.by_ref().take(1).read_to_end(&mut start)? == 0 => break 0,
            Some(_) => {}
        }
    };
    Ok(Cursor::new(start).chain(reader.take(rest)))
}

/// A reader with a position of its own, so that threads can share the file. It is not memory-mapped:
/// mapped pages count as resident memory, and a mapped file that shrinks kills the process.
#[derive(Clone)]
pub(super) struct RegularFile {
    file: Arc<File>,
    position: u64,
    /// The file's size when it was opened. What has been appended since is read too.
    end: u64,
}

impl RegularFile {
    /// It starts where `file` stands, since another program may have read part of standard input.
    fn new(mut file: File) -> io::Result<Self> {
        let (position, end) = (file.stream_position()?, file.metadata()?.len());
        // Positioned reads leave the file offset alone, but the next program to read the same
        // standard input expects us to have consumed it.
        file.seek(SeekFrom::Start(end.max(position)))?;
        Ok(Self { file: Arc::new(file), position, end })
    }

    /// How many bytes lie ahead.
    pub fn len(&self) -> u64 {
        self.end.saturating_sub(self.position)
    }

    /// A reader that starts `offset` bytes further on.
    pub fn at(&self, offset: u64) -> Self {
        Self { position: self.position + offset, ..self.clone() }
    }
}

impl Read for RegularFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let len = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.position)?;
        #[cfg(windows)]
        let len = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.position)?;
        // An early end is an error only if the size has changed: files under /sys overstate theirs.
        let is_early_end = len == 0 && !buffer.is_empty() && self.len() > 0;
        if is_early_end && self.file.metadata()?.len() != self.end {
            return Err(io::Error::other("the file shrank while it was being read"));
        }
        self.position += len as u64;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On Windows, a pipe claims to be a file.
    #[test]
    fn a_pipe_is_read_as_a_stream() {
        use std::io::Write;
        #[cfg(unix)]
        use std::os::fd::OwnedFd as Handle;
        #[cfg(windows)]
        use std::os::windows::io::OwnedHandle as Handle;

        let (pipe, mut writer) = io::pipe().unwrap();
        writer.write_all(b"40 10 13").unwrap();
        drop(writer);
        let input = Input::new(Handle::from(pipe).into()).unwrap();
        assert!(input.file.is_none());
        assert_eq!(io::read_to_string(input.text).unwrap(), "40 10 13");
    }

    #[test]
    fn a_file_that_shrinks_is_an_error() {
        let file = tempfile::tempfile().unwrap();
        file.set_len(100).unwrap();
        let mut reader = RegularFile::new(file.try_clone().unwrap()).unwrap().at(10);
        file.set_len(50).unwrap();
        let error = reader.read_to_end(&mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("shrank"));
    }
}
