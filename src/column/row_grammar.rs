//! The column reader, a byte at a time. This is its definition, and all that a chip runs.

use super::missing::is_missing;
use super::{ALIGNED, ColumnReader, NO_QUOTES, SKIP_MISSING};
use crate::ParseErrorKind;
use crate::list::{BYTE_ORDER_MARK, CTRL_Z, TEXT_LEN};

// Values of `ColumnReader::state`.
/// The cell holds nothing but padding so far.
pub(super) const CELL_START: u8 = 0;
const UNQUOTED: u8 = 1;
const QUOTED: u8 = 2;
/// After a quote in a quoted cell. It has closed the quotes, unless a second quote follows.
const AFTER_QUOTE: u8 = 3;
const FINISHED: u8 = 4;

/// Whether a byte has completed a value, which is then in the `value` argument.
type Completed = Result<bool, ParseErrorKind>;

/// What a byte ends.
#[derive(PartialEq)]
enum Ends {
    Nothing,
    Cell,
    Row,
}

impl ColumnReader {
    /// Reads from `bytes[*read..]` until a cell ends with a value or an error, or the bytes end.
    pub(super) fn next_value(
        &mut self,
        bytes: &[u8],
        read: &mut usize,
        value: &mut i64,
    ) -> Completed {
        if self.state == FINISHED {
            // Taking every byte ends the caller's "go on after an error" loop.
            *read = bytes.len();
            return Err(self.error_without_cell(ParseErrorKind::AlreadyFinished));
        }
        while let Some(&next) = bytes.get(*read) {
            // A Ctrl-Z is read only once another byte has shown that it is not the last.
            let byte = if self.holds_ctrl_z != 0 {
                self.holds_ctrl_z = 0;
                CTRL_Z
            } else {
                *read += 1;
                if next == CTRL_Z {
                    self.holds_ctrl_z = 1;
                    continue;
                }
                next
            };
            let outcome = match self.take(byte) {
                Ends::Nothing => Ok(false),
                ends => self.end_cell(ends == Ends::Row, value),
            };
            self.offset += 1;
            if outcome != Ok(false) {
                return outcome;
            }
        }
        Ok(false)
    }

    /// Ends the last row, which needs no line end.
    pub(crate) fn end_input(&mut self, last: &mut Option<i64>) -> Result<(), ParseErrorKind> {
        let mut value = 0;
        let outcome = match self.state {
            FINISHED => Ok(false),
            QUOTED => Err(self.error_without_cell(ParseErrorKind::OpenQuote)),
            _ => self.end_cell(true, &mut value),
        };
        self.state = FINISHED;
        *last = (outcome == Ok(true)).then_some(value);
        outcome.map(drop)
    }

    // Inlined, it would cost firmware more stack.
    #[cfg_attr(not(steps), inline(never))]
    fn take(&mut self, byte: u8) -> Ends {
        let previous = core::mem::replace(&mut self.previous, byte);
        let starts_line_end = byte == b'\r' || (byte == b'\n' && previous != b'\r');
        if starts_line_end {
            self.line_ends += 1;
        }
        if self.header_lines_left > 0 {
            self.header_lines_left -= u32::from(starts_line_end);
            return Ends::Nothing;
        }
        if !byte.is_ascii() && self.completes_byte_order_mark(byte) {
            self.token.restart(self.offset);
            self.state = CELL_START;
            return Ends::Nothing;
        }
        let mut is_padding = matches!(byte, b' ' | b'\t');
        self.state = match (self.state, byte) {
            // The last arm would do, but most bytes are these.
            (UNQUOTED, b'0'..=b'9') => UNQUOTED,
            (QUOTED, b'"') => {
                is_padding = true;
                AFTER_QUOTE
            }
            (QUOTED, _) | (AFTER_QUOTE, b'"') => QUOTED,
            (CELL_START, b'"') if !self.has(NO_QUOTES) => {
                self.state = QUOTED;
                return Ends::Nothing;
            }
            (_, b'\r' | b'\n') => return if starts_line_end { Ends::Row } else { Ends::Nothing },
            _ if byte == self.delimiter() && !self.has(ALIGNED) => return Ends::Cell,
            (CELL_START, _) if is_padding => CELL_START,
            _ if is_padding && self.has(ALIGNED) => return Ends::Cell,
            _ => UNQUOTED,
        };
        if self.column == self.wanted {
            self.extend_cell(byte, is_padding);
        }
        Ends::Nothing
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
                if self.unpadded_len == 0 {
                    self.unpadded_len = self.token.text().len() as u8;
                }
                self.token.record(byte);
            }
            return;
        }
        if !self.token.is_open() {
            self.token.restart(self.offset);
            (self.unpadded_len, self.is_mixed) = (0, 0);
        } else if self.unpadded_len != 0 {
            self.token.number.spoil();
            (self.unpadded_len, self.is_mixed) = (0, 1);
        } else if self.token.text().len() == TEXT_LEN {
            self.is_mixed |= u8::from(self.token.text().first() != Some(&byte));
        }
        let byte = self.token.add(byte, self.mark());
        self.token.number.push_with_exponent(byte, self.mark());
    }

    #[inline(never)]
    fn end_cell(&mut self, ends_row: bool, value: &mut i64) -> Completed {
        let is_empty = core::mem::replace(&mut self.state, CELL_START) == CELL_START;
        let column = self.column;
        self.column =
            if ends_row { 0 } else { column.wrapping_add((column <= self.wanted).into()) };
        // Only the wanted cell opens the token.
        if !self.token.is_open() {
            // Spaces at the end of an aligned row start no cell.
            let is_short =
                column < self.wanted || (column == self.wanted && is_empty && self.has(ALIGNED));
            let is_blank = column == 0 && is_empty;
            return match ends_row && is_short && !is_blank {
                true => Err(self.error_without_cell(ParseErrorKind::ShortRow)),
                false => Ok(false),
            };
        }
        if self.unpadded_len != 0 {
            self.token.truncate_text(self.unpadded_len);
        }
        let exponent_fits = self.token.number.apply_exponent();
        match self.token.close(self.decimals.wrapping_add(1), value) {
            Ok(_) if !exponent_fits => Err(ParseErrorKind::Overflow),
            Err(_)
                if self.has(SKIP_MISSING)
                    && self.is_mixed == 0
                    && is_missing(self.token.text()) =>
            {
                Ok(false)
            }
            outcome => outcome,
        }
    }

    /// Gives the error the current offset and an empty text.
    fn error_without_cell(&mut self, kind: ParseErrorKind) -> ParseErrorKind {
        self.token.restart(self.offset);
        kind
    }
}
