//! A set of a batch's rows, one bit for each.

use core::ops::{BitAnd, BitOr, Not, Range};

/// The most rows in a batch. Their values and offsets then fit in the first-level cache.
pub const MAX_ROWS: usize = 1024;
const WORDS: usize = MAX_ROWS / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(pub(super) [u64; WORDS]);

impl RowSet {
    pub const EMPTY: Self = Self([0; _]);

    /// The rows from 0 up to, but not including, `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self(core::array::from_fn(|word| low_bits(end.saturating_sub(64 * word))))
    }

    /// The places of the items that pass `test`.
    #[inline]
    pub fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::default();
        for (word, items) in set.0.iter_mut().zip(items.chunks(64)) {
            *word = items.iter().rfold(0, |bits, item| bits << 1 | u64::from(test(item)));
        }
        set
    }

    /// The rows that pass `test`.
    #[inline(always)]
    pub fn filter(mut self, mut test: impl FnMut(usize) -> bool) -> Self {
        for (word, bits) in self.0.iter_mut().enumerate() {
            for bit in set_bits(*bits) {
                *bits ^= u64::from(!test(64 * word + bit)) << bit;
            }
        }
        self
    }

    #[inline]
    pub fn insert(&mut self, row: usize) {
        self.insert_if(true, row);
    }

    /// Has no branch on `condition`.
    #[inline]
    pub fn insert_if(&mut self, condition: bool, row: usize) {
        if let Some(word) = self.0.get_mut(row / 64) {
            *word |= u64::from(condition) << (row % 64);
        }
    }

    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.0.get(row / 64).is_some_and(|word| word >> (row % 64) & 1 == 1)
    }

    /// The first row of the set within `rows`, or else the end of `rows`.
    #[inline]
    pub fn first_in(&self, rows: Range<usize>) -> usize {
        let found = self.words(rows.clone()).find(|&(_, bits)| bits != 0);
        found.map_or(rows.end, |(first, bits)| first + bits.trailing_zeros() as usize)
    }

    #[inline]
    pub fn count_in(&self, rows: Range<usize>) -> usize {
        self.words(rows).map(|(_, bits)| bits.count_ones() as usize).sum()
    }

    /// The set's rows within `rows`, in order.
    #[inline]
    pub fn iter(&self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        self.words(rows).flat_map(|(first, bits)| set_bits(bits).map(move |bit| first + bit))
    }

    /// The set's rows within `rows`, last first.
    pub fn iter_back(&self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        let words = self.words(rows).rev();
        words.flat_map(|(first, bits)| {
            set_bits(bits.reverse_bits()).map(move |bit| first + 63 - bit)
        })
    }

    /// The words that overlap `rows`, cut to them, each with the row of its lowest bit. Most sets are
    /// nearly empty, so empty words are passed over first.
    #[inline]
    fn words(&self, rows: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let words = rows.start / 64..rows.end.div_ceil(64).min(WORDS);
        words.filter(|word| self.0[word % WORDS] != 0).map(move |word| {
            let below = |row: usize| low_bits(row.saturating_sub(64 * word));
            (64 * word, self.0[word % WORDS] & below(rows.end) & !below(rows.start))
        })
    }
}

/// A word whose lowest `count` bits are set.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

impl BitAnd for RowSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for RowSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for RowSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
