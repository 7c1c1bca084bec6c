//! Takes text that starts at a row, and gives that row's cells as slices of it.

use memchr::memchr2;

use super::options::Delimiter;

/// Gives the cells up to the first line end outside quotes, without their padding and outer quotes.
/// Text after a closing quote leaves the quotes in place.
#[derive(Clone)]
pub struct RowCells<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    /// Where the next cell starts, or where the row has ended.
    pub at: usize,
    has_ended: bool,
    /// The latest cell had its quotes taken off.
    was_quoted: bool,
    /// The latest cell has no closing quote.
    pub is_open: bool,
    /// Where a cell starts that spans lines and has text after its closing quote.
    pub stray_at: Option<usize>,
}

impl<'a> RowCells<'a> {
    #[inline]
    pub fn new(text: &'a [u8], delimiter: Delimiter) -> Self {
        Self {
            text,
            delimiter,
            at: 0,
            has_ended: false,
            was_quoted: false,
            is_open: false,
            stray_at: None,
        }
    }

    pub fn width(self) -> Width {
        self.fold(Width::default(), Width::with)
    }

    /// Each cell, and whether it was in quotes.
    pub fn with_quoting(mut self) -> impl Iterator<Item = (&'a [u8], bool)> {
        std::iter::from_fn(move || Some((self.next()?, self.was_quoted)))
    }

    /// Each cell's bytes, with a doubled quote in a quoted cell as one.
    pub fn unescaped(self) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        self.with_quoting().map(|(cell, is_quoted)| {
            let mut is_first_of_two = false;
            cell.iter().copied().filter(move |&byte| {
                is_first_of_two = is_quoted && byte == b'"' && !is_first_of_two;
                !is_first_of_two
            })
        })
    }

    /// Where the cell ends, looking from `from` on, and the length of the delimiter there.
    #[inline(always)]
    fn cell_end(&self, from: usize) -> (usize, usize) {
        let rest = &self.text[from..];
        let until = |one: u8, other: u8| {
            rest.iter().position(|&byte| byte == one || byte == other || is_line_end(byte))
        };
        let (len, delimiter_len) = match self.delimiter {
            Delimiter::Char(symbol) if symbol.is_ascii() => (until(symbol as u8, symbol as u8), 1),
            Delimiter::Char(symbol) => {
                let mut buffer = [0; 4];
                let bytes = symbol.encode_utf8(&mut buffer).as_bytes();
                let ends_at = |&at: &usize| is_line_end(rest[at]) || rest[at..].starts_with(bytes);
                ((0..rest.len()).find(ends_at), bytes.len())
            }
            Delimiter::Spaces => (until(b' ', b'\t'), 1),
            Delimiter::None => (memchr2(b'\r', b'\n', rest), 0),
        };
        (from + len.unwrap_or(rest.len()), delimiter_len)
    }

    fn closing_quote(&self, mut from: usize) -> Option<usize> {
        loop {
            let quote = from + self.text[from..].iter().position(|&byte| byte == b'"')?;
            if self.text.get(quote + 1) != Some(&b'"') {
                return Some(quote);
            }
            from = quote + 2;
        }
    }
}

impl<'a> Iterator for RowCells<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        if self.has_ended {
            return None;
        }
        let text = self.text;
        let ends_row = |at: usize| text.get(at).is_none_or(|&byte| is_line_end(byte));
        let is_padding = |&&byte: &&u8| {
            matches!(byte, b' ' | b'\t') && self.delimiter != Delimiter::Char(byte.into())
        };
        let start = self.at + text[self.at..].iter().take_while(is_padding).count();
        if self.delimiter == Delimiter::Spaces && ends_row(start) {
            (self.at, self.has_ended) = (start, true);
            return None;
        }
        let closing = (text.get(start) == Some(&b'"')).then(|| self.closing_quote(start + 1));
        self.is_open = closing == Some(None);
        let (end, delimiter_len) =
            self.cell_end(closing.map_or(start, |quote| quote.map_or(text.len(), |at| at + 1)));
        self.has_ended = ends_row(end);
        self.at = if self.has_ended { end } else { end + delimiter_len };

        self.was_quoted = false;
        if let Some(Some(closing)) = closing {
            let inner = &text[start + 1..closing];
            if text[closing + 1..end].trim_ascii().is_empty() {
                self.was_quoted = true;
                return Some(inner.trim_ascii());
            }
            self.stray_at = memchr2(b'\r', b'\n', inner).map(|_| start);
        }
        Some(text[start..end].trim_ascii())
    }
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// One whole cell, without its padding and outer quotes.
#[inline]
pub fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', ..] => RowCells::new(cell, Delimiter::None).next().unwrap_or(cell),
        bare => bare,
    }
}

/// A row's cells, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Width {
    pub cells: usize,
    /// Without empty trailing cells.
    pub filled: usize,
}

impl Width {
    /// With one more cell.
    #[inline]
    pub fn with(self, cell: &[u8]) -> Self {
        let cells = self.cells + 1;
        Self { cells, filled: if cell.is_empty() { self.filled } else { cells } }
    }
}
