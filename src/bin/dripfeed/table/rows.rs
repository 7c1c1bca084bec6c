//! Cuts a stream into rows and counts their lines, never reading further than it must.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Result, bail};
use memchr::{memchr, memchr2, memchr2_iter};

use super::Delimiter;
use super::quotes::Unquoter;
use super::row::{CELL_END, Row, Split};
use crate::input::{READ_SIZE, read_some};
use crate::message::{quote, with_help};

const MAX_ROW: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const CTRL_Z: u8 = 0x1A;

pub struct Rows<R> {
    /// `None` once it has ended.
    reader: Option<R>,
    buffer: Vec<u8>,
    /// The unread part of `buffer`.
    start: usize,
    end: usize,
    lines_read: u64,
    /// The last line ended with CR, so an LF that comes next is part of that end.
    after_cr: bool,
    /// `None` while the opening lines are being sampled: until then, all that is read is kept.
    unquoter: Option<Unquoter>,
    /// `None` if a row cannot be split without `unquoter`.
    split: Option<Split>,
}

impl<R: Read> Rows<R> {
    /// Starts out for sampling; [`Self::rewind`] makes it ready for rows.
    pub fn new(reader: R) -> Self {
        Self {
            reader: Some(reader),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            lines_read: 0,
            after_cr: false,
            unquoter: None,
            split: None,
        }
    }

    /// Adds a line to the sample and returns it.
    pub fn sample_line(&mut self) -> Result<Option<&[u8]>> {
        let Some(len) = self.next_line_len()? else { return Ok(None) };
        let start = self.advance(len, 1);
        Ok(Some(&self.buffer[start..start + len]))
    }

    pub fn sample(&self) -> &[u8] {
        &self.buffer[..self.start]
    }

    /// Goes back to the start of the sample, to read rows with this delimiter.
    pub fn rewind(mut self, delimiter: Delimiter) -> Self {
        (self.start, self.lines_read, self.after_cr) = (0, 0, false);
        self.unquoter = Some(Unquoter::new(delimiter));
        self.split = match delimiter {
            Delimiter::Char(character) => {
                character.is_ascii().then_some(Split::At(character as u8))
            }
            Delimiter::Spaces => Some(Split::AtBlanks),
            Delimiter::None => Some(Split::At(CELL_END)),
        };
        self
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Row<'_>>> {
        let Some(mut len) = self.next_line_len()? else { return Ok(None) };
        let (line, mut lines) = (self.lines_read + 1, 1);
        let mut split = self.split.filter(|_| memchr(b'"', &self.unread()[..len]).is_none());
        if split.is_none() {
            match self.unquote(len)? {
                Some(whole) => {
                    (len, lines) = (whole, 1 + count_line_ends(&self.unread()[len..whole]))
                }
                None => split = Some(Split::At(CELL_END)),
            }
        }
        let start = self.advance(len, lines);
        let unquoted = self
            .unquoter
            .as_ref()
            .filter(|_| split.is_none())
            .map(|unquoter| Cow::Borrowed(unquoter.cells()));
        let text = Cow::Borrowed(&self.buffer[start..start + len]);
        Ok(Some(Row { line, text, unquoted, split: split.unwrap_or(Split::At(CELL_END)) }))
    }

    /// Reads a row whose quotes may carry it past its first line, and gives its length. A stray
    /// quote in a comment must not swallow the next lines, and gives `None`.
    fn unquote(&mut self, first_line: usize) -> Result<Option<usize>> {
        let may_be_comment = self.unread().trim_ascii_start().starts_with(b"#");
        loop {
            let end = if may_be_comment { self.start + first_line + 1 } else { self.end };
            let unquoter = self.unquoter.as_mut().expect("rows are read after `rewind`");
            let len = unquoter.read_row(&self.buffer[self.start..end]);
            if may_be_comment {
                return Ok(len);
            }
            self.check_len(len)?;
            if len.is_some() {
                return Ok(len);
            }
            if !self.fill()? {
                bail!(
                    "line {}: a quote is still open at the end of the input: {}",
                    self.lines_read + 1,
                    quote(&self.unread()[..first_line])
                );
            }
        }
    }

    /// Buffers the next line, line end included, and gives its length without that.
    #[inline]
    fn next_line_len(&mut self) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            if self.start < self.end
                && std::mem::take(&mut self.after_cr)
                && self.unread()[0] == b'\n'
            {
                self.start += 1;
            }
            let len = memchr2(b'\r', b'\n', &self.unread()[searched..]).map(|at| searched + at);
            self.check_len(len)?;
            if let Some(len) = len {
                let has_mark = self.lines_read == 0 && self.unread().starts_with(BYTE_ORDER_MARK);
                let skipped = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
                self.start += skipped;
                return Ok(Some(len - skipped));
            }
            // One less, because `fill` may turn a last Ctrl-Z into the line end.
            searched = self.unread().len().saturating_sub(1);
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// `len` is `None` if the row goes on past all that is buffered.
    #[inline]
    fn check_len(&self, len: Option<usize>) -> Result<()> {
        if len.unwrap_or(self.end - self.start) <= MAX_ROW {
            return Ok(());
        }
        Err(with_help(
            format!(
                "line {}: the row is longer than 1 MiB: {}",
                self.lines_read + 1,
                quote(self.unread())
            ),
            "look for a quote that is never closed; a list of integers on one line needs no --column",
        ))
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Steps over a row and its line end, and says where the row started.
    fn advance(&mut self, len: usize, lines: u64) -> usize {
        let start = self.start;
        self.after_cr = self.buffer[start + len] == b'\r';
        self.start += len + 1;
        self.lines_read += lines;
        start
    }

    /// Buffers more, or returns false at the end. The last line gets a line end if it has none.
    fn fill(&mut self) -> Result<bool> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        if self.unquoter.is_some() {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + READ_SIZE {
            self.buffer.reserve_exact(self.end + READ_SIZE - self.buffer.len());
            self.buffer.resize(self.end + READ_SIZE, 0);
        }
        let len = read_some(reader, &mut self.buffer[self.end..][..READ_SIZE])?;
        self.end += len;
        if len == 0 {
            self.reader = None;
            if let Some(&last) = self.unread().last() {
                self.end += usize::from(last != CTRL_Z);
                self.buffer[self.end - 1] = b'\n';
            }
        }
        Ok(true)
    }
}

fn count_line_ends(text: &[u8]) -> u64 {
    memchr2_iter(b'\r', b'\n', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// The rows of a sample that are not blank. One that the sample's end cuts short is left out.
pub fn sample_rows(sample: &[u8], delimiter: Delimiter) -> Vec<Row<'static>> {
    let mut rows = Rows::new(sample).rewind(delimiter);
    let mut found = Vec::new();
    while let Ok(Some(row)) = rows.next() {
        if !row.is_blank() {
            found.push(row.into_owned());
        }
    }
    found
}
