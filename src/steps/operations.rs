//! The two operations in which the kernels differ, and running a step on the current kernel.

use crate::digits::{ONES, equal_bytes};

/// Text is classified this many bytes at a time, each byte a bit of a `u64` mask.
pub const BLOCK: usize = 64;

pub trait Operations: Copy {
    /// The mask of the bytes that equal `byte`.
    fn find(self, block: &[u8; BLOCK], byte: u8) -> u64;

    #[inline(always)]
    fn find_any<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64 {
        let mut mask = 0;
        for byte in bytes {
            mask |= self.find(block, byte);
        }
        mask
    }

    /// Converts the cells that are plain decimals, several at a time, and returns the mask of the
    /// others. `cells` holds their starts, then their ends. The portable kernel converts none.
    fn plain_decimals(
        self,
        _text: &[u8],
        _cells: [&[u16; 64]; 2],
        _len: usize,
        _mark: Option<u8>,
        _decimals: u32,
        _values: &mut [i64; 64],
    ) -> u64 {
        u64::MAX
    }
}

/// Work that is compiled once for each kernel.
pub trait Step {
    /// Must be `#[inline(always)]`, to be compiled with the kernel's CPU features.
    fn run(&mut self, operations: impl Operations);
}

#[inline]
pub fn run(mut step: impl Step) {
    #[cfg(vector)]
    if crate::arch::run(vector::OnKernel(&mut step)).is_some() {
        return;
    }
    run_portably(&mut step);
}

#[inline(never)]
fn run_portably(step: &mut impl Step) {
    step.run(Portable);
}

#[derive(Clone, Copy)]
struct Portable;

impl Operations for Portable {
    #[inline(always)]
    fn find(self, block: &[u8; BLOCK], byte: u8) -> u64 {
        /// Multiplying by this collects the top bits of all eight bytes in the top byte.
        const COLLECT: u64 = 0x0002_0408_1020_4081;
        block.as_chunks().0.iter().fold(0, |mask, &word| {
            let tops = equal_bytes(u64::from_le_bytes(word), ONES * u64::from(byte));
            mask >> 8 | tops.wrapping_mul(COLLECT) & 0xFF << 56
        })
    }
}

#[cfg(vector)]
mod vector {
    use super::{BLOCK, Operations, Step};
    use crate::arch::{self, Job, Simd};

    pub struct OnKernel<'a, T>(pub &'a mut T);

    impl<T: Step> Job for OnKernel<'_, T> {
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
        fn find(self, block: &[u8; BLOCK], byte: u8) -> u64 {
            self.0.find(block, byte)
        }

        #[inline(always)]
        fn plain_decimals(
            self,
            text: &[u8],
            cells: [&[u16; 64]; 2],
            len: usize,
            mark: Option<u8>,
            decimals: u32,
            values: &mut [i64; 64],
        ) -> u64 {
            arch::plain_decimals(self.0, text, cells, len, mark, decimals, values)
        }
    }
}

/// The bytes that follow those of `mask`. `carry` passes the last one on to the next block.
#[inline(always)]
pub fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | core::mem::replace(carry, mask >> (BLOCK - 1))
}
