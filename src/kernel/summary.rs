//! What the machines need to know about a segment of values, less the positions.

/// The usual length of a segment that one loop goes through. Shorter ones would mean more merges, and
/// longer ones a longer search for a position.
pub(crate) const SEGMENT: usize = 1024;

/// What ends a climb.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// A value that does not rise.
    Strict,
    /// A value more than this far below the climb's top.
    Tolerant(u64),
    /// Nothing.
    Any,
}

/// A segment, taken as a series of its own. Its head is the longest prefix that is one climb.
pub(crate) struct Climbs {
    pub len: u64,
    /// Of a head that has ended, values within the tolerance of its top may be left out.
    pub head_low: i64,
    pub head_top: i64,
    pub head_has_ended: bool,
    /// Of the last climb.
    pub foot: i64,
    /// Of the last climb. A top within the tolerance of the foot cannot end it, and may be given lower.
    pub top: i64,
    /// The size of the largest climb. It is 0 if the extremes have sufficed. Under the strict rule, it may
    /// be that of a larger climb in an earlier segment.
    pub largest: u64,
}

impl Climbs {
    /// Of `len` values from `low` to `high` that are one climb, with 0 for the largest.
    #[inline(always)]
    pub(super) fn between(low: i64, high: i64, len: usize) -> Self {
        let (len, head_has_ended) = (len as u64, false);
        Self { len, head_low: low, head_top: high, head_has_ended, foot: low, top: low, largest: 0 }
    }
}

/// A segment's sum, and the lowest sum of a prefix, which may be empty.
pub(crate) struct Sums {
    pub total: i64,
    pub low: i64,
}

impl Sums {
    /// 64-bit sums start here. While they stay at or above 0, none has overflowed.
    pub(super) const ORIGIN: i64 = 1 << 62;

    /// From sums that started at `origin`.
    #[inline(always)]
    pub(super) fn above(origin: i64, total: i64, low: i64) -> Option<Self> {
        (low >= 0).then(|| Self { total: total - origin, low: low - origin })
    }
}
