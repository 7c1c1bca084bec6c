//! Opens a file or standard input, and decodes UTF-16.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use crate::args::named_file;
use crate::regular_file::RegularFile;
use crate::{message, progress};

/// Large enough to make system calls cheap, small enough to stay in the second-level cache.
pub const READ_SIZE: usize = 128 * 1024;

/// Text to read, in UTF-8 if it was UTF-16.
pub struct Input {
    /// Escaped, for messages.
    pub name: String,
    pub file: Option<RegularFile>,
    pub is_utf16: bool,
    pub reader: Box<dyn Read>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let name = name_of(path);
        Self::from_file(name.clone(), open(path)?).context(name)
    }

    /// A second reader of the same text, from its start.
    pub fn reread(file: &RegularFile) -> io::Result<Box<dyn Read>> {
        Ok(decode(file.reader(0))?.0)
    }

    fn from_file(name: String, file: File) -> io::Result<Self> {
        if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            let (reader, is_utf16) = decode(Stream(file))?;
            return Ok(Self { name, file: None, is_utf16, reader });
        }
        let file = RegularFile::new(file)?;
        progress::set_total(file.len());
        let (reader, is_utf16) = decode(file.reader(0))?;
        Ok(Self { name, file: Some(file), is_utf16, reader })
    }
}

pub fn name_of(path: Option<&Path>) -> String {
    named_file(path).map_or("standard input".into(), |path| {
        message::escape(path.as_os_str().as_encoded_bytes())
    })
}

/// Opens bytes to read, and says so if they are to be typed.
pub fn open(path: Option<&Path>) -> Result<File> {
    let file = named_file(path).map_or_else(standard_input, File::open).context(name_of(path))?;
    if file.is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
        progress::finish();
        message::note(format_args!("waiting for input from the terminal; {end} ends it"));
    }
    Ok(file)
}

/// As a `File`, so that a redirected file gets threads and line numbers like a named one.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    copy.map(File::from)
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// One `read`, repeated if a signal interrupts it.
pub fn read_some(reader: &mut (impl Read + ?Sized), buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// Looks for a UTF-16 byte order mark, never waiting for a byte that it does not need.
fn decode(mut reader: impl Read + 'static) -> io::Result<(Box<dyn Read>, bool)> {
    let mut mark = Vec::new();
    if reader.by_ref().take(1).read_to_end(&mut mark)? == 0 {
        // A terminal would wait for a second Ctrl-D if it were read again.
        return Ok((Box::new(io::empty()), false));
    }
    if matches!(mark[..], [0xFE | 0xFF]) {
        reader.by_ref().take(1).read_to_end(&mut mark)?;
    }
    let is_utf16 = matches!(mark[..], [0xFF, 0xFE] | [0xFE, 0xFF]);
    let whole = Cursor::new(mark).chain(reader);
    Ok((if is_utf16 { Box::new(DecodeReaderBytes::new(whole)) } else { Box::new(whole) }, is_utf16))
}

/// A pipe, terminal or device.
struct Stream(File);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| progress::advance(len))
    }
}
