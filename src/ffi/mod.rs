//! The C surface: it checks arguments and forwards to the core. The doc comments of its public
//! items become `include/dripfeed.h`, so they are written for C readers; the conventions that
//! they share, which are also each function's safety contract, are in `cbindgen.toml`.

#![allow(non_camel_case_types)]

// cbindgen follows these in order, and rustfmt sorts only within a group.
mod status;
mod version;

mod answer;
mod machines;
mod state_header;

mod parser;

mod arrays;
mod column_reader;
mod feeding;
mod opaque;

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
    assert!(is_frozen::<machines::c_uspon::dripfeed_uspon>(80));
    assert!(is_frozen::<machines::c_metoxes2::dripfeed_metoxes2>(48));
    assert!(is_frozen::<machines::c_pismo::dripfeed_pismo>(40));
    assert!(is_frozen::<machines::c_tolerant_uspon::dripfeed_tolerant_uspon>(96));
    assert!(is_frozen::<machines::c_fall::dripfeed_fall>(96));
    assert!(is_frozen::<machines::c_percent_fall::dripfeed_percent_fall>(80));
    assert!(is_frozen::<machines::c_prices::dripfeed_prices>(32));
    assert!(is_frozen::<parser::dripfeed_parser>(160));
    assert!(is_frozen::<column_reader::dripfeed_column>(128));
    assert!(is_frozen::<answer::dripfeed_answer>(24));
    assert!(is_frozen::<parser::dripfeed_error>(72));
    assert!(size_of::<machines::c_climb32::dripfeed_climb32>() == 36);
    assert!(size_of::<machines::c_climb32::dripfeed_fall32>() == 36);
};
