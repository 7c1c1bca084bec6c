//! Cuts a batch into one segment of consecutive values for each lane of a vector.
//!
//! A running quantity, such as a sum or the foot of a climb, depends on the value before it. With a
//! segment in each lane, the plain rule works on whole vectors, and no lane waits for another.

use core::marker::PhantomData;

use crate::kernel::arch::{GRANULE, Simd};
use crate::kernel::lane::Lane;

const CACHE_LINE: usize = 64;
/// Shorter segments would cost more to merge than to push.
const MIN_SEGMENT: usize = 16;
/// The most values in a segment. It is no power of two, so that the segments of a batch do not compete
/// for one set of the cache.
const MAX_SEGMENT: usize = 1016;
/// A segment's length is a multiple of this, which makes it whole granules for every type.
const STEP: usize = GRANULE / size_of::<i16>();

/// Values of type `T`, for lanes of type `L`.
#[derive(Clone, Copy)]
pub(super) struct Segments<'a, const N: usize, S, T, L> {
    pub simd: S,
    /// Invariant: it has `COUNT * len` values, and `len` is a multiple of `STEP`.
    pub batch: &'a [T],
    pub len: usize,
    /// Where the next batch starts, or this one if it is the last.
    next: *const u8,
    lanes: PhantomData<L>,
}

impl<'a, const N: usize, S: Simd<N>, T: Lane, L: Lane> Segments<'a, N, S, T, L> {
    /// How many vectors take turns. Each step in 64-bit lanes is slow to give its result, and
    /// a second vector fills the wait.
    const VECTORS: usize = if size_of::<L>() == 8 { 2 } else { 1 };
    const LANES: usize = 8 * N / size_of::<L>();
    pub const COUNT: usize = Self::VECTORS * Self::LANES;
    /// How many lanes a granule of a vector has.
    const ROWS: usize = GRANULE / size_of::<L>();

    /// The first batch of `values` and the values after it, unless there are too few.
    #[inline(always)]
    pub fn split(simd: S, values: &'a [T]) -> Option<(Self, &'a [T])> {
        let len = (values.len() / Self::COUNT).min(MAX_SEGMENT) / STEP * STEP;
        let (batch, rest) = values.split_at_checked(Self::COUNT * len)?;
        let next = if rest.len() > batch.len() / 2 { rest } else { batch }.as_ptr().cast();
        (len >= MIN_SEGMENT).then_some((Self { simd, batch, len, next, lanes: PhantomData }, rest))
    }

    /// Goes through all segments at once, from their granule `from` on, two lanes' worth of bytes at a
    /// time. `step` gets the turn, which is below [`Self::VECTORS`], and a vector for each of the two.
    ///
    /// It stops after a granule if the last `step` of each turn gave `false`. Returns the granule to go on from.
    #[inline(always)]
    pub fn walk(self, from: usize, mut step: impl FnMut(usize, [S::Vector; 2]) -> bool) -> usize {
        for granule in from..self.granules() {
            let mut goes_on = [false; 2];
            for (turn, goes_on) in goes_on.iter_mut().enumerate().take(Self::VECTORS) {
                let mut rows = [self.simd.splat(0); STEP];
                for (row, slot) in rows.iter_mut().enumerate().take(Self::ROWS) {
                    // SAFETY: `turn`, `row` and `granule` are within their bounds.
                    *slot = unsafe { self.load(turn, row, granule) };
                }
                for &pair in self.transpose(rows)[..Self::ROWS].as_chunks().0 {
                    *goes_on = step(turn, pair);
                }
            }
            if !(goes_on[0] | goes_on[1]) {
                return granule + 1;
            }
        }
        self.granules()
    }

