//! Takes a line of named values, such as `Temp:20.5,Hum:40`, `t=1 temp=20.5` or `{"temp":20.5}`, and
//! gives the value of one name.
//!
//! The line is read from one separator (`=`, `:`, a brace or a single quote) to the next. The fast
//! path takes their offsets from the index, and the row rules from [`separators`].

mod words;

use std::ops::Range;

pub use words::is_unclear;
use words::{MAX_LEN, name_ending, value_after};

use super::findings::Flaw;
use super::text::is_named;
use crate::steps::{Syntax, escapes};

/// Objects that are nested deeper than this are not searched for a name.
const MAX_DEPTH: usize = 32;

/// The name of a value, and in JSON the keys that lead to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Outermost first, and spelt as the user did. The last is the value's own name.
    pub keys: Vec<String>,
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
    #[inline]
    pub fn locate(
        &self,
        line: &[u8],
        separators: impl Iterator<Item = usize>,
    ) -> Result<Option<Range<usize>>, Flaw> {
        // How many keys the enclosing objects match, a bit for each of those in another case, and
        // whether the last name at that depth matches the next key.
        let (mut matched, mut other_case, mut name_matches) = (0, 0_u64, false);
        let (mut best, mut is_tied) = (None::<(bool, usize)>, false);
        walk(line, self.syntax, separators, |sign, depth| {
            if depth > matched + usize::from(name_matches) {
                return;
            }
            matched = depth;
            let key = &self.keys[depth];
            let name = name_if_like(&line[..sign], key, self.levels_in_any_case);
            name_matches = name.is_some() && depth + 1 < self.keys.len();
            let Some(name) = name else { return };
            other_case =
                other_case & !(u64::MAX << depth) | u64::from(!is_same(name, key)) << depth;
            let is_exact = other_case == 0;
            match best {
                _ if name_matches => {}
                Some((was_exact, _)) if was_exact >= is_exact => is_tied |= was_exact == is_exact,
                _ => (best, is_tied) = (Some((is_exact, sign)), false),
            }
        });
        if is_tied {
            Err(Flaw::NamedTwice)
        } else {
            Ok(best.map(|(_, sign)| value_after(line, sign + 1)))
        }
    }
}

/// The name with which `text` ends, if it is `key` in any case.
#[inline(always)]
fn name_if_like<'a>(text: &'a [u8], key: &str, levels_in_any_case: bool) -> Option<&'a [u8]> {
    // Most names are told from the key by their last two letters. An `m` may end a colour code.
    if let ([.., a, b, b'"'] | [.., a, b], [.., c, d]) = (text, key.as_bytes())
        && (b | 0x20 != d | 0x20 || a | 0x20 != c | 0x20)
        && (b.is_ascii_alphanumeric() && (a | c | d).is_ascii() && *b != b'm' && *a != b'"')
    {
        return None;
    }
    name_ending(text, levels_in_any_case).filter(|name| is_same(name, key) || is_named(name, key))
}

/// Names are too short to be worth a call of `memcmp`.
#[inline(always)]
fn is_same(name: &[u8], key: &str) -> bool {
    name.len() == key.len() && name.iter().zip(key.as_bytes()).all(|(a, b)| a == b)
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
