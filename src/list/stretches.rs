//! Hands stretches of ordinary text to the vector kernel. Whatever the kernel declines, every
//! error included, is left to the portable parser.

use super::grammar::UNCOUNTED;
use super::{Cursor, Parser};
use crate::kernel::arch::{self, LOOKBACK, MAX_SCAN_LEN};
use crate::kernel::vector::Scan;

impl Parser {
    /// Parses one stretch into `out` and says how many values it held, or declines.
    #[inline]
    pub(super) fn skim(
        &mut self,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut [i64],
    ) -> Option<usize> {
        if cursor.read < cursor.portable_until {
            return None;
        }
        let window = bytes.get(cursor.read.checked_sub(LOOKBACK)?..)?;
        let scan = Scan { window, out, guard_commas: self.mode == UNCOUNTED, range: self.range() };
        // This kernel reads integers only.
        let scanned = if self.scale <= 1 { arch::dispatch!(|simd| scan.run(simd)) } else { None };
        let Some(Some(scanned)) = scanned else {
            cursor.portable_until = cursor.read + MAX_SCAN_LEN;
            return None;
        };
        self.note_taken(scanned.consumed, scanned.written, scanned.line_ends, scanned.last_byte);
        cursor.read += scanned.consumed;
        Some(scanned.written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kernel;
    use crate::kernel::arch::MAX_SCAN_SLOTS;

    /// The other tests would also pass if a kernel declined everything.
    #[test]
    fn ordinary_text_stays_on_the_vector_path() {
        let tokens = [
            "7 ",
            "-1\r\n",
            "+12345678;",
            "-9999999999999999, ",
            "-9223372036854775808\t",
            "9223372036854775807 ",
            "000000000000000000000042 ",
        ];
        for kernel in Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()) {
            for token in tokens {
                let text = " ".repeat(LOOKBACK) + &token.repeat(MAX_SCAN_LEN);
                let mut cursor = Cursor { read: LOOKBACK, ..Cursor::default() };
                let taken = Parser::uncounted().skim(
                    &mut cursor,
                    text.as_bytes(),
                    &mut [0; MAX_SCAN_SLOTS],
                );
                let least = (MAX_SCAN_LEN / token.len() - 1).min(MAX_SCAN_SLOTS * 9 / 10);
                let is_whole_stretch = taken.is_some_and(|values| values >= least);
                assert_eq!(is_whole_stretch, *kernel != Kernel::Portable, "{kernel}, {token:?}");
            }
        }
    }
}
