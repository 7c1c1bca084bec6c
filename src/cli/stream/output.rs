//! Takes the path of `-o` or `--save-state`, and gives a [`Destination`] for the result. A regular
//! file is replaced whole or not at all; anything else is written in place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::os::{self, BlockingIo};

/// Ends a loop of symbolic links. Linux gives up after as many.
const MAX_LINKS: usize = 40;

/// Where a result will be written.
pub struct Destination(Method);

enum Method {
    /// Write to a descriptor that the shell has opened, such as `/dev/stdout`.
    Descriptor(File),
    /// Append to a FIFO or a device. It is opened only then, since opening may wait for a reader.
    Append(PathBuf),
    /// Rename a new file over a regular file, which need not exist yet.
    Replace(PathBuf),
}

impl Destination {
    /// Fails now if writing is bound to fail later, so that no input is read in vain.
    pub fn new(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        // Follow symbolic links, so that their target is replaced and they stay links.
        for _ in 0..MAX_LINKS {
            let folder = fs::canonicalize(folder_of(&path))?;
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            if let Some(file) = os::own_descriptor(&folder, name) {
                return Ok(Self(Method::Descriptor(file?)));
            }
            // A link there stands for an open file, and its text may not be a path.
            if folder.starts_with("/proc") {
                return Ok(Self(Method::Append(path)));
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(target);
        }
        if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
            return Ok(Self(Method::Append(path)));
        }
        // A trial. The file is deleted at once, so that a run that is killed leaves nothing behind.
        os::with_signals_deferred(|| temporary_beside(&path).map(drop))?;
        Ok(Self(Method::Replace(path)))
    }

    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self.0 {
            Method::Descriptor(file) => BlockingIo::new(file).write_all(bytes),
            Method::Append(path) => OpenOptions::new().append(true).open(path)?.write_all(bytes),
            // An interrupt would otherwise leave the temporary file behind.
            Method::Replace(path) => os::with_signals_deferred(|| replace(&path, bytes)),
        }
    }

    /// The open file that the result will go to, if the path named a descriptor.
    pub(super) fn descriptor(&self) -> Option<&File> {
        match &self.0 {
            Method::Descriptor(file) => Some(file),
            Method::Append(_) | Method::Replace(_) => None,
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut new = temporary_beside(path)?;
    new.as_file_mut().write_all(bytes)?;
    os::sync_file(new.as_file())?;
    new.persist(path)?;
    os::sync_folder(folder_of(path));
    Ok(())
}

/// An empty file that can be renamed to `path`, with the owner and permissions of any file there.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opening the old file fails if it is read-only. A rename would ignore that.
    let old = match OpenOptions::new().append(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    // `File::create_new` obeys the umask, whereas tempfile's own files are private.
    let new = tempfile::Builder::new()
        .prefix(".dripfeed")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(old) = old {
        os::check_sticky_folder(folder_of(path), &old, new.as_file())?;
        os::keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    Ok(new)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
