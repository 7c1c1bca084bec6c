//! Hands a stretch of a list with decimals to the converter that tables use. Whatever that declines,
//! every error included, is left to `grammar`.

use super::grammar::UNCOUNTED;
use super::{Cursor, Parser};
use crate::steps::{Cells, Converted, Converter, Spelling, split_list};

impl Parser {
    /// Parses one batch into `out` and says how many values it held, or declines.
    #[inline(never)]
    pub(super) fn take_decimals(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut [i64],
    ) -> Option<usize> {
        let text = bytes.get(cursor.read..)?;
        let (mut cells, mut converted) = (Cells::new(), Converted::new());
        let line_ends = split_list(text, self.mode == UNCOUNTED, out.len(), &mut cells);
        let spelling = Spelling::plain(self.scale.checked_sub(1)?.into());
        Converter::new(false).convert(text, &cells, &spelling, &mut converted);

        let (mut values, range) =
            (converted.values.get(..converted.failed.first_in(0..cells.len()))?, self.range());
        if range != (i64::MIN..=i64::MAX) {
            values = values.split(|value| !range.contains(value)).next()?;
        }
        let separator = cells.range(values.len().checked_sub(1)?).end;
        let last_byte = *text.get(separator)?;
        out.get_mut(..values.len())?.copy_from_slice(values);

        let ends_crlf = self.previous == b'\r' && text.first() == Some(&b'\n');
        let line_ends = line_ends.count_before(separator + 1) - usize::from(ends_crlf);
        self.note_taken(separator + 1, values.len(), line_ends, last_byte);
        self.token.has_rounded |= u8::from(converted.rounded.count_in(0..values.len()) > 0);
        cursor.read += separator + 1;
        Some(values.len())
    }
}
