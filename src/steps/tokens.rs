//! Steps one and two for a list, which has no rows: takes text that starts between two values, and
//! gives each token as a cell.

use super::index::LOOKAHEAD;
use super::offsets::{self, ROOM};
use super::operations::{self, BLOCK, Operations, Step, after};
use super::row_set::{MAX_ROWS, low_bits};
use super::select::Cells;

/// The most bytes in a batch. A caller that goes on after each bad token splits them again.
const MAX_BYTES: usize = 4096;

/// Gives up to `most` whole tokens. Spaces, tabs, line ends and semicolons separate them, and so
/// does a comma. Under `guards_commas`, a comma that a digit might follow is left within its token.
pub fn split_list(text: &[u8], guards_commas: bool, most: usize, cells: &mut Cells) -> LineEnds {
    let mut line_ends = LineEnds([0; _]);
    let most = most.min(MAX_ROWS);
    operations::run(Split { text, guards_commas, most, cells, line_ends: &mut line_ends });
    line_ends
}

/// For each block, the mask of the bytes that end a line. CRLF counts once.
pub struct LineEnds([u64; MAX_BYTES / BLOCK]);

impl LineEnds {
    pub fn count_before(&self, offset: usize) -> usize {
        let blocks = self.0.iter().enumerate().take(offset.div_ceil(BLOCK));
        blocks
            .map(|(block, ends)| (ends & low_bits(offset - block * BLOCK)).count_ones() as usize)
            .sum()
    }
}

struct Split<'a> {
    text: &'a [u8],
    guards_commas: bool,
    most: usize,
    cells: &'a mut Cells,
    line_ends: &'a mut LineEnds,
}

impl Step for Split<'_> {
    #[inline(always)]
    fn run(&mut self, operations: impl Operations) {
        let text = self.text;
        let split = text.get(..text.len().saturating_sub(LOOKAHEAD).min(MAX_BYTES));
        // Where each token starts, and then where it ends.
        let (mut bounds, mut len, mut carry, mut cr_carry) = ([0; 2 * MAX_ROWS + ROOM], 0, 0, 0);
        let blocks = split.unwrap_or_default().as_chunks().0.iter().zip(&mut self.line_ends.0);
        for (number, (block, line_ends)) in blocks.enumerate() {
            let room = bounds.get_mut(len..).and_then(<[u16]>::first_chunk_mut);
            let Some(room) = room.filter(|_| len < 2 * self.most) else { break };
            let (cr, lf) = (operations.find(block, b'\r'), operations.find(block, b'\n'));
            *line_ends = cr | lf & !after(cr, &mut cr_carry);
            let blanks = cr | lf | operations.find_any(block, *b" \t;");
            let mut commas = operations.find(block, b',');
            if self.guards_commas && commas != 0 {
                let next =
                    text.get((number + 1) * BLOCK).is_some_and(|next| !next.is_ascii_digit());
                commas &= blanks >> 1 | u64::from(next) << (BLOCK - 1);
            }
            let tokens = !(blanks | commas);
            len += offsets::list(tokens ^ after(tokens, &mut carry), (number * BLOCK) as u16, room);
        }
        let Cells { starts, ends, len: tokens } = self.cells;
        *tokens = self.most.min(len / 2);
        let slots = starts.iter_mut().zip(ends).take(*tokens);
        for ((start, end), pair) in slots.zip(bounds.as_chunks().0) {
            [*start, *end] = *pair;
        }
    }
}
