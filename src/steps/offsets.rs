//! Turns a block's mask into a list of offsets, without a branch.

use super::operations::BLOCK;

/// A list needs this many free slots for each block, because whole groups of eight are written.
pub const ROOM: usize = BLOCK + 8;

/// For each byte of a mask, the positions of its set bits.
static POSITIONS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let (mut bits, mut at) = (byte, 0);
        while bits != 0 {
            table[byte][at] = bits.trailing_zeros() as u16;
            (bits, at) = (bits & (bits - 1), at + 1);
        }
        byte += 1;
    }
    table
};

/// Writes `offset` plus the position of each set bit, and returns how many there are.
#[inline(always)]
pub fn list(mask: u64, offset: u16, room: &mut [u16; ROOM]) -> usize {
    let (mut len, mut offsets) = (0, [offset; 8]);
    for byte in mask.to_le_bytes().map(usize::from) {
        let positions = &POSITIONS[byte];
        let sums: [u16; 8] = core::array::from_fn(|at| positions[at].wrapping_add(offsets[at]));
        if let Some(slots) = room.get_mut(len..len + 8) {
            slots.copy_from_slice(&sums);
        }
        len += byte.count_ones() as usize;
        offsets = offsets.map(|offset| offset.wrapping_add(8));
    }
    len
}
