use super::*;
use crate::Fall;

/// The largest fall, the mirror image of dripfeed_tolerant_uspon: first value minus last, over
/// consecutive values of which none lies more than the tolerance above an earlier one. Ties and
/// merging are as for the climb. With tolerance UINT64_MAX it is the maximum drawdown.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_fall {
    opaque: [u64; 12],
}

impl Opaque for dripfeed_fall {
    type Inner = Fall;
}

pub const DRIPFEED_FALL_STATE_SIZE: usize = 108;
pub const DRIPFEED_FALL_PROBLEM: u32 = 6;
const _: () = check::<dripfeed_fall>(DRIPFEED_FALL_STATE_SIZE, DRIPFEED_FALL_PROBLEM);

/// Makes an empty machine. All-zero bytes are one with tolerance 0.
/// This machine's other functions, down to _load, are described at dripfeed_uspon's.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_init(
    machine: Option<&mut MaybeUninit<dripfeed_fall>>,
    tolerance: u64,
) -> i32 {
    init(machine, Fall::new(tolerance))
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_push(machine: Option<&mut dripfeed_fall>, value: i64) -> i32 {
    push(machine, value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_push_slice(
    machine: Option<&mut dripfeed_fall>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_push_i16(
    machine: Option<&mut dripfeed_fall>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_push_u16(
    machine: Option<&mut dripfeed_fall>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_push_i32(
    machine: Option<&mut dripfeed_fall>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_merge(
    machine: *mut dripfeed_fall,
    later: *const dripfeed_fall,
) -> i32 {
    merge(machine, later)
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_count(
    machine: Option<&dripfeed_fall>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Fall::count)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_answer(
    machine: Option<&dripfeed_fall>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_feed(
    machine: Option<&mut dripfeed_fall>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_finish(
    machine: Option<&mut dripfeed_fall>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_save(
    machine: Option<&dripfeed_fall>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_fall_load(
    machine: Option<&mut MaybeUninit<dripfeed_fall>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}

/// The same for a fall. The value is how deep the fall has been, not how far below the peak the
/// latest value lies.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_current(
    machine: Option<&dripfeed_fall>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    get(machine, out, Fall::current)
}

/// Sets *out to the tolerance, which comes from init or from the last state loaded.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_tolerance(
    machine: Option<&dripfeed_fall>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Fall::tolerance)
}
