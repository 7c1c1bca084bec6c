//! Takes cells, and gives them as text to compare or to show. A long cell is never copied whole, so
//! a huge row costs no extra memory.

use memchr::memchr2_iter;

use crate::list::BYTE_ORDER_MARK;

/// Enough for any date or name. Each series keeps several labels, so they must be bounded.
const MAX_LABEL: usize = 256;

/// The input is UTF-8, so a cell that is not is garbled, and matches no name or number.
pub fn as_text(cell: &[u8]) -> &str {
    str::from_utf8(cell).unwrap_or("\u{FFFD}")
}

/// Where files have been concatenated, a byte order mark may start any row.
fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// A heading as it is compared: without case, quotes, padding or line ends.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.trim_matches(|character: char| character.is_whitespace() || character == '"')
        .chars()
        .filter(|&character| character != '"')
        .map(|character| if matches!(character, '\r' | '\n') { ' ' } else { character })
        .flat_map(char::to_lowercase)
        // Greek has two lower-case sigmas for one capital.
        .map(|character| if character == 'ς' { 'σ' } else { character })
}

/// Whether the cell is `name`, once both are [`folded`].
pub fn is_named(cell: &[u8], name: &str) -> bool {
    // Most cells are told apart by their first character.
    if let ([first, ..], [own, ..]) = (cell, name.as_bytes())
        && (first.is_ascii_alphanumeric() && own.is_ascii_alphanumeric())
        && !first.eq_ignore_ascii_case(own)
    {
        return false;
    }
    let cell = as_text(without_byte_order_mark(cell));
    folded(cell).eq(folded(name.strip_prefix('\u{FEFF}').unwrap_or(name)))
}

/// Whether the last words of `words` are `name`, and there are more before them.
pub fn ends_with_name(words: &[u8], name: &str) -> bool {
    memchr::memchr_iter(b' ', words).any(|at| is_named(&words[at..], name))
}

/// What follows `cell`, which lies in `text`.
pub fn text_after<'a>(text: &'a [u8], cell: &[u8]) -> &'a [u8] {
    cell.last().and_then(|last| text.element_offset(last)).map_or(&[], |last| &text[last + 1..])
}

/// A quick search that ignores ASCII case. `word` must not be empty.
pub fn contains_word(text: &[u8], word: &[u8]) -> bool {
    memchr2_iter(word[0].to_ascii_lowercase(), word[0].to_ascii_uppercase(), text)
        .any(|at| text[at..].get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word)))
}

/// How closely a heading matches a name. The closest is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    WithoutUnit,
    OtherCase,
    Exact,
}

pub fn likeness(heading: &[u8], name: &str) -> Option<Likeness> {
    if !is_named(heading, name) {
        return is_named(without_brackets(heading)?, name).then_some(Likeness::WithoutUnit);
    }
    Some(if as_text(heading).trim() == name.trim() { Likeness::Exact } else { Likeness::OtherCase })
}

/// `power [W]` gives `power`, and `<CLOSE>` gives `CLOSE`.
pub fn without_brackets(heading: &[u8]) -> Option<&[u8]> {
    let (close, inner) = heading.split_last()?;
    let [open, _] = [b"()", b"[]", b"<>", b"{}"].into_iter().find(|pair| pair[1] == *close)?;
    let at = inner.iter().rposition(|byte| byte == open)?;
    Some(if at == 0 { &inner[1..] } else { &inner[..at] })
}

/// A cheap hash (FNV-1a) that ignores ASCII case, quotes, spaces, `#` and a byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextHash(u64);

impl TextHash {
    pub fn of(text: &[u8]) -> Self {
        let bytes = without_byte_order_mark(text).iter();
        // One comparison drops them all, since they lie at or below `#` in ASCII.
        Self(bytes.filter(|&&byte| byte > b'#').fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0000_01B3)
        }))
    }
}

/// The start of a cell or row, for a message: as much as fits on a line beside other words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Excerpt {
    bytes: heapless::Vec<u8, 60>,
    pub is_cut: bool,
}

impl Excerpt {
    pub fn of(text: &[u8]) -> Self {
        let mut excerpt = Self::default();
        excerpt.push(text);
        excerpt
    }

    /// For text that the user may type back, such as a heading: with a doubled quote as one.
    pub(super) fn unquoted(text: &[u8]) -> Self {
        Self::of(
            String::from_utf8_lossy(&text[..text.len().min(MAX_LABEL)])
                .replace("\"\"", "\"")
                .as_bytes(),
        )
    }

    pub(super) fn push(&mut self, text: &[u8]) {
        let len = text.len().min(self.bytes.capacity() - self.bytes.len());
        self.is_cut |= self.bytes.extend_from_slice(&text[..len]).is_err() || len < text.len();
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The start of a `--label` cell, with room to finish the last character that is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label(heapless::Vec<u8, { MAX_LABEL + 4 }>);

impl Label {
    pub(super) fn push(&mut self, bytes: impl Iterator<Item = u8>) {
        self.0.extend(bytes.take(self.0.capacity() - self.0.len()));
    }

    /// At most 256 bytes, of whole characters.
    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.0);
        text[..text.floor_char_boundary(MAX_LABEL)].into()
    }
}
