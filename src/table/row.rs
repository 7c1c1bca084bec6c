//! The tokenizer: bytes to rows, and a row to cells. It copies nothing.

use memchr::{memchr, memchr_iter, memchr2, memchr2_iter};

use super::findings::{Cause, Fault};
use super::options::Delimiter;

pub const MAX_ROW: usize = 1 << 20;
const CTRL_Z: u8 = 0x1A;

/// A place between two rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub at: usize,
    /// The line that starts here.
    pub line: u64,
    /// The bytes so far end with CR, so an LF that comes next belongs to that line end.
    pub after_cr: bool,
}

impl Position {
    pub const START: Self = Self { at: 0, line: 1, after_cr: false };
}

/// Lines that have been taken out of a text: what would be line `from` is line `to`.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub from: u64,
    pub to: u64,
}

/// Cuts text into rows. `None` means that it needs more text, unless `is_end`.
#[derive(Clone)]
pub struct Rows<'a> {
    pub text: &'a [u8],
    pub is_end: bool,
    pub position: Position,
    pub jumps: &'a [Jump],
}

impl<'a> Rows<'a> {
    pub fn new(mut text: &'a [u8], is_end: bool, position: Position) -> Self {
        if is_end {
            let end = text.iter().rposition(|byte| ![0, CTRL_Z].contains(byte));
            text = &text[..end.map_or(0, |last| last + 1).max(position.at)];
        }
        Self { text, is_end, position, jumps: &[] }
    }

    /// Steps over the rest of a CRLF.
    #[inline]
    pub fn end_line(&mut self) {
        if self.position.after_cr
            && let Some(&next) = self.text.get(self.position.at)
        {
            self.position.at += usize::from(next == b'\n');
            self.position.after_cr = false;
        }
    }

    /// The text from where the next row starts, which is after any NUL padding.
    #[inline]
    pub fn rest(&mut self) -> &'a [u8] {
        self.end_line();
        self.position.at +=
            self.text[self.position.at..].iter().take_while(|&&byte| byte == 0).count();
        if let Ok(found) = self.jumps.binary_search_by_key(&self.position.line, |jump| jump.from) {
            self.position.line = self.jumps[found].to;
        }
        &self.text[self.position.at..]
    }

    /// The next line as a row, whatever quotes it has.
    #[inline]
    pub fn next_line(&mut self, delimiter: Delimiter) -> Result<Option<Row<'a>>, Fault> {
        let len = self.first_line_len()?;
        Ok(len.map(|len| self.take(len, 1, delimiter)))
    }

    #[inline]
    pub fn next(&mut self, delimiter: Delimiter) -> Result<Option<Row<'a>>, Fault> {
        let Some(len) = self.first_line_len()? else { return Ok(None) };
        let line = &self.text[self.position.at..][..len];
        // A quote in a comment must not swallow the next lines.
        if memchr(b'"', line).is_none() || line.trim_ascii_start().starts_with(b"#") {
            return Ok(Some(self.take(len, 1, delimiter)));
        }
        self.next_with_quotes(len, delimiter)
    }

    fn next_with_quotes(
        &mut self,
        first_line: usize,
        delimiter: Delimiter,
    ) -> Result<Option<Row<'a>>, Fault> {
        let rest = &self.text[self.position.at..];
        let mut cells = Cells::new(&rest[..rest.len().min(MAX_ROW + 1)], delimiter);
        while cells.stray_at.is_none() && cells.next().is_some() {}
        let is_whole = cells.at < cells.text.len() || (self.is_end && rest.len() <= MAX_ROW);
        if !is_whole {
            return self.wait(rest);
        }
        if cells.is_open {
            return Err(Fault::new(self.position.line, &rest[..first_line], Cause::OpenQuote));
        }
        let line_end = |from| memchr2(b'\r', b'\n', &rest[from..]).map(|len| from + len);
        let len = cells.stray_at.and_then(line_end).unwrap_or(cells.at);
        let more = &rest[first_line..len];
        let line_ends =
            memchr2_iter(b'\r', b'\n', more).filter(|&at| !more[at..].starts_with(b"\r\n"));
        let row = self.take(len, 1 + line_ends.count() as u64, delimiter);
        Ok(Some(Row { has_stray_quote: cells.stray_at.is_some(), ..row }))
    }

    #[inline]
    fn first_line_len(&mut self) -> Result<Option<usize>, Fault> {
        let rest = self.rest();
        let last_line = (self.is_end && !rest.is_empty()).then_some(rest.len());
        match memchr2(b'\r', b'\n', rest).or(last_line) {
            Some(len) if len <= MAX_ROW => Ok(Some(len)),
            _ => self.wait(rest),
        }
    }

    /// The row goes on past `rest`, or past the limit.
    fn wait<T>(&self, rest: &[u8]) -> Result<Option<T>, Fault> {
        if rest.len() > MAX_ROW {
            return Err(Fault::new(self.position.line, rest, Cause::RowTooLong));
        }
        Ok(None)
    }

    #[inline]
    fn take(&mut self, len: usize, lines: u64, delimiter: Delimiter) -> Row<'a> {
        let Position { at: start, line, .. } = self.position;
        let after_cr = self.text.get(start + len) == Some(&b'\r');
        self.position =
            Position { at: self.text.len().min(start + len + 1), line: line + lines, after_cr };
        self.end_line();
        Row { text: &self.text[start..start + len], start, line, delimiter, has_stray_quote: false }
    }
}

