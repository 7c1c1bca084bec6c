//! C's opaque structs as the core's types.

use core::mem::MaybeUninit;

/// A C struct of opaque words that holds an `Inner`.
///
/// # Safety
///
/// `Self` is nothing but integers, and every bit pattern is a valid `Inner`.
pub(super) unsafe trait Opaque: Sized {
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
