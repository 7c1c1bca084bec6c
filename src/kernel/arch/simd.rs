//! What an instruction set must supply.

use crate::kernel::chunks::{self, BLOCK};

/// The bytes of a granule: a 128-bit part of a vector. Moving lanes within a granule is cheap on every CPU.
pub(crate) const GRANULE: usize = 16;

/// Operations on vectors of `N` 64-bit lanes. Holding a value proves that the CPU has them.
///
/// Arithmetic wraps. A mask is a vector whose lanes (or bytes) are all ones or all zeros.
///
/// # Safety
///
/// A value can be made only where the CPU has the instructions. [`gather`](Self::gather)
/// initialises one slot of each plane for each bit of `ends`, which its callers go on to read.
pub(crate) unsafe trait Simd<const N: usize>: Copy {
    type Vector: Copy;

    fn load(self, lanes: [i64; N]) -> Self::Vector;
    fn lanes(self, vector: Self::Vector) -> [i64; N];
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each lane by its own count of bits. A count outside 0 to 63 gives 0.
    fn shift_left(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// One bit for each lane of a mask.
    fn lane_bits(self, mask: Self::Vector) -> u64;
    /// The product of the lanes' low 32 bits, unsigned.
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of `a > b`, signed.
    fn greater(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of `a == 0`.
    fn is_zero(self, a: Self::Vector) -> Self::Vector;

    // These take a vector as signed lanes of type `L`, which has 16, 32 or 64 bits.
    fn add_of<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub_of<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min_of<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_of<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn greater_of<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// In each granule, the lower half of the lanes of `a` and of `b`, in turns.
    fn zip_low<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn zip_high<L>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// `N / 2` granules that lie `stride` bytes apart.
    ///
    /// # Safety
    ///
    /// They are readable.
    unsafe fn load_granules(self, first: *const u8, stride: usize) -> Self::Vector;

    /// One bit for each ASCII digit.
    fn find_digits(self, block: &[u8; BLOCK]) -> u64;
    /// One bit for each byte that is among `bytes`.
    fn find<const COUNT: usize>(self, block: &[u8; BLOCK], bytes: [u8; COUNT]) -> u64;
    /// The byte mask of everything but ASCII digits.
    fn non_digits(self, a: Self::Vector) -> Self::Vector;
    /// The byte mask of `byte`.
    fn equals(self, a: Self::Vector, byte: u8) -> Self::Vector;
    /// Reverses the bytes within each lane.
    fn reverse_bytes(self, a: Self::Vector) -> Self::Vector;
    /// How many bits of each lane are set.
    fn count_ones(self, a: Self::Vector) -> Self::Vector;
    /// Each lane's bytes as decimal digits (0 to 9), the lowest byte being the units.
    fn decimal(self, digits: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn splat(self, value: i64) -> Self::Vector {
        self.load([value; N])
    }

    /// Picks by a mask, for lanes of any size.
    #[inline(always)]
    fn blend(
        self,
        mask: Self::Vector,
        if_set: Self::Vector,
        if_clear: Self::Vector,
    ) -> Self::Vector {
        self.or(self.and(mask, if_set), self.and_not(if_clear, mask))
    }

    /// Asks for the cache line at `address`, which need not be readable.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}

    /// Writes `base` plus the position of each set bit, if the CPU has an instruction for that, and says
    /// whether it did. Later slots may get junk.
    #[inline(always)]
    fn list_bits(self, _mask: u64, _base: u16, _slots: &mut [u16; BLOCK]) -> bool {
        false
    }

    /// See [`chunks::running_parity`].
    #[inline(always)]
    fn running_parity(self, mask: u64) -> u64 {
        chunks::running_parity(mask)
    }

    /// The first `N` of `offsets`, one in each lane.
    #[inline(always)]
    fn widen(self, offsets: &[u16]) -> Self::Vector {
        let offsets = offsets.first_chunk().copied().unwrap_or([0; N]);
        self.load(core::array::from_fn(|lane| offsets[lane].into()))
    }

    /// The eight bytes at each of the first `N` of `offsets`, one word in each lane. An offset counts
    /// `UNITS` to a byte: 1 for text, and 8 for a bitmap.
    ///
    /// # Safety
    ///
    /// `bytes` has eight bytes at each of those offsets.
    #[inline(always)]
    unsafe fn words_at<const UNITS: usize>(self, bytes: &[u8], offsets: &[u16]) -> Self::Vector {
        let Some(offsets) = offsets.first_chunk::<N>() else { return self.splat(0) };
        // SAFETY: the caller vouches for these bytes.
        self.load(core::array::from_fn(|lane| unsafe {
            bytes.as_ptr().add(usize::from(offsets[lane]) / UNITS).cast::<i64>().read_unaligned()
        }))
    }

    /// The low 16 bits of each lane.
    #[inline(always)]
    fn narrow(self, a: Self::Vector) -> [u16; N] {
        self.lanes(a).map(|lane| lane as u16)
    }

    /// [`Self::count_ones`] of a byte mask, which is cheaper.
    #[inline(always)]
    fn count_masked_bits(self, byte_mask: Self::Vector) -> Self::Vector {
        self.count_ones(byte_mask)
    }

    /// Multiplies by 10⁸ for each of `words`, which is at most 2. With 2, `a` must be below 1,375.
    #[inline(always)]
    fn shift_digits(self, a: Self::Vector, words: usize) -> Self::Vector {
        match words {
            0 => a,
            1 => self.mul_low(a, self.splat(100_000_000)),
            // 10¹⁶, in two factors that keep each operand within 32 bits.
            _ => self.mul_low(self.mul_low(a, self.splat(3_125_000)), self.splat(3_200_000_000)),
        }
    }

    #[inline(always)]
    fn any(self, vector: Self::Vector) -> bool {
        self.lanes(vector).into_iter().fold(0, |all, lane| all | lane) != 0
    }

    /// For the i-th bit set in `ends`, copies the `8 * WORDS` bytes before that place in `block`,
    /// reversed: the last eight to `planes[0].add(i)`, those before to `planes[1].add(i)`, and so
    /// on. Later slots may get junk. `most` is the most ends in any block so far. A
    /// loop up to it is predictable, which one up to this block's count would not be.
    ///
    /// # Safety
    ///
    /// `block` is readable from `LOOKBACK` bytes before it to `BLOCK` bytes after it. `WORDS` is
    /// at most 3, no two bits of `ends` are adjacent, `most` is at least their number, and each
    /// plane has 32 writable slots.
    unsafe fn gather<const WORDS: usize>(
        self,
        block: *const u8,
        ends: u64,
        most: usize,
        planes: [*mut i64; WORDS],
    );
}

/// Defines methods of [`Simd`] whose bodies only compute on registers and on their arguments.
macro_rules! operations {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $output {
            // SAFETY: holding `self` proves that the CPU has the instructions. Each `transmute`
            // is between integer arrays and vectors of one size, for which all bits are valid.
            unsafe { $body }
        }
    )*};
}
pub(super) use operations;

/// Defines methods of [`Simd`] from their bodies for lanes of 16, 32 and 64 bits.
macro_rules! lane_operations {
    ($(fn $name:ident($a:ident, $b:ident) { $($bits:literal => $body:expr,)* })*) => {$(
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
        #[inline(always)]
        fn $name<L>(self, $a: Self::Vector, $b: Self::Vector) -> Self::Vector {
            // SAFETY: as in `operations`. NEON has a type for each size of lane.
            $(if const { size_of::<L>() * 8 == $bits } { return unsafe {
                let ($a, $b) = (transmute($a), transmute($b));
                transmute($body)
            } })*
            unreachable!("a lane has 16, 32 or 64 bits")
        }
    )*};
}
pub(super) use lane_operations;
