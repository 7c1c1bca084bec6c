//! The saved fields of the tolerant climb and the fall.
//!
//! The struct has them in saved order, so it is copied whole. Copying field by field would cost a
//! Cortex-M0 about 400 bytes for each of the two machines.

use core::mem::transmute;

use super::{Fall, TolerantUspon, lowest_within};
use crate::kernel::lane::rise;
use crate::machine::state::{Fields, all_zero};

#[allow(unsafe_code)]
impl Fields for TolerantUspon {
    type Words = [u64; 12];

    fn to_words(&self) -> Self::Words {
        // SAFETY: the struct is twelve 64-bit integers, with no room for padding.
        unsafe { transmute(*self) }
    }

    fn from_words(words: Self::Words) -> Self {
        // SAFETY: as above.
        unsafe { transmute(words) }
    }

    // Not inlined, so that firmware with both a climb and a fall pays for it once.
    #[inline(never)]
    fn is_consistent(&self) -> bool {
        let Self { tolerance, count, foot, foot_at, top, head, best } = self;
        if *count == 0 {
            return all_zero(&self.to_words()[2..]);
        }
        let head_agrees = match head.has_ended {
            0 => head.low == *foot && *top <= head.top && best.value <= rise(*foot, head.top),
            1 => head.low <= lowest_within(*tolerance, head.top) && *count > 1,
            _ => false,
        };
        head_agrees
            && foot_at < count
            && head.top_at < *count
            && foot <= top
            && rise(*foot, *top) <= best.value
            && best.fits(*count)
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
