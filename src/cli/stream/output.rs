//! Takes the path of `-o` or `--save-state`, and gives a [`Destination`] for the result. A regular
//! file is replaced whole or not at all; anything else is written in place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::os;
use super::states::starts_with_state;

/// Ends a loop of symbolic links. Linux gives up after as many.
const MAX_LINKS: usize = 40;

/// What a run writes. Neither replaces the other, because a slip such as `--save-state *.csv` would
/// destroy a table, and a state may be all that is left of its series.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    State,
    Result,
}

/// Where a result will be written.
pub enum Destination {
    /// Write to a descriptor that the shell has opened, such as `/dev/stdout`.
    Descriptor(File),
    /// Append to a FIFO or a device. It is opened only then, since opening may wait for a reader.
    Append(PathBuf),
    /// Rename a new file over a regular file, which need not exist yet.
    Replace(PathBuf, Content),
}

impl Destination {
    /// Fails now if writing is bound to fail later, so that no input is read in vain.
    pub fn new(path: &Path, content: Content) -> io::Result<Self> {
        let mut path = path.to_owned();
        // Follow symbolic links, so that their target is replaced and they stay links.
        for _ in 0..MAX_LINKS {
            // This fails on some of Windows' drives. If the folder is missing, the trial will say so.
            let folder = fs::canonicalize(folder_of(&path)).unwrap_or_default();
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            if let Some(file) = os::own_descriptor(&folder, name) {
                return Ok(Self::Descriptor(file?));
            }
            // A link there stands for an open file, and its text may not be a path.
            if folder.starts_with("/proc") {
                return Ok(Self::Append(path));
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(target);
        }
        if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
            return Ok(Self::Append(path));
        }
        // A trial. The file is deleted at once, so that a run that is killed leaves nothing behind.
        os::with_signals_deferred(|| temporary_beside(&path, content).map(drop))?;
        Ok(Self::Replace(path, content))
    }

    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Descriptor(file) => os::blocking(file).write_all(bytes),
            Self::Append(path) => os::open_options().append(true).open(path)?.write_all(bytes),
            // An interrupt would otherwise leave the temporary file behind.
            Self::Replace(path, content) => os::with_signals_deferred(|| {
                let mut new = temporary_beside(&path, content)?;
                new.as_file_mut().write_all(bytes)?;
                os::sync_file(new.as_file())?;
                new.persist(&path)?;
                // This makes the rename survive a power cut. Not every folder can be opened or
                // flushed, but the file is in place either way.
                let _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
                Ok(())
            }),
        }
    }
}

/// An empty file that can be renamed to `path`, with the owner, permissions and ACL of any file
/// there. Fails if that file must not be replaced by `content`.
fn temporary_beside(path: &Path, content: Content) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".dripfeed");
    // Asking to append fails if the old file is read-only. A rename would ignore that.
    let old = match File::options().read(true).append(true).open(path) {
        // `File::create_new` obeys the umask, whereas tempfile's own files are private.
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return builder.make_in(folder_of(path), |path| File::create_new(path));
        }
        opened => opened?,
    };
    check_replaceable(&old, content)?;
    let new = builder.make_in(folder_of(path), os::create_private)?;
    os::copy_access(&old, new.as_file(), folder_of(path))?;
    Ok(new)
}

fn check_replaceable(old: &File, content: Content) -> io::Result<()> {
    let refusal = match (content, starts_with_state(old)?) {
        (Content::State, false) if old.metadata()?.len() > 0 => "is not a saved state",
        (Content::Result, true) => "is a saved state",
        _ => return Ok(()),
    };
    Err(io::Error::new(io::ErrorKind::AlreadyExists, format!("it exists, and {refusal}")))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
