//! The rules of a climb, on a vector with a segment in each lane.
//!
//! Each rule takes two neighbouring values at a time, and measures one climb for both. The larger one
//! ends at the higher value, and starts at the foot as it is after the first value.

use core::marker::PhantomData;

use crate::kernel::arch::Simd;

/// The fields of [`Climbs`](crate::kernel::summary::Climbs), in signed lanes of type `L`. `limit` stands
/// in for `top`.
#[derive(Clone, Copy)]
pub(super) struct ClimbLanes<const N: usize, S: Simd<N>, L> {
    simd: S,
    /// `L::MIN` in each lane, which is its sign bit.
    lowest: S::Vector,
    pub foot: S::Vector,
    /// The higher of the foot and the top less the tolerance. A value below it is a new foot.
    /// Under the strict rule it is the last value, and one equal to it is a new foot too.
    pub limit: S::Vector,
    /// With its sign bit flipped, so that the signed maximum is the unsigned one.
    pub largest: S::Vector,
    pub head_low: S::Vector,
    pub head_top: S::Vector,
    /// A value below this ends the head.
    head_limit: S::Vector,
    /// A mask. Once it is clear in every lane, the rules may go on without `with_heads`.
    pub head_lasts: S::Vector,
    /// All ones until the strict rule has had its first values.
    is_empty: S::Vector,
    lanes: PhantomData<L>,
}

impl<const N: usize, S: Simd<N>, L> ClimbLanes<N, S, L> {
    #[inline(always)]
    pub fn new(simd: S, lowest: S::Vector) -> Self {
        let (all, highest) = (simd.splat(-1), simd.xor(lowest, simd.splat(-1)));
        let [foot, limit, head_low] = [highest; 3];
        let [largest, head_top, head_limit] = [lowest; 3];
        let (head_lasts, is_empty, lanes) = (all, all, PhantomData);
        Self {
            simd,
            lowest,
            foot,
            limit,
            largest,
            head_low,
            head_top,
            head_limit,
            head_lasts,
            is_empty,
            lanes,
        }
    }

    #[inline(always)]
    pub fn follow_strict(&mut self, [first, second]: [S::Vector; 2], with_heads: bool) {
        let simd = self.simd;
        let (first_rises, second_rises) =
            (simd.greater_of::<L>(first, self.limit), simd.greater_of::<L>(second, first));
        let higher = simd.max_of::<L>(first, second);
        self.foot = simd.blend(first_rises, self.foot, first);
        self.reach(higher);
        (self.foot, self.limit) = (simd.blend(second_rises, self.foot, second), second);
        if with_heads {
            let lasts = simd.and(self.head_lasts, simd.or(first_rises, self.is_empty));
            self.head_low = simd.blend(self.is_empty, first, self.head_low);
            self.head_top = simd.blend(lasts, higher, self.head_top);
            (self.head_lasts, self.is_empty) = (simd.and(lasts, second_rises), simd.splat(0));
        }
    }

    #[inline(always)]
    pub fn follow_tolerant(
        &mut self,
        [first, second]: [S::Vector; 2],
        tolerance: S::Vector,
        with_heads: bool,
    ) {
        let simd = self.simd;
        let higher = simd.max_of::<L>(first, second);
        // The maximum keeps the subtraction from wrapping.
        let lowest_top = simd.add_of::<L>(self.lowest, tolerance);
        let own_limit = simd.sub_of::<L>(simd.max_of::<L>(higher, lowest_top), tolerance);
        self.dip(first);
        self.reach(higher);
        self.limit = simd.max_of::<L>(self.limit, own_limit);
        self.dip(second);
        if with_heads {
            let lasts = simd.and_not(self.head_lasts, simd.greater_of::<L>(self.head_limit, first));
            self.head_top =
                simd.blend(lasts, simd.max_of::<L>(self.head_top, higher), self.head_top);
            self.head_limit = simd.max_of::<L>(self.head_limit, own_limit);
            self.head_lasts = simd.and_not(lasts, simd.greater_of::<L>(self.head_limit, second));
            // If only `second` ends the head, `first` lies within the tolerance, and `head_low` may omit it.
            self.head_low = simd.blend(self.head_lasts, self.foot, self.head_low);
        }
    }

    #[inline(always)]
    pub fn follow_any(&mut self, [first, second]: [S::Vector; 2]) {
        let simd = self.simd;
        let higher = simd.max_of::<L>(first, second);
        self.foot = simd.min_of::<L>(self.foot, first);
        self.reach(higher);
        self.foot = simd.min_of::<L>(self.foot, second);
        (self.head_low, self.limit) = (self.foot, self.foot);
        self.head_top = simd.max_of::<L>(self.head_top, higher);
    }

    /// Starts a climb at `value`, where that lies below the limit.
    #[inline(always)]
    fn dip(&mut self, value: S::Vector) {
        let is_foot = self.simd.greater_of::<L>(self.limit, value);
        self.foot = self.simd.blend(is_foot, value, self.foot);
        self.limit = self.simd.min_of::<L>(self.limit, value);
    }

    /// Notes the climb from the foot to `top`.
    #[inline(always)]
    fn reach(&mut self, top: S::Vector) {
        let size = self.simd.sub_of::<L>(self.simd.xor(top, self.lowest), self.foot);
        self.largest = self.simd.max_of::<L>(self.largest, size);
    }
}
