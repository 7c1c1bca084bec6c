//! What an instruction set must supply.

use super::BLOCK;

/// One bit for each byte of a block.
pub(crate) struct Classes {
    pub digit: u64,
    pub sign: u64,
    pub separator: u64,
    pub comma: u64,
    pub cr: u64,
    pub lf: u64,
}

/// Operations on vectors of `N` 64-bit lanes. Holding a value proves that the CPU has them.
///
/// Arithmetic wraps. A mask is a vector whose lanes (or bytes) are all ones or all zeros.
pub(crate) trait Simd<const N: usize>: Copy {
    type Vector: Copy;

    fn load(self, lanes: [i64; N]) -> Self::Vector;
    fn lanes(self, vector: Self::Vector) -> [i64; N];
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The product of the lanes' low 32 bits, unsigned.
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of `a > b`, signed.
    fn greater(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of `a == 0`.
    fn is_zero(self, a: Self::Vector) -> Self::Vector;
    fn select(
        self,
        mask: Self::Vector,
        if_set: Self::Vector,
        if_clear: Self::Vector,
    ) -> Self::Vector;
    /// The last `lanes` lanes of `earlier`, then the first of `later`. `lanes` is a power of two
    /// below `N`.
    fn shift_in(self, lanes: usize, earlier: Self::Vector, later: Self::Vector) -> Self::Vector;

    fn classify(self, block: &[u8; BLOCK]) -> Classes;
    /// Reverses the bytes within each lane.
    fn reverse_bytes(self, a: Self::Vector) -> Self::Vector;
    /// The byte mask of everything but ASCII digits.
    fn non_digits(self, a: Self::Vector) -> Self::Vector;
    /// The byte mask of `-`.
    fn minus_signs(self, a: Self::Vector) -> Self::Vector;
    /// Each lane's bytes as decimal digits (0 to 9), the lowest byte being the units.
    fn decimal(self, digits: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn splat(self, value: i64) -> Self::Vector {
        self.load([value; N])
    }

    #[inline(always)]
    fn any(self, vector: Self::Vector) -> bool {
        self.lanes(vector).into_iter().fold(0, |all, lane| all | lane) != 0
    }

    /// For the i-th bit set in `ends`, copies the `8 * WORDS` bytes before that place in `block`,
    /// the last eight to `planes[0].add(i)`, those before to `planes[1].add(i)`, and so on.
    /// Fills at least `slots` slots, those past the last bit with junk: a number of rounds that
    /// is the same for every block keeps the branches predictable.
    ///
    /// # Safety
    ///
    /// `block` is readable from `LOOKBACK` bytes before it to `BLOCK` bytes after it. `WORDS` is
    /// at most 3, `slots` at most 32, and each plane has 32 writable slots.
    #[inline(always)]
    unsafe fn gather<const WORDS: usize>(
        self,
        block: *const u8,
        mut ends: u64,
        slots: usize,
        planes: [*mut i64; WORDS],
    ) {
        // Constant bounds make the compiler unroll this in full.
        for round in 0..16 {
            if 2 * round >= slots {
                break;
            }
            for slot in [2 * round, 2 * round + 1] {
                let end = ends.trailing_zeros() as usize;
                ends &= ends.wrapping_sub(1);
                for (word, plane) in planes.into_iter().enumerate() {
                    // SAFETY: `end` is at most `BLOCK`, the read starts at most 24 bytes before
                    // it, and `slot` is below 32.
                    unsafe {
                        let bytes = block.add(end).sub(8 * (word + 1));
                        plane.add(slot).write(bytes.cast::<i64>().read_unaligned());
                    }
                }
            }
        }
    }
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
