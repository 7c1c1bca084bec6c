use super::*;
use crate::PercentFall;

/// The maximum drawdown in percent: the largest (earlier - later) / earlier, compared exactly. The
/// answer is in millionths of a percent, rounded half to even. On a tie the fall that ends first
/// wins, and of those the shortest. With no fall the answer is 0 and the span empty. After any
/// negative value the answer is DRIPFEED_ERR_NEGATIVE_VALUE.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_percent_fall {
    opaque: [u64; 10],
}

impl Opaque for dripfeed_percent_fall {
    type Inner = PercentFall;
}

pub const DRIPFEED_PERCENT_FALL_STATE_SIZE: usize = 92;
pub const DRIPFEED_PERCENT_FALL_PROBLEM: u32 = 7;
const _: () =
    check::<dripfeed_percent_fall>(DRIPFEED_PERCENT_FALL_STATE_SIZE, DRIPFEED_PERCENT_FALL_PROBLEM);

/// This machine's functions are described at dripfeed_uspon's.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_percent_fall_init(
    machine: Option<&mut MaybeUninit<dripfeed_percent_fall>>,
) -> i32 {
    init(machine, PercentFall::new())
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_percent_fall_push(
    machine: Option<&mut dripfeed_percent_fall>,
    value: i64,
) -> i32 {
    push(machine, value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_push_slice(
    machine: Option<&mut dripfeed_percent_fall>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_push_i16(
    machine: Option<&mut dripfeed_percent_fall>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_push_u16(
    machine: Option<&mut dripfeed_percent_fall>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_push_i32(
    machine: Option<&mut dripfeed_percent_fall>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_merge(
    machine: *mut dripfeed_percent_fall,
    later: *const dripfeed_percent_fall,
) -> i32 {
    merge(machine, later)
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_percent_fall_count(
    machine: Option<&dripfeed_percent_fall>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, PercentFall::count)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_percent_fall_answer(
    machine: Option<&dripfeed_percent_fall>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_feed(
    machine: Option<&mut dripfeed_percent_fall>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_percent_fall_finish(
    machine: Option<&mut dripfeed_percent_fall>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_save(
    machine: Option<&dripfeed_percent_fall>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_percent_fall_load(
    machine: Option<&mut MaybeUninit<dripfeed_percent_fall>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}
