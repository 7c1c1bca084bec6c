//! What a step asks of a kernel, from the portable one and from those with vectors.

use super::plain_number;
use crate::kernel::chunks::{self, BLOCK, Decimals, ShortRows};
#[cfg(vector)]
use crate::kernel::{arch::Simd, vector};

pub trait Operations: Copy {
    /// The mask of the block's bytes that are among `bytes`.
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64;

    /// Whether [`Self::find`] would find any.
    #[inline(always)]
    fn has<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> bool {
        self.find(block, bytes) != 0
    }

    /// See [`chunks::running_parity`].
    #[inline(always)]
    fn running_parity(self, mask: u64) -> u64 {
        chunks::running_parity(mask)
    }

    /// Writes `base` plus the position of each set bit, if that can be done at once, and says whether it did.
    #[inline(always)]
    fn list_bits(self, _mask: u64, _base: u16, _slots: &mut [u16; BLOCK]) -> bool {
        false
    }

    /// Finds a cell in several rows at a time, and writes where it starts and ends. Returns the mask of
    /// the rows for which it did. The portable kernel does it for none.
    #[inline(always)]
    fn select(self, _rows: &ShortRows, _cells: [&mut [u16; 64]; 2]) -> u64 {
        0
    }

    /// Converts the cells that are easy for this kernel. Returns the mask of those that it converted,
    /// and of those among them that it rounded.
    fn convert(self, cells: &Decimals, values: &mut [i64; 64]) -> (u64, u64);
}

/// Evaluates `|operations| work` with the current kernel's [`Operations`]. What `work` calls must be
/// `#[inline(always)]`, to be compiled with the kernel's CPU features.
macro_rules! on_kernel {
    (|$operations:ident| $work:expr) => {{
        #[cfg(vector)]
        let output = $crate::kernel::arch::dispatch!(|simd| {
            let $operations = super::operations::Vectors(simd);
            $work
        });
        #[cfg(not(vector))]
        let output = None;
        let $operations = super::operations::Portable;
        output.unwrap_or_else(
            #[inline(never)]
            || $work,
        )
    }};
}
pub(super) use on_kernel;

#[derive(Clone, Copy)]
pub struct Portable;

impl Operations for Portable {
    #[inline(always)]
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        // The flags of the block's eight words are laid over each other, each word's in a bit of its own.
        // That is done two words at a time, so that the compiler can use whatever vectors the target has.
        let mut flags = [0; 16];
        for (at, flags) in flags.iter_mut().enumerate() {
            for quarter in 0..4 {
                *flags |=
                    is_among(block[16 * quarter + at], bytes).wrapping_neg() & 1 << (2 * quarter);
            }
        }
        // Without this barrier the compiler would take the words apart into their bytes again.
        let flags = u128::from_le_bytes(*core::hint::black_box(&flags));
        transposed(flags as u64 | ((flags >> 64) as u64) << 1)
    }

    #[inline(always)]
    fn has<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> bool {
        block.iter().fold(0, |any, &byte| any | is_among(byte, bytes)) != 0
    }

    #[inline(always)]
    fn convert(self, cells: &Decimals, values: &mut [i64; 64]) -> (u64, u64) {
        (plain_number::read_uniform(cells, values), 0)
    }
}

/// Mirrors a square of 8 by 8 bits on its diagonal, by swapping corners of 1, 2 and 4 bits a side.
#[inline(always)]
fn transposed(square: u64) -> u64 {
    let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
    swaps.into_iter().fold(square, |square, (distance, corners)| {
        let differences = (square ^ square >> distance) & corners;
        square ^ differences ^ differences << distance
    })
}

#[inline(always)]
fn is_among<const COUNT: usize>(byte: u8, bytes: [u8; COUNT]) -> u8 {
    bytes.iter().fold(0, |flag, &wanted| flag | u8::from(wanted == byte))
}

#[cfg(vector)]
#[derive(Clone, Copy)]
pub struct Vectors<const N: usize, S: Simd<N>>(pub S);

#[cfg(vector)]
impl<const N: usize, S: Simd<N>> Operations for Vectors<N, S> {
    #[inline(always)]
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        self.0.find(block, bytes)
    }

    #[inline(always)]
    fn running_parity(self, mask: u64) -> u64 {
        self.0.running_parity(mask)
    }

    #[inline(always)]
    fn list_bits(self, mask: u64, base: u16, slots: &mut [u16; BLOCK]) -> bool {
        self.0.list_bits(mask, base, slots)
    }

    #[inline(always)]
    fn select(self, rows: &ShortRows, cells: [&mut [u16; 64]; 2]) -> u64 {
        vector::select_in_short_rows(self.0, rows, cells)
    }

    #[inline(always)]
    fn convert(self, cells: &Decimals, values: &mut [i64; 64]) -> (u64, u64) {
        vector::plain_decimals(self.0, cells, values)
    }
}
