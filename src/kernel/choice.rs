//! Which kernel is in use.

use super::names::{Kernel, UnsupportedKernel};

impl Kernel {
    /// The kernel in use.
    pub fn current() -> Self {
        #[cfg(vector)]
        return super::arch::current();
        #[cfg(not(vector))]
        Self::Portable
    }

    /// Uses this kernel from now on, in every thread, for parsing and folding alike.
    ///
    /// # Errors
    ///
    /// Fails, changing nothing, if this CPU lacks the kernel.
    pub fn force(self) -> Result<(), UnsupportedKernel> {
        #[cfg(vector)]
        let chosen = super::arch::choose(self);
        #[cfg(not(vector))]
        let chosen = self == Self::Portable;
        chosen.then_some(()).ok_or(UnsupportedKernel(self))
    }
}

/// Runs plain code with the current kernel's instructions. Mark the closure `#[inline(always)]`.
#[allow(dead_code, reason = "only hosts and the command have such code")]
#[inline(always)]
pub(crate) fn vectorised<T>(mut work: impl FnMut() -> T) -> T {
    #[cfg(vector)]
    if let Some(result) = super::arch::dispatch!(|_simd| work()) {
        return result;
    }
    work()
}
