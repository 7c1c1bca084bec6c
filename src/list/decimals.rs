//! Hands a list with decimals to the converter that tables use. Whatever that declines, every error
//! included, is left to `grammar`.

use super::grammar::UNCOUNTED;
use super::{Cursor, Parser};
use crate::kernel::steps::{Cells, Converter, Spelling, split_list};

/// Setting the converter up is not worth it for fewer bytes, or for room for fewer values.
const MIN_BYTES: usize = 128;
const MIN_ROOM: usize = 16;
/// After the converter has declined, it rests for this many bytes, so that odd tokens cost little.
const REST: usize = 2048;

impl Parser {
    /// Gives batches of values to `take`, until `most` have been written or the converter declines.
    #[inline]
    pub(super) fn take_decimals(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        most: usize,
        take: &mut dyn FnMut(&[i64]),
    ) {
        // With no decimals to keep, most values are integers, so their own kernel goes first.
        #[cfg(vector)]
        let is_wanted = self.scale > 1 || (self.scale == 1 && cursor.read < cursor.portable_until);
        #[cfg(not(vector))]
        let is_wanted = self.scale > 0;
        if is_wanted
            && cursor.read >= cursor.decimals_from
            && bytes.len().saturating_sub(cursor.read) >= MIN_BYTES
            && most.saturating_sub(cursor.written) >= MIN_ROOM
            && self.is_between_values()
        {
            self.convert_batches(cursor, bytes, most, take);
            cursor.decimals_from = cursor.read + REST;
        }
    }

    // Not inlined, so that lists of integers do without its large stack frame.
    #[inline(never)]
    fn convert_batches(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        most: usize,
        take: &mut dyn FnMut(&[i64]),
    ) -> Option<()> {
        let (mut cells, mut converter) = (Cells::new(), Converter::EMPTY);
        let (spelling, range) =
            (Spelling::plain(self.scale.checked_sub(1)?.into(), false), self.range());
        loop {
            let text = bytes.get(cursor.read..)?;
            let line_ends = split_list(
                text,
                self.mode == UNCOUNTED,
                most.checked_sub(cursor.written)?,
                &mut cells,
            );
            converter.convert(text, &cells, &spelling);
            let mut values = converter.values.get(..converter.failed.first_in(0..cells.len()))?;
            if range != (i64::MIN..=i64::MAX) {
                values = values.split(|value| !range.contains(value)).next()?;
            }
            let separator = cells.range(values.len().checked_sub(1)?).end;
            let ends_crlf = self.previous == b'\r' && text.first() == Some(&b'\n');
            let line_ends = line_ends.count_before(separator + 1) - usize::from(ends_crlf);
            self.note_taken(separator + 1, values.len(), line_ends, *text.get(separator)?);
            self.token.has_rounded |= u8::from(converter.rounded.count_in(0..values.len()) > 0);
            take(values);
            (cursor.read, cursor.written) =
                (cursor.read + separator + 1, cursor.written + values.len());
            if values.len() < cells.len() {
                return None;
            }
        }
    }
}
