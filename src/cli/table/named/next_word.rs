//! Takes what follows a value in a line of a log, and says whether its first word could be another
//! unit than the first rows have there. No list has all units, so words are judged by their looks.

use super::words::{is_level, is_unit, word_len};

/// Short or lone words that often follow a number, and are no units.
const NO_UNITS: &str = "a an as at by of on off to up in is no not and for ok yes fail failed done \
                        good bad high low true false get put";

/// How much a word looks like a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    /// It is a number, a status or the start of a sentence.
    Message,
    /// The line or the field ends with the value.
    Nothing,
    /// Any word that ends the field.
    Lone,
    /// Such as `ms`, `MiB` or `°C`.
    Symbol,
}

/// The word that follows the value in the first rows.
#[derive(Clone, Debug)]
pub struct NextWord {
    pub text: Vec<u8>,
    look: Look,
    /// In a table a lone word is the next column, so only symbols count.
    is_in_table: bool,
}

impl NextWord {
    /// Takes the rest of each line. `None` if messages follow most values, so that no unit does.
    pub fn of<'a>(rests: impl Iterator<Item = &'a [u8]>, is_in_table: bool) -> Option<Self> {
        let mut words: Vec<_> = rests.map(first_word).collect();
        words.sort_by_key(|&(look, _)| look);
        let &(look, text) = words.get(words.len() / 2).filter(|it| it.0 != Look::Message)?;
        Some(Self { text: text.into(), look, is_in_table })
    }

    pub fn is_unit(&self) -> bool {
        self.look == Look::Symbol
    }

    /// The word with which `rest` starts, if it could be another unit.
    #[inline]
    pub fn other_in<'a>(&self, rest: &'a [u8]) -> Option<&'a [u8]> {
        if !self.is_unit() && rest.first() != Some(&b' ') {
            return None;
        }
        let (look, word) = first_word(rest);
        let could_be_unit = match (self.look.min(look), self.look.max(look)) {
            (Look::Message, _) => false,
            (Look::Lone, Look::Lone) => !self.is_in_table,
            (_, highest) => highest == Look::Symbol,
        };
        (could_be_unit && word != self.text).then_some(word)
    }
}

/// `rest` may go on past the line's end.
fn first_word(rest: &[u8]) -> (Look, &[u8]) {
    fn after_spaces(text: &[u8]) -> &[u8] {
        &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
    }
    let is_name = |text: &[u8]| {
        let (word, after) = text.split_at(word_len(text));
        word.iter().any(|byte| b":=".contains(byte))
            || matches!(after_spaces(after), [b':' | b'=', ..])
    };
    let text = after_spaces(rest);
    let (word, after) = text.split_at(word_len(text));
    if word.is_empty() || text.len() == rest.len() || is_name(text) {
        return (Look::Nothing, b"");
    }
    let is_spelt_as_unit = word
        .iter()
        .all(|byte| !byte.is_ascii() || byte.is_ascii_alphabetic() || b"%$*/^".contains(byte));
    let is_shouted = word.len() > 3 && word.iter().all(u8::is_ascii_uppercase);
    let is_listed = || NO_UNITS.split(' ').any(|own| word.eq_ignore_ascii_case(own.as_bytes()));
    let look = match word {
        _ if is_unit(word) => Look::Symbol,
        _ if !is_spelt_as_unit || is_shouted || is_level(word) || is_listed() => Look::Message,
        [_, _, .., b'i', b'n', b'g'] | [_, _, .., b'e', b'd'] => Look::Message,
        [_] | [_, _] => Look::Symbol,
        [_, rest @ ..] if word.len() <= 6 && !rest.iter().all(u8::is_ascii_lowercase) => {
            Look::Symbol
        }
        _ if word_len(after_spaces(after)) == 0 || is_name(after_spaces(after)) => Look::Lone,
        _ => Look::Message,
    };
    (look, word)
}
