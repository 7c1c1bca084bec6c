//! Turns the masks of consecutive blocks into a list of offsets.

use super::operations::Operations;
use super::row_set::MAX_ROWS;
use crate::kernel::chunks::BLOCK;

/// Offsets are written up to this many at a time, even where there are fewer. A loop that ended at the
/// last one would often be mispredicted.
const AT_ONCE: usize = 6;

/// Room for a batch's offsets, one more, and all that the last block may write beyond those.
pub type Offsets = [u16; MAX_ROWS + BLOCK + 2 * AT_ONCE];

/// Appends `at` plus the position of each set bit, and returns the new length. A list that is longer
/// than [`MAX_ROWS`] is full. Masks seldom have more than `expected` bits.
#[inline(always)]
pub fn append(
    operations: impl Operations,
    offsets: &mut Offsets,
    len: usize,
    mask: u64,
    at: usize,
    expected: usize,
) -> usize {
    let slots = offsets.get_mut(len..).and_then(<[u16]>::first_chunk_mut);
    if let Some(slots) = slots
        && operations.list_bits(mask, at as u16, slots)
    {
        return len + mask.count_ones() as usize;
    }
    let (mut left, mut slot) = (mask, len);
    while slot <= MAX_ROWS + BLOCK {
        for ahead in 0..AT_ONCE {
            offsets[slot + ahead] = (at as u16).wrapping_add(left.trailing_zeros() as u16);
            left &= left.wrapping_sub(1);
            // It stops after two or four only if most blocks do, so that the branch is predictable.
            if (ahead == 1 || ahead == 3) && expected <= ahead + 1 && left == 0 {
                break;
            }
        }
        if left == 0 {
            break;
        }
        slot += AT_ONCE;
    }
    len + mask.count_ones() as usize
}
