//! The bodies of the functions that every machine has.

use core::mem::MaybeUninit;

use super::parser::dripfeed_parser;
use super::status::{self, DRIPFEED_ERR_BAD_ARGUMENT, DRIPFEED_ERR_NULL, Status, status};
use super::{Opaque, required};
use crate::machine::state::Fields;
use crate::parse::Cursor;
use crate::{Answer, Machine};

/// An answer and its span: the `len` consecutive values, from position `start`, that produce it.
/// Positions count from 0. An empty span has start = len = 0.
#[repr(C)]
pub struct dripfeed_answer {
    value: u64,
    start: u64,
    len: u64,
}

pub(super) fn init<C: Opaque>(machine: Option<&mut MaybeUninit<C>>) -> i32 {
    status(|| required(machine).map(C::zero).map(drop))
}

pub(super) fn push<C: Opaque<Inner: Machine>>(machine: Option<&mut C>, value: i64) -> i32 {
    status(|| required(machine).map(|machine| machine.inner_mut().push(value)))
}

pub(super) fn push_slice<C: Opaque<Inner: Machine>>(
    machine: Option<&mut C>,
    values: Status<&[i64]>,
) -> i32 {
    status(|| {
        let values = values?;
        required(machine)?.inner_mut().push_slice(values);
        Ok(())
    })
}

/// # Safety
///
/// Each pointer is NULL or points to a machine. They may be equal.
pub(super) unsafe fn merge<C: Opaque<Inner: Machine>>(machine: *mut C, later: *const C) -> i32 {
    status(|| {
        // SAFETY: the caller vouches for the pointer, and the borrow ends with the copy.
        let later = *required(unsafe { later.as_ref() })?.inner();
        // SAFETY: the caller vouches for the pointer, and no other borrow is left.
        required(unsafe { machine.as_mut() })?.inner_mut().merge(&later).map_err(status::of_machine)
    })
}

pub(super) fn count<C: Opaque<Inner: Machine>>(
    machine: Option<&C>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    status(|| {
        required(out)?.write(required(machine)?.inner().count());
        Ok(())
    })
}

pub(super) fn answer<C: Opaque<Inner: Machine>>(
    machine: Option<&C>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    status(|| {
        let out = required(out)?;
        let Answer { value, start, len } =
            required(machine)?.inner().answer().map_err(status::of_machine)?;
        out.write(dripfeed_answer { value, start, len });
        Ok(())
    })
}

pub(super) fn feed<C: Opaque<Inner: Machine>>(
    machine: Option<&mut C>,
    parser: Option<&mut dripfeed_parser>,
    bytes: Status<&[u8]>,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let (bytes, Some(machine), Some(parser), Some(consumed)) =
            (bytes?, machine, parser, consumed)
        else {
            return Err(DRIPFEED_ERR_NULL);
        };
        let mut cursor = Cursor::default();
        let result = parser.inner_mut().feed_from(&mut cursor, bytes, machine.inner_mut());
        consumed.write(cursor.read);
        result.map_err(status::of_parser)
    })
}

pub(super) fn finish<C: Opaque<Inner: Machine>>(
    machine: Option<&mut C>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    status(|| {
        required(parser)?
            .inner_mut()
            .finish_into(required(machine)?.inner_mut())
            .map_err(status::of_parser)
    })
}

pub(super) fn save<C: Opaque<Inner: Machine + Fields<WORDS>>, const WORDS: usize>(
    machine: Option<&C>,
    state: Status<&mut [u8]>,
) -> i32 {
    status(|| {
        let state = state?.get_mut(..size_of::<<C::Inner as Machine>::State>());
        required(machine)?.inner().save_into(state.ok_or(DRIPFEED_ERR_BAD_ARGUMENT)?);
        Ok(())
    })
}

pub(super) fn load<C: Opaque<Inner: Machine>>(
    machine: Option<&mut MaybeUninit<C>>,
    state: Status<&[u8]>,
) -> i32 {
    status(|| {
        let place = required(machine)?;
        let loaded = C::Inner::load(state?).map_err(status::of_state)?;
        *C::zero(place).inner_mut() = loaded;
        Ok(())
    })
}
