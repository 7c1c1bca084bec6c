//! Takes the inputs and the output of a run, and says whether writing would harm an input.
//!
//! Files are compared by identity, such as device and inode, because one file can have many paths.
//! Only regular files can be harmed: a terminal is often both input and output. `None` among the
//! inputs is standard input.

use std::fs;
use std::io::Seek;
use std::path::Path;

use same_file::Handle;

use super::os;
use super::output::Destination;

/// Whether renaming a new file to `output` would replace an input.
///
/// It would not if `output` is another hard link to the input, which then keeps its contents.
pub fn replaces_input(output: &Path, inputs: &[Option<&Path>]) -> bool {
    let Some(file) = identity(Some(output)) else { return false };
    let has_one_name = os::has_one_name(file.as_file());
    inputs.iter().any(|&input| {
        identity(input).is_some_and(|input| input == file)
            && input.is_none_or(|input| has_one_name || entry(input) == entry(output))
    })
}

/// The index of an input that would be harmed through an open descriptor: that of `destination`, or
/// standard output for `None`.
///
/// Overwriting an input is harm. Appending to it is harm only if the run `writes_while_reading`,
/// since it would then read its own results without end.
pub fn harmed_input(
    destination: Option<&Destination>,
    inputs: &[Option<&Path>],
    writes_while_reading: bool,
) -> Option<usize> {
    let output = match destination {
        None => Handle::stdout().ok()?,
        Some(Destination::Descriptor(file)) => file.try_clone().and_then(Handle::from_file).ok()?,
        Some(_) => return None,
    };
    let mut file = Some(output.as_file()).filter(|file| os::is_regular(file))?;
    let is_at_end =
        os::appends(file) || file.stream_position().ok()? >= file.metadata().ok()?.len();
    if is_at_end && !writes_while_reading {
        return None;
    }
    inputs.iter().position(|&input| identity(input).is_some_and(|input| input == output))
}

fn identity(path: Option<&Path>) -> Option<Handle> {
    match path {
        // Opening a FIFO would wait for its other end, and closing it again would disturb that.
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => Handle::stdin().ok(),
    }
}

/// The folder and the name in it that `path` leads to. They tell a file's hard links apart.
fn entry(path: &Path) -> Option<(Handle, std::ffi::OsString)> {
    let path = fs::canonicalize(path).ok()?;
    Some((Handle::from_path(path.parent()?).ok()?, path.file_name()?.to_owned()))
}
