//! The column reader on hosts: whole rows go through the command's index, select and convert steps.
//!
//! The steps take every line for a row. A line goes to the grammar instead if they are unsure of it,
//! or if the reader is not at the start of a row, as in a header, a quoted line end or a cut row.
//! So this file changes only the speed.

use core::ops::Range;

use super::missing::is_missing;
use super::{ALIGNED, ColumnReader, NO_QUOTES, SKIP_MISSING, row_grammar};
use crate::ParseErrorKind;
use crate::kernel::steps::{BareIndex, Cells, Converter, RowSet, Spelling, Syntax, unwrapped};
use crate::list::Cursor;

/// Setting the steps up costs about as much as the grammar does for this many bytes.
const MIN_WINDOW: usize = 256;
/// The index leaves out up to about this many of a window's last bytes.
const UNINDEXED: u64 = 128;

/// One call's input and output.
pub(super) struct Call<'a> {
    pub cursor: &'a mut Cursor,
    pub bytes: &'a [u8],
    /// The most values to give.
    pub most: usize,
    pub take: &'a mut dyn FnMut(&[i64]),
}

impl Call<'_> {
    fn rest(&self) -> &[u8] {
        self.bytes.get(self.cursor.read..).unwrap_or_default()
    }

    fn room(&self) -> usize {
        self.most.saturating_sub(self.cursor.written)
    }

    fn give(&mut self, values: &[i64]) {
        (self.take)(values);
        self.cursor.written += values.len();
    }
}

impl ColumnReader {
    /// Gives values until the bytes end, a row is bad or the call has no more room.
    pub(super) fn read_in_bulk(&mut self, mut call: Call) -> Result<(), ParseErrorKind> {
        while !call.rest().is_empty() && call.room() > 0 {
            if self.window(&call) >= MIN_WINDOW {
                self.read_batches(&mut call)?;
            }
            let end = call.cursor.read.saturating_add(self.window(&call).max(MIN_WINDOW));
            self.read_until(end, &mut call)?;
        }
        Ok(())
    }

    /// How many bytes are worth indexing. What lies past the call's end would be indexed in vain, so
    /// this guesses when the room will run out and when the next error will come.
    fn window(&self, call: &Call) -> usize {
        let row_len = self.offset / self.line_ends.max(1);
        let fills_room = row_len.saturating_mul(call.room() as u64).saturating_add(UNINDEXED);
        let since_error = (self.offset as u32).wrapping_sub(self.last_error_at);
        fills_room.min(since_error.into()).min(call.rest().len() as u64) as usize
    }

    /// Goes on for as long as the index finds whole rows.
    // Not inlined, so that short pieces do without its large stack frame.
    #[inline(never)]
    fn read_batches(&mut self, call: &mut Call) -> Result<(), ParseErrorKind> {
        let syntax =
            if self.has(ALIGNED) { Syntax::Spaces } else { Syntax::Delimited(self.delimiter()) };
        let mut index = BareIndex::bare(syntax);
        let (mut cells, mut converter) = (Cells::new(), Converter::EMPTY);
        let spelling = Spelling {
            mark: Some(self.mark()),
            allows_exponent: true,
            ..Spelling::plain(self.decimals.into(), true)
        };
        while let window @ MIN_WINDOW.. = self.window(call) {
            let text = call.rest().get(..window).unwrap_or_default();
            index.build_bare(text, self.has(NO_QUOTES));
            if index.rows() == 0 {
                break;
            }
            let short = index.select(self.wanted as usize, 0..=usize::MAX, &mut cells);
            converter.convert(text, &cells, &spelling);
            self.read_batch(&index, &cells, &converter, short | index.badly_quoted, call)?;
        }
        Ok(())
    }

    /// Reads the indexed rows in order, until there is no more room. `unusual` are the rows that
    /// may not have the wanted cell where the index found it.
    fn read_batch(
        &mut self,
        index: &BareIndex,
        cells: &Cells,
        converted: &Converter,
        unusual: RowSet,
        call: &mut Call,
    ) -> Result<(), ParseErrorKind> {
        let (start, without_value, mut row) = (call.cursor.read, unusual | converted.failed, 0);
        let start_of = |row| start + index.row_start(row);
        while row < index.rows() && call.room() > 0 {
            let is_sure = self.is_at_row_start(call) && !unusual.contains(row);
            let mut end = row + 1;
            if is_sure && !converted.failed.contains(row) {
                end = without_value.first_in(row..row + call.room().min(index.rows() - row));
                call.give(converted.values.get(row..end).unwrap_or_default());
                self.pass_lines(end - row, start_of(end), call);
            } else if is_sure
                && self.is_gap(call.bytes.get(start..).unwrap_or_default(), cells.range(row))
            {
                self.pass_lines(1, start_of(end), call);
            } else {
                self.read_until(start_of(end), call)?;
            }
            row = end;
        }
        Ok(())
    }

    fn is_gap(&self, text: &[u8], cell: Range<usize>) -> bool {
        let Some(cell) = text.get(unwrapped(text, cell)) else { return false };
        cell.is_empty() || (self.has(SKIP_MISSING) && is_missing(cell))
    }

    fn is_at_row_start(&self, call: &Call) -> bool {
        let follows_line_end = match self.previous {
            b'\r' => !call.rest().starts_with(b"\n"),
            previous => previous == b'\n',
        };
        follows_line_end
            && self.state == row_grammar::CELL_START
            && self.header_lines_left == 0
            && self.holds_ctrl_z == 0
    }

    /// Leaves the reader as the grammar would after whole rows that end just before byte `end`.
    fn pass_lines(&mut self, lines: usize, end: usize, call: &mut Call) {
        self.line_ends += lines as u64;
        self.offset += (end - call.cursor.read) as u64;
        self.previous = call.bytes.get(end - 1).copied().unwrap_or_default();
        call.cursor.read = end;
    }

    /// Reads by the grammar up to byte `end`, or until there is no more room.
    fn read_until(&mut self, end: usize, call: &mut Call) -> Result<(), ParseErrorKind> {
        let bytes = call.bytes.get(..end).unwrap_or(call.bytes);
        self.read_bytewise(call.cursor, bytes, Some(call.most), &mut call.take)
            .inspect_err(|_| self.last_error_at = self.offset as u32)
    }
}
