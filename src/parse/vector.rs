//! Hands stretches of ordinary text to the vector kernel. Whatever the kernel declines, every
//! error included, is left to the portable parser.

use super::grammar::{AT_VALUES, UNCOUNTED};
use super::{Cursor, ParseErrorKind, Parser};
use crate::arch::{self, BLOCK, FULL_ROOM, LOOKBACK, STRETCH, Scan};
use crate::{Kernel, Machine};

impl Parser {
    /// Parses one stretch into `out` and says how many values it held, or declines.
    #[inline]
    pub(super) fn skim(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut [i64],
    ) -> Option<usize> {
        let is_between_values = self.phase == AT_VALUES && self.held == 0 && !self.token.is_open();
        if cursor.read < cursor.portable_until || !is_between_values {
            return None;
        }
        let window = bytes.get(cursor.read.checked_sub(LOOKBACK)?..)?;
        let scan = Scan { window, out, guard_commas: self.mode == UNCOUNTED, range: self.range() };
        let Some(scanned) = arch::run(scan).flatten() else {
            cursor.portable_until = cursor.read + STRETCH;
            return None;
        };
        self.previous = scanned.last_byte;
        self.offset += scanned.consumed as u64;
        self.line_ends += scanned.line_ends;
        self.found += scanned.written as u64;
        cursor.read += scanned.consumed;
        cursor.written += scanned.written;
        Some(scanned.written)
    }

    /// Feeds `machine` until too few bytes are left for the kernel.
    pub(super) fn feed_batches(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        machine: &mut impl Machine,
    ) -> Result<(), ParseErrorKind> {
        if bytes.len() < LOOKBACK + BLOCK || Kernel::current() == Kernel::Portable {
            return Ok(());
        }
        let mut batch = [0; FULL_ROOM];
        while cursor.read + BLOCK <= bytes.len() {
            if let Some(written) = self.skim(cursor, bytes, &mut batch) {
                machine.push_slice(batch.get(..written).unwrap_or_default());
            } else if let Some(value) = self.next_value(bytes, &mut cursor.read)? {
                machine.push(value);
                cursor.written += 1;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The other tests would also pass if a kernel declined everything.
    #[test]
    fn ordinary_text_stays_on_the_vector_path() {
        let tokens =
            ["7 ", "-1\r\n", "+12345678;", "-9999999999999999, ", "-9000000000000000000\t"];
        for kernel in Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()) {
            for token in tokens {
                let text = " ".repeat(LOOKBACK) + &token.repeat(STRETCH);
                let mut cursor = Cursor { read: LOOKBACK, ..Cursor::default() };
                let taken =
                    Parser::uncounted().skim(&mut cursor, text.as_bytes(), &mut [0; FULL_ROOM]);
                let is_whole_stretch =
                    taken.is_some_and(|values| values >= STRETCH / token.len() - 1);
                assert_eq!(is_whole_stretch, *kernel != Kernel::Portable, "{kernel}, {token:?}");
            }
        }
    }
}
