//! Rows that need more than splitting at a byte. csv-core reads each quoted cell; padding before a
//! quote, runs of spaces and delimiters outside ASCII are beyond it, and are handled here.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::Delimiter;
use super::row::CELL_END;
use crate::input::is_line_end;

pub struct Unquoter {
    delimiter: Delimiter,
    /// The delimiter in UTF-8.
    bytes: Vec<u8>,
    csv: Reader,
    cells: Vec<u8>,
}

impl Unquoter {
    pub fn new(delimiter: Delimiter) -> Self {
        let bytes = match delimiter {
            Delimiter::Char(character) => character.to_string().into_bytes(),
            Delimiter::Spaces => vec![b' '],
            // Never in UTF-8, and in no number in any other encoding.
            Delimiter::None => vec![0xFF],
        };
        Self {
            delimiter,
            csv: ReaderBuilder::new().delimiter(bytes[0]).build(),
            bytes,
            cells: Vec::new(),
        }
    }

    /// The cells of the last row, parted by `CELL_END`.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Reads the row that `text` starts with. Gives the position of its line end, or `None` if
    /// `text` ends first.
    pub fn read_row(&mut self, text: &[u8]) -> Option<usize> {
        self.cells.clear();
        let mut at = 0;
        loop {
            at += text.get(at..)?.iter().position(|&byte| !self.is_padding(byte))?;
            if self.delimiter == Delimiter::Spaces && is_line_end(text[at]) {
                self.cells.pop();
                return Some(at);
            }
            at += if text[at] == b'"' {
                self.quoted_cell(&text[at..])
            } else {
                self.plain_cell(&text[at..])
            }?;
            if is_line_end(text[at]) {
                return Some(at);
            }
            at += self.bytes.len();
            self.cells.push(CELL_END);
        }
    }

    fn is_padding(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && self.delimiter != Delimiter::Char(byte.into())
    }

    fn plain_cell(&mut self, text: &[u8]) -> Option<usize> {
        let is_delimiter = |at: usize| match self.delimiter {
            Delimiter::Spaces => self.is_padding(text[at]),
            _ => text[at] == self.bytes[0] && text[at..].starts_with(&self.bytes),
        };
        let end = (0..text.len()).find(|&at| is_line_end(text[at]) || is_delimiter(at))?;
        self.cells.extend_from_slice(&text[..end]);
        Some(end)
    }

    fn quoted_cell(&mut self, text: &[u8]) -> Option<usize> {
        self.csv.reset();
        let (mut read, mut piece) = (0, [0; 64]);
        // csv-core takes an empty input for the end of the file, and closes an open quote there.
        while read < text.len() {
            let (result, consumed, written) = self.csv.read_field(&text[read..], &mut piece);
            read += consumed;
            self.cells.extend(
                piece[..written].iter().map(|&byte| if is_line_end(byte) { b' ' } else { byte }),
            );
            if let ReadFieldResult::Field { .. } = result {
                return Some(read - 1);
            }
        }
        None
    }
}
