//! The vector kernels and the choice among them.
//!
//! `scan` and `fold` are written once, over the operations of [`Simd`]. Each instruction set
//! supplies those operations in a file of its own. `docs/kernels.md` explains the method.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod convert;
mod fold;
mod gather;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scan;
#[cfg(target_arch = "x86_64")]
mod shuffles;
mod simd;

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::Kernel;
pub(crate) use fold::{BATCH_STEP, CONTEXT, Climbs, CloserPair, Lowest, MAX_BATCH, Suffix};
pub(crate) use scan::{BLOCK, FULL_ROOM, LOOKBACK, STRETCH, Scan};
use simd::Simd;

/// Work that can run on any instruction set.
pub(crate) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, to be compiled with the caller's CPU features.
    fn run<const N: usize, S: Simd<N>>(self, simd: S) -> Self::Output;
}

/// An index into `Kernel::ALL`. Only `choose` stores one, and only of a kernel that this CPU has.
static CHOSEN: AtomicU8 = AtomicU8::new(u8::MAX);

#[inline]
pub(crate) fn current() -> Kernel {
    Kernel::ALL.get(usize::from(CHOSEN.load(Relaxed))).copied().unwrap_or_else(choose_fastest)
}

#[cold]
fn choose_fastest() -> Kernel {
    let fastest = Kernel::ALL
        .iter()
        .copied()
        .rfind(|&kernel| is_supported(kernel))
        .unwrap_or(Kernel::Portable);
    // A kernel that another thread has forced meanwhile stays.
    let _ = CHOSEN.compare_exchange(u8::MAX, fastest as u8, Relaxed, Relaxed);
    fastest
}

/// Makes `kernel` the current one, if this CPU has it.
pub(crate) fn choose(kernel: Kernel) -> bool {
    let supported = is_supported(kernel);
    if supported {
        CHOSEN.store(kernel as u8, Relaxed);
    }
    supported
}

fn is_supported(kernel: Kernel) -> bool {
    match kernel {
        Kernel::Portable => true,
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => avx2::is_supported(),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => avx512::is_supported(),
        #[cfg(target_arch = "aarch64")]
        Kernel::Neon => true,
        _ => false,
    }
}

/// Runs `job` on the current kernel, or returns `None` if that is the portable one.
#[inline]
pub(crate) fn run<J: Job>(job: J) -> Option<J::Output> {
    match current() {
        // SAFETY: `current` only returns a kernel that this CPU has.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => Some(unsafe { avx2::run(job) }),
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => Some(unsafe { avx512::run(job) }),
        #[cfg(target_arch = "aarch64")]
        Kernel::Neon => Some(neon::run(job)),
        _ => None,
    }
}
