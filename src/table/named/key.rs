//! Takes the text before a `=` or `:`, and says whether it ends with one particular name.

use super::words::{is_in_name, is_name_start, name_ending};
use crate::table::text::is_named;

/// The bit in which an ASCII letter differs from the same one in the other case.
const CASE_BIT: u8 = 0x20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    text: String,
    /// For a key that is one ASCII word: its last six bytes at the top of a word, and the bits of those
    /// that do not depend on case. For any other key both are 0.
    ending: u64,
    mask: u64,
}

impl Key {
    pub fn new(text: &str) -> Self {
        let is_word = text.is_ascii()
            && text.bytes().all(is_in_name)
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let last = &text.as_bytes()[text.len() - if is_word { text.len().min(6) } else { 0 }..];
        let word = |byte: fn(u8) -> u8| {
            last.iter().fold(0, |word, &own| word >> 8 | u64::from(byte(own)) << 56)
        };
        let mask = word(|byte| if byte.is_ascii_alphabetic() { !CASE_BIT } else { 0xFF });
        Self { text: text.into(), ending: word(|byte| byte), mask }
    }

    /// `None` unless `line` ends with this name, and then whether it is in the same case.
    #[inline(never)]
    pub fn ends(&self, line: &[u8], levels_in_any_case: bool) -> Option<bool> {
        let (name, key) = (name_ending(line, levels_in_any_case)?, self.text.as_bytes());
        let is_match = match key.is_ascii() {
            true => name.trim_ascii().eq_ignore_ascii_case(key),
            false => is_named(name, &self.text),
        };
        is_match.then(|| name == key)
    }

    /// Whether [`Self::ends`] would find the name in any case, or `None` if it takes a closer look to tell.
    /// `line` gives the text, and `word` has its last seven bytes at the top.
    #[inline(always)]
    pub fn ends_at_a_glance<'a>(&self, word: u64, line: impl FnOnce() -> &'a [u8]) -> Option<bool> {
        let is_quoted = (word >> 56) as u8 == b'"';
        let word = if is_quoted { word << 8 } else { word };
        if (word ^ self.ending) & self.mask != 0 {
            // A space, a unit or a colour code, which ends in `m`, could still follow the name.
            let [.., previous, last] = word.to_le_bytes();
            return (is_in_name(last) && (last != b'm' || previous.is_ascii_alphabetic()))
                .then_some(false);
        }
        let (line, key) = (line(), self.text.as_bytes());
        let (before, name) =
            line.split_at(line.len().checked_sub(key.len() + usize::from(is_quoted))?);
        let is_whole =
            self.mask != 0 && (key.len() <= 6 || name[..key.len()].eq_ignore_ascii_case(key));
        let starts = if is_quoted { before.last() == Some(&b'"') } else { is_name_start(before) };
        (is_whole && starts).then_some(true)
    }
}
