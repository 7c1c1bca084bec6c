//! Takes text, and gives its rows and their cells, as slices of it. This is the definition of a
//! table's syntax, which the fast path's index is tested against.

use memchr::{memchr, memchr2, memchr2_iter};

use super::findings::{Cause, Fault};
use super::options::Delimiter;
use crate::parse::CTRL_Z;

/// A row is held in memory whole, so a quote that is never closed must not make it endless.
pub const MAX_ROW: usize = 1 << 20;

/// A place between two rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The offset in the text.
    pub at: usize,
    /// The line that starts here.
    pub line: u64,
    /// The bytes so far end with CR, so an LF that comes next belongs to that line end.
    pub after_cr: bool,
}

impl Position {
    pub const START: Self = Self { at: 0, line: 1, after_cr: false };

    /// The row that starts so many bytes and lines further on.
    #[inline]
    pub fn moved(self, bytes: u16, lines: u16) -> Self {
        Self {
            at: self.at + usize::from(bytes),
            line: self.line + u64::from(lines),
            after_cr: false,
        }
    }
}

/// Keeps line numbers right where lines have been cut out of a text: line `from` is really `to`.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub from: u64,
    pub to: u64,
}

/// Cuts text into rows. Its methods give `None` if no whole row is left.
#[derive(Clone)]
pub struct Rows<'a> {
    pub text: &'a [u8],
    /// The input ends with `text`, so its last row needs no line end.
    pub is_end: bool,
    pub position: Position,
    pub jumps: &'a [Jump],
}

impl<'a> Rows<'a> {
    pub fn new(mut text: &'a [u8], is_end: bool, position: Position) -> Self {
        if is_end {
            // Loggers pad a file with NUL.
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

    /// Steps over empty lines, and says whether there were any.
    #[inline]
    pub fn skip_empty_lines(&mut self) -> bool {
        let mut has_skipped = false;
        while self.rest().first().copied().is_some_and(is_line_end) {
            self.take(0, 1, Delimiter::None);
            has_skipped = true;
        }
        has_skipped
    }

    /// The next line as a row, whatever quotes it has.
    #[inline]
    pub fn next_line(&mut self, delimiter: Delimiter) -> Result<Option<Row<'a>>, Fault> {
        let len = self.first_line_len()?;
        Ok(len.map(|len| self.take(len, 1, delimiter)))
    }

    /// The next row, which may have line ends in its quoted cells.
    #[inline]
    pub fn next(&mut self, delimiter: Delimiter) -> Result<Option<Row<'a>>, Fault> {
        let Some(len) = self.first_line_len()? else { return Ok(None) };
        let line = &self.text[self.position.at..][..len];
        // A quote in a comment must not swallow the next lines.
        if memchr(b'"', line).is_none() || starts_with_hash(line) {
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
        let mut cells = RowCells::new(&rest[..rest.len().min(MAX_ROW + 1)], delimiter);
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

    /// For a row that does not end within `rest`: waits for more text, unless it is too long.
    fn wait<T>(&self, rest: &[u8]) -> Result<Option<T>, Fault> {
        if rest.len() > MAX_ROW {
            return Err(Fault::new(self.position.line, rest, Cause::RowTooLong));
        }
        Ok(None)
    }

    /// Steps over a row of `len` bytes on `lines` lines, and over its line end.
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

/// The offset after the first line end. A row starts there, unless that lies in a quoted cell.
pub fn row_start(bytes: &[u8]) -> Option<usize> {
    let end = memchr2(b'\r', b'\n', bytes)?;
    Some(end + if bytes.get(end..end + 2)? == b"\r\n" { 2 } else { 1 })
}

/// `#N/A`, Excel's missing value, does not count.
#[inline]
fn starts_with_hash(line: &[u8]) -> bool {
    let text = line.trim_ascii_start();
    text.starts_with(b"#")
        && !text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"#N/A"))
}

/// Whether a row that starts like this might be a comment, or have NUL padding before it.
#[inline]
pub fn is_comment_like(line: &[u8]) -> bool {
    starts_with_hash(line) || line.trim_ascii_start().starts_with(b"\0")
}

/// One whole cell, without its padding and outer quotes.
#[inline]
pub fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', ..] => RowCells::new(cell, Delimiter::None).next().unwrap_or(cell),
        bare => bare,
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Without its line end.
    pub text: &'a [u8],
    /// Its offset in the text, and the line on which it starts.
    pub start: usize,
    pub line: u64,
    pub delimiter: Delimiter,
    /// It has a quote that seems to close only on a later line, in the middle of a cell. The row
    /// ends at its own line end instead, and is bad.
    pub has_stray_quote: bool,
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
    fn with(self, cell: &[u8]) -> Self {
        let cells = self.cells + 1;
        Self { cells, filled: if cell.is_empty() { self.filled } else { cells } }
    }
}

