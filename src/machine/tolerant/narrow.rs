//! The tolerant climb's rule over a buffer of samples, in 32-bit arithmetic, for chips.
//!
//! `skim` narrows the machine's fields, follows the samples, and widens the fields again. What is
//! rare it leaves to `push`: the first value, the end of a record climb or of the head, and any
//! sample while a field is too large.

use super::TolerantUspon;
use crate::machine::samples::{Sample, rise};
use crate::machine::strided::Strided;
use crate::{Answer, Machine};

impl TolerantUspon {
    /// Pushes `map(sample)` for each sample.
    #[inline(always)]
    pub(super) fn push_mapped<S: Sample>(
        &mut self,
        mut samples: Strided<S>,
        map: impl Fn(i32) -> i32,
    ) {
        loop {
            self.skim(&mut samples, &map);
            let Some(sample) = samples.pop_front() else { return };
            self.push(map(sample).into());
        }
    }

    /// Takes samples off the front for as long as it can. `None` means that it could not start.
    #[inline(always)]
    fn skim<S: Sample>(
        &mut self,
        samples: &mut Strided<S>,
        map: impl Fn(i32) -> i32,
    ) -> Option<()> {
        // Past this, the count might not have room for the buffer.
        if !(1..=1 << 63).contains(&self.count) {
            return None;
        }
        let (mut foot, mut top) = (i32::try_from(self.foot).ok()?, i32::try_from(self.top).ok()?);
        let tolerance = u32::try_from(self.tolerance).unwrap_or(u32::MAX);
        let best = u32::try_from(self.best.value).unwrap_or(u32::MAX);
        let head_lasts = self.head.lasts();
        let too_far_below = |top: i32| top.wrapping_sub_unsigned(tolerance).wrapping_sub(1);

        // A value at or below `floor` is a new foot. A new foot below `stop` is left to `push`.
        let mut floor = if rise(foot, top) > tolerance { too_far_below(top) } else { foot };
        let mut stop = i32::MIN;
        if head_lasts {
            let head_top = i32::try_from(self.head.top).ok()?;
            stop = head_top.wrapping_sub_unsigned(tolerance.min(rise(i32::MIN, head_top)));
        }
        // Positions count back from the buffer's end, which saves a register. 0 means none.
        let end = self.count + samples.len() as u64;
        let (mut foot_back, mut top_back) = (0, 0);
        while samples.len() > 0 {
            let value = map(samples.value(0));
            if value > top {
                (top, top_back) = (value, samples.len());
                if rise(foot, top) > tolerance {
                    floor = too_far_below(top);
                }
                if rise(foot, top) > best {
                    stop = i32::MAX;
                }
            } else if value <= floor {
                if value < stop {
                    break;
                }
                (foot, foot_back, top, floor) = (value, samples.len(), value, value);
            }
            samples.pop_front();
        }

        self.top = top.into();
        if foot_back > 0 {
            (self.foot, self.foot_at) = (foot.into(), end - foot_back as u64);
            if head_lasts {
                self.head.low = self.foot;
            }
        }
        if rise(foot, top) > best {
            let (start, top_at) = (self.foot_at, end - top_back as u64);
            self.best = Answer { value: rise(foot, top).into(), start, len: top_at + 1 - start };
            if head_lasts && self.top > self.head.top {
                (self.head.top, self.head.top_at) = (self.top, top_at);
            }
        }
        self.count = end - samples.len() as u64;
        Some(())
    }
}
