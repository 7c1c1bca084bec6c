//! Takes the values of a series, and gives what a chart needs, in one pass and constant memory.
//!
//! Consecutive values share a bucket, which keeps their lowest and highest. When there are too many
//! buckets, neighbours are joined. So no extreme is ever lost, however long the series.

use crate::kernel::choice::vectorised;

/// After joining, an eighth of these or more remain: one for each dot across 256 characters.
const MAX_BUCKETS: usize = 4096;

/// The lowest and highest of consecutive points of the plotted line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub len: u64,
    pub low: i128,
    pub high: i128,
}

impl Band {
    /// Of both bands' points together.
    pub fn union(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { len: self.len + other.len, low, high }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Bucket {
    band: Band,
    /// The position and the label of one of its values, for the horizontal axis.
    signpost: (u64, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// Whether the line is the values' running sum, which starts with an extra point at 0.
    is_running_sum: bool,
    /// Whether the values arrive last first. A running sum is then known only at the end: it is the
    /// total less what arrived before the value. So that is what the buckets hold, until `append`.
    is_reversed: bool,
    buckets: Vec<Bucket>,
    /// The most values in a bucket.
    bucket_len: u64,
    count: u64,
    /// It stays 0 if the values themselves are plotted.
    total: i128,
}

impl Outline {
    pub(super) fn new(is_running_sum: bool, is_reversed: bool) -> Self {
        Self { is_running_sum, is_reversed, bucket_len: 1, ..Self::default() }
    }

    pub fn is_running_sum(&self) -> bool {
        self.is_running_sum
    }

    /// The running sum at the line's end.
    pub fn total(&self) -> i128 {
        self.total
    }

    /// The whole line, from its first point to its last.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        let origin = self.is_running_sum.then_some(Band { len: 1, low: 0, high: 0 });
        origin.into_iter().chain(self.buckets.iter().map(|bucket| bucket.band))
    }

    /// The kept label that is nearest to `position`, and its own position. A list's labels are empty.
    pub fn label_near(&self, position: u64) -> Option<&(u64, String)> {
        let signposts = self.buckets.iter().map(|bucket| &bucket.signpost);
        signposts.min_by_key(|(own, _)| own.abs_diff(position))
    }

    /// `label` gives that of the value at an index. The result does not depend on how the values
    /// are cut into slices.
    pub(super) fn push(&mut self, values: &[i64], label: impl Fn(usize) -> String) {
        let mut done = 0;
        while done < values.len() {
            let open = self.buckets.pop_if(|last| last.band.len < self.bucket_len);
            let room = self.bucket_len - open.as_ref().map_or(0, |open| open.band.len);
            let len = room.min((values.len() - done) as u64) as usize;
            let band = self.follow(&values[done..][..len]);
            self.add(match open {
                Some(open) => Bucket { band: open.band.union(band), ..open },
                None => Bucket { band, signpost: (self.count, label(done)) },
            });
            done += len;
            self.count += band.len;
        }
    }

    /// Adds the outline of the next input, in the order of the series.
    pub(super) fn append(&mut self, mut later: Self) {
        self.bucket_len = self.bucket_len.max(later.bucket_len);
        if later.is_reversed {
            later.buckets.reverse();
        }
        for Bucket { mut band, signpost: (mut position, label) } in later.buckets {
            if later.is_reversed {
                position = later.count - 1 - position;
            }
            if later.is_reversed && later.is_running_sum {
                (band.low, band.high) = (later.total - band.high, later.total - band.low);
            }
            let band = Band { low: self.total + band.low, high: self.total + band.high, ..band };
            self.add(Bucket { band, signpost: (self.count + position, label) });
        }
        self.count += later.count;
        self.total += later.total;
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
                kept.band = kept.band.union(next.band);
            }
            fits
        });
    }

    /// Adds at least one value to the total, and gives the band of their points.
    fn follow(&mut self, values: &[i64]) -> Band {
        let found = match (self.is_running_sum, self.is_reversed) {
            (false, _) => extremes(values, |_, value| Some([value, 0])),
            (true, false) => extremes(values, |sum, value| Some([sum.checked_add(value)?; 2])),
            (true, true) => extremes(values, |sum, value| Some([sum, sum.checked_add(value)?])),
        };
        let Some(found) = found else {
            // A sum has overflowed 64 bits, which that of a single value cannot.
            let (first, second) = values.split_at(values.len() / 2);
            return self.follow(first).union(self.follow(second));
        };
        let [low, high, total] = found.map(|number| self.total + i128::from(number));
        self.total = total;
        Band { len: values.len() as u64, low, high }
    }
}

/// The lowest point, the highest point and the last sum. `step` takes the sum so far and a value,
/// and gives that value's point and the next sum.
fn extremes(values: &[i64], step: impl Fn(i64, i64) -> Option<[i64; 2]>) -> Option<[i64; 3]> {
    vectorised(
        #[inline(always)]
        || {
            let [mut low, mut high, mut sum] = [i64::MAX, i64::MIN, 0];
            for &value in values {
                let [point, next_sum] = step(sum, value)?;
                (low, high, sum) = (low.min(point), high.max(point), next_sum);
            }
            Some([low, high, sum])
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_slices_have_the_extremes_of_their_points() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (len, bits) in (1..300).flat_map(|len| [4, 52, 54, 56, 63].map(|bits| (len, bits))) {
            let limit = i64::MAX >> (63 - bits);
            let (low, high) = [(!limit, limit), (limit / 2, limit), (!limit, !limit / 2)][len % 3];
            let values: Vec<i64> = (0..len).map(|_| rng.i64(low..=high)).collect();
            for (is_running_sum, is_reversed) in [(false, false), (true, false), (true, true)] {
                let [mut whole, mut singly] =
                    [(); 2].map(|()| Outline::new(is_running_sum, is_reversed));
                let joined = values.chunks(1).map(|value| singly.follow(value)).reduce(Band::union);
                assert_eq!((Some(whole.follow(&values)), whole.total), (joined, singly.total));
            }
        }
    }

    #[test]
    fn each_band_has_the_extremes_of_its_points() {
        let mut rng = fastrand::Rng::with_seed(1);
        for case in 0..192 {
            let (is_running_sum, is_reversed) = (case & 1 > 0, case & 2 > 0);
            let limit = [1000, 1 << 57, 1 << 59, i64::MAX][case / 4 % 4];
            let (low, high) = [(!limit, limit), (limit / 2, limit), (!limit, !limit / 2)][case % 3];
            let (mut whole, mut series) = (Outline::new(is_running_sum, false), Vec::new());
            for _ in 0..rng.usize(1..=4) {
                let longest = 1 << rng.u32(..20);
                let mut input: Vec<i64> =
                    (0..rng.usize(..=longest)).map(|_| rng.i64(low..=high)).collect();
                let [outline, cut_otherwise] = [1024, rng.usize(1..50)].map(|cut| {
                    let mut outline = Outline::new(is_running_sum, is_reversed);
                    input.chunks(cut).for_each(|slice| outline.push(slice, |_| String::new()));
                    outline
                });
                assert_eq!(outline, cut_otherwise);
                whole.append(outline);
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
