//! Takes the text before a `=` or `:`, and says whether it ends with one particular name.

use super::words::{MAX_LEN, has_message, is_in_name, is_name_start, name_ending, unescaped};
use crate::cli::table::text::{ends_with_name, is_named};
use crate::kernel::steps::CASE_BIT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    text: String,
    /// For a key that is one ASCII word: its last eight bytes at the top of a `u64`, and a mask that clears
    /// the case bit of their letters. For any other key both are 0.
    ending: u64,
    mask: u64,
}

impl Key {
    pub fn new(text: &str) -> Self {
        let is_word = text.is_ascii()
            && text.len() < MAX_LEN - 2
            && text.bytes().all(is_in_name)
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let bytes = text.bytes().filter(|_| is_word);
        let mask =
            bytes.clone().map(|byte| if byte.is_ascii_alphabetic() { !CASE_BIT } else { 0xFF });
        Self { text: text.into(), ending: at_top(bytes), mask: at_top(mask) }
    }

    /// `None` unless `line` ends with this name, and then whether it does so exactly: in the same
    /// case, and after no message. `separator` follows the line.
    #[inline(never)]
    pub fn ends(&self, line: &[u8], separator: u8, levels_in_any_case: bool) -> Option<bool> {
        let (written, key) = (name_ending(line, levels_in_any_case)?, self.text.as_bytes());
        let name = unescaped(line, written);
        let is_match = match key.is_ascii() {
            true => name.trim_ascii().eq_ignore_ascii_case(key),
            false => is_named(&name, &self.text),
        };
        let follows_message =
            || has_message(line, written, separator) && ends_with_name(&name, &self.text);
        (is_match || follows_message()).then(|| *name == *key)
    }

    /// The key's length in bytes.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// The key's bytes, if they are all ASCII, and none is one that writers escape.
    pub fn ascii(&self) -> Option<&[u8]> {
        let is_literal = |byte: &u8| byte.is_ascii() && !b"\"/\\".contains(byte);
        Some(self.text.as_bytes()).filter(|text| !text.is_empty() && text.iter().all(is_literal))
    }

    /// Whether `text` ends with the key's bytes, in any ASCII case.
    #[inline(never)]
    pub fn has_bytes_at_end(&self, text: &[u8]) -> bool {
        let start = text.len().checked_sub(self.text.len());
        start.is_some_and(|start| text[start..].eq_ignore_ascii_case(self.text.as_bytes()))
    }

    /// Whether [`Self::ends`] would find the name, in any case. Most lines show that at a glance.
    /// The line ends with `padding` spaces.
    #[inline(always)]
    pub fn stands_at_end(
        &self,
        line: &[u8],
        padding: usize,
        separator: u8,
        levels_in_any_case: bool,
    ) -> bool {
        self.at_a_glance(&line[..line.len() - padding])
            .unwrap_or_else(|| self.ends(line, separator, levels_in_any_case).is_some())
    }

    /// Whether `line` ends with this name, if its last bytes show that. Escapes may hide it from them.
    #[inline(always)]
    pub fn at_a_glance(&self, line: &[u8]) -> Option<bool> {
        let (text, is_quoted) = line.strip_suffix(b"\"").map_or((line, false), |text| (text, true));
        let word = match text.last_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => at_top(text.iter().copied()),
        };
        if (word ^ self.ending) & self.mask != 0 {
            // A space, a unit or a colour code, which ends in `m`, could still follow the name.
            let [.., previous, last] = word.to_le_bytes();
            return (is_in_name(last) && (last != b'm' || previous.is_ascii_alphabetic()))
                .then_some(false);
        }
        let before = text.get(..text.len().wrapping_sub(self.text.len()))?;
        let is_whole = self.mask != 0 && (self.text.len() <= 8 || self.has_bytes_at_end(text));
        let starts = match before {
            [.., b'\\', b'"'] => false,
            [.., b'"'] => is_quoted,
            _ => !is_quoted && is_name_start(before),
        };
        (is_whole && starts).then_some(true)
    }
}

/// The last eight bytes, or all if there are fewer, at the top of a `u64`.
#[inline(always)]
fn at_top(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0, |word, byte| word >> 8 | u64::from(byte) << 56)
}
