//! Takes a line of named values, such as `Temp:20.5,Hum:40`, `t=1 temp=20.5` or `{"temp":20.5}`, and
//! gives the value of one name.
//!
//! Each `=` or `:` outside quotes is a *separator*, with a name before it and a value after it. This file
//! is the definition, and `lines` its fast form.

mod key;
mod lines;
mod words;

use std::ops::Range;

pub use key::Key;
pub use words::is_unclear;
use words::{MAX_LEN, name_ending, value_after};

use super::findings::Flaw;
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
}

impl Path {
    /// The value, if the line has the name.
    pub fn find<'a>(&self, line: &'a [u8]) -> Result<Option<&'a [u8]>, Flaw> {
        Ok(self.locate(line)?.map(|value| &line[value]))
    }

    /// Where the value lies. A name in the user's own case wins over one in another case.
    fn locate(&self, line: &[u8]) -> Result<Option<Range<usize>>, Flaw> {
        // The depth down to which the enclosing objects lie on the path, and a bit for each of their
        // keys that is in another case.
        let (mut reach, mut other_case) = (0, 0_u64);
        let (mut best, mut is_tied) = (None::<(bool, usize)>, false);
        let open_braces = walk(line, self.syntax, |separator, depth| {
            let Some(key) = self.keys.get(depth).filter(|_| depth <= reach) else { return };
            reach = depth;
            let Some(is_exact) = key.ends(&line[..separator], self.levels_in_any_case) else {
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
                _ => (best, is_tied) = (Some((other_case == 0, separator)), false),
            }
        });
        // A logger that crashes leaves `{"v":14` of `{"v":1400}`. JSON that is laid out over several
        // lines has a space after its brace.
        let is_cut = |value: &Range<usize>| {
            open_braces > 0 && value.end == line.len() && !line.windows(2).any(|pair| pair == b"{ ")
        };
        match best.map(|(_, separator)| value_after(line, separator + 1)) {
            _ if is_tied => Err(Flaw::NamedTwice),
            Some(value) if !value.is_empty() && is_cut(&value) => Err(Flaw::CutOff),
            value => Ok(value),
        }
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
    walk(line, syntax, |separator, depth| {
        keys.truncate(depth);
        if let Some(name) = name_ending(&line[..separator], levels_in_any_case)
            && keys.len() == depth
            && depth < MAX_DEPTH
        {
            keys.push(name);
            visit(
                &keys,
                &line[value_after(&line[..line.len().min(separator + MAX_LEN)], separator + 1)],
            );
        }
    });
}

/// Calls `visit` with the offset of each `=` and `:` outside quotes, and with how many objects lie
/// around it. The outermost does not count, so a JSON line may have a prefix of other named values.
/// Returns how many objects are still open at the line's end.
fn walk(line: &[u8], syntax: Syntax, mut visit: impl FnMut(usize, usize)) -> usize {
    let is_json = syntax == Syntax::Pairs { is_json: true };
    // Double quotes count even within single ones, as they do for the index, which knows no others.
    let (mut braces, mut string_end, mut single_end) = (0_usize, 0, 0);
    for (at, byte) in line.iter().enumerate() {
        match byte {
            _ if at < string_end => {}
            b'"' => string_end = end_of_string(line, at, syntax),
            _ if at < single_end => {}
            b'\'' => single_end = end_of_string(line, at, syntax),
            b':' | b'=' => visit(at, braces.saturating_sub(1)),
            b'{' if is_json => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            _ => {}
        }
    }
    braces
}

/// Where the string ends that the quote at `at` opens. It is 0 if the quote is text, as one is that is
/// never closed.
fn end_of_string(line: &[u8], at: usize, syntax: Syntax) -> usize {
    let quotes = memchr::memchr_iter(line[at], &line[at + 1..]).map(|len| at + 1 + len);
    let mut closing = quotes.filter(|&closing| !syntax.escapes_quote(&line[..closing]));
    syntax.opens_quote(&line[..at]).then(|| closing.next()).flatten().map_or(0, |at| at + 1)
}