    /// [`Self::walk`] for 64-bit values in 32-bit lanes: gives `step` each value less `base`, unsigned.
    /// Returns `None` at one that does not fit.
    #[inline(always)]
    pub fn walk_narrowed(
        self,
        from: usize,
        base: i64,
        mut step: impl FnMut([S::Vector; 2]) -> bool,
    ) -> Option<usize> {
        let (simd, base) = (self.simd, self.simd.splat(base));
        for granule in (from / 2..self.granules() / 2).map(|half| 2 * half) {
            let (mut rows, mut bits) = ([simd.splat(0); STEP], simd.splat(0));
            for (row, slot) in rows.iter_mut().enumerate().take(Self::ROWS) {
                // SAFETY: `row` and both granules are within their bounds.
                let (a, b) =
                    unsafe { (self.load(0, row, granule), self.load(0, row, granule + 1)) };
                let (a, b) = (simd.sub(a, base), simd.sub(b, base));
                bits = simd.or(bits, simd.or(a, b));
                // The low halves of `a`, then those of `b`.
                *slot = simd.zip_low::<L>(simd.zip_low::<L>(a, b), simd.zip_high::<L>(a, b));
            }
            if simd.any(simd.and(bits, simd.splat(-1 << 32))) {
                return None;
            }
            let mut goes_on = true;
            for &pair in self.transpose(rows)[..Self::ROWS].as_chunks().0 {
                goes_on = step(pair);
            }
            if !goes_on {
                return Some(granule + 2);
            }
        }
        Some(self.granules())
    }

    /// How many granules a segment has.
    #[inline(always)]
    fn granules(self) -> usize {
        self.len * size_of::<T>() / GRANULE
    }

    /// A granule of the vector's segment `row`, then the same granule of segment `row + ROWS`, and so on.
    ///
    /// # Safety
    ///
    /// `turn` is below `VECTORS`, `row` is below `ROWS`, and a segment has more than `granule` whole granules.
    #[inline(always)]
    unsafe fn load(self, turn: usize, row: usize, granule: usize) -> S::Vector {
        // Many short reads at once defeat the CPU's own guesses, so the next batch is asked for in order.
        let loaded = ((granule * Self::VECTORS + turn) * Self::ROWS + row) * 8 * N;
        if (row * 8 * N).is_multiple_of(CACHE_LINE) {
            self.simd.prefetch(self.next.wrapping_add(loaded));
        }
        // SAFETY: `load_granules` reads `N / 2` granules, so the last is in the vector's segment `LANES - ROWS + row`.
        unsafe {
            let first = self.batch.as_ptr().add((turn * Self::LANES + row) * self.len);
            let first = first.cast::<u8>().add(granule * GRANULE);
            self.simd.load_granules(first, Self::ROWS * self.len * size_of::<T>())
        }
    }

    /// The columns of the square of lanes in each granule of the first `ROWS` of `rows`.
    #[inline(always)]
    fn transpose(self, mut rows: [S::Vector; STEP]) -> [S::Vector; STEP] {
        let half = Self::ROWS / 2;
        for _ in 0..Self::ROWS.ilog2() {
            let old = rows;
            for row in 0..half {
                rows[2 * row] = self.simd.zip_low::<L>(old[row], old[row + half]);
                rows[2 * row + 1] = self.simd.zip_high::<L>(old[row], old[row + half]);
            }
        }
        rows
    }

    /// The low bits of `value`, in every lane.
    #[inline(always)]
    pub fn splat(self, value: i64) -> S::Vector {
        let mask = u64::MAX >> (64 - 8 * size_of::<L>());
        self.simd.splat(((value.cast_unsigned() & mask) * (u64::MAX / mask)).cast_signed())
    }

    /// What the vectors have for each segment.
    #[inline(always)]
    pub fn lanes(self, vectors: &[S::Vector; 2]) -> &[L] {
        const { assert!(size_of::<S::Vector>() == 8 * N && align_of::<S::Vector>() >= 8) };
        // SAFETY: the vectors are large enough and aligned, and a lane is an integer.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), Self::COUNT) }
    }
}
