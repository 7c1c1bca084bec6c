//! The instruction sets, and [`dispatch`], which picks the fastest one that the CPU has.
//!
//! Each vector algorithm is written once, over the operations of [`Simd`]. Each instruction set
//! supplies those operations in a file of its own. `docs/kernels.md` explains the method.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
mod gather;
#[cfg(target_arch = "aarch64")]
pub(crate) mod neon;
pub(super) mod scan_sizes;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::names::Kernel;
pub(crate) use crate::kernel::chunks::BLOCK;
pub(crate) use scan_sizes::{LOOKBACK, MAX_SCAN_LEN, MAX_SCAN_SLOTS};
pub(crate) use simd::{GRANULE, Simd};

/// Indices into `Kernel::ALL`, only ever of kernels that this CPU has. There are two so that plain
/// stores will do: a compare-and-swap would need a helper from libgcc on 64-bit Arm.
static FORCED: AtomicU8 = AtomicU8::new(u8::MAX);
static FASTEST: AtomicU8 = AtomicU8::new(u8::MAX);

// A discriminant is stored and used as an index. A mismatch would run a kernel that the CPU lacks.
const _: () = {
    let mut index = 0;
    while index < Kernel::ALL.len() {
        assert!(Kernel::ALL[index] as usize == index);
        index += 1;
    }
};

#[inline]
pub(crate) fn current() -> Kernel {
    let stored = |index: &AtomicU8| Kernel::ALL.get(usize::from(index.load(Relaxed))).copied();
    stored(&FORCED).or_else(|| stored(&FASTEST)).unwrap_or_else(find_fastest)
}

#[cold]
fn find_fastest() -> Kernel {
    let mut supported = Kernel::ALL.iter().copied().filter(|&kernel| is_supported(kernel));
    let fastest = supported.next_back().unwrap_or(Kernel::Portable);
    FASTEST.store(fastest as u8, Relaxed);
    fastest
}

/// Makes `kernel` the current one, if this CPU has it.
pub(crate) fn choose(kernel: Kernel) -> bool {
    let supported = is_supported(kernel);
    if supported {
        FORCED.store(kernel as u8, Relaxed);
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

/// Evaluates `|simd| work` with the current kernel's [`Simd`], or gives `None` for the portable kernel.
///
/// It is a macro because a closure cannot be generic. What `work` calls must be `#[inline(always)]`,
/// to be compiled with the kernel's CPU features.
macro_rules! dispatch {
    (|$simd:ident| $work:expr) => {{
        use $crate::kernel::{Kernel, arch};
        match arch::current() {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => arch::dispatch!(avx2::Avx2, |$simd| $work),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => arch::dispatch!(avx512::Avx512, |$simd| $work),
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => Some(arch::neon::run(
                #[inline(always)]
                |$simd| $work,
            )),
            _ => None,
        }
    }};
    ($module:ident::$type:ident, |$simd:ident| $work:expr) => {{
        let work = arch::called_once(
            #[inline(always)]
            |$simd: arch::$module::$type| $work,
        );
        // SAFETY: `current` only returns a kernel that this CPU has.
        #[allow(unsafe_code)]
        Some(unsafe { arch::$module::run(work) })
    }};
}
pub(crate) use dispatch;

/// A closure can have an attribute only where it is an argument. It must also be made as an `FnOnce`:
/// any other is called through a shim, which may not be inlined, and then lacks the CPU's features.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn called_once<S, T, F: FnOnce(S) -> T>(work: F) -> F {
    work
}
