//! One row and its cells. Cells are found on demand, so a row of a million costs no memory.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

/// Parts the cells of an unquoted copy of a row, since it can occur in none of them.
pub const CELL_END: u8 = b'\n';

#[derive(Clone, Copy)]
pub enum Split {
    At(u8),
    AtBlanks,
}

pub struct Row<'a> {
    /// The line on which the row starts.
    pub line: u64,
    /// As in the file.
    pub text: Cow<'a, [u8]>,
    /// A copy of `text` without its quotes, if it has any.
    pub unquoted: Option<Cow<'a, [u8]>>,
    pub split: Split,
}

impl Row<'_> {
    pub fn into_owned(self) -> Row<'static> {
        let own = |bytes: Cow<[u8]>| Cow::Owned(bytes.into_owned());
        Row {
            line: self.line,
            text: own(self.text),
            unquoted: self.unquoted.map(own),
            split: self.split,
        }
    }

    /// The cells, without quotes or padding.
    pub fn cells(&self) -> Cells<'_> {
        Cells { rest: Some(self.unquoted.as_ref().unwrap_or(&self.text)), split: self.split }
    }

    /// The cells as headings: a `#` that makes the row a comment is not part of them.
    pub fn headings(&self) -> Cells<'_> {
        let mut cells = self.cells();
        if self.starts_with_hash() {
            let text = cells.rest.unwrap_or_default().trim_ascii_start();
            cells.rest = text.get(text.iter().take_while(|&&byte| byte == b'#').count()..);
        }
        cells
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    /// Nothing, or nothing but delimiters. A lone `""` is an empty cell, not a blank row.
    pub fn is_blank(&self) -> bool {
        self.cells().all(<[u8]>::is_empty) && (self.unquoted.is_none() || self.width() > 1)
    }

    /// `#N/A` is a cell, so it does not count.
    pub fn starts_with_hash(&self) -> bool {
        let text = self.text.trim_ascii_start();
        text.starts_with(b"#")
            && !text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"#N/A"))
    }

    /// Whether the row is a comment in a table of this width, taking it to be below the header.
    pub fn is_comment(&self, width: usize) -> bool {
        self.starts_with_hash() && (self.is_surely_comment() || width < 2 || self.width() != width)
    }

    /// Whether the row is a comment in any table.
    pub fn is_surely_comment(&self) -> bool {
        matches!(self.text.trim_ascii_start(), [b'#'] | [b'#', b' ', ..])
    }
}

pub struct Cells<'a> {
    rest: Option<&'a [u8]>,
    split: Split,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let mut rest = self.rest?;
        let end = match self.split {
            Split::At(delimiter) => rest.iter().position(|&byte| byte == delimiter),
            Split::AtBlanks => {
                rest = Some(rest.trim_ascii_start()).filter(|rest| !rest.is_empty())?;
                rest.iter().position(u8::is_ascii_whitespace)
            }
        };
        self.rest = end.map(|end| &rest[end + 1..]);
        Some(rest[..end.unwrap_or(rest.len())].trim_ascii())
    }
}

/// A cell as text. What is not UTF-8 is most likely Windows-1252, as Excel saves it.
pub fn decode(cell: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(cell) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(cell).0,
    }
}
