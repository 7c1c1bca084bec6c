//! Takes a path or standard input, and gives an [`Input`]: its text, as UTF-8.
//! A compressed file is recognised and refused.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use super::decoder::Decoder;
use super::events::{Error, Packing};
use super::os::{self, BlockingIo, FileType};
use super::regular_file::RegularFile;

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

/// The text of one input.
pub struct Input {
    pub(super) reader: Decoder,
    /// Set for a regular file, which threads can read at any offset.
    pub(super) file: Option<RegularFile>,
    waiting: Waiting,
}

/// When a read has to wait for more input.
enum Waiting {
    Never,
    UnlessReadable(BlockingIo),
    Always,
}

/// Opens the file at `path`, or standard input for `None`.
pub(super) fn open_file(path: Option<&Path>) -> io::Result<File> {
    path.map_or_else(os::standard_input, |path| os::open_options().read(true).open(path))
}

impl Input {
    /// Opens the file at `path`, or standard input for `None`. If that is a terminal, `on_terminal`
    /// runs before the first read.
    pub(super) fn open(path: Option<&Path>, on_terminal: impl FnOnce()) -> Result<Self, Error> {
        let file = open_file(path)?;
        if file.is_terminal() {
            on_terminal();
        }
        let file_type = FileType::of(&file);
        Self::from_file(file, file_type)
    }

    fn from_file(file: File, file_type: FileType) -> Result<Self, Error> {
        if !file_type.is_regular() {
            let stream = BlockingIo::new(file);
            let reader = Decoder::new(unless_packed(stream.clone())?);
            return Ok(Self { reader, file: None, waiting: Waiting::UnlessReadable(stream) });
        }
        let file = RegularFile::new(file)?;
        unless_packed(file.reader(0))?;
        Ok(Self { reader: Decoder::new(file.reader(0)), file: Some(file), waiting: Waiting::Never })
    }

    /// An input that seems to pause before every read, for testing live input.
    pub fn pausing(reader: impl Read + Send + 'static) -> Result<Self, Error> {
        Ok(Self {
            reader: Decoder::new(unless_packed(reader)?),
            file: None,
            waiting: Waiting::Always,
        })
    }

    /// Whether the next read may wait for longer than `timeout`.
    pub(super) fn would_wait(&self, timeout: Duration) -> bool {
        match &self.waiting {
            Waiting::Never => false,
            Waiting::UnlessReadable(stream) => !stream.is_readable(timeout),
            Waiting::Always => true,
        }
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

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::os::fd::OwnedFd;

    use super::*;

    #[test]
    fn a_pipe_that_claims_to_be_a_file_is_read_as_a_stream() {
        let (pipe, mut writer) = io::pipe().unwrap();
        writer.write_all(b"40 10 13").unwrap();
        drop(writer);
        let as_on_windows = FileType { claims_to_be_file: true, is_on_disk: false };
        let input = Input::from_file(OwnedFd::from(pipe).into(), as_on_windows).unwrap();
        assert!(input.file.is_none());
        assert_eq!(io::read_to_string(input.reader).unwrap(), "40 10 13");
    }
}
