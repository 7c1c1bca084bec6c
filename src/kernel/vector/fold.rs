//! What each machine needs to know about a batch of values.
//!
//! A running quantity (a prefix sum, the foot of a climb) depends on the value before it. Here
//! each lane instead looks back 2, 4, then 8 values by doubling, and finally takes the same lane of
//! the previous vector, so one cheap operation is all that links two iterations.

use crate::kernel::arch::{Simd, Task};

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

/// Follows the first of the largest unsigned values, lane by lane.
struct Record<const N: usize, S: Simd<N>> {
    /// With the top bit flipped, which turns the signed comparison into an unsigned one.
    largest: S::Vector,
    places: S::Vector,
    next_places: S::Vector,
}

impl<const N: usize, S: Simd<N>> Record<N, S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let places = simd.load(core::array::from_fn(|lane| lane as i64));
        Self { largest: simd.splat(i64::MIN), places, next_places: places }
    }

    #[inline(always)]
    fn see(&mut self, simd: S, values: S::Vector) {
        let flipped = simd.xor(values, simd.splat(i64::MIN));
        let is_larger = simd.greater(flipped, self.largest);
        self.largest = simd.select(is_larger, flipped, self.largest);
        self.places = simd.select(is_larger, self.next_places, self.places);
        self.next_places = simd.add(self.next_places, simd.splat(N as i64));
    }

    /// The value, and its index in the batch.
    #[inline(always)]
    fn found(&self, simd: S) -> (u64, usize) {
        let (lanes, places) = (simd.lanes(self.largest), simd.lanes(self.places));
        let largest = lanes.into_iter().fold(i64::MIN, i64::max);
        let place = (0..N)
            .map(|lane| if lanes[lane] == largest { places[lane] } else { i64::MAX })
            .fold(i64::MAX, i64::min);
        ((largest ^ i64::MIN).cast_unsigned(), place as usize)
    }
}

/// Follows uspon's rising runs. Finding where the largest climb ends costs a little, so it is done
/// only if `LOCATES`. `foot` belongs to the run that ends just before the batch.
pub(crate) struct Climbs<'a, const LOCATES: bool> {
    pub window: &'a [i64],
    pub foot: i64,
    pub best: u64,
}

pub(crate) struct ClimbsFound {
    pub all_rising: bool,
    pub beats_best: bool,
    /// If located: the largest climb's size, and the index of its top.
    pub largest: (u64, usize),
    /// The foot of the run that ends the batch.
    pub foot: i64,
}

impl<const LOCATES: bool> Task for Climbs<'_, LOCATES> {
    type Output = ClimbsFound;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> ClimbsFound {
        // Flipping the top bit turns the signed comparison into an unsigned one.
        let (flip, best) = (simd.splat(i64::MIN), simd.splat(self.best.cast_signed() ^ i64::MIN));
        let (mut all_rising, mut beats_best) = (simd.splat(-1), simd.splat(0));
        let (mut feet, mut record) = (simd.splat(self.foot), Record::<N, S>::new(simd));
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
            let sizes = simd.sub(value, feet);
            if LOCATES {
                record.see(simd, sizes);
            } else {
                beats_best = simd.or(beats_best, simd.greater(simd.xor(sizes, flip), best));
            }
        }
        let largest = if LOCATES { record.found(simd) } else { (0, 0) };
        ClimbsFound {
            all_rising: !simd.any(simd.is_zero(all_rising)),
            beats_best: simd.any(beats_best) || largest.0 > self.best,
            largest,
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

impl Task for Suffix<'_> {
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
pub(crate) struct HasCloserPair<'a> {
    pub window: &'a [i64],
    pub gap: u64,
}

impl Task for HasCloserPair<'_> {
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

/// The smallest difference between a value of the batch and the one before it, and the first index
/// that has it.
pub(crate) struct ClosestPair<'a> {
    pub window: &'a [i64],
}

impl Task for ClosestPair<'_> {
    type Output = (u64, usize);

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> (u64, usize) {
        let mut record = Record::<N, S>::new(simd);
        for (&value, &previous) in vectors::<N>(self.window, 0).iter().zip(vectors(self.window, 1))
        {
            let (value, previous) = (simd.load(value), simd.load(previous));
            // With `falls` all ones this negates the difference.
            let falls = simd.greater(previous, value);
            let gap = simd.sub(simd.xor(simd.sub(value, previous), falls), falls);
            record.see(simd, simd.xor(gap, simd.splat(-1)));
        }
        let (inverse, at) = record.found(simd);
        (!inverse, at)
    }
}

/// The lowest value of a batch.
pub(crate) struct Lowest<'a> {
    pub batch: &'a [i64],
}

impl Task for Lowest<'_> {
    type Output = i64;

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> i64 {
        // Two vectors in turn, so that neither waits for the other.
        let (pairs, odd) = self.batch.as_chunks::<N>().0.as_chunks::<2>();
        let mut even = simd.splat(i64::MAX);
        let mut odd = odd.first().map_or(even, |&values| simd.load(values));
        for &[first, second] in pairs {
            (even, odd) = (simd.min(even, simd.load(first)), simd.min(odd, simd.load(second)));
        }
        simd.lanes(simd.min(even, odd)).into_iter().fold(i64::MAX, i64::min)
    }
}
