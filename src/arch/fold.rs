//! What each machine needs to know about a batch of values.
//!
//! A running quantity (a prefix sum, the foot of a climb) depends on the value before it. Here
//! each lane instead looks back 2, 4, then 8 values by doubling, and finally takes the same lane of
//! the previous vector, so one cheap operation is all that links two iterations.

use super::{Job, Simd};

/// A window is this many values that the machine already holds, then the batch.
pub(crate) const CONTEXT: usize = 2;
/// A batch's length is a multiple of this, the widest vector.
pub(crate) const BATCH_STEP: usize = 8;
/// Short enough that redoing a batch value by value is cheap.
pub(crate) const MAX_BATCH: usize = 256;

/// The batch as vectors, moved `back` values towards the start of the window.
#[inline(always)]
fn vectors<const N: usize>(window: &[i64], back: usize) -> &[[i64; N]] {
    window.get(CONTEXT - back..).unwrap_or_default().as_chunks().0
}

/// Follows uspon's rising runs. `foot` belongs to the run that ends just before the batch.
pub(crate) struct Climbs<'a> {
    pub window: &'a [i64],
    pub foot: i64,
    pub best: u64,
}

pub(crate) struct ClimbsFound {
    pub all_rising: bool,
    pub beats_best: bool,
    /// The foot of the run that ends the batch.
    pub foot: i64,
}

impl Job for Climbs<'_> {
    type Output = ClimbsFound;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> ClimbsFound {
        // Flipping the top bit turns the signed comparison into an unsigned one.
        let (flip, best) = (simd.splat(i64::MIN), simd.splat(self.best.cast_signed() ^ i64::MIN));
        let (mut all_rising, mut beats_best) = (simd.splat(-1), simd.splat(0));
        let mut feet = simd.splat(self.foot);
        let mut earlier = [(feet, simd.splat(0)); 2];
        let [now, one_back, two_back] = [0, 1, 2].map(|back| vectors::<N>(self.window, back));
        for ((&value, &previous), &before) in now.iter().zip(one_back).zip(two_back) {
            let (value, previous) = (simd.load(value), simd.load(previous));
            let rises = simd.greater(value, previous);
            // `foot` is right unless `goes_on`: the run reaches back further than we have looked.
            let mut foot = simd.select(rises, previous, value);
            let mut goes_on = simd.and(rises, simd.greater(previous, simd.load(before)));
            for (back, earlier) in [2, 4].into_iter().zip(&mut earlier) {
                if back < N {
                    let (earlier_foot, earlier_goes_on) =
                        core::mem::replace(earlier, (foot, goes_on));
                    foot = simd.select(goes_on, simd.shift_in(back, earlier_foot, foot), foot);
                    goes_on = simd.and(goes_on, simd.shift_in(back, earlier_goes_on, goes_on));
                }
            }
            feet = simd.select(goes_on, feet, foot);
            all_rising = simd.and(all_rising, rises);
            beats_best =
                simd.or(beats_best, simd.greater(simd.xor(simd.sub(value, feet), flip), best));
        }
        ClimbsFound {
            all_rising: !simd.any(simd.is_zero(all_rising)),
            beats_best: simd.any(beats_best),
            foot: simd.lanes(feet)[N - 1],
        }
    }
}

/// Finds metoxes2's best suffix of a batch, or gives `None` if its sums could overflow.
pub(crate) struct Suffix<'a> {
    pub batch: &'a [i64],
}

pub(crate) struct SuffixFound {
    pub total: i64,
    pub best: i64,
    pub len: u64,
}

impl Job for Suffix<'_> {
    type Output = Option<SuffixFound>;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Option<SuffixFound> {
        const LIMIT: i64 = (1 << 62) / MAX_BATCH as i64;
        let zero = simd.splat(0);
        let (mut prefixes, mut lowest, mut lowest_end, mut bits) = (zero, zero, zero, zero);
        let mut ends = simd.load(core::array::from_fn(|lane| lane as i64 + 1));
        let mut earlier = [zero; 3];
        for &values in self.batch.as_chunks().0 {
            let mut sums = simd.load(values);
            bits = simd.or(bits, simd.add(sums, simd.splat(LIMIT)));
            for (back, earlier) in [1, 2, 4].into_iter().zip(&mut earlier) {
                if back < N {
                    sums = simd
                        .add(sums, simd.shift_in(back, core::mem::replace(earlier, sums), sums));
                }
            }
            prefixes = simd.add(prefixes, sums);
            let is_higher = simd.greater(prefixes, lowest);
            lowest = simd.select(is_higher, lowest, prefixes);
            lowest_end = simd.select(is_higher, lowest_end, ends);
            ends = simd.add(ends, simd.splat(N as i64));
        }
        if simd.any(simd.and(bits, simd.splat(-2 * LIMIT))) {
            return None;
        }
        // The best suffix follows the last lowest prefix.
        let (lowest, lowest_end) = (simd.lanes(lowest), simd.lanes(lowest_end));
        let low = lowest.into_iter().fold(0, i64::min);
        let end = (0..N)
            .map(|lane| if lowest[lane] == low { lowest_end[lane] } else { 0 })
            .fold(0, i64::max);
        let total = simd.lanes(prefixes)[N - 1];
        Some(SuffixFound { total, best: total - low, len: self.batch.len() as u64 - end as u64 })
    }
}

/// Whether a value of the batch may be closer than `gap`, which is not 0, to the one before it.
/// A difference that wraps can give a false yes, never a false no.
pub(crate) struct CloserPair<'a> {
    pub window: &'a [i64],
    pub gap: u64,
}

impl Job for CloserPair<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> bool {
        let Ok(gap) = i64::try_from(self.gap) else { return true };
        // Moves the differences from 1 - gap to gap - 1 to the very bottom of the signed range.
        let shift = i64::MIN.wrapping_add(gap - 1);
        let (shift, limit) = (simd.splat(shift), simd.splat(shift.wrapping_add(gap)));
        let mut closer = simd.splat(0);
        for (&value, &previous) in vectors::<N>(self.window, 0).iter().zip(vectors(self.window, 1))
        {
            let difference = simd.sub(simd.load(value), simd.load(previous));
            closer = simd.or(closer, simd.greater(limit, simd.add(difference, shift)));
        }
        simd.any(closer)
    }
}

/// The lowest value of a batch.
pub(crate) struct Lowest<'a> {
    pub batch: &'a [i64],
}

impl Job for Lowest<'_> {
    type Output = i64;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> i64 {
        // Two vectors in turn, so that neither waits for the other.
        let mut lowest = [simd.splat(i64::MAX); 2];
        for pair in self.batch.as_chunks::<N>().0.chunks(2) {
            for (lowest, &values) in lowest.iter_mut().zip(pair) {
                let values = simd.load(values);
                *lowest = simd.select(simd.greater(*lowest, values), values, *lowest);
            }
        }
        simd.lanes(lowest[0]).into_iter().chain(simd.lanes(lowest[1])).fold(i64::MAX, i64::min)
    }
}
