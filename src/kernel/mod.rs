//! The fast paths of a host. Firmware gets none of them, only the names of the kernels.

#[cfg(vector)]
#[allow(unsafe_code)]
pub(crate) mod arch;
pub(crate) mod choice;
#[cfg(steps)]
pub(crate) mod chunks;
#[cfg(not(target_os = "none"))]
pub(crate) mod digits;
#[cfg(folds)]
pub(crate) mod fold;
pub(crate) mod lane;
mod names;
#[cfg(folds)]
mod scalar;
#[cfg(steps)]
pub(crate) mod steps;
#[cfg(folds)]
pub(crate) mod summary;
#[cfg(vector)]
#[allow(unsafe_code)]
pub(crate) mod vector;

pub use names::{Kernel, UnsupportedKernel};
