use super::*;
use crate::TolerantUspon;

/// The largest climb of measured data: last value minus first, over consecutive values of which
/// none lies more than the tolerance below an earlier one. On a tie the climb that ends first wins,
/// and of those the shortest. With no climb, or no values, the answer is 0 and the span empty.
/// Merging machines of different tolerances fails with DRIPFEED_ERR_TOLERANCE_MISMATCH.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_tolerant_uspon {
    opaque: [u64; 12],
}

impl Opaque for dripfeed_tolerant_uspon {
    type Inner = TolerantUspon;
}

pub const DRIPFEED_TOLERANT_USPON_STATE_SIZE: usize = 108;
pub const DRIPFEED_TOLERANT_USPON_PROBLEM: u32 = 4;
const _: () = check::<dripfeed_tolerant_uspon>(
    DRIPFEED_TOLERANT_USPON_STATE_SIZE,
    DRIPFEED_TOLERANT_USPON_PROBLEM,
);

/// Makes an empty machine. All-zero bytes are one with tolerance 0.
/// This machine's other functions, down to _load, are described at dripfeed_uspon's.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_init(
    machine: Option<&mut MaybeUninit<dripfeed_tolerant_uspon>>,
    tolerance: u64,
) -> i32 {
    init(machine, TolerantUspon::new(tolerance))
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_push(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    value: i64,
) -> i32 {
    push(machine, value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_push_slice(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_push_i16(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_push_u16(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_push_i32(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_merge(
    machine: *mut dripfeed_tolerant_uspon,
    later: *const dripfeed_tolerant_uspon,
) -> i32 {
    merge(machine, later)
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_count(
    machine: Option<&dripfeed_tolerant_uspon>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, TolerantUspon::count)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_answer(
    machine: Option<&dripfeed_tolerant_uspon>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_feed(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_finish(
    machine: Option<&mut dripfeed_tolerant_uspon>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_save(
    machine: Option<&dripfeed_tolerant_uspon>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_tolerant_uspon_load(
    machine: Option<&mut MaybeUninit<dripfeed_tolerant_uspon>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}

/// Sets *out to the climb that is still going on. Its foot is the last lowest value of the longest
/// suffix that is one climb. The value is the highest value since the foot, minus the foot, and the
/// span runs from the foot to the latest value. If the value is 0 the span is empty.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_current(
    machine: Option<&dripfeed_tolerant_uspon>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    get(machine, out, TolerantUspon::current)
}

/// Sets *out to the tolerance, which comes from init or from the last state loaded.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_tolerance(
    machine: Option<&dripfeed_tolerant_uspon>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, TolerantUspon::tolerance)
}
