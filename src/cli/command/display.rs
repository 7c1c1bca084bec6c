//! Users' text, made safe for a terminal or for JSON, and numbers as text.

use std::fmt::{self, Display};
use std::path::Path;

use crate::cli::table::Excerpt;

/// `text` with control characters, invisible characters and invalid UTF-8 spelt out.
pub fn escape(text: impl AsRef<[u8]>) -> String {
    let mut escaped = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for (character, is_visible) in visibility(chunk.valid()) {
            if is_visible {
                escaped.push(character);
            } else {
                escaped.extend(character.escape_debug());
            }
        }
        escaped += &chunk.invalid().escape_ascii().to_string();
    }
    escaped
}

/// Each character, and whether a terminal shows it as it is. A combining mark is visible only on a
/// letter: elsewhere it would attach itself to our own text.
fn visibility(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut follows_letter = false;
    text.chars().map(move |character| {
        let stands_alone = character.escape_debug().len() == 1 || r#"'"\"#.contains(character);
        let is_on_letter = !stands_alone && follows_letter && is_visible_mark(character);
        follows_letter = is_on_letter || stands_alone && character.is_alphabetic();
        (character, stands_alone || is_on_letter)
    })
}

fn is_visible_mark(character: char) -> bool {
    // The grapheme joiner, Khmer's inherent vowels and the variation selectors have no shape.
    let is_blank = matches!(
        u32::from(character),
        0x34F | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0xFE00..=0xFE0F | 0xE0100..=0xE01EF
    );
    // A string's `escape_debug`, unlike a character's, leaves marks that are not at its start.
    !is_blank && format!("a{character}").escape_debug().count() == 2
}

/// In quotes, and escaped.
impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"{}", escape(self.bytes()), when(self.is_cut, "..."))
    }
}

/// Text as one word of a command line: bare if the shell would leave it alone, else in quotes.
pub fn argument(text: impl AsRef<[u8]>) -> String {
    let text = escape(text);
    let is_safe = |character: char| character.is_alphanumeric() || "+-./:=_%@,".contains(character);
    if !text.is_empty() && text.chars().all(is_safe) {
        return text;
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// An error's cause, and on a second line what to do about it, if anything can be done.
/// If `words` have that line already, `remedy` is added to it.
pub fn with_help(words: impl Display, remedy: impl Display) -> String {
    let words = words.to_string();
    let separator = if words.contains("\nhelp: ") { "; " } else { "\nhelp: " };
    joined([words, remedy.to_string()], separator)
}

/// The words of [`with_help`], for a note or a warning.
pub fn on_one_line(words: &str) -> String {
    words.replace("\nhelp:", ";")
}

/// `text`, or nothing.
pub fn when(condition: bool, text: impl Display) -> String {
    if condition { text.to_string() } else { String::new() }
}

/// Leaves out the parts that are empty.
pub fn joined(parts: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let parts = parts.into_iter().map(|part| part.to_string());
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(separator)
}

/// JSON goes to terminals too, so it spells out whatever [`escape`] does.
pub fn json_string(text: &str) -> String {
    let spelt_out = |unit: &u16| format!("\\u{unit:04x}");
    let mut json = String::from('"');
    for (character, is_visible) in visibility(text) {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            _ if is_visible => json.push(character),
            _ => json.extend(character.encode_utf16(&mut [0; 2]).iter().map(spelt_out)),
        }
    }
    json + "\""
}

/// `None` is standard input.
pub fn name_of(path: Option<&Path>) -> String {
    path.map_or("standard input".into(), |path| escape(path.as_os_str().as_encoded_bytes()))
}

/// "1 row", "2 rows".
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `value / 10^decimals`, without trailing zeros.
pub fn fixed_point(value: impl Into<i128>, decimals: u32) -> impl Display {
    let value: i128 = value.into();
    fmt::from_fn(move |f| {
        let (size, unit) = (value.unsigned_abs(), 10_u128.pow(decimals));
        if value < 0 {
            f.write_str("-")?;
        }
        match (size / unit, size % unit) {
            (whole, 0) => whole.fmt(f),
            (whole, fraction) => f.write_str(
                format!("{whole}.{fraction:00$}", decimals as usize).trim_end_matches('0'),
            ),
        }
    })
}
