//! Takes a line of named values, such as `Temp:20.5,Hum:40`, `t=1 temp=20.5` or `{"temp":20.5}`, and
//! gives the value of one name.
//!
//! Each `=` or `:` outside quotes is a *separator*, with a name before it and a value after it. This file
//! is the definition, and `lines` its fast form.

mod key;
mod lines;
mod next_word;
mod words;

use std::borrow::Cow;
use std::ops::Range;

pub use key::Key;
pub use next_word::NextWord;
use words::{MAX_LEN, has_message, name_ending, quoted_len, value_after};
pub use words::{is_level, is_unclear, unescaped};

use super::findings::Flaw;
use super::text::{ends_with_name, is_named};
use crate::kernel::steps::Syntax;

/// Objects that are nested deeper than this are not searched for a name.
const MAX_DEPTH: usize = 32;

/// The name of a value, and in JSON the keys that lead to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Outermost first, and spelt as the user did. The last is the value's own name.
    pub keys: Vec<Key>,
    pub syntax: Syntax,
    /// `info temp` is then `temp`, as `INFO temp` always is.
    pub levels_in_any_case: bool,
    /// The name that the user gave, if the last key is a longer one that ends in it.
    pub short_name: Option<String>,
    /// The lines are those of JSON objects that are not nested, with a key on each line.
    pub is_spread: bool,
}

impl Path {
    /// The value, if the line has the name.
    pub fn find<'a>(&self, line: &'a [u8]) -> Result<Option<&'a [u8]>, Flaw> {
        Ok(self.locate(line)?.map(|value| &line[value]))
    }

    /// Where the value lies. A name in the user's own case wins over one in another case.
    fn locate(&self, line: &[u8]) -> Result<Option<Range<usize>>, Flaw> {
        // The depth down to which the enclosing objects lie on the path, and for each depth whether all
        // keys down to it match exactly.
        let (mut reach, mut is_exact) = (0, [true; MAX_DEPTH + 1]);
        let (mut best, mut is_tied, mut has_other_name) = (None::<(bool, usize)>, false, false);
        let is_plain = self.short_name.is_none() && memchr::memchr(b'\\', line).is_none();
        let open_braces = walk(line, self.syntax, |separator, depth| {
            let Some(key) = self.keys.get(depth).filter(|_| depth <= reach) else { return };
            reach = depth;
            let before = &line[..separator];
            if is_plain && key.at_a_glance(before) == Some(false) {
                return;
            }
            let Some(is_key_exact) = key.ends(before, line[separator], self.levels_in_any_case)
            else {
                has_other_name |= self.short_name.as_ref().is_some_and(|short| {
                    name_ending(before, false)
                        .is_some_and(|name| is_named(name, short) || ends_with_name(name, short))
                });
                return;
            };
            is_exact[depth + 1] = is_exact[depth] && is_key_exact;
            match (best, is_exact[depth + 1]) {
                _ if depth + 1 < self.keys.len() => reach += 1,
                (Some((was_exact, _)), is_exact) if was_exact >= is_exact => {
                    is_tied |= was_exact == is_exact
                }
                (_, is_exact) => (best, is_tied) = (Some((is_exact, separator)), false),
            }
        });
        if continues_object(line) && (opens_object(line) || (best.is_some() && !self.is_spread)) {
            return Err(Flaw::SpreadJson);
        }
        // A logger that crashes leaves `{"v":14` of `{"v":1400}`. JSON that is laid out over several
        // lines has a space after its brace.
        let is_cut = |value: &Range<usize>| {
            open_braces > 0 && value.end == line.len() && !line.windows(2).any(|pair| pair == b"{ ")
        };
        match best.map(|(_, separator)| value_after(line, separator + 1)) {
            _ if is_tied => Err(Flaw::NamedTwice),
            Some(value) if !value.is_empty() && is_cut(&value) => Err(Flaw::CutOff),
            None if has_other_name => Err(Flaw::OtherName),
            value => Ok(value),
        }
    }
}

/// Whether the line starts with a JSON key, so that its object began on an earlier line.
pub fn continues_object(line: &[u8]) -> bool {
    let Some(key) = line.trim_ascii_start().strip_prefix(b"\"") else { return false };
    quoted_len(key, b'"').is_some_and(|len| key[len + 1..].trim_ascii_start().starts_with(b":"))
}

/// Whether a JSON key on the line holds an object, or an array that goes on below.
pub fn opens_object(line: &[u8]) -> bool {
    let mut opens = false;
    walk(line, Syntax::Pairs { is_json: false }, |separator, _| {
        opens |= matches!(line[separator + 1..].trim_ascii_start(), [b'{', ..] | [b'['])
    });
    opens
}

/// One name of a line, and its value.
pub struct NamedValue<'a, 'k> {
    /// The keys that lead to it, and last its own name.
    pub keys: &'k [Cow<'a, [u8]>],
    /// That name starts with the words of a message.
    pub has_message: bool,
    pub value: &'a [u8],
}

impl NamedValue<'_, '_> {
    /// Its own name, without any message.
    pub fn name(&self) -> &[u8] {
        let name = self.keys.last().map_or(&[][..], |name| name);
        name.rsplit(|&byte| byte == b' ' && self.has_message).next().unwrap_or(name)
    }
}

pub fn each_field<'a>(
    line: &'a [u8],
    syntax: Syntax,
    levels_in_any_case: bool,
    mut visit: impl FnMut(NamedValue<'a, '_>),
) {
    let mut keys = Vec::new();
    walk(line, syntax, |separator, depth| {
        keys.truncate(depth);
        if let Some(name) = name_ending(&line[..separator], levels_in_any_case)
            && keys.len() == depth
            && depth < MAX_DEPTH
        {
            keys.push(unescaped(line, name));
            let value = value_after(&line[..line.len().min(separator + MAX_LEN)], separator + 1);
            let has_message = has_message(line, name, line[separator]);
            visit(NamedValue { keys: &keys, has_message, value: &line[value] });
        }
    });
}

/// Calls `visit` with the offset of each `=` and `:` outside quotes, and with how many objects lie
/// around it. The outermost does not count, so a JSON line may have a prefix of other named values.
/// Returns how many objects are still open at the line's end.
fn walk(line: &[u8], syntax: Syntax, mut visit: impl FnMut(usize, usize)) -> usize {
    let is_json = syntax == Syntax::Pairs { is_json: true };
    // Double quotes count even within single ones, as they do for the index, which knows no others.
    let (mut braces, mut at, mut single_end) = (0_usize, 0, 0);
    while let Some(byte) = line.get(at) {
        match byte {
            b'"' => at = end_of_string(line, at, syntax).max(at + 1) - 1,
            _ if at < single_end => {}
            b'\'' => single_end = end_of_string(line, at, syntax),
            b':' | b'=' => visit(at, braces.saturating_sub(1)),
            b'{' if is_json => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    braces
}

/// Where the string ends that the quote at `at` opens. It is 0 if the quote is text, as one is that is
/// never closed.
fn end_of_string(line: &[u8], at: usize, syntax: Syntax) -> usize {
    let len = syntax.opens_quote(&line[..at]).then(|| quoted_len(&line[at + 1..], line[at]));
    len.flatten().map_or(0, |len| at + len + 2)
}
