//! An unrelated Rust static library, with `std`, its allocator and its panic handler.

/// The number of decimal digits in `value`.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_digits(value: u64) -> usize {
    value.to_string().len()
}
