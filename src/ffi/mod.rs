//! The C surface: it checks arguments and forwards to the core. The doc comments of its public
//! items become `include/dripfeed.h`, so they are written for C readers; the conventions that
//! they share, which are also each function's safety contract, are in `cbindgen.toml`.
//!
//! cbindgen does not expand macros, so each machine's functions are spelt out in its own file.

#![allow(non_camel_case_types)]

mod machine;
mod metoxes2;
mod parser;
mod pismo;
mod status;
mod uspon;
mod version;

use core::mem::MaybeUninit;

use status::{DRIPFEED_ERR_BAD_ARGUMENT, DRIPFEED_ERR_NULL, Status};

/// A C struct of opaque words that holds an `Inner`.
///
/// # Safety
///
/// `Self` is nothing but integers, and every bit pattern is a valid `Inner`.
unsafe trait Opaque: Sized {
    type Inner;

    const FITS: () = assert!(
        size_of::<Self::Inner>() <= size_of::<Self>()
            && align_of::<Self::Inner>() <= align_of::<Self>()
    );

    fn inner(&self) -> &Self::Inner {
        let () = Self::FITS;
        // SAFETY: `FITS` checks size and alignment, and the trait's contract covers the bytes.
        unsafe { &*core::ptr::from_ref(self).cast() }
    }

    fn inner_mut(&mut self) -> &mut Self::Inner {
        let () = Self::FITS;
        // SAFETY: as in `inner`.
        unsafe { &mut *core::ptr::from_mut(self).cast() }
    }

    /// Zeroes every word, spare ones included.
    fn zero(place: &mut MaybeUninit<Self>) -> &mut Self {
        *place = MaybeUninit::zeroed();
        // SAFETY: `Self` is nothing but integers.
        unsafe { place.assume_init_mut() }
    }
}

fn required<T>(pointer: Option<T>) -> Status<T> {
    pointer.ok_or(DRIPFEED_ERR_NULL)
}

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
/// `start` is NULL or points to `len` elements that nothing changes during `'a`.
unsafe fn slice<'a, T>(start: *const T, len: usize) -> Status<&'a [T]> {
    // SAFETY: `checked` rules out NULL and absurd lengths, and the caller vouches for the rest.
    Ok(unsafe { core::slice::from_raw_parts(checked(start, len)?, len) })
}

/// # Safety
///
/// `start` is NULL or points to `len` elements that nothing else touches during `'a`.
unsafe fn slice_mut<'a, T>(start: *mut T, len: usize) -> Status<&'a mut [T]> {
    // SAFETY: as in `slice`.
    Ok(unsafe { core::slice::from_raw_parts_mut(checked(start, len)?, len) })
}

/// The optimiser removes every path to this, and `scripts/prove-no-panic` shows it by linking
/// without `abort`. Should another compiler leave one, the library still links and fails safely.
#[cfg(all(feature = "_c-library", not(feature = "std")))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: this is the signature of C's `abort`, which has no preconditions.
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

/// Programs are compiled against these sizes, so they never change.
const _: () = {
    const fn is_frozen<T>(size: usize) -> bool {
        size_of::<T>() == size && align_of::<T>() == align_of::<u64>()
    }
    assert!(is_frozen::<uspon::dripfeed_uspon>(80));
    assert!(is_frozen::<metoxes2::dripfeed_metoxes2>(48));
    assert!(is_frozen::<pismo::dripfeed_pismo>(40));
    assert!(is_frozen::<parser::dripfeed_parser>(160));
    assert!(is_frozen::<machine::dripfeed_answer>(24));
    assert!(is_frozen::<parser::dripfeed_error>(72));
};
