//! Takes the text before a `=` or `:`, and says whether it ends with one particular name.

use super::words::{is_in_name, is_name_start, name_ending};
use crate::digits::ONES;
use crate::table::text::is_named;

/// These bits tell an ASCII letter from the same one in the other case.
const CASE_BITS: u64 = ONES * 0x20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    text: String,
    /// For a key that is one ASCII word: its last seven bytes at the top of a word, and their mask.
    /// Comparing those tells it from most other names. For any other key both are 0.
    ending: u64,
    mask: u64,
}

impl Key {
    pub fn new(text: &str) -> Self {
        let is_word = text.is_ascii()
            && text.bytes().all(is_in_name)
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let last = &text.as_bytes()[text.len() - if is_word { text.len().min(7) } else { 0 }..];
        let word = |byte: fn(u8) -> u8| {
            last.iter().fold(0, |word, &own| word >> 8 | u64::from(byte(own)) << 56)
        };
        Self { text: text.into(), ending: word(|byte| byte), mask: word(|_| 0xFF) }
    }

    /// If the line at the end of `text` ends with this name, whether it is in the same case.
    #[inline(always)]
    pub fn ends(&self, text: &[u8], line_start: usize, levels_in_any_case: bool) -> Option<bool> {
        if let Some(&bytes) = text.last_chunk::<8>() {
            let is_quoted = bytes[7] == b'"';
            let word = u64::from_le_bytes(bytes) << (8 * u32::from(is_quoted));
            let difference = (word ^ self.ending) & self.mask;
            if difference & !CASE_BITS != 0 {
                // Otherwise a space, a unit or a colour code, which ends in `m`, may follow the name.
                let [.., previous, last] = word.to_le_bytes();
                if is_in_name(last) && (last != b'm' || previous.is_ascii_alphabetic()) {
                    return None;
                }
            } else if difference == 0
                && self.mask != 0
                && self.starts(&text[line_start..], is_quoted)
            {
                return Some(true);
            }
        }
        self.ends_in_any_form(&text[line_start..], levels_in_any_case)
    }

    /// Whether the name with which `line` ends is surely the whole key, given that their ends agree.
    #[inline(always)]
    fn starts(&self, line: &[u8], is_quoted: bool) -> bool {
        let key = self.text.as_bytes();
        let Some((before, name)) =
            line.split_at_checked(line.len().wrapping_sub(key.len() + usize::from(is_quoted)))
        else {
            return false;
        };
        (key.len() <= 7 || name.starts_with(key))
            && if is_quoted { before.last() == Some(&b'"') } else { is_name_start(before) }
    }

    /// The definition, of which the rest is a short cut.
    #[inline(never)]
    fn ends_in_any_form(&self, line: &[u8], levels_in_any_case: bool) -> Option<bool> {
        let (name, key) = (name_ending(line, levels_in_any_case)?, self.text.as_bytes());
        let is_match = match key.is_ascii() {
            true => name.trim_ascii().eq_ignore_ascii_case(key),
            false => is_named(name, &self.text),
        };
        is_match.then(|| name == key)
    }
}
