//! Takes the values of a series, and gives what a chart needs, in one pass and constant memory.
//!
//! Consecutive values share a bucket, which keeps their lowest and highest. When there are too many
//! buckets, neighbours are joined. So no extreme is ever lost, however long the series.

use super::signposts::Signposts;

/// After joining, an eighth of these or more remain: one for each dot across 256 characters.
const MAX_BUCKETS: usize = 4096;

/// The lowest and highest of consecutive points of the plotted line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub len: u64,
    pub low: i128,
    pub high: i128,
}

/// The point at which a running sum starts.
const ORIGIN: Band = Band { len: 1, low: 0, high: 0 };

/// A band that is measured from the running sum before it, so that it can be moved in the series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bucket {
    band: Band,
    /// What it adds to the running sum. It is 0 if the values themselves are plotted.
    sum: i128,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// Whether the line is the values' running sum, which starts with an extra point at 0.
    is_running_sum: bool,
    /// Whether the values arrive last first. The buckets are in the order of arrival.
    is_reversed: bool,
    buckets: Vec<Bucket>,
    /// The most values in a bucket.
    bucket_len: u64,
    /// Empty for a list.
    pub signposts: Signposts,
}

impl Outline {
    pub(super) fn new(is_running_sum: bool, is_reversed: bool) -> Self {
        let (buckets, signposts) = Default::default();
        Self { is_running_sum, is_reversed, buckets, bucket_len: 1, signposts }
    }

    pub fn is_running_sum(&self) -> bool {
        self.is_running_sum
    }

    /// The running sum at the line's end.
    pub fn total(&self) -> i128 {
        self.buckets.iter().map(|bucket| bucket.sum).sum()
    }

    /// The whole line, from its first point to its last.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        debug_assert!(!self.is_reversed, "`in_series_order` comes first");
        let origin = self.is_running_sum.then_some(ORIGIN);
        origin.into_iter().chain(self.buckets.iter().scan(0, |sum, bucket| {
            let band = bucket.band.raised(*sum);
            *sum += bucket.sum;
            Some(band)
        }))
    }

    /// The result does not depend on how the values are cut into slices.
    pub(super) fn push(&mut self, mut values: &[i64]) {
        while !values.is_empty() {
            let open = self.buckets.pop_if(|last| last.band.len < self.bucket_len);
            let room = self.bucket_len - open.map_or(0, |open| open.band.len);
            let (taken, rest) = values.split_at(room.min(values.len() as u64) as usize);
            let bucket = self.summarise(taken);
            self.add(open.map_or(bucket, |open| open.joined(bucket, self.is_reversed)));
            values = rest;
        }
    }

    /// Call this once all of an input's values have been pushed.
    pub(super) fn in_series_order(mut self) -> Self {
        if std::mem::take(&mut self.is_reversed) {
            self.buckets.reverse();
            self.signposts.reverse();
        }
        self
    }

    /// Both must be in series order.
    pub(super) fn append(&mut self, later: &Self) {
        self.bucket_len = self.bucket_len.max(later.bucket_len);
        later.buckets.iter().for_each(|&bucket| self.add(bucket));
        self.signposts.append(&later.signposts);
    }

    fn add(&mut self, bucket: Bucket) {
        if self.buckets.len() == MAX_BUCKETS {
            self.join_neighbours();
            // Freeing just a few would mean joining again after a few more.
            while self.buckets.len() > MAX_BUCKETS / 2 {
                self.bucket_len *= 2;
                self.join_neighbours();
            }
        }
        self.buckets.push(bucket);
    }

    /// Joins the neighbours that fit in one bucket.
    fn join_neighbours(&mut self) {
        self.buckets.dedup_by(|next, kept| {
            let fits = kept.band.len + next.band.len <= self.bucket_len;
            if fits {
                *kept = kept.joined(*next, self.is_reversed);
            }
            fits
        });
    }

    /// `values` are in the order of arrival, and there is at least one.
    fn summarise(&self, values: &[i64]) -> Bucket {
        match (self.is_running_sum, self.is_reversed) {
            (false, _) => Bucket::of::<false>(values),
            (true, false) => Bucket::of::<true>(values),
            (true, true) => Bucket::of_reversed_sums(values),
        }
    }
}

