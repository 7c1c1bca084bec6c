//! The public names of the kernels. The code behind them is in `arch`.

use core::fmt;

/// The code that parses text and folds slices. Every kernel gives the same results.
///
/// The fastest one that the CPU has is chosen on first use.
///
/// ```
/// use dripfeed::Kernel;
///
/// Kernel::Portable.force()?;
/// assert_eq!(Kernel::current().name(), "portable");
/// # Ok::<(), dripfeed::UnsupportedKernel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any CPU, and the only kernel on bare metal.
    Portable,
    /// x86-64 with AVX2, BMI1, BMI2 and PCLMULQDQ: Haswell, Excavator and later.
    Avx2,
    /// x86-64 with AVX-512 F, BW, DQ, VBMI, VBMI2 and VPOPCNTDQ: Ice Lake, Zen 4 and later.
    Avx512,
    /// 64-bit Arm.
    Neon,
}

impl Kernel {
    /// Every kernel, whether or not this CPU has it.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512, Self::Neon];

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// [`Kernel::force`] named a kernel that this CPU lacks.
///
/// ```
/// use dripfeed::Kernel;
///
/// // No CPU has both.
/// assert!(Kernel::Avx2.force().is_err() || Kernel::Neon.force().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct UnsupportedKernel(pub(crate) Kernel);

impl fmt::Display for UnsupportedKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this CPU cannot run the {} kernel", self.0)
    }
}

impl core::error::Error for UnsupportedKernel {}
