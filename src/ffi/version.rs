//! The library's version. `build.rs` writes the header's.

use core::ffi::c_char;

/// The version of the linked library, as "major.minor.patch". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
