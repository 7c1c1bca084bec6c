//! The column reader, a byte at a time. This is its definition, and all that a chip runs.

use super::ColumnReader;
use crate::ParseErrorKind;
use crate::list::{BYTE_ORDER_MARK, CTRL_Z};

// Values of `ColumnReader::state`.
/// The cell holds nothing but padding so far.
pub(super) const CELL_START: u8 = 0;
const UNQUOTED: u8 = 1;
const QUOTED: u8 = 2;
/// After a quote in a quoted cell. It has closed the quotes, unless a second quote follows.
const AFTER_QUOTE: u8 = 3;
const FINISHED: u8 = 4;

/// The value that a byte completes, if any.
type Completed = Result<Option<i64>, ParseErrorKind>;

impl ColumnReader {
    /// Reads from `bytes[*read..]` until a cell ends with a value or an error, or the bytes end.
    pub(super) fn next_value(&mut self, bytes: &[u8], read: &mut usize) -> Completed {
        if self.state == FINISHED {
            // Taking every byte ends the caller's "go on after an error" loop.
            *read = bytes.len();
            return Err(self.error_without_cell(ParseErrorKind::AlreadyFinished));
        }
        while let Some(&next) = bytes.get(*read) {
            // A Ctrl-Z is read only once another byte has shown that it is not the last.
            let byte = if core::mem::take(&mut self.holds_ctrl_z) != 0 {
                CTRL_Z
            } else {
                *read += 1;
                if next == CTRL_Z {
                    self.holds_ctrl_z = 1;
                    continue;
                }
                next
            };
            let outcome = self.take(byte);
            self.offset += 1;
            if !matches!(outcome, Ok(None)) {
                return outcome;
            }
        }
        Ok(None)
    }

    /// Ends the last row, which needs no line end.
    pub(crate) fn end_input(&mut self, last: &mut Option<i64>) -> Result<(), ParseErrorKind> {
        let outcome = match self.state {
            FINISHED => Ok(None),
            QUOTED => Err(self.error_without_cell(ParseErrorKind::OpenQuote)),
            _ => self.end_row(),
        };
        self.state = FINISHED;
        *last = outcome.unwrap_or(None);
        outcome.map(drop)
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Completed {
        let previous = core::mem::replace(&mut self.previous, byte);
        let starts_line_end = byte == b'\r' || (byte == b'\n' && previous != b'\r');
        if starts_line_end {
            self.line_ends += 1;
        }
        if self.header_lines_left > 0 {
            self.header_lines_left -= u32::from(starts_line_end);
            return Ok(None);
        }
        if !byte.is_ascii() && self.completes_byte_order_mark(byte) {
            self.token.restart(self.offset);
            self.state = CELL_START;
            return Ok(None);
        }
        let mut is_padding = matches!(byte, b' ' | b'\t');
        self.state = match (self.state, byte) {
            (QUOTED, b'"') => {
                is_padding = true;
                AFTER_QUOTE
            }
            (QUOTED, _) | (AFTER_QUOTE, b'"') => QUOTED,
            (CELL_START, b'"') => {
                self.state = QUOTED;
                return Ok(None);
            }
            // The LF of a CRLF ends a blank line, which gives nothing.
            (_, b'\r' | b'\n') => return self.end_row(),
            _ if byte == self.delimiter() => return self.end_cell(),
            (CELL_START, _) if is_padding => CELL_START,
            _ => UNQUOTED,
        };
        if self.column == self.wanted {
            self.extend_cell(byte, is_padding);
        }
        Ok(None)
    }

    /// The mark's first two bytes are read as text, which the caller takes back at the third.
    fn completes_byte_order_mark(&mut self, byte: u8) -> bool {
        let continues_mark = BYTE_ORDER_MARK.get(usize::from(self.bom_len)) == Some(&byte)
            && self.offset == self.bom_len.into();
        self.bom_len += u8::from(continues_mark);
        continues_mark && usize::from(self.bom_len) == BYTE_ORDER_MARK.len()
    }

    /// Adds a byte of the wanted cell to the token. Padding counts only if more text follows it.
    #[inline(always)]
    fn extend_cell(&mut self, byte: u8, is_padding: bool) {
        if is_padding {
            if self.token.is_open() {
                self.token.record(byte);
                self.is_padded = 1;
            }
            return;
        }
        if !self.token.is_open() {
            self.token.restart(self.offset);
        } else if self.is_padded != 0 {
            // Padding within a number makes it bad.
            self.token.number.push(b' ', b'.');
        }
        let byte = self.token.add(byte, b'.');
        self.token.number.push(byte, b'.');
        (self.is_padded, self.unpadded_len) = (0, self.token.text().len() as u8);
    }

    #[inline(never)]
    fn end_cell(&mut self) -> Completed {
        self.state = CELL_START;
        if self.column <= self.wanted {
            self.column = self.column.wrapping_add(1);
        }
        // Only the wanted cell opens the token, so any other gives nothing.
        self.token.truncate_text(self.unpadded_len);
        let mut value = 0;
        Ok(self.token.close(self.decimals.wrapping_add(1), &mut value)?.then_some(value))
    }

    #[inline(never)]
    fn end_row(&mut self) -> Completed {
        let is_blank = self.column == 0 && self.state == CELL_START;
        let is_short = self.column < self.wanted && !is_blank;
        let outcome = self.end_cell();
        self.column = 0;
        if is_short { Err(self.error_without_cell(ParseErrorKind::ShortRow)) } else { outcome }
    }

    /// Gives the error the current offset and an empty text.
    fn error_without_cell(&mut self, kind: ParseErrorKind) -> ParseErrorKind {
        self.token.restart(self.offset);
        kind
    }
}
