//! C's opaque structs as the core's types.

use core::mem::MaybeUninit;

use super::status::{required, status};

/// A type of which every bit pattern is valid. The unit tests' build has a derive prove that of each
/// field, so the library itself needs no procedural macro.
#[cfg(test)]
pub(super) trait AnyBits: zerocopy::FromBytes {}
#[cfg(test)]
impl<T: zerocopy::FromBytes> AnyBits for T {}
#[cfg(not(test))]
pub(super) trait AnyBits {}
#[cfg(not(test))]
impl<T> AnyBits for T {}

/// A C struct of opaque words that holds an `Inner`.
pub(super) trait Opaque: AnyBits + Sized {
    type Inner: AnyBits;

    const FITS: () = assert!(
        size_of::<Self::Inner>() <= size_of::<Self>()
            && align_of::<Self::Inner>() <= align_of::<Self>()
    );

    fn inner(&self) -> &Self::Inner {
        let () = Self::FITS;
        // SAFETY: `FITS` checks size and alignment, and `AnyBits` covers the bytes.
        unsafe { &*core::ptr::from_ref(self).cast() }
    }

    fn inner_mut(&mut self) -> &mut Self::Inner {
        let () = Self::FITS;
        // SAFETY: as in `inner`.
        unsafe { &mut *core::ptr::from_mut(self).cast() }
    }

    /// Zeroes every word, spare ones included.
    fn cleared(place: &mut MaybeUninit<Self>) -> &mut Self {
        *place = MaybeUninit::zeroed();
        // SAFETY: `Self` is `AnyBits`.
        unsafe { place.assume_init_mut() }
    }
}

#[inline(always)]
pub(super) fn get<C: Opaque, T: Into<Out>, Out>(
    machine: Option<&C>,
    out: Option<&mut MaybeUninit<Out>>,
    getter: impl FnOnce(&C::Inner) -> T,
) -> i32 {
    status(|| {
        required(out)?.write(getter(required(machine)?.inner()).into());
        Ok(())
    })
}

#[inline(always)]
pub(super) fn init<C: Opaque>(place: Option<&mut MaybeUninit<C>>, empty: C::Inner) -> i32 {
    status(|| required(place).map(|place| *C::cleared(place).inner_mut() = empty))
}
