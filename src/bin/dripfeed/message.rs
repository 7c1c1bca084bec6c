//! Everything that goes to standard error, with users' text made safe for a terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use crate::progress;

/// The most bytes of a cell that a message shows.
const MAX_QUOTED: usize = 60;

pub fn note(text: impl Display) {
    print(format_args!("note: {text}"));
}

pub fn warning(text: impl Display) {
    print(format_args!("warning: {text}"));
}

pub fn error(error: &anyhow::Error) {
    print(format_args!("error: {error:#}"));
}

/// Prints clap's message, which repeats the user's arguments as they are.
pub fn usage_error(text: &str) {
    for line in text.trim_end().split('\n') {
        print(escape(line.as_bytes()));
    }
}

/// An error's cause, and on a second line what to do about it.
pub fn with_help(cause: impl Display, help: impl Display) -> anyhow::Error {
    anyhow::anyhow!("{cause}\nhelp: {help}")
}

pub fn no_values() -> anyhow::Error {
    anyhow::anyhow!("there are no values")
}

fn print(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = progress::suspend(|| writeln!(io::stderr(), "{line}"));
}

/// `text` with control characters, invisible characters and invalid UTF-8 spelt out.
pub fn escape(text: &[u8]) -> String {
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' | '"' | '\\' => escaped.push(character),
                _ => escaped.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(escaped, "\\x{byte:02x}");
        }
    }
    escaped
}

/// `text` escaped, bounded and in quotes.
pub fn quote(text: &[u8]) -> String {
    let shown = &text[..text.len().min(MAX_QUOTED)];
    format!("\"{}\"{}", escape(shown), if shown.len() < text.len() { "..." } else { "" })
}

/// "1 row", "2 rows".
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
