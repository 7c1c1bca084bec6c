//! The 32-bit climb and fall.

use super::*;
use crate::{Answer32, Climb32, Fall32};

/// The answer of a 32-bit machine: as dripfeed_answer, and `first` is the value at `start`.
/// Positions and lengths wrap modulo 2^32. If `value` is 0, the span is empty and all fields are 0.
#[repr(C)]
pub struct dripfeed_answer32 {
    value: u32,
    start: u32,
    len: u32,
    first: i32,
}

impl From<Answer32> for dripfeed_answer32 {
    fn from(Answer32 { value, start, len, first }: Answer32) -> Self {
        Self { value, start, len, first }
    }
}

/// dripfeed_tolerant_uspon for small chips: the same answers for int32_t values, without merging.
/// It can run for ever, and only NULL makes its functions fail. To keep it across a reset, copy its
/// bytes, whose layout never changes. They have no checksum, so add your own.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_climb32 {
    opaque: [u32; 9],
}

/// dripfeed_fall for small chips, and the mirror image of dripfeed_climb32.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_fall32 {
    opaque: [u32; 9],
}

impl Opaque for dripfeed_climb32 {
    type Inner = Climb32;
}

impl Opaque for dripfeed_fall32 {
    type Inner = Fall32;
}

/// Makes an empty machine. All-zero bytes are one with tolerance 0. UINT32_MAX is any tolerance.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_climb32_init(
    machine: Option<&mut MaybeUninit<dripfeed_climb32>>,
    tolerance: u32,
) -> i32 {
    init(machine, Climb32::new(tolerance))
}

/// Takes the next value, in constant time. Every int32_t is fine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_climb32_push(machine: Option<&mut dripfeed_climb32>, value: i32) -> i32 {
    let Some(machine) = machine else { return DRIPFEED_ERR_NULL };
    machine.inner_mut().push(value);
    DRIPFEED_OK
}

/// Sets *out to the largest climb so far.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_climb32_answer(
    machine: Option<&dripfeed_climb32>,
    out: Option<&mut MaybeUninit<dripfeed_answer32>>,
) -> i32 {
    get(machine, out, Climb32::answer)
}

/// Sets *out to the climb that is still going on, as dripfeed_tolerant_uspon_current does.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_climb32_current(
    machine: Option<&dripfeed_climb32>,
    out: Option<&mut MaybeUninit<dripfeed_answer32>>,
) -> i32 {
    get(machine, out, Climb32::current)
}

/// Makes an empty machine. All-zero bytes are one with tolerance 0. UINT32_MAX is any tolerance.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall32_init(
    machine: Option<&mut MaybeUninit<dripfeed_fall32>>,
    tolerance: u32,
) -> i32 {
    init(machine, Fall32::new(tolerance))
}

/// Takes the next value, in constant time. Every int32_t is fine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall32_push(machine: Option<&mut dripfeed_fall32>, value: i32) -> i32 {
    let Some(machine) = machine else { return DRIPFEED_ERR_NULL };
    machine.inner_mut().push(value);
    DRIPFEED_OK
}

/// Sets *out to the largest fall so far.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall32_answer(
    machine: Option<&dripfeed_fall32>,
    out: Option<&mut MaybeUninit<dripfeed_answer32>>,
) -> i32 {
    get(machine, out, Fall32::answer)
}

/// Sets *out to the fall that is still going on, as dripfeed_fall_current does.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall32_current(
    machine: Option<&dripfeed_fall32>,
    out: Option<&mut MaybeUninit<dripfeed_answer32>>,
) -> i32 {
    get(machine, out, Fall32::current)
}