/// Where in `bytes` a row starts, unless the line end before it lies in a quoted cell.
pub fn row_start(bytes: &[u8]) -> Option<usize> {
    let end = memchr2(b'\r', b'\n', bytes)?;
    Some(end + if bytes.get(end..end + 2)? == b"\r\n" { 2 } else { 1 })
}

/// Whether a row that starts like this might be a comment, or have NUL padding before it.
#[inline]
pub fn is_comment_like(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'#', b'N', b'/', b'A', ..] => false,
        start => matches!(start, [b'#' | 0, ..]),
    }
}

/// One whole cell, without its padding and outer quotes.
#[inline]
pub fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', ..] => Cells::new(cell, Delimiter::None).next().map_or(cell, |cell| cell.bytes),
        bare => bare,
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Without its line end.
    pub text: &'a [u8],
    pub start: usize,
    pub line: u64,
    pub delimiter: Delimiter,
    pub has_stray_quote: bool,
}

/// A row's cells, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Width {
    pub cells: usize,
    /// Without empty trailing cells.
    pub filled: usize,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn cells(&self) -> Cells<'a> {
        Cells::new(self.text, self.delimiter)
    }

    pub fn cell(&self, index: usize) -> Option<&'a [u8]> {
        self.cells().nth(index).map(|cell| cell.bytes)
    }

    /// The width, and on the way cell `index`.
    #[inline]
    pub fn measure(&self, index: usize) -> (Width, Option<&'a [u8]>) {
        let delimiter = match self.delimiter {
            Delimiter::Char(symbol) if symbol.is_ascii() && memchr(b'"', self.text).is_none() => {
                symbol as u8
            }
            _ => return self.cells().measure(index),
        };
        // Without quotes, there is no need to look at each cell.
        let mut cells = self.text.split(|&byte| byte == delimiter).map(<[u8]>::trim_ascii);
        let count = 1 + memchr_iter(delimiter, self.text).count();
        let empty = cells.clone().rev().take_while(|cell| cell.is_empty()).count();
        (Width { cells: count, filled: count - empty }, cells.nth(index))
    }

    /// The cells as headings: a `#` that makes the row a comment is not part of them.
    pub fn headings(&self) -> Cells<'a> {
        if !self.starts_with_hash() {
            return self.cells();
        }
        let text = self.text.trim_ascii_start();
        Cells::new(&text[text.iter().take_while(|&&byte| byte == b'#').count()..], self.delimiter)
    }

    /// Nothing, or nothing but delimiters. A lone `""` is an empty cell, not a blank row.
    #[inline]
    pub fn is_blank(&self, width: Width) -> bool {
        width.filled == 0 && (width.cells > 1 || !self.text.contains(&b'"'))
    }

    /// `#N/A` is a cell, so it does not count.
    #[inline]
    pub fn starts_with_hash(&self) -> bool {
        let text = self.text.trim_ascii_start();
        text.starts_with(b"#")
            && !text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"#N/A"))
    }

    /// Whether the row is a comment in any table.
    pub fn is_surely_comment(&self) -> bool {
        matches!(self.text.trim_ascii_start(), [b'#'] | [b'#', b' ', ..])
    }

    /// Whether the row, which has `cells` cells, is a comment in the body of a table this wide.
    #[inline]
    pub fn is_comment(&self, cells: usize, table_width: usize) -> bool {
        self.starts_with_hash()
            && (self.is_surely_comment() || table_width < 2 || cells != table_width)
    }
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    /// Without padding and outer quotes. Text after a closing quote leaves the quotes in place.
    pub bytes: &'a [u8],
    pub is_quoted: bool,
}

