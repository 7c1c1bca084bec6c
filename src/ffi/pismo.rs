//! The C functions of pismo.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::machine::{self, dripfeed_answer};
use super::parser::dripfeed_parser;
use super::{Opaque, slice, slice_mut};
use crate::{Machine, Pismo};

/// The size in bytes of a saved pismo state.
pub const DRIPFEED_PISMO_STATE_SIZE: usize = 52;
const _: () = assert!(DRIPFEED_PISMO_STATE_SIZE == size_of::<<Pismo as Machine>::State>());

/// The smallest difference of neighbours.
#[repr(C)]
pub struct dripfeed_pismo {
    opaque: [u64; 5],
}

// SAFETY: `Pismo` holds only integers.
unsafe impl Opaque for dripfeed_pismo {
    type Inner = Pismo;
}

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_init(machine: Option<&mut MaybeUninit<dripfeed_pismo>>) -> i32 {
    machine::init(machine)
}

/// Takes the next value, in constant time. Every int64_t is fine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_push(machine: Option<&mut dripfeed_pismo>, value: i64) -> i32 {
    machine::push(machine, value)
}

/// The same as pushing each of the `len` values, only faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_push_slice(
    machine: Option<&mut dripfeed_pismo>,
    values: *const i64,
    len: usize,
) -> i32 {
    // SAFETY: the header asks for `len` values that overlap nothing.
    machine::push_slice(machine, unsafe { slice(values, len) })
}

/// The same as pushing everything that `later` saw; `later` may be `machine` itself.
/// Fails, changing nothing, with DRIPFEED_ERR_COUNT_OVERFLOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_merge(
    machine: *mut dripfeed_pismo,
    later: *const dripfeed_pismo,
) -> i32 {
    // SAFETY: the header asks for two machines, or NULL.
    unsafe { machine::merge(machine, later) }
}

/// Sets *out to the number of values seen.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_count(
    machine: Option<&dripfeed_pismo>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    machine::count(machine, out)
}

/// The smallest difference of neighbours so far; on a tie, the earliest pair. It cannot overflow.
/// Below two values the call fails with DRIPFEED_ERR_TOO_FEW_VALUES.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_answer(
    machine: Option<&dripfeed_pismo>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    machine::answer(machine, out)
}

/// Parses bytes and pushes every complete value, until the bytes end or a token is bad.
/// Sets *consumed even on a parse error; the machine then holds exactly the values before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_feed(
    machine: Option<&mut dripfeed_pismo>,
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
pub extern "C" fn dripfeed_pismo_finish(
    machine: Option<&mut dripfeed_pismo>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    machine::finish(machine, parser)
}

/// Writes DRIPFEED_PISMO_STATE_SIZE bytes to `state`.
/// A smaller capacity is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_save(
    machine: Option<&dripfeed_pismo>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    // SAFETY: the header asks for `capacity` bytes that overlap nothing.
    machine::save(machine, unsafe { slice_mut(state.cast(), capacity) })
}

/// Makes the machine that was saved as exactly these `len` bytes.
/// Fails, changing nothing, with DRIPFEED_ERR_NOT_A_STATE or a DRIPFEED_ERR_STATE_ status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_load(
    machine: Option<&mut MaybeUninit<dripfeed_pismo>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    // SAFETY: the header asks for `len` bytes that overlap nothing.
    machine::load(machine, unsafe { slice(state.cast(), len) })
}
