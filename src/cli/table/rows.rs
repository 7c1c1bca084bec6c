//! Takes text, and gives its rows as slices of it. With `cells`, this is the definition of a table's
//! syntax, which the fast path's index is tested against.

use memchr::{memchr, memchr2, memchr2_iter};

use super::cells::{RowCells, is_line_end};
use super::findings::{Cause, Fault};
use super::options::Delimiter;
use super::row::{Row, starts_with_hash};
use crate::list::CTRL_Z;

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

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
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
        let text = &rest[..rest.len().min(MAX_ROW + 1)];
        let mut cells = RowCells::new(text, delimiter);
        while cells.stray_at.is_none() && cells.next().is_some() {}
        let is_whole = cells.at < text.len() || (self.is_end && rest.len() <= MAX_ROW);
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
