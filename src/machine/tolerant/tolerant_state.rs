//! The saved fields of the tolerant climb and the fall.

use super::{Fall, Head, TolerantUspon, rise};
use crate::Answer;
use crate::machine::state::{Fields, all_zero};

// Inlined, so that firmware with a climb or a fall alone pays for no shared calls and copies.
impl Fields for TolerantUspon {
    type Words = [u64; 12];

    #[inline(always)]
    fn to_words(&self) -> Self::Words {
        let Self { tolerance, count, foot, foot_at, top, head, best } = *self;
        [
            count,
            tolerance,
            foot as u64,
            foot_at,
            top as u64,
            head.low as u64,
            head.top as u64,
            head.top_at,
            head.has_ended,
            best.value,
            best.start,
            best.len,
        ]
    }

    #[inline(always)]
    fn from_words(words: Self::Words) -> Self {
        let [count, tolerance, foot, foot_at, top, .., value, start, len] = words;
        let [.., low, head_top, top_at, has_ended, _, _, _] = words;
        let head = Head { low: low as i64, top: head_top as i64, top_at, has_ended };
        let best = Answer { value, start, len };
        Self { tolerance, count, foot: foot as i64, foot_at, top: top as i64, head, best }
    }

    #[inline(always)]
    fn is_consistent(&self) -> bool {
        let Self { tolerance, count, foot, foot_at, top, head, best } = *self;
        if count == 0 {
            return all_zero(&self.to_words()[2..]);
        }
        let head_agrees = match head.has_ended {
            0 => head.low == foot && top <= head.top && best.value <= rise(foot, head.top),
            1 => head.low <= head.top.saturating_sub_unsigned(tolerance) && count > 1,
            _ => false,
        };
        head_agrees
            && foot_at < count
            && head.top_at < count
            && foot <= top
            && top.abs_diff(foot) <= best.value
            && best.fits(count)
    }
}

impl Fields for Fall {
    type Words = [u64; 12];

    fn to_words(&self) -> Self::Words {
        self.mirrored.to_words()
    }

    fn from_words(words: Self::Words) -> Self {
        Self { mirrored: TolerantUspon::from_words(words) }
    }

    fn is_consistent(&self) -> bool {
        self.mirrored.is_consistent()
    }
}
