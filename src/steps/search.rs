//! Step two for [`Syntax::Pairs`](super::Syntax::Pairs), where a cell is selected by its name: takes an
//! index and a word, and gives the places where that word may stand.

use super::bitmap::Bitmap;
use super::index::{Index, LOOKAHEAD};
use super::operations::{self, Operations, Work};
use crate::chunks::BLOCK;

/// The bit in which an ASCII letter differs from the same one in the other case.
pub const CASE_BIT: u8 = 0x20;

impl Index {
    /// Marks each place of the batch where `word` starts, in any ASCII case. It compares only two of the word's
    /// bytes, so it marks a few other places too. The byte after the batch is marked to end any search.
    pub fn search(&self, text: &[u8], word: &[u8], places: &mut Bitmap) {
        let end = self.row_start(self.rows());
        let word = &word[..word.len().min(LOOKAHEAD)];
        operations::run(Search { text, blocks: end.div_ceil(BLOCK), word, places });
        places.0[end / 8] |= 1 << (end % 8);
    }
}

struct Search<'a> {
    text: &'a [u8],
    blocks: usize,
    word: &'a [u8],
    places: &'a mut Bitmap,
}

impl Work for Search<'_> {
    #[inline(always)]
    fn run(&mut self, operations: impl Operations) {
        let (Some(&first), Some(&last)) = (self.word.first(), self.word.last()) else { return };
        let later = self.text.get(self.word.len() - 1..).unwrap_or_default();
        let blocks = self.text.as_chunks::<BLOCK>().0.iter().zip(later.as_chunks::<BLOCK>().0);
        let places = &mut self.places.0.as_chunks_mut().0[..self.blocks];
        for ((firsts, lasts), places) in blocks.zip(places) {
            let mut differences = [0; BLOCK];
            for (at, difference) in differences.iter_mut().enumerate() {
                *difference = (firsts[at] ^ first | lasts[at] ^ last) & !CASE_BIT;
            }
            *places = operations.find(&differences, [0]).to_le_bytes();
        }
    }
}
