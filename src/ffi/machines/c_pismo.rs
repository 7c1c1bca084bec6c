use super::*;
use crate::Pismo;

/// The smallest difference of neighbours. On a tie the earliest pair wins. Below two values the
/// answer is DRIPFEED_ERR_TOO_FEW_VALUES.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_pismo {
    opaque: [u64; 5],
}

impl Opaque for dripfeed_pismo {
    type Inner = Pismo;
}

pub const DRIPFEED_PISMO_STATE_SIZE: usize = 52;
pub const DRIPFEED_PISMO_PROBLEM: u32 = 3;
const _: () = check::<dripfeed_pismo>(DRIPFEED_PISMO_STATE_SIZE, DRIPFEED_PISMO_PROBLEM);

/// This machine's functions are described at dripfeed_uspon's.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_init(machine: Option<&mut MaybeUninit<dripfeed_pismo>>) -> i32 {
    init(machine, Pismo::new())
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_push(machine: Option<&mut dripfeed_pismo>, value: i64) -> i32 {
    push(machine, value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_push_slice(
    machine: Option<&mut dripfeed_pismo>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_push_i16(
    machine: Option<&mut dripfeed_pismo>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_push_u16(
    machine: Option<&mut dripfeed_pismo>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_push_i32(
    machine: Option<&mut dripfeed_pismo>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_merge(
    machine: *mut dripfeed_pismo,
    later: *const dripfeed_pismo,
) -> i32 {
    merge(machine, later)
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_count(
    machine: Option<&dripfeed_pismo>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Pismo::count)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_answer(
    machine: Option<&dripfeed_pismo>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_feed(
    machine: Option<&mut dripfeed_pismo>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_finish(
    machine: Option<&mut dripfeed_pismo>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_save(
    machine: Option<&dripfeed_pismo>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_pismo_load(
    machine: Option<&mut MaybeUninit<dripfeed_pismo>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}
