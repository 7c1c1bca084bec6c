//! Keeps the input files away from clap, which needs about 300 bytes for each value. No word is
//! copied, so memory does not depend on the names' length.

use std::ffi::OsStr;
use std::path::Path;

/// The most files that a run takes, which keeps it within its memory.
pub const MAX_FILES: usize = 100_000;

/// Gives the arguments for clap, and the inputs: at least one, and at most one too many.
pub fn split(cli: &clap::Command) -> (Vec<&'static OsStr>, Vec<Option<&'static Path>>) {
    let (mut words, mut inputs) = (argv::iter(), Vec::new());
    // No option can stand before the subcommand.
    let mut rest = Vec::from_iter(words.by_ref().take(2));
    let subcommand = rest.get(1).and_then(|name| cli.find_subcommand(name));
    let Some(subcommand) = subcommand.filter(|it| it.get_name() != "generate") else {
        // Two more words are enough for clap to find an error.
        return (rest.into_iter().chain(words.take(2)).collect(), inputs);
    };
    let mut has_options = true;
    while let Some(word) = words.next().filter(|_| inputs.len() <= MAX_FILES) {
        match word.as_encoded_bytes() {
            b"--" if has_options => has_options = false,
            [b'-', _, ..] if has_options => {
                rest.push(word);
                rest.extend(words.by_ref().take(values_after(word, subcommand)));
            }
            // clap must see an empty name, in order to refuse it.
            [] => rest.push(word),
            _ => inputs.push(named_file(word.as_ref())),
        }
    }
    (rest, if inputs.is_empty() { vec![None] } else { inputs })
}

/// How many of the next words belong to this option: one after `--output` or `-qo`, and none after
/// `--output=FILE`, `-oFILE` or `-q`.
fn values_after(word: &OsStr, subcommand: &clap::Command) -> usize {
    let word = word.to_string_lossy();
    let mut options = subcommand.get_arguments().filter(|it| it.get_action().takes_values());
    usize::from(options.any(|option| match word.strip_prefix("--") {
        Some(name) => option.get_long() == Some(name),
        None => option.get_short().and_then(|letter| word.find(letter)) == Some(word.len() - 1),
    }))
}

/// `None` for `-`, which is standard input or output.
pub fn named_file(path: &Path) -> Option<&Path> {
    (path.as_os_str() != "-").then_some(path)
}
