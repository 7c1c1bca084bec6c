//! Takes a step's work, and runs it with the operations of the current kernel.

use crate::chunks::{BLOCK, Decimals, ShortRows};

pub trait Operations: Copy {
    /// The mask of the block's bytes that are among `bytes`.
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64;

    /// Whether [`Self::find`] would find any.
    #[inline(always)]
    fn has<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> bool {
        self.find(block, bytes) != 0
    }

    /// Finds a cell in several rows at a time, and writes where it starts and ends. Returns the mask of
    /// the rows for which it did. The portable kernel does it for none.
    #[inline(always)]
    fn select(self, _rows: &ShortRows, _cells: [&mut [u16; 64]; 2]) -> u64 {
        0
    }

    /// Converts several cells at a time. Returns the mask of those that it converted, and of those
    /// among them that it rounded. The portable kernel converts none.
    #[inline(always)]
    fn convert(self, _cells: &Decimals, _values: &mut [i64; 64]) -> (u64, u64) {
        (0, 0)
    }
}

/// Work that is compiled once for each kernel.
pub trait Work {
    /// Must be `#[inline(always)]`, to be compiled with the kernel's CPU features.
    fn run(&mut self, operations: impl Operations);
}

#[inline]
pub fn run(mut work: impl Work) {
    #[cfg(vector)]
    if crate::arch::run(vector::OnKernel(&mut work)).is_some() {
        return;
    }
    run_portably(&mut work);
}

#[inline(never)]
fn run_portably(work: &mut impl Work) {
    work.run(Portable);
}

#[derive(Clone, Copy)]
struct Portable;

impl Operations for Portable {
    #[inline(always)]
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        /// Multiplying by this collects the lowest bits of all eight bytes in the top byte.
        const COLLECT: u64 = 0x0102_0408_1020_4080;
        let flags: [u8; BLOCK] = core::array::from_fn(|at| is_among(block[at], bytes));
        // Without this barrier the compiler would take the words apart into their bytes again.
        let words = core::hint::black_box(&flags).as_chunks().0;
        let bits = |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(COLLECT) >> 56;
        words.iter().rfold(0, |mask, word| mask << 8 | bits(word))
    }

    #[inline(always)]
    fn has<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> bool {
        block.iter().fold(0, |any, &byte| any | is_among(byte, bytes)) != 0
    }
}

#[inline(always)]
fn is_among<const COUNT: usize>(byte: u8, bytes: [u8; COUNT]) -> u8 {
    bytes.iter().fold(0, |flag, &wanted| flag | u8::from(wanted == byte))
}

#[cfg(vector)]
mod vector {
    use super::{BLOCK, Decimals, Operations, ShortRows, Work};
    use crate::arch::{self, Simd, Task};

    pub struct OnKernel<'a, T>(pub &'a mut T);

    impl<T: Work> Task for OnKernel<'_, T> {
        type Output = ();

        #[inline(always)]
        fn run<const N: usize, S: Simd<N>>(self, simd: S) {
            self.0.run(Vector::<N, S>(simd));
        }
    }

    #[derive(Clone, Copy)]
    struct Vector<const N: usize, S>(S);

    impl<const N: usize, S: Simd<N>> Operations for Vector<N, S> {
        #[inline(always)]
        fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
            self.0.find(block, bytes)
        }

        #[inline(always)]
        fn select(self, rows: &ShortRows, cells: [&mut [u16; 64]; 2]) -> u64 {
            arch::select_in_short_rows(self.0, rows, cells)
        }

        #[inline(always)]
        fn convert(self, cells: &Decimals, values: &mut [i64; 64]) -> (u64, u64) {
            arch::plain_decimals(self.0, cells, values)
        }
    }
}
