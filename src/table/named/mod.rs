//! Takes a line of named values, such as `Temp:20.5,Hum:40`, `t=1 temp=20.5` or `{"temp":20.5}`, and
//! gives the value of one name.
//!
//! The line is read from one separator (`=`, `:`, a brace or a single quote) to the next. The fast
//! path takes their offsets from the index, and the row rules from [`separators`].

mod words;

use std::ops::Range;

pub use words::is_unclear;
use words::{MAX_LEN, is_in_name, is_name_start, name_ending, value_after};

use super::findings::Flaw;
use super::text::is_named;
use crate::steps::{Syntax, escapes};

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
}

impl Path {
    /// The value, if the line has the name.
    pub fn find<'a>(&self, line: &'a [u8]) -> Result<Option<&'a [u8]>, Flaw> {
        Ok(self.locate(line, separators(line, self.syntax))?.map(|value| &line[value]))
    }

    /// Where the value lies. A name in the user's own case wins over one in another case.
    #[inline(always)]
    pub fn locate(
        &self,
        line: &[u8],
        separators: impl Iterator<Item = usize>,
    ) -> Result<Option<Range<usize>>, Flaw> {
        // The depth down to which the enclosing objects lie on the path, and a bit for each of their
        // keys that is in another case.
        let (mut reach, mut other_case) = (0, 0_u64);
        let (mut best, mut is_tied) = (None::<(bool, usize)>, false);
        walk(
            line,
            self.syntax,
            separators,
            #[inline(always)]
            |sign, depth| {
                let Some(key) = self.keys.get(depth).filter(|_| depth <= reach) else { return };
                reach = depth;
                let Some(is_exact) = key.ends(&line[..sign], self.levels_in_any_case) else {
                    return;
                };
                other_case = other_case & !(u64::MAX << depth) | u64::from(!is_exact) << depth;
                if depth + 1 < self.keys.len() {
                    reach += 1;
                    return;
                }
                match best {
                    Some((was_exact, _)) if was_exact >= (other_case == 0) => {
                        is_tied |= was_exact == (other_case == 0)
                    }
                    _ => (best, is_tied) = (Some((other_case == 0, sign)), false),
                }
            },
        );
        match best {
            _ if is_tied => Err(Flaw::NamedTwice),
            best => Ok(best.map(|(_, sign)| value_after(line, sign + 1))),
        }
    }
}

/// One name, and what it takes to tell most others from it at a glance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    text: String,
    /// Its last two bytes in lower case, if it is one ASCII word. A word of one letter has 0 before it.
    ending: Option<[u8; 2]>,
}

impl Key {
    pub fn new(text: &str) -> Self {
        let is_word = text.is_ascii()
            && text.bytes().all(is_in_name)
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let mut backwards = text.bytes().rev().map(|byte| byte | 0x20);
        let [last, previous] = [(); 2].map(|()| backwards.next().unwrap_or(0));
        Self { text: text.into(), ending: is_word.then_some([previous, last]) }
    }

    /// If `text` ends with this name, whether it is in the same case.
    #[inline(always)]
    fn ends(&self, text: &[u8], levels_in_any_case: bool) -> Option<bool> {
        let bare = text.strip_suffix(b"\"").unwrap_or(text);
        let (&last, earlier) = bare.split_last()?;
        if let Some([own_previous, own_last]) = self.ending.filter(|_| last.is_ascii_alphanumeric())
        {
            let previous = earlier.last().copied().unwrap_or_default();
            let may_end_colour = last == b'm' && !previous.is_ascii_alphabetic();
            let differs =
                last | 0x20 != own_last || (previous | 0x20 != own_previous && own_previous != 0);
            if differs && !may_end_colour {
                return None;
            }
            let (before, name) = bare.split_at_checked(bare.len().wrapping_sub(self.text.len()))?;
            let starts = || {
                if bare.len() < text.len() {
                    before.ends_with(b"\"")
                } else {
                    is_name_start(before)
                }
            };
            // Names are too short to be worth a call of `memcmp`.
            if name.iter().zip(self.text.as_bytes()).all(|(a, b)| a == b) && starts() {
                return Some(true);
            }
        }
        self.ends_in_any_form(text, levels_in_any_case)
    }

    #[inline(never)]
    fn ends_in_any_form(&self, text: &[u8], levels_in_any_case: bool) -> Option<bool> {
        let (name, key) = (name_ending(text, levels_in_any_case)?, self.text.as_bytes());
        let is_match = match name.is_ascii() && key.is_ascii() {
            true => name.trim_ascii().eq_ignore_ascii_case(key),
            false => is_named(name, &self.text),
        };
        is_match.then(|| name == key)
    }
}

/// Calls `visit` with each name of the line, after the keys that lead to it, and with its value.
pub fn each_field<'a>(
    line: &'a [u8],
    syntax: Syntax,
    levels_in_any_case: bool,
    mut visit: impl FnMut(&[&'a [u8]], &'a [u8]),
) {
    let mut keys = Vec::new();
    walk(line, syntax, separators(line, syntax), |sign, depth| {
        keys.truncate(depth);
        if let Some(name) = name_ending(&line[..sign], levels_in_any_case)
            && keys.len() == depth
            && depth < MAX_DEPTH
        {
            keys.push(name);
            visit(&keys, &line[value_after(&line[..line.len().min(sign + MAX_LEN)], sign + 1)]);
        }
    });
}

/// Calls `visit` with the offset of each `=` and `:` outside quotes, and with how many objects lie
/// around it. The outermost does not count, so a JSON line may have a prefix of other named values.
#[inline(always)]
fn walk(
    line: &[u8],
    syntax: Syntax,
    separators: impl Iterator<Item = usize>,
    mut visit: impl FnMut(usize, usize),
) {
    let (mut braces, mut quoted_until) = (0_usize, 0);
    for at in separators {
        match line.get(at) {
            _ if at < quoted_until => {}
            Some(b'=' | b':') => visit(at, braces.saturating_sub(1)),
            Some(b'{') => braces += 1,
            Some(b'}') => braces = braces.saturating_sub(1),
            Some(b'\'') if syntax.opens_quote(&line[..at]) => {
                quoted_until = closing_quote(line, at).map_or(0, |closing| closing + 1);
            }
            _ => {}
        }
    }
}

/// The definition of [`Syntax::Pairs`]. A double quote that is never closed is text.
fn separators(line: &[u8], syntax: Syntax) -> impl Iterator<Item = usize> {
    let (is_json, mut quoted_until) = (syntax == Syntax::Pairs { is_json: true }, 0);
    (0..line.len()).filter(move |&at| match line[at] {
        _ if at < quoted_until => false,
        b'"' if syntax.opens_quote(&line[..at]) => {
            quoted_until = closing_quote(line, at).map_or(0, |closing| closing + 1);
            false
        }
        b'{' | b'}' => is_json,
        byte => matches!(byte, b'=' | b':' | b'\''),
    })
}

fn closing_quote(line: &[u8], opening: usize) -> Option<usize> {
    let quotes = memchr::memchr_iter(line[opening], &line[opening + 1..]);
    quotes.map(|len| opening + 1 + len).find(|&at| !escapes(&line[..at]))
}
