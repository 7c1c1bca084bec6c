//! Cells as text. Nothing here copies a long cell whole, so a huge row costs no more memory.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// No heading, date or unit is longer than this.
const MAX_WORDS: usize = 4096;
const MAX_LABEL: usize = 256;

/// What is not UTF-8 is most likely Windows-1252, as Excel saves it.
pub fn decode(cell: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(cell) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) if cell.len() > MAX_WORDS => Cow::Borrowed("\u{FFFD}"),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(cell).0,
    }
}

/// A heading as it is compared: without case, quotes, padding or line ends.
pub fn folded(cell: &[u8]) -> impl Iterator<Item = char> {
    let text = decode(cell.strip_prefix(BYTE_ORDER_MARK).unwrap_or(cell));
    let is_padding = |character: char| character.is_whitespace() || character == '"';
    let (mut at, end) = (
        text.len() - text.trim_start_matches(is_padding).len(),
        text.trim_end_matches(is_padding).len(),
    );
    std::iter::from_fn(move || {
        let character = text.get(at..end)?.chars().next()?;
        at += character.len_utf8();
        Some(character)
    })
    .filter(|&character| character != '"')
    .map(|character| if matches!(character, '\r' | '\n') { ' ' } else { character })
    .flat_map(char::to_lowercase)
    // Lower case has two sigmas.
    .map(|character| if character == 'ς' { 'σ' } else { character })
}

pub fn is_named(cell: &[u8], name: &str) -> bool {
    folded(cell).eq(folded(name.as_bytes()))
}

/// The start of a cell or row, for a message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    bytes: heapless::Vec<u8, 60>,
    pub is_cut: bool,
}

impl Excerpt {
    pub fn of(text: &[u8]) -> Self {
        let mut bytes = heapless::Vec::new();
        bytes.extend(text.iter().copied().take(bytes.capacity()));
        Self { is_cut: bytes.len() < text.len(), bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The start of a label's cell. It is decoded only if it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label(heapless::Vec<u8, { MAX_LABEL + 4 }>);

impl Label {
    pub(super) fn push(&mut self, bytes: impl Iterator<Item = u8>) {
        self.0.extend(bytes.take(self.0.capacity() - self.0.len()));
    }

    /// At most 256 bytes, of whole characters.
    pub fn text(&self) -> String {
        let whole = match str::from_utf8(&self.0) {
            Err(error) if self.0.is_full() && error.error_len().is_none() => error.valid_up_to(),
            _ => self.0.len(),
        };
        let text = decode(&self.0[..whole]);
        text[..text.floor_char_boundary(MAX_LABEL)].into()
    }
}
