//! How a host folds a slice into [`PercentFall`]. Chips push one value at a time.

use super::PercentFall;
use crate::machine::batch::Batches;
#[cfg(folds)]
use crate::{
    Machine,
    kernel::{fold, lane::Lane, summary::Rule},
    machine::batch::{Folded, push_each},
};

impl Batches for PercentFall {
    /// A segment's largest fall, in the values' own units, limits how steep its falls can be. Only a
    /// segment that may hold a record of its own is pushed.
    #[cfg(folds)]
    fn fold<T: Lane>(&mut self, values: &[T]) {
        let folded = Folded { values, first: self.count, flip: 0 };
        let suffice = |this: &Self, flipped_low: i64, flipped_high: i64| {
            let (low, high) = (!flipped_high, !flipped_low);
            !this.may_hold_record(low, high, high.wrapping_sub(low))
        };
        // A segment that has passed that test passes again below, where its largest fall is 0.
        fold::screened_climbs(self, values, Rule::Any, -1, suffice, |this, falls| {
            let segment = folded.slice(this.count..this.count + falls.len);
            let (count, low, peak) = (falls.len, !falls.head_top, !falls.head_low);
            if this.may_hold_record(low, peak, falls.largest.cast_signed()) {
                return push_each(this, segment, 0);
            }
            let last = segment.last().map_or(0, |&last| T::widen(last));
            let _ = this.merge(&Self { count, low, peak, peak_at: count - 1, last, ..Self::new() });
        });
        self.low_at = folded.first_with(self.low, self.low_at);
        self.peak_at = folded.last_with(self.peak, self.peak_at);
        if self.best.len > 0 {
            let end = folded.first_with(self.best.to, self.best.start + self.best.len - 1);
            self.best.start = folded.last_with(self.best.from, self.best.start);
            self.best.len = end + 1 - self.best.start;
        }
    }
}

#[cfg(folds)]
impl PercentFall {
    /// Whether a record may start within a segment of values from `low` to `high`.
    fn may_hold_record(&self, low: i64, high: i64, largest_fall: i64) -> bool {
        if self.low < 0 || low < 0 {
            return false;
        }
        // A fall from below the peak is less steep than that from the peak, unless both reach 0.
        let from = self.peak.max(low + largest_fall);
        high >= self.peak && self.beats_best(from, from - largest_fall)
            || low == 0 && self.beats_best(from, 0)
    }
}
