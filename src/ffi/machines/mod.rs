//! The machines' functions. Each machine's file has its struct and the signatures that cbindgen
//! reads, and this one has their bodies. `c_uspon` has the doc comments that they share.
//!
//! # Safety
//!
//! Each unsafe function here needs what the header asks of C: a pointer is NULL or valid for its
//! length, and arguments do not overlap. A machine's function passes its arguments on untouched,
//! so that contract is its caller's.

#![allow(unsafe_op_in_unsafe_fn, reason = "the machines' files only pass their contract on")]

// The header has this order, and the first machine's comments serve the others.
pub(super) mod c_uspon;

pub(super) mod c_fall;
pub(super) mod c_metoxes2;
pub(super) mod c_percent_fall;
pub(super) mod c_pismo;
pub(super) mod c_prices;
pub(super) mod c_tolerant_uspon;

pub(super) mod c_climb32;

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::answer::dripfeed_answer;
use super::arrays::{slice, strided, zeroed};
use super::opaque::{Opaque, get, init};
use super::parser::dripfeed_parser;
use super::status::{self, DRIPFEED_ERR_NULL, DRIPFEED_OK, required, status};
use crate::list::Cursor;
use crate::machine::batch::Batches;
use crate::machine::samples;
use crate::machine::state::Fields;
use crate::{Machine, Sample};

/// cbindgen needs a machine's numbers as literals. This compares them with the machine's own.
const fn check<C: Opaque<Inner: Machine>>(state_size: usize, problem: u32) {
    // The fields fill the struct, so writing a machine leaves no padding for C to read.
    assert!(size_of::<C>() == size_of::<C::Inner>());
    assert!(state_size == C::Inner::STATE_SIZE && problem == C::Inner::PROBLEM as u32);
}

#[inline(always)]
fn push(machine: Option<&mut impl Opaque<Inner: Machine>>, value: i64) -> i32 {
    // Through `status`, this would take five more instructions on a Cortex-M0.
    let Some(machine) = machine else { return DRIPFEED_ERR_NULL };
    machine.inner_mut().push(value);
    DRIPFEED_OK
}

#[inline(always)]
unsafe fn push_slice(
    machine: Option<&mut impl Opaque<Inner: Machine>>,
    values: *const i64,
    len: usize,
) -> i32 {
    status(|| {
        // SAFETY: the header asks for `len` values that overlap nothing.
        let values = unsafe { slice(values, len) }?;
        required(machine).map(|machine| machine.inner_mut().push_slice(values))
    })
}

#[inline(always)]
unsafe fn push_samples(
    machine: Option<&mut impl Opaque<Inner: Batches>>,
    start: *const impl Sample,
    count: usize,
    stride: usize,
) -> i32 {
    status(|| {
        // SAFETY: the header asks for these samples.
        samples::push(required(machine)?.inner_mut(), unsafe { strided(start, count, stride) }?);
        Ok(())
    })
}

#[inline(always)]
unsafe fn merge<C: Opaque<Inner: Machine>>(machine: *mut C, later: *const C) -> i32 {
    status(|| {
        // SAFETY: the header asks for a machine or NULL, and the borrow ends with the copy.
        let later = *required(unsafe { later.as_ref() })?.inner();
        // SAFETY: the header asks for a machine or NULL, and no other borrow is left.
        required(unsafe { machine.as_mut() })?.inner_mut().merge(&later).map_err(status::of_machine)
    })
}

#[inline(always)]
fn answer(
    machine: Option<&impl Opaque<Inner: Machine>>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    status(|| {
        let out = required(out)?;
        out.write(required(machine)?.inner().answer().map_err(status::of_machine)?.into());
        Ok(())
    })
}

#[inline(always)]
unsafe fn feed(
    machine: Option<&mut impl Opaque<Inner: Machine>>,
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

#[inline(always)]
fn finish(
    machine: Option<&mut impl Opaque<Inner: Machine>>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    status(|| {
        let (parser, machine) = (required(parser)?.inner_mut(), required(machine)?.inner_mut());
        parser.finish_into(machine).map_err(status::of_parser)
    })
}

#[inline(always)]
unsafe fn save<C: Opaque<Inner: Fields>>(
    machine: Option<&C>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    status(|| {
        let machine = required(machine)?.inner();
        // SAFETY: the header asks for `capacity` bytes that overlap nothing.
        machine.save_into(unsafe { zeroed(state.cast(), capacity, C::Inner::STATE_SIZE) }?);
        Ok(())
    })
}

#[inline(always)]
unsafe fn load<C: Opaque<Inner: Machine>>(
    machine: Option<&mut MaybeUninit<C>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    status(|| {
        let place = required(machine)?;
        // SAFETY: the header asks for `len` bytes that overlap nothing.
        let loaded =
            C::Inner::load(unsafe { slice(state.cast(), len) }?).map_err(status::of_state)?;
        *C::cleared(place).inner_mut() = loaded;
        Ok(())
    })
}