/// A row, with what one pass over its cells has found.
pub struct SplitRow<'a> {
    pub row: Row<'a>,
    pub width: Width,
    /// The cell in the wanted column. `None` if the row is too short, and for named values.
    pub cell: Option<&'a [u8]>,
    /// The first filled cell, other than a number in the wanted column. `Total` would stand here.
    pub first_cell: &'a [u8],
}

impl<'a> SplitRow<'a> {
    #[inline(always)]
    fn new(row: Row<'a>, cells: impl Iterator<Item = &'a [u8]>, column: usize) -> Self {
        let mut split = Self { row, width: Width::default(), cell: None, first_cell: b"" };
        for cell in cells {
            let is_wanted = split.width.cells == column;
            if is_wanted {
                split.cell = Some(cell);
            }
            if split.first_cell.is_empty()
                && (!is_wanted || cell.first().is_some_and(u8::is_ascii_alphabetic))
            {
                split.first_cell = cell;
            }
            split.width = split.width.with(cell);
        }
        split
    }

    /// Nothing, or nothing but delimiters. A lone `""` is an empty cell, not a blank row.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.width.filled == 0 && (self.width.cells > 1 || !self.row.text.contains(&b'"'))
    }
}

impl<'a> Row<'a> {
    #[inline]
    pub fn cells(&self) -> RowCells<'a> {
        RowCells::new(self.text, self.delimiter)
    }

    pub fn cell(&self, index: usize) -> Option<&'a [u8]> {
        self.cells().nth(index)
    }

    /// `column` is the wanted one.
    #[inline]
    pub fn split(self, column: usize) -> SplitRow<'a> {
        match self.delimiter {
            // Without quotes, a plain split gives the same cells at half the cost.
            Delimiter::Char(symbol) if symbol.is_ascii() && memchr(b'"', self.text).is_none() => {
                let cells = self.text.split(|&byte| byte == symbol as u8);
                SplitRow::new(self, cells.map(<[u8]>::trim_ascii), column)
            }
            _ => SplitRow::new(self, self.cells(), column),
        }
    }

    /// The cells as headings: a `#` that makes the row a comment is not part of them.
    pub fn headings(&self) -> RowCells<'a> {
        if !self.starts_with_hash() {
            return self.cells();
        }
        let text = self.text.trim_ascii_start();
        RowCells::new(
            &text[text.iter().take_while(|&&byte| byte == b'#').count()..],
            self.delimiter,
        )
    }

    #[inline]
    pub fn starts_with_hash(&self) -> bool {
        starts_with_hash(self.text)
    }

    /// Whether the row starts with `# `. Without the space it could be data, such as `#12,5`.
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

/// Gives the cells up to the first line end outside quotes, without their padding and outer quotes.
/// Text after a closing quote leaves the quotes in place.
#[derive(Clone)]
pub struct RowCells<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    at: usize,
    has_ended: bool,
    /// The latest cell had its quotes taken off.
    was_quoted: bool,
    /// The latest cell has no closing quote.
    is_open: bool,
    /// Where a cell starts that spans lines and has text after its closing quote.
    stray_at: Option<usize>,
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
                row.cells().unescaped().map(|cell| String::from_utf8(cell.collect()).unwrap());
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
