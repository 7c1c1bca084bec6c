//! Keeps a long list of files away from clap, which needs about 300 bytes for each value.
//!
//! The command line goes in. Out comes a shorter one for clap, in which a placeholder stands for the
//! tail of each long run of plain words. [`HeldFiles::restore`] then puts those words back.
//! No word is copied, so memory does not depend on the names' length.

use std::ffi::OsStr;
use std::path::Path;

/// The most files that a run takes, which keeps it within its memory.
pub const MAX_FILES: usize = 100_000;

/// No real argument can equal this, since arguments cannot hold a NUL.
const PLACEHOLDER: &str = "\0";

/// How many words of each run clap sees. The program's name, a subcommand and its argument can start
/// a run, and an option takes one value at most. So the fourth word is a file, or it is an error
/// that clap reports without looking further.
const SHOWN_WORDS: usize = 4;

/// The words behind each placeholder, in order.
pub struct HeldFiles(Vec<Vec<&'static Path>>);

/// Gives the arguments for clap, and the files left out of them. `None` if those are already too many.
pub fn shorten(command: &clap::Command) -> Option<(Vec<&'static OsStr>, HeldFiles)> {
    let (mut shown, mut held) = (Vec::<&OsStr>::new(), Vec::<Vec<&Path>>::new());
    let (mut run_len, mut options_have_ended) = (0, false);
    for (index, word) in argv::iter().enumerate() {
        if index - shown.len() > MAX_FILES {
            return None;
        }
        let is_option = !options_have_ended && word.as_encoded_bytes().starts_with(b"-");
        if word == "--" && !shown.last().is_some_and(|last| takes_any_value(command, last)) {
            options_have_ended = true;
        }
        // clap must see an empty word, in order to refuse it.
        run_len = if is_option || word.is_empty() { 0 } else { run_len + 1 };
        match held.last_mut() {
            _ if run_len <= SHOWN_WORDS => shown.push(word),
            Some(tail) if run_len > SHOWN_WORDS + 1 => tail.push(word.as_ref()),
            _ => {
                shown.push(PLACEHOLDER.as_ref());
                held.push(vec![word.as_ref()]);
            }
        }
    }
    Some((shown, HeldFiles(held)))
}

/// Whether `word` is an option that would take even `--` as its value.
fn takes_any_value(command: &clap::Command, word: &OsStr) -> bool {
    let name = word.to_str().and_then(|word| word.strip_prefix("--"));
    let mut options = command.get_subcommands().flat_map(clap::Command::get_arguments);
    options.any(|option| option.is_allow_hyphen_values_set() && option.get_long() == name)
}

impl HeldFiles {
    /// Replaces the placeholders among the files that clap has found. `None` if they are too many.
    pub fn restore(self, parsed: Vec<&'static Path>) -> Option<Vec<&'static Path>> {
        let mut files =
            Vec::with_capacity(parsed.len() + self.0.iter().map(Vec::len).sum::<usize>());
        let mut tails = self.0.into_iter();
        for path in parsed {
            if path.as_os_str() == PLACEHOLDER {
                files.extend(tails.next().expect("each placeholder has its files"));
            } else {
                files.push(path);
            }
        }
        (files.len() <= MAX_FILES).then_some(files)
    }
}