impl Cell<'_> {
    /// The bytes, with each doubled quote of a quoted cell as one.
    pub fn unescaped(self) -> impl Iterator<Item = u8> {
        let mut is_second = false;
        self.bytes.iter().copied().filter(move |&byte| {
            is_second = self.is_quoted && byte == b'"' && !is_second;
            !is_second
        })
    }
}

/// The cells up to the first line end outside quotes.
#[derive(Clone)]
pub struct Cells<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    at: usize,
    has_ended: bool,
    is_open: bool,
    /// Where a cell starts that spans lines and has text after its closing quote.
    stray_at: Option<usize>,
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn new(text: &'a [u8], delimiter: Delimiter) -> Self {
        Self { text, delimiter, at: 0, has_ended: false, is_open: false, stray_at: None }
    }

    #[inline]
    fn measure(self, index: usize) -> (Width, Option<&'a [u8]>) {
        let (mut width, mut wanted) = (Width::default(), None);
        for cell in self {
            if width.cells == index {
                wanted = Some(cell.bytes);
            }
            width.cells += 1;
            if !cell.bytes.is_empty() {
                width.filled = width.cells;
            }
        }
        (width, wanted)
    }

    pub fn width(self) -> Width {
        self.measure(0).0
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

impl<'a> Iterator for Cells<'a> {
    type Item = Cell<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell<'a>> {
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

        if let Some(Some(closing)) = closing {
            let inner = &text[start + 1..closing];
            if text[closing + 1..end].trim_ascii().is_empty() {
                return Some(Cell { bytes: inner.trim_ascii(), is_quoted: true });
            }
            self.stray_at = memchr2(b'\r', b'\n', inner).map(|_| start);
        }
        Some(Cell { bytes: text[start..end].trim_ascii(), is_quoted: false })
    }
}

#[inline]
fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

#[cfg(test)]
mod tests {

    use super::*;

    /// Each row as its line, then its cells.
    fn cut(text: &str, delimiter: Delimiter) -> Vec<String> {
        let mut rows = Rows::new(text.as_bytes(), true, Position::START);
        let shown = |row: Row| {
            let cells =
                row.cells().map(|cell| String::from_utf8(cell.unescaped().collect()).unwrap());
            let stray = if row.has_stray_quote { "!" } else { "" };
            format!("{}{stray}:{}", row.line, cells.collect::<Vec<_>>().join("|"))
        };
        std::iter::from_fn(|| rows.next(delimiter).unwrap()).map(shown).collect()
    }

    #[test]
    fn quotes_padding_and_line_ends() {
        let comma = Delimiter::Char(',');
        assert_eq!(
            cut("a, \"b,\"\"\" ,\r\n\"x\ry\",2\r3\0\x1A", comma),
            ["1:a|b,\"|", "2:x\ry|2", "4:3"]
        );
        assert_eq!(
            cut("\"2\"3,5\" rain\n#\"\n\0\x001", comma),
            ["1:\"2\"3|5\" rain", "2:#\"", "3:1"]
        );
        assert_eq!(cut("1,\"a\n2,b\n3,\"c\"\n", comma), ["1!:1|\"a", "2:2|b", "3:3|c"]);
        assert_eq!(cut(" a\t \"b c\" \n", Delimiter::Spaces), ["1:a|b c"]);
        assert_eq!(cut("a§\"§\"§°", Delimiter::Char('§')), ["1:a|§|°"]);
    }
}
