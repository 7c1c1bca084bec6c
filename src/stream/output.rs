//! Writes a result to a file, whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::os::{self, Patient};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub struct Destination(Way);

enum Way {
    /// One that the shell holds open.
    Descriptor(File),
    /// A FIFO or device. It is opened late, since that may wait for its reader.
    Through(PathBuf),
    Replace(PathBuf),
}

impl Destination {
    /// Fails now if writing is bound to fail later.
    pub fn new(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        // The name to replace, so that every link on the way stays a link. It need not exist yet.
        for _ in 0..MAX_LINKS {
            let folder = fs::canonicalize(folder_of(&path))?;
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            if let Some(file) = os::own_descriptor(&folder, name) {
                return Ok(Self(Way::Descriptor(file?)));
            }
            if folder.starts_with("/proc") {
                return Ok(Self(Way::Through(path)));
            }
            let Ok(next) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(next);
        }
        if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
            return Ok(Self(Way::Through(path)));
        }
        // The trial file goes at once, so that a run that is killed leaves nothing behind.
        replacement(&path)?;
        Ok(Self(Way::Replace(path)))
    }

    pub fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self.0 {
            Way::Descriptor(file) => Patient(Arc::new(file)).write_all(bytes),
            Way::Through(path) => OpenOptions::new().append(true).open(path)?.write_all(bytes),
            Way::Replace(path) => {
                let mut new = replacement(&path)?;
                new.as_file_mut().write_all(bytes)?;
                new.as_file().sync_all()?;
                new.persist(&path)?;
                os::sync_folder(folder_of(&path));
                Ok(())
            }
        }
    }
}

/// An empty file beside `path`, with its owner and permissions.
fn replacement(path: &Path) -> io::Result<NamedTempFile> {
    // Opening first respects a read-only file, which a rename would replace.
    let old = match OpenOptions::new().append(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    let new = tempfile::Builder::new()
        .prefix(".dripfeed")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(old) = old {
        os::keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    Ok(new)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether writing to `output` would replace `input`. `None` is standard input.
pub fn is_same_file(input: Option<&Path>, output: &Path) -> bool {
    let resolve = |path| fs::canonicalize(path).ok().filter(|path| path.is_file());
    resolve(output).is_some_and(|output| match input {
        Some(input) => resolve(input) == Some(output),
        None => Handle::from_path(output)
            .is_ok_and(|output| Handle::stdin().is_ok_and(|input| input == output)),
    })
}
