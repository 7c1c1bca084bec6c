//! The functions that every machine has, written once. `machines` compiles this file for each
//! machine, and `build.rs` gives cbindgen a copy for each, with its name in place of the `P`.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::dripfeed_P;
use crate::Machine;
use crate::ffi::answer::dripfeed_answer;
use crate::ffi::arrays::{push_samples, slice, zeroed};
use crate::ffi::opaque::Opaque;
use crate::ffi::parser::dripfeed_parser;
use crate::ffi::status::{self, DRIPFEED_ERR_NULL, required, status};
use crate::machine::state::Fields;
use crate::list::Cursor;

type Inner = <dripfeed_P as Opaque>::Inner;

/// Takes the next value, in constant time. Every int64_t is fine.
#[unsafe(export_name = symbol!(push))]
pub extern "C" fn dripfeed_P_push(machine: Option<&mut dripfeed_P>, value: i64) -> i32 {
    status(|| required(machine).map(|machine| machine.inner_mut().push(value)))
}

/// The same as pushing each of the `len` values, only faster.
#[unsafe(export_name = symbol!(push_slice))]
pub unsafe extern "C" fn dripfeed_P_push_slice(
    machine: Option<&mut dripfeed_P>,
    values: *const i64,
    len: usize,
) -> i32 {
    status(|| {
        // SAFETY: the header asks for `len` values that overlap nothing.
        let values = unsafe { slice(values, len) }?;
        required(machine).map(|machine| machine.inner_mut().push_slice(values))
    })
}

/// Pushes samples[0], samples[stride] and so on, `count` in all. See "Samples" above.
#[unsafe(export_name = symbol!(push_i16))]
pub unsafe extern "C" fn dripfeed_P_push_i16(
    machine: Option<&mut dripfeed_P>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    // SAFETY: the header asks for these samples.
    status(|| unsafe { push_samples(required(machine)?.inner_mut(), samples, count, stride) })
}

/// The same for uint16_t.
#[unsafe(export_name = symbol!(push_u16))]
pub unsafe extern "C" fn dripfeed_P_push_u16(
    machine: Option<&mut dripfeed_P>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    // SAFETY: the header asks for these samples.
    status(|| unsafe { push_samples(required(machine)?.inner_mut(), samples, count, stride) })
}

/// The same for int32_t.
#[unsafe(export_name = symbol!(push_i32))]
pub unsafe extern "C" fn dripfeed_P_push_i32(
    machine: Option<&mut dripfeed_P>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    // SAFETY: the header asks for these samples.
    status(|| unsafe { push_samples(required(machine)?.inner_mut(), samples, count, stride) })
}

/// The same as pushing everything that `later` saw; `later` may be `machine` itself.
/// Fails, changing nothing, with DRIPFEED_ERR_COUNT_OVERFLOW or as the struct's comment says.
#[must_use]
#[unsafe(export_name = symbol!(merge))]
pub unsafe extern "C" fn dripfeed_P_merge(
    machine: *mut dripfeed_P,
    later: *const dripfeed_P,
) -> i32 {
    status(|| {
        // SAFETY: the header asks for a machine or NULL, and the borrow ends with the copy.
        let later = *required(unsafe { later.as_ref() })?.inner();
        // SAFETY: the header asks for a machine or NULL, and no other borrow is left.
        required(unsafe { machine.as_mut() })?.inner_mut().merge(&later).map_err(status::of_machine)
    })
}

/// Sets *out to the number of values seen.
#[unsafe(export_name = symbol!(count))]
pub extern "C" fn dripfeed_P_count(
    machine: Option<&dripfeed_P>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    status(|| {
        required(out)?.write(required(machine)?.inner().count());
        Ok(())
    })
}

/// Sets *out to the answer so far, as the struct's comment describes it.
#[must_use]
#[unsafe(export_name = symbol!(answer))]
pub extern "C" fn dripfeed_P_answer(
    machine: Option<&dripfeed_P>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    status(|| {
        let out = required(out)?;
        out.write(required(machine)?.inner().answer().map_err(status::of_machine)?.into());
        Ok(())
    })
}

/// Parses bytes and pushes every complete value, until the bytes end or a token is bad.
/// Sets *consumed even on a parse error; the machine then holds exactly the values before it.
#[must_use]
#[unsafe(export_name = symbol!(feed))]
pub unsafe extern "C" fn dripfeed_P_feed(
    machine: Option<&mut dripfeed_P>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        // SAFETY: the header asks for `len` bytes that overlap nothing.
        let bytes = unsafe { slice(bytes.cast(), len) }?;
        let (Some(machine), Some(parser), Some(consumed)) = (machine, parser, consumed) else {
            return Err(DRIPFEED_ERR_NULL);
        };
        let mut cursor = Cursor::default();
        let result = parser.inner_mut().feed_from(&mut cursor, bytes, machine.inner_mut());
        consumed.write(cursor.read);
        result.map_err(status::of_parser)
    })
}

/// Ends the fed input: pushes a last value that had no separator after it, then checks the count.
#[must_use]
#[unsafe(export_name = symbol!(finish))]
pub extern "C" fn dripfeed_P_finish(
    machine: Option<&mut dripfeed_P>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    status(|| {
        let (parser, machine) = (required(parser)?.inner_mut(), required(machine)?.inner_mut());
        parser.finish_into(machine).map_err(status::of_parser)
    })
}

/// Writes DRIPFEED_P_STATE_SIZE bytes to `state`.
/// A smaller capacity is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(export_name = symbol!(save))]
pub unsafe extern "C" fn dripfeed_P_save(
    machine: Option<&dripfeed_P>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    status(|| {
        let machine = required(machine)?.inner();
        // SAFETY: the header asks for `capacity` bytes that overlap nothing.
        machine.save_into(unsafe { zeroed(state.cast(), capacity, Inner::STATE_SIZE) }?);
        Ok(())
    })
}

/// Makes the machine that was saved as exactly these `len` bytes. It replaces all that init set,
/// any tolerance too. In a padded record, dripfeed_state_header finds the `len` to pass.
/// Fails, changing nothing, with DRIPFEED_ERR_NOT_A_STATE or a DRIPFEED_ERR_STATE_ status.
#[must_use]
#[unsafe(export_name = symbol!(load))]
pub unsafe extern "C" fn dripfeed_P_load(
    machine: Option<&mut MaybeUninit<dripfeed_P>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    status(|| {
        let place = required(machine)?;
        // SAFETY: the header asks for `len` bytes that overlap nothing.
        let loaded = Inner::load(unsafe { slice(state.cast(), len) }?).map_err(status::of_state)?;
        *dripfeed_P::zero(place).inner_mut() = loaded;
        Ok(())
    })
}
