//! Users' text, made safe for a terminal or for JSON, and numbers as text.

use std::fmt::{self, Display, Write};
use std::path::Path;

use crate::cli::table::Excerpt;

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

pub fn quote(text: &Excerpt) -> String {
    format!("\"{}\"{}", escape(text.bytes()), if text.is_cut { "..." } else { "" })
}

/// Text as one word of a command line: bare if the shell would leave it alone, else in quotes.
pub fn argument(text: &[u8]) -> String {
    let text = escape(text);
    let is_safe = |character: char| character.is_alphanumeric() || "+-./:=_%@,".contains(character);
    if !text.is_empty() && text.chars().all(is_safe) {
        return text;
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// An error's cause, and on a second line what to do about it.
pub fn with_help(cause: impl Display, help: impl Display) -> String {
    format!("{cause}\nhelp: {help}")
}

/// JSON goes to terminals too, so it spells out whatever [`escape`] does.
pub fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            _ if character == '\'' || character.escape_debug().len() == 1 => json.push(character),
            _ => character
                .encode_utf16(&mut [0; 2])
                .iter()
                .for_each(|unit| _ = write!(json, "\\u{unit:04x}")),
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
            f.write_char('-')?;
        }
        match (size / unit, size % unit) {
            (whole, 0) => Display::fmt(&whole, f),
            (whole, fraction) => f.write_str(
                format!("{whole}.{fraction:0width$}", width = decimals as usize)
                    .trim_end_matches('0'),
            ),
        }
    })
}
