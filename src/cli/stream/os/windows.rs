//! The Windows side of `os`. `unix.rs` documents each function.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::time::Duration;

use super::Direction;

pub fn standard_input() -> io::Result<File> {
    io::stdin().as_handle().try_clone_to_owned().map(File::from)
}

pub fn standard_output_file() -> io::Result<File> {
    io::stdout().as_handle().try_clone_to_owned().map(File::from)
}

/// Goes through the standard library, which converts text for a console.
pub fn standard_output() -> io::Result<impl Write + Send> {
    Ok(io::stdout())
}

pub fn own_descriptor(_: &Path, _: &str) -> Option<io::Result<File>> {
    None
}

pub fn is_on_disk(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|file_type| file_type.is_disk())
}

/// A redirection either empties the file or appends to it: `cmd` and PowerShell have no `<>`.
pub fn appends(_: &File) -> bool {
    true
}

pub fn has_one_name(file: &File) -> bool {
    winapi_util::file::information(file).is_ok_and(|file| file.number_of_links() == 1)
}

/// Pipes cannot be polled, so the caller must assume that every read waits.
pub fn becomes_ready(_: &File, _: Direction, _: Option<Duration>) -> bool {
    false
}

pub fn has_address_space(_: usize) -> bool {
    true
}

pub fn check_sticky_folder(_: &Path, _: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

pub fn keep_owner(_: &File, _: &Metadata) {}

pub fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all()
}

pub fn sync_folder(_: &Path) {}

/// Windows has no way to defer Ctrl-C.
pub fn with_signals_deferred<T>(work: impl FnOnce() -> T) -> T {
    work()
}
