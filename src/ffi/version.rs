//! The library's version. `build.rs` writes the header's.

use core::ffi::c_char;

/// The version of the linked library, as "major.minor.patch". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_version() -> *const c_char {
    const TEXT: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes();
    // A literal would share a section with the status texts, and keep them all in firmware.
    static VERSION: [u8; TEXT.len()] = *TEXT.first_chunk().unwrap();
    VERSION.as_ptr().cast()
}
