//! The C functions of uspon.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::machine::{self, dripfeed_answer};
use super::parser::dripfeed_parser;
use super::{Opaque, slice, slice_mut};
use crate::{Machine, Uspon};

/// The size in bytes of a saved uspon state.
pub const DRIPFEED_USPON_STATE_SIZE: usize = 92;
const _: () = assert!(DRIPFEED_USPON_STATE_SIZE == size_of::<<Uspon as Machine>::State>());

/// The largest climb: last value minus first, over consecutive, strictly rising values.
#[repr(C)]
pub struct dripfeed_uspon {
    opaque: [u64; 10],
}

// SAFETY: `Uspon` holds only integers.
unsafe impl Opaque for dripfeed_uspon {
    type Inner = Uspon;
}

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_init(machine: Option<&mut MaybeUninit<dripfeed_uspon>>) -> i32 {
    machine::init(machine)
}

/// Takes the next height, in constant time. Every int64_t is fine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_push(machine: Option<&mut dripfeed_uspon>, value: i64) -> i32 {
    machine::push(machine, value)
}

/// The same as pushing each of the `len` values, only faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_push_slice(
    machine: Option<&mut dripfeed_uspon>,
    values: *const i64,
    len: usize,
) -> i32 {
    // SAFETY: the header asks for `len` values that overlap nothing.
    machine::push_slice(machine, unsafe { slice(values, len) })
}

/// The same as pushing everything that `later` saw; `later` may be `machine` itself.
/// Fails, changing nothing, with DRIPFEED_ERR_COUNT_OVERFLOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_merge(
    machine: *mut dripfeed_uspon,
    later: *const dripfeed_uspon,
) -> i32 {
    // SAFETY: the header asks for two machines, or NULL.
    unsafe { machine::merge(machine, later) }
}

/// Sets *out to the number of values seen.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_count(
    machine: Option<&dripfeed_uspon>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    machine::count(machine, out)
}

/// The largest climb so far; on a tie, the earliest. With no climb, or no values, the answer is 0
/// and the span empty. It cannot overflow.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_answer(
    machine: Option<&dripfeed_uspon>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    machine::answer(machine, out)
}

/// Parses bytes and pushes every complete value, until the bytes end or a token is bad.
/// Sets *consumed even on a parse error; the machine then holds exactly the values before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_feed(
    machine: Option<&mut dripfeed_uspon>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    // SAFETY: the header asks for `len` bytes that overlap nothing.
    machine::feed(machine, parser, unsafe { slice(bytes.cast(), len) }, consumed)
}

/// Ends the fed input: pushes a last value that had no separator after it, then checks the count.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_finish(
    machine: Option<&mut dripfeed_uspon>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    machine::finish(machine, parser)
}

/// Writes DRIPFEED_USPON_STATE_SIZE bytes to `state`.
/// A smaller capacity is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_save(
    machine: Option<&dripfeed_uspon>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    // SAFETY: the header asks for `capacity` bytes that overlap nothing.
    machine::save(machine, unsafe { slice_mut(state.cast(), capacity) })
}

/// Makes the machine that was saved as exactly these `len` bytes.
/// Fails, changing nothing, with DRIPFEED_ERR_NOT_A_STATE or a DRIPFEED_ERR_STATE_ status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_load(
    machine: Option<&mut MaybeUninit<dripfeed_uspon>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    // SAFETY: the header asks for `len` bytes that overlap nothing.
    machine::load(machine, unsafe { slice(state.cast(), len) })
}
