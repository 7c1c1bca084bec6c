//! Opens a file or standard input, decodes UTF-16, and recognises packed files.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytes;

use super::events::{Error, Packing};
use super::os::{self, Patient};
use super::regular_file::RegularFile;

/// How an input may start: packed, or else as UTF-16.
const OPENINGS: [(&[u8], Option<Packing>); 8] = [
    (b"\xFF\xFE", None),
    (b"\xFE\xFF", None),
    (b"\x1F\x8B", Some(Packing::Gzip)),
    (b"PK\x03\x04", Some(Packing::Zip)),
    (b"PK\x05\x06", Some(Packing::Zip)),
    (b"\xFD7zXZ\0", Some(Packing::Xz)),
    (b"\x28\xB5\x2F\xFD", Some(Packing::Zstd)),
    (b"BZh?1AY&SY", Some(Packing::Bzip2)),
];

/// Text to read, in UTF-8 if it was UTF-16.
pub struct Input {
    pub(super) reader: Box<dyn Read + Send>,
    /// Set if any part of the text can be read on its own.
    pub(super) file: Option<RegularFile>,
    kind: Kind,
}

enum Kind {
    Stored,
    Stream(Patient),
    /// Each read is taken to wait.
    Pausing,
}

/// `None` is standard input.
pub(super) fn open_file(path: Option<&Path>) -> io::Result<File> {
    path.map_or_else(os::standard_input, File::open)
}

impl Input {
    /// `on_terminal` runs before the first read from a terminal.
    pub(super) fn open(path: Option<&Path>, on_terminal: impl FnOnce()) -> Result<Self, Error> {
        let file = open_file(path)?;
        if file.is_terminal() {
            on_terminal();
        }
        if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            let stream = Patient(Arc::new(file));
            return Ok(Self {
                reader: decode(stream.clone())?.0,
                file: None,
                kind: Kind::Stream(stream),
            });
        }
        let file = RegularFile::new(file)?;
        let (decoded, is_utf16) = decode(file.reader(0))?;
        let reader = if is_utf16 { decoded } else { Box::new(file.reader(0)) };
        Ok(Self { reader, file: (!is_utf16).then_some(file), kind: Kind::Stored })
    }

    /// A stream that pauses before every read.
    pub fn pausing(reader: impl Read + Send + 'static) -> Result<Self, Error> {
        Ok(Self { reader: decode(reader)?.0, file: None, kind: Kind::Pausing })
    }

    /// Whether a read would wait for longer than `patience`.
    pub(super) fn would_wait(&self, patience: Duration) -> bool {
        match &self.kind {
            Kind::Stored => false,
            Kind::Stream(stream) => !stream.is_readable(patience),
            Kind::Pausing => true,
        }
    }
}

/// Never waits for a byte that it does not need.
fn decode(mut reader: impl Read + Send + 'static) -> Result<(Box<dyn Read + Send>, bool), Error> {
    let mut start = Vec::new();
    let is_utf16 = loop {
        let agrees = |opening: &[u8]| {
            opening.iter().zip(&start).all(|(&known, &byte)| known == byte || known == b'?')
        };
        match OPENINGS.iter().find(|(opening, _)| agrees(opening)) {
            None => break false,
            Some((opening, packing)) if opening.len() == start.len() => {
                packing.map_or(Ok(()), |packing| Err(Error::Packed(packing)))?;
                break true;
            }
            // A terminal would wait for a second Ctrl-D if it were read again.
            Some(_) if reader.by_ref().take(1).read_to_end(&mut start)? == 0 => {
                return Ok((Box::new(Cursor::new(start)), false));
            }
            Some(_) => {}
        }
    };
    let whole = Cursor::new(start).chain(reader);
    Ok((if is_utf16 { Box::new(DecodeReaderBytes::new(whole)) } else { Box::new(whole) }, is_utf16))
}
