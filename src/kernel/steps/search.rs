//! Takes an index and a pattern of a few bytes, and gives the places of the batch that match it. For
//! [`Syntax::Pairs`](super::Syntax::Pairs), where a cell is selected by its name, this is step two.
//! It also finds the rows that may be totals or comments.

use super::bitmap::Bitmap;
use super::index::{Index, LOOKAHEAD};
use super::operations::{Operations, on_kernel};
use crate::kernel::chunks::BLOCK;

/// The bit in which an ASCII letter differs from the same one in the other case.
pub const CASE_BIT: u8 = 0x20;
/// How far from a place a search can look.
pub const MAX_DISTANCE: usize = LOOKAHEAD - 1;

impl Index {
    /// Marks each place where the bytes at these `distances` from it have a `difference` of 0. The byte
    /// after the batch is marked too, to end any walk over the marks. No distance may exceed [`MAX_DISTANCE`].
    ///
    /// The compiler turns `difference` into vector code, so it must be `#[inline(always)]` and have no branch.
    pub fn search<const COUNT: usize>(
        &self,
        text: &[u8],
        distances: [usize; COUNT],
        places: &mut Bitmap,
        difference: impl Fn([u8; COUNT]) -> u8,
    ) {
        let end = self.row_start(self.rows());
        let blocks = end.div_ceil(BLOCK);
        let shifted = |distance| text.get(distance..).unwrap_or_default().as_chunks().0;
        let texts = distances.map(|distance| &shifted(distance)[..blocks]);
        on_kernel!(|operations| mark(operations, texts, &difference, places));
        places.0[end / 8] |= 1 << (end % 8);
    }
}

/// `texts` are the batch's blocks, shifted by each distance.
#[inline(always)]
fn mark<const COUNT: usize>(
    operations: impl Operations,
    texts: [&[[u8; BLOCK]]; COUNT],
    difference: &impl Fn([u8; COUNT]) -> u8,
    places: &mut Bitmap,
) {
    let len = texts[0].len();
    let texts = texts.map(|text| &text[..len]);
    for (block, places) in places.0.as_chunks_mut().0[..len].iter_mut().enumerate() {
        let mut differences = [0; BLOCK];
        for (at, slot) in differences.iter_mut().enumerate() {
            *slot = difference(core::array::from_fn(|which| texts[which][block][at]));
        }
        *places = operations.find(&differences, [0]).to_le_bytes();
    }
}
