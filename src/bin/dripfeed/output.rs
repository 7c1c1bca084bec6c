//! Writes results: to standard output, or to a file whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use anyhow::{Context, Result};

use crate::args::named_file;
use crate::{input, progress};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Whoever read standard output has gone, as `head` does. It ends the run quietly.
#[derive(Debug)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("standard output is closed")
    }
}

impl error::Error for ClosedPipe {}

pub fn stdout_error(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => ClosedPipe.into(),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    }
}

pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    progress::finish();
    match named_file(path) {
        Some(file) => write_file(file, bytes)
            .with_context(|| format!("cannot write {}", input::name_of(path))),
        None => {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(stdout_error)
        }
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening first respects a read-only file, which a rename would replace.
    let old = match OpenOptions::new().append(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    let target = follow_links(path);
    let permissions = match old {
        Some(mut old) if !old.metadata()?.is_file() || is_open_descriptor(&target) => {
            return old.write_all(bytes);
        }
        Some(old) => Some(old.metadata()?.permissions()),
        None => None,
    };
    let mut new = tempfile::Builder::new()
        .prefix(".dripfeed")
        .make_in(folder_of(&target), |path| fs::File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}

/// The name to replace so that every link on the way stays a link. It need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_open_descriptor(&path) => path = folder_of(&path).join(next),
            _ => break,
        }
    }
    path
}

/// Whether `path` is what `/dev/stdout` leads to: a file that the shell holds open.
fn is_open_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path))
        .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
