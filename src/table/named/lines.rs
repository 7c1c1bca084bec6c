//! The fast form of [`Path::find`]: takes an indexed batch, and gives the value in each of its lines.
//!
//! It makes one pass over the batch's separators, and extracts a line's value on reaching its end.
//! A doubtful line, such as one that has the name twice, is read again by the definition.

use std::ops::Range;

use super::Path;
use super::words::{number_after, value_after};
use crate::steps::Index;

/// What a line has shown so far. The other values are the offset of the separator after the name.
const NOT_FOUND: usize = 0;
const UNSURE: usize = usize::MAX;

impl Path {
    /// Calls `take` for each line in turn, with where its value lies: nowhere if it lacks the name, and
    /// `None` if it is a bad row.
    #[inline(always)]
    pub fn find_in_lines(
        &self,
        text: &[u8],
        index: &Index,
        mut take: impl FnMut(usize, Option<Range<usize>>),
    ) {
        // `reach` is the depth down to which the enclosing objects lie on the path.
        let (mut row, mut braces, mut reach, mut found) = (0, 0_usize, 0, NOT_FOUND);
        index.each_boundary(
            #[inline(always)]
            |at| {
                // The separator is the top byte, and the end of any name lies below it.
                let word = text.get(at.wrapping_sub(7)..=at).and_then(<[u8]>::first_chunk);
                let word = word
                    .map_or_else(|| u64::from(text[at]) << 56, |&word| u64::from_le_bytes(word));
                let line = || &text[index.row_start(row)..at];
                match (word >> 56) as u8 {
                    b':' | b'=' => {
                        let depth = braces.saturating_sub(1);
                        let Some(key) = self.keys.get(depth).filter(|_| depth <= reach) else {
                            return;
                        };
                        let is_key = key.ends_at_a_glance(word << 8, line).filter(|_| at >= 7);
                        reach = depth;
                        if is_key
                            .unwrap_or_else(|| key.ends(line(), self.levels_in_any_case).is_some())
                        {
                            match depth + 1 < self.keys.len() {
                                true => reach += 1,
                                false => found = if found == NOT_FOUND { at } else { UNSURE },
                            }
                        }
                    }
                    b'{' => braces += 1,
                    b'}' => braces = braces.saturating_sub(1),
                    b'\'' if self.syntax.opens_quote(line()) => found = UNSURE,
                    b'\'' => {}
                    _ => {
                        take(
                            row,
                            match found {
                                NOT_FOUND => Some(0..0),
                                _ if found == UNSURE || braces > 0 => {
                                    self.find_again(text, index.row_start(row)..at)
                                }
                                separator => Some(
                                    number_after(text, separator + 1)
                                        .unwrap_or_else(|| value_after(&text[..at], separator + 1)),
                                ),
                            },
                        );
                        (row, braces, reach, found) = (row + 1, 0, 0, NOT_FOUND);
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn find_again(&self, text: &[u8], line: Range<usize>) -> Option<Range<usize>> {
        let value = self.locate(&text[line.clone()]).ok()?.unwrap_or_default();
        Some(line.start + value.start..line.start + value.end)
    }
}