impl Band {
    /// Of both bands' points together.
    pub fn union(self, other: Self) -> Self {
        Self {
            len: self.len + other.len,
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    fn raised(self, by: i128) -> Self {
        Self { low: self.low + by, high: self.high + by, ..self }
    }
}

impl Bucket {
    /// Of at least one value, or if `SUMS` of their running sums.
    fn of<const SUMS: bool>(values: &[i64]) -> Self {
        let Some([low, high, sum]) = extremes::<SUMS>(values).map(|all| all.map(i128::from)) else {
            // A sum has overflowed 64 bits, which that of a single value cannot.
            let (first, second) = values.split_at(values.len() / 2);
            return Self::of::<SUMS>(first).joined(Self::of::<SUMS>(second), false);
        };
        Self { band: Band { len: values.len() as u64, low, high }, sum }
    }

    /// Of the running sums from the last value back to the first. Each is the total, minus the sum
    /// of the values before it.
    fn of_reversed_sums(values: &[i64]) -> Self {
        let (&last, earlier) = values.split_last().expect("there is a value");
        let mut before = Self { band: ORIGIN, sum: 0 };
        if !earlier.is_empty() {
            before = before.joined(Self::of::<true>(earlier), false);
        }
        let (Band { len, low, high }, sum) = (before.band, before.sum + i128::from(last));
        Self { band: Band { len, low: sum - high, high: sum - low }, sum }
    }

    /// `next` arrived after `self`.
    fn joined(self, next: Self, is_reversed: bool) -> Self {
        let (earlier, later) = if is_reversed { (next, self) } else { (self, next) };
        Self {
            band: earlier.band.union(later.band.raised(earlier.sum)),
            sum: earlier.sum + later.sum,
        }
    }
}

/// The lowest and highest of the values and a sum of 0, or if `SUMS` the lowest, highest and last
/// running sum. `None` if a sum overflows.
fn extremes<const SUMS: bool>(values: &[i64]) -> Option<[i64; 3]> {
    crate::kernel::choice::vectorised(
        #[inline(always)]
        || {
            let [mut low, mut high, mut sum] = [i64::MAX, i64::MIN, 0];
            for &value in values {
                let point = value.checked_add(sum)?;
                (low, high, sum) = (low.min(point), high.max(point), if SUMS { point } else { 0 });
            }
            Some([low, high, sum])
        },
    )
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn outline_of(values: &[i64], is_running_sum: bool, is_reversed: bool, cut: usize) -> Outline {
        let mut outline = Outline::new(is_running_sum, is_reversed);
        values.chunks(cut).for_each(|slice| outline.push(slice));
        outline.in_series_order()
    }

    #[test]
    fn long_slices_have_the_extremes_of_their_points() {
        let mut rng = Rng::with_seed(2);
        for (len, bits) in (1..300).flat_map(|len| [4, 52, 54, 56, 63].map(|bits| (len, bits))) {
            let limit = i64::MAX >> (63 - bits);
            let (low, high) = [(!limit, limit), (limit / 2, limit), (!limit, !limit / 2)][len % 3];
            let values: Vec<i64> = (0..len).map(|_| rng.i64(low..=high)).collect();
            for (is_running_sum, is_reversed) in [(false, false), (true, false), (true, true)] {
                let outline = Outline::new(is_running_sum, is_reversed);
                let singles = values.chunks(1).map(|value| outline.summarise(value));
                let joined = singles.reduce(|all, next| all.joined(next, is_reversed));
                assert_eq!(Some(outline.summarise(&values)), joined);
            }
        }
    }

    #[test]
    fn each_band_has_the_extremes_of_its_points() {
        let mut rng = Rng::with_seed(1);
        for case in 0..64 {
            let (is_running_sum, is_reversed) = (case & 1 > 0, case & 2 > 0);
            let limit = [1000, 1 << 57, 1 << 59, i64::MAX][case / 4 % 4];
            let (mut whole, mut series) = (Outline::new(is_running_sum, false), Vec::new());
            for _ in 0..rng.usize(1..=4) {
                let longest = 1 << rng.u32(..18);
                let mut input: Vec<i64> =
                    (0..rng.usize(..=longest)).map(|_| rng.i64(!limit..=limit)).collect();
                let [outline, cut_otherwise] = [1024, rng.usize(1..50)]
                    .map(|cut| outline_of(&input, is_running_sum, is_reversed, cut));
                assert_eq!(outline, cut_otherwise);
                whole.append(&outline);
                if is_reversed {
                    input.reverse();
                }
                series.extend(input.into_iter().map(i128::from));
            }
            if is_running_sum {
                series.insert(0, 0);
                (1..series.len()).for_each(|index| series[index] += series[index - 1]);
            }

            assert!(whole.buckets.capacity() <= MAX_BUCKETS);
            let mut rest = &series[..];
            for Band { len, low, high } in whole.bands() {
                assert!(len as usize <= series.len().div_ceil(MAX_BUCKETS / 8), "too coarse");
                let points = rest.split_off(..len as usize).unwrap();
                assert_eq!((points.iter().min(), points.iter().max()), (Some(&low), Some(&high)));
            }
            assert!(rest.is_empty());
        }
    }
}
