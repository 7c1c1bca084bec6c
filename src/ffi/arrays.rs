//! C's pointers and lengths. Only what C must have initialised becomes a plain slice.

use core::mem::MaybeUninit;

use super::status::{DRIPFEED_ERR_BAD_ARGUMENT, DRIPFEED_ERR_NULL, Status};
use crate::Sample;
use crate::machine::strided::Strided;

/// Refuses NULL with a length, and a length that no array can have, such as `(size_t)-1`.
fn checked<T>(start: *const T, len: usize) -> Status<*mut T> {
    match len {
        0 => Ok(core::ptr::dangling_mut()),
        _ if start.is_null() => Err(DRIPFEED_ERR_NULL),
        _ if len > isize::MAX as usize / size_of::<T>() => Err(DRIPFEED_ERR_BAD_ARGUMENT),
        _ => Ok(start.cast_mut()),
    }
}

/// # Safety
///
/// `start` is NULL or points to `len` initialised elements that nothing changes during `'a`.
pub(super) unsafe fn slice<'a, T>(start: *const T, len: usize) -> Status<&'a [T]> {
    // SAFETY: `checked` rules out NULL and absurd lengths, and the caller vouches for the rest.
    Ok(unsafe { core::slice::from_raw_parts(checked(start, len)?, len) })
}

/// # Safety
///
/// `start` is NULL or points to room for `len` elements that nothing else touches during `'a`.
pub(super) unsafe fn output<'a, T>(start: *mut T, len: usize) -> Status<&'a mut [MaybeUninit<T>]> {
    // SAFETY: as in `slice`.
    Ok(unsafe { core::slice::from_raw_parts_mut(checked(start, len)?.cast(), len) })
}

/// The first `len` bytes of an output buffer, zeroed.
///
/// # Safety
///
/// As for [`output`], with room for `capacity` bytes.
pub(super) unsafe fn zeroed<'a>(
    start: *mut u8,
    capacity: usize,
    len: usize,
) -> Status<&'a mut [u8]> {
    // SAFETY: the caller's contract is the same.
    let bytes =
        unsafe { output(start, capacity) }?.get_mut(..len).ok_or(DRIPFEED_ERR_BAD_ARGUMENT)?;
    bytes.fill(MaybeUninit::new(0));
    // SAFETY: every byte has just been written.
    Ok(unsafe { bytes.assume_init_mut() })
}

/// # Safety
///
/// `start` is NULL, or `count` samples lie at `start`, `stride` elements apart, that nothing changes
/// during `'a`.
#[inline(always)]
pub(super) unsafe fn strided<'a, S: Sample>(
    start: *const S,
    count: usize,
    stride: usize,
) -> Status<Strided<'a, S>> {
    if stride == 0 {
        return Err(DRIPFEED_ERR_BAD_ARGUMENT);
    }
    let reach =
        count.checked_sub(1).map_or(0, |last| saturating_product(last, stride).saturating_add(1));
    let start = checked(start, reach)?;
    // SAFETY: `checked` rules out NULL and absurd lengths, and the caller vouches for the rest.
    Ok(unsafe { Strided::from_raw(start, count, stride) })
}

/// `saturating_mul` by halves. On a Cortex-M0 that one calls a 64-bit multiplication, which takes
/// as long as two samples.
#[inline(always)]
fn saturating_product(a: usize, b: usize) -> usize {
    const HALF: u32 = usize::BITS / 2;
    if (a | b) >> HALF == 0 {
        return a * b;
    }
    let (small, large) = (a.min(b), a.max(b));
    let high = small.wrapping_mul(large >> HALF);
    if (small | high) >> HALF != 0 {
        return usize::MAX;
    }
    (high << HALF).saturating_add(small * (large & usize::MAX >> HALF))
}

#[test]
fn the_product_saturates_exactly() {
    let near_powers = || (0..usize::BITS).flat_map(|n| [(1 << n) - 1, 1 << n, 3 << n, !0 << n]);
    for (a, b) in near_powers().flat_map(|a| near_powers().map(move |b| (a, b))) {
        assert_eq!(saturating_product(a, b), a.saturating_mul(b));
    }
}
