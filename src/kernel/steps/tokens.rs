//! Steps one and two for a list, which has no rows: takes text that starts between two values, and
//! gives each token as a cell.

use super::index::LOOKAHEAD;
use super::offsets;
use super::operations::{Operations, on_kernel};
use super::row_set::{MAX_ROWS, low_bits};
use super::select::Cells;
use crate::kernel::chunks::{BLOCK, after};

/// The most bytes in a batch. A caller that goes on after each bad token splits them again.
const MAX_LIST_BYTES: usize = 4096;

/// Gives up to `most` whole tokens. Spaces, tabs, line ends and semicolons separate them, and so
/// does a comma. Under `commas_may_group`, a comma that a digit might follow is left within its token.
pub fn split_list(text: &[u8], commas_may_group: bool, most: usize, cells: &mut Cells) -> LineEnds {
    on_kernel!(|operations| split(operations, text, commas_may_group, most.min(MAX_ROWS), cells))
}

/// For each block, the mask of the bytes that end a line. CRLF counts once.
pub struct LineEnds([u64; MAX_LIST_BYTES / BLOCK]);

impl LineEnds {
    pub fn count_before(&self, offset: usize) -> usize {
        let blocks = self.0.iter().enumerate().take(offset.div_ceil(BLOCK));
        blocks
            .map(|(block, ends)| (ends & low_bits(offset - block * BLOCK)).count_ones() as usize)
            .sum()
    }
}

#[inline(always)]
fn split(
    operations: impl Operations,
    text: &[u8],
    commas_may_group: bool,
    most: usize,
    cells: &mut Cells,
) -> LineEnds {
    let split = text.get(..text.len().saturating_sub(LOOKAHEAD).min(MAX_LIST_BYTES));
    let (Cells { starts, ends, len }, mut line_ends) = (&mut *cells, LineEnds([0; _]));
    let (mut started, mut ended, mut carry, mut cr_carry) = (0, 0, 0, 0);
    let blocks = split.unwrap_or_default().as_chunks().0.iter().zip(&mut line_ends.0);
    for (number, (block, line_ends)) in blocks.enumerate() {
        let (cr, lf) = (operations.find(block, *b"\r"), operations.find(block, *b"\n"));
        *line_ends = cr | lf & !after(cr, &mut cr_carry);
        let mut separators = cr | lf | operations.find(block, *b" \t;");
        if operations.has(block, *b",") {
            let next = text.get((number + 1) * BLOCK).is_some_and(|next| !next.is_ascii_digit());
            let unguarded = separators >> 1 | u64::from(next) << (BLOCK - 1);
            separators |=
                operations.find(block, *b",") & if commas_may_group { unguarded } else { u64::MAX };
        }
        let (tokens, at) = (!separators, number * BLOCK);
        let after_tokens = after(tokens, &mut carry);
        started = offsets::append(operations, starts, started, tokens & !after_tokens, at, BLOCK);
        ended = offsets::append(operations, ends, ended, after_tokens & !tokens, at, BLOCK);
        if ended >= most {
            break;
        }
    }
    *len = ended.min(most);
    cells.clear_rest();
    line_ends
}
