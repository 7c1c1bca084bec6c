//! The Windows side of `os`. `unix.rs` documents each function.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::path::Path;
use std::time::Duration;

use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED, GENERIC_WRITE};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION as ACL, GetKernelObjectSecurity, SetKernelObjectSecurity,
};
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, WRITE_DAC};

pub fn open_options() -> OpenOptions {
    File::options()
}

pub fn standard_input() -> io::Result<File> {
    io::stdin().as_handle().try_clone_to_owned().map(File::from)
}

/// Goes through the standard library, which converts text for a console.
pub fn standard_output() -> io::Result<impl Write + Send> {
    Ok(io::stdout())
}

pub fn blocking(file: File) -> impl Read + Write + Send {
    file
}

pub fn own_descriptor(_: &Path, _: &str) -> Option<io::Result<File>> {
    None
}

/// A pipe claims to be a file too.
pub fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
        && winapi_util::file::typ(file).is_ok_and(|file_type| file_type.is_disk())
}

/// A redirection either empties the file or appends to it: `cmd` and PowerShell have no `<>`.
pub fn appends(_: &File) -> bool {
    true
}

pub fn has_one_name(file: &File) -> bool {
    winapi_util::file::information(file).is_ok_and(|file| file.number_of_links() == 1)
}

/// Pipes cannot be polled, so the caller must assume that every read waits.
pub fn is_readable(_: &File, _: Duration) -> bool {
    false
}

pub fn has_address_space(_: usize) -> bool {
    true
}

/// The file starts with its folder's ACL, so it is not shared, except for renaming.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true).share_mode(FILE_SHARE_DELETE);
    options.access_mode(GENERIC_WRITE | WRITE_DAC).open(path)
}

pub fn copy_access(old: &File, new: &File, _: &Path) -> io::Result<()> {
    // An ACL has at most 64 KiB, and its descriptor a few bytes more.
    let mut descriptor = vec![0_u32; 1 << 15];
    let (len, mut needed) = (size_of_val(&descriptor[..]) as u32, 0);
    let descriptor = descriptor.as_mut_ptr().cast();
    // SAFETY: both handles are open, and `descriptor` points to `len` aligned bytes. The second call
    // reads them only if the first has filled them.
    let is_copied = unsafe {
        GetKernelObjectSecurity(old.as_raw_handle(), ACL, descriptor, len, &mut needed) != 0
            && SetKernelObjectSecurity(new.as_raw_handle(), ACL, descriptor) != 0
    };
    let error = io::Error::last_os_error();
    // As on FAT.
    let has_no_acls = [ERROR_NOT_SUPPORTED, ERROR_INVALID_FUNCTION]
        .map(|code| Some(code as i32))
        .contains(&error.raw_os_error());
    if is_copied || has_no_acls { Ok(()) } else { Err(error) }
}

pub fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Windows has no way to defer Ctrl-C.
pub fn with_signals_deferred<T>(work: impl FnOnce() -> T) -> T {
    work()
}
