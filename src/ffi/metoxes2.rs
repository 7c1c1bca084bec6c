//! The C functions of metoxes2.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::machine::{self, dripfeed_answer};
use super::parser::dripfeed_parser;
use super::{Opaque, slice, slice_mut};
use crate::{Machine, Metoxes2};

/// The size in bytes of a saved metoxes2 state.
pub const DRIPFEED_METOXES2_STATE_SIZE: usize = 60;
const _: () = assert!(DRIPFEED_METOXES2_STATE_SIZE == size_of::<<Metoxes2 as Machine>::State>());

/// The best profit from daily price changes, selling on the last day: the largest suffix sum.
#[repr(C)]
pub struct dripfeed_metoxes2 {
    opaque: [u64; 6],
}

// SAFETY: `Metoxes2` holds only integers.
unsafe impl Opaque for dripfeed_metoxes2 {
    type Inner = Metoxes2;
}

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_init(
    machine: Option<&mut MaybeUninit<dripfeed_metoxes2>>,
) -> i32 {
    machine::init(machine)
}

/// Takes the next price change, in constant time. Every int64_t is fine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_push(
    machine: Option<&mut dripfeed_metoxes2>,
    value: i64,
) -> i32 {
    machine::push(machine, value)
}

/// The same as pushing each of the `len` values, only faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_push_slice(
    machine: Option<&mut dripfeed_metoxes2>,
    values: *const i64,
    len: usize,
) -> i32 {
    // SAFETY: the header asks for `len` values that overlap nothing.
    machine::push_slice(machine, unsafe { slice(values, len) })
}

/// The same as pushing everything that `later` saw; `later` may be `machine` itself.
/// Fails, changing nothing, with DRIPFEED_ERR_COUNT_OVERFLOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_merge(
    machine: *mut dripfeed_metoxes2,
    later: *const dripfeed_metoxes2,
) -> i32 {
    // SAFETY: the header asks for two machines, or NULL.
    unsafe { machine::merge(machine, later) }
}

/// Sets *out to the number of values seen.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_count(
    machine: Option<&dripfeed_metoxes2>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    machine::count(machine, out)
}

/// The best profit so far, and the changes that add up to it; on a tie, the fewest. With no
/// profit, or no values, the answer is 0 and the span empty. Sums are exact: the call fails with
/// DRIPFEED_ERR_ANSWER_OVERFLOW only while the profit itself is above UINT64_MAX.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_answer(
    machine: Option<&dripfeed_metoxes2>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    machine::answer(machine, out)
}

/// Parses bytes and pushes every complete value, until the bytes end or a token is bad.
/// Sets *consumed even on a parse error; the machine then holds exactly the values before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_feed(
    machine: Option<&mut dripfeed_metoxes2>,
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
pub extern "C" fn dripfeed_metoxes2_finish(
    machine: Option<&mut dripfeed_metoxes2>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    machine::finish(machine, parser)
}

/// Writes DRIPFEED_METOXES2_STATE_SIZE bytes to `state`.
/// A smaller capacity is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_save(
    machine: Option<&dripfeed_metoxes2>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    // SAFETY: the header asks for `capacity` bytes that overlap nothing.
    machine::save(machine, unsafe { slice_mut(state.cast(), capacity) })
}

/// Makes the machine that was saved as exactly these `len` bytes.
/// Fails, changing nothing, with DRIPFEED_ERR_NOT_A_STATE or a DRIPFEED_ERR_STATE_ status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_load(
    machine: Option<&mut MaybeUninit<dripfeed_metoxes2>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    // SAFETY: the header asks for `len` bytes that overlap nothing.
    machine::load(machine, unsafe { slice(state.cast(), len) })
}
