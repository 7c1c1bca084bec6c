//! The integers that a machine takes many of at once.

/// `i16`, `u16`, `i32` or `i64`. Public only to be a bound of [`Sample`](crate::Sample).
pub trait Lane: Copy + Default + Ord + TryFrom<i64> {
    /// The signed type of the same size.
    type Signed: Lane;
    /// The unsigned type of the same size.
    type Distance: Copy + Ord + Into<u64>;
    const LOWEST: i64;

    fn widen(value: Self) -> i64;
    fn distance(one: Self, other: Self) -> Self::Distance;
}

/// `high - low`, which may not fit in `i64`.
#[inline(always)]
pub(crate) fn rise(low: i64, high: i64) -> u64 {
    high.wrapping_sub(low).cast_unsigned()
}

macro_rules! lanes {
    ($($type:ty: $signed:ty, $unsigned:ty;)*) => {$(
        impl Lane for $type {
            type Signed = $signed;
            type Distance = $unsigned;
            const LOWEST: i64 = <$type>::MIN as i64;

            #[inline(always)]
            fn widen(value: Self) -> i64 {
                value.into()
            }

            #[inline(always)]
            fn distance(one: Self, other: Self) -> $unsigned {
                one.abs_diff(other)
            }
        }
    )*};
}

lanes! {
    i16: i16, u16;
    u16: i16, u16;
    i32: i32, u32;
    i64: i64, u64;
}
