//! Takes a path or standard input, and gives an [`Input`]: its bytes, with UTF-16 decoded to UTF-8.
//! A compressed file is recognised and refused.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::events::{Error, Packing};
use super::os::{self, BlockingIo, FileType};
use super::regular_file::RegularFile;

/// What a file's first bytes can reveal.
enum Signature {
    Utf16(&'static Encoding),
    Packed(Packing),
}

/// The byte order marks and magic numbers. `?` matches any byte. None is a prefix of another, so
/// the first full match decides.
static SIGNATURES: [(&[u8], Signature); 8] = [
    (b"\xFF\xFE", Signature::Utf16(UTF_16LE)),
    (b"\xFE\xFF", Signature::Utf16(UTF_16BE)),
    (b"\x1F\x8B", Signature::Packed(Packing::Gzip)),
    (b"PK\x03\x04", Signature::Packed(Packing::Zip)),
    (b"PK\x05\x06", Signature::Packed(Packing::Zip)),
    (b"\xFD7zXZ\0", Signature::Packed(Packing::Xz)),
    (b"\x28\xB5\x2F\xFD", Signature::Packed(Packing::Zstd)),
    (b"BZh?1AY&SY", Signature::Packed(Packing::Bzip2)),
];

/// The text of one input.
pub struct Input {
    pub(super) reader: Box<dyn Read + Send>,
    /// Set if threads can read the text at any offset: it is in a regular file, and not UTF-16.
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
            let (reader, _) = decode(stream.clone())?;
            return Ok(Self { reader, file: None, waiting: Waiting::UnlessReadable(stream) });
        }
        let file = RegularFile::new(file)?;
        let (decoded, is_utf16) = decode(file.reader(0))?;
        // A fresh reader, because `decoded` would return the first few bytes in a read of their own.
        let reader = if is_utf16 { decoded } else { Box::new(file.reader(0)) };
        Ok(Self { reader, file: (!is_utf16).then_some(file), waiting: Waiting::Never })
    }

    /// An input that seems to pause before every read, for testing live input.
    pub fn pausing(reader: impl Read + Send + 'static) -> Result<Self, Error> {
        Ok(Self { reader: decode(reader)?.0, file: None, waiting: Waiting::Always })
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

/// Gives a reader of the whole text, and whether that was UTF-16.
///
/// The signature is read a byte at a time, so that live input never waits for a byte that cannot
/// change the outcome.
fn decode(mut reader: impl Read + Send + 'static) -> Result<(Box<dyn Read + Send>, bool), Error> {
    let mut start = Vec::new();
    let signature = loop {
        let may_match = |magic: &[u8]| {
            magic.iter().zip(&start).all(|(&wanted, &byte)| wanted == byte || wanted == b'?')
        };
        match SIGNATURES.iter().find(|(magic, _)| may_match(magic)) {
            None => break None,
            Some((magic, signature)) if magic.len() == start.len() => break Some(signature),
            // The input has ended. A terminal would wait for a second Ctrl-D if it were read again.
            Some(_) if reader.by_ref().take(1).read_to_end(&mut start)? == 0 => {
                return Ok((Box::new(Cursor::new(start)), false));
            }
            Some(_) => {}
        }
    };
    let whole = Cursor::new(start).chain(reader);
    match signature {
        None => Ok((Box::new(whole), false)),
        Some(Signature::Packed(packing)) => Err(Error::Packed(*packing)),
        // The decoder's own detection needs three bytes, so it would miss a mark with no text after it.
        Some(Signature::Utf16(encoding)) => {
            let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole);
            Ok((Box::new(decoder), true))
        }
    }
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
